"""PLAIN: a word. Most stay as they are; abbreviations and British spellings are rewritten."""

import re
from collections.abc import Iterator

from sayable.models.grammars.common import abbreviations
from sayable.models.grammars.common.grammar import LIKELY, Grammar, Parse
from sayable.models.grammars.common.spelling import respelling
from sayable.models.values import AsWritten, Expansion

grammar = Grammar("PLAIN")
EXPANSION = grammar.rule("expansion")
SECOND_EXPANSION = grammar.rule("second_expansion")
COMPOUND = grammar.rule("compound")
RESPELLING = grammar.rule("respelling")
WORD = grammar.rule("word")
RARE_EXPANSION = grammar.rule("rare_expansion")
RARE_SECOND_EXPANSION = grammar.rule("rare_second_expansion")
POSSESSIVE = grammar.rule("possessive")
PIECEWISE = grammar.rule("piecewise")  # For a token with digits that no other class claims.

# In running text, each row of the table names the rule that offers it.
_TYPED = {"always": grammar.rule("always", required=True)} | {
    name: grammar.rule(
        name, threshold=0.9 if name == "state_code" else LIKELY, shares="abbreviation"
    )
    for name in (
        *("title", "street", "suffix", "numbered", "calendar", "initial", "court", "between"),
        *("state", "state_code", "compass", "other"),
    )
}
AMERICAN = grammar.rule("american", required=True)
_BY_SENSE = {
    ("first", True): EXPANSION,
    ("second", True): SECOND_EXPANSION,
    ("first", False): RARE_EXPANSION,
    ("second", False): RARE_SECOND_EXPANSION,
}
_WORD = re.compile(r"[^\W0-9_]{1,60}(?:['’-][^\W0-9_]{1,60}){0,9}['’]?")
_STREET = re.compile(r"(?P<name>[^\W0-9_]{3,40})stra(?:ss|ß)e")


def usual(word: str) -> str:
    """Return how the labels usually rewrite a word, for the classes whose tokens hold words."""
    found = dict(_token(word))
    value = next((found[rule] for rule in (EXPANSION, COMPOUND, RESPELLING) if rule in found), word)
    return value.full if isinstance(value, Expansion) else str(value)


def _token(written: str) -> Iterator[Parse]:
    if entries := abbreviations.in_corpus().get(written.lower()):
        for entry in entries:
            rule = _BY_SENSE[entry.sense, written in entry.usual.split("|")]
            yield rule, Expansion(written, entry.full)
    elif not (written.isalpha() or _WORD.fullmatch(written)):
        return
    elif "-" in written:
        pass
    elif written.endswith(("strasse", "straße")) and (match := _STREET.fullmatch(written)):
        yield COMPOUND, f"{match['name']} strasse"
    elif written.endswith("'s") and (stem := usual(written[:-2])) != written[:-2]:
        yield POSSESSIVE, f"{stem}'s"
    elif american := respelling(written):
        yield RESPELLING, american
    yield WORD, AsWritten(written)


def _first_tokens() -> frozenset[str]:
    return frozenset(
        re.split("(?<=.)[^A-Za-z]|(?<=&)", form)[0] for form in abbreviations.as_typed()
    )


_ABBREVIATION = (
    r"(?:(?<![.'/_])|(?<=\.\.)|(?<=[NSEW]/))"
    r"(?:w/o?|[bcmyqY]/[comyqY]|WW[12]|[NSEIeip]\.[EWega]\b|&?[A-Za-z]+)"
)


@grammar.typed(rf"{_ABBREVIATION}\.(?!\.|[A-Za-z]\.)", at=_first_tokens)
@grammar.typed(rf"{_ABBREVIATION}(?!\.[A-Za-z]\.)", at=_first_tokens)
def _abbreviation(match: re.Match[str]) -> Iterator[Parse]:
    forms, after = abbreviations.as_typed(), match.string[match.end() : match.end() + 2]
    if after[:1] == "." and after != ".." and f"{match[0]}." in forms:
        return  # The full stop goes with it.
    for entry in forms.get(match[0], ()):
        yield _TYPED[entry.rule], Expansion(match[0], entry.full, bool(entry.written))


@grammar.typed(r"[^\W0-9_]+", at="[A-Za-z]{4}", labels_only=True)
def _british(match: re.Match[str]) -> Iterator[Parse]:
    if american := respelling(match[0]):
        yield AMERICAN, american


grammar.token(_token, shapes="word other")
