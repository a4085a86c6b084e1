"""A grammar for each class: it finds its spans, parses them to values and names its rules.

Every module in this folder is one class, or adds forms to one. The functions here read a token of
the competition's corpus, whose span is given. `common.scanner` uses the grammars on running text.
"""

import re
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from pathlib import Path

from sayable.features.classes import CLASSES
from sayable.models.grammars import plain, verbatim
from sayable.models.grammars.common.grammar import Grammar, MatchParser, Parse, shape
from sayable.models.grammars.common.verify import says_number, verify
from sayable.models.verbalizers.kaggle import KaggleVerbalizer

__all__ = [
    "ALL",
    "GRAMMARS",
    "RULES",
    "Grammar",
    "offers",
    "parses",
    "readings",
    "register",
    "says_number",
    "verify",
]

ALL: dict[str, Grammar] = {}  # The corpus's classes first, in its order, and then the others.
RULES: dict[str, str] = {}  # Each rule's class, by the rule's name.
GRAMMARS: dict[str, Callable[[str], list[str]]] = {}  # The classes that read corpus tokens.

_MODULES = sorted(path.stem for path in Path(__file__).parent.glob("[!_]*.py"))
_ORDER: dict[str, int] = {}
_say = KaggleVerbalizer()


def register(grammar: Grammar) -> Grammar:
    """Add a class that is defined outside this package, and return it.

    Rules and patterns may be added to any registered grammar later, including those in `ALL`.
    A `Normalizer` or a model uses the grammars as they were when it was made.

    Args:
        grammar: The class. Its name must be new.
    """
    if ALL.setdefault(grammar.kind, grammar) is not grammar:
        raise ValueError(
            f"There is already a class {grammar.kind}. "
            f'To add rules to it, use sayable.models.grammars.ALL["{grammar.kind}"].'
        )
    grammar.on_change = _index
    _index()
    return grammar


def parses(written: str) -> list[Parse]:
    """Return each rule that reads a token, with its value. A token with digits always has one.

    Args:
        written: A token of the corpus.
    """
    own_shape = shape(written)
    found: list[Parse] = []
    for match_token, parse in _patterns(own_shape):
        if match := match_token(written):
            found += parse(match)
    if len(found) > 1:
        found.sort(key=lambda parse: _ORDER[parse[0].name])
    # A formula keeps this reading too, for the stored models that do not know its rule.
    elif own_shape in ("integer", "mixed") and (not found or found[0][0] is plain.FORMULA):
        return [(plain.PIECEWISE, verbatim.piece_by_piece(written)), *found]
    return found


def readings(written: str) -> list[tuple[str, str]]:
    """Return the name of each rule that reads a token, and its words in the labels' style.

    Args:
        written: A token of the corpus.

    >>> readings("007")[-2:]
    [('digit.idiom', 'double o seven'), ('digit.digits', 'o o seven')]
    """
    return [(rule.name, _say(value)) for rule, value in parses(written)]


def offers(written: str) -> dict[str, list[str]]:
    """Return the distinct readings of every class that has any, the usual one first.

    Args:
        written: A token of the corpus.

    >>> offers("1984")["DATE"], list(offers("$5"))
    (['nineteen eighty four'], ['MONEY'])
    """
    found: dict[str, list[str]] = {}
    for name, spoken in readings(written):
        if spoken not in (known := found.setdefault(RULES[name], [])):
            known.append(spoken)
    return found


@cache
def _patterns(token_shape: str) -> list[tuple[Callable[[str], re.Match[str] | None], MatchParser]]:
    """Compile the patterns that can read the tokens of one shape."""
    return [
        (re.compile(pattern.source).match, pattern.parse)
        for grammar in ALL.values()
        for pattern in grammar.token_patterns
        if token_shape in pattern.shapes
    ]


def _index() -> None:
    """Bring the module's tables up to date after a grammar has changed."""
    RULES.update({rule.name: rule.kind for grammar in ALL.values() for rule in grammar.rules})
    _ORDER.update(zip(RULES, range(len(RULES)), strict=True))
    for kind, grammar in ALL.items():
        if grammar.token_patterns and kind not in GRAMMARS:
            GRAMMARS[kind] = partial(_of_class, kind)
    _patterns.cache_clear()


def _of_class(kind: str, written: str) -> list[str]:
    return offers(written).get(kind, [])


# Several modules add to one class, so all are imported before any class is indexed.
for _module in [import_module(f"{__name__}.{n}") for n in (*map(str.lower, CLASSES), *_MODULES)]:
    if _module.grammar not in ALL.values():
        register(_module.grammar)
