"""PLAIN: a word. Most stay as they are, but abbreviations and British spellings are rewritten.

This file rewrites words as the labels do. `expansions.py` has the abbreviations of running text.
"""

import re
from collections.abc import Iterator

from sayable.models.grammars.common import abbreviations, formulas
from sayable.models.grammars.common.grammar import Grammar, Parse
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
PIECEWISE = grammar.rule("piecewise")  # For a token with digits that no other class reads.
FORMULA = grammar.rule("formula")
ELISION = grammar.rule("elision")
AMERICAN = grammar.rule("american", required=True)  # In running text

_BY_SENSE = {
    ("first", True): EXPANSION,
    ("second", True): SECOND_EXPANSION,
    ("first", False): RARE_EXPANSION,
    ("second", False): RARE_SECOND_EXPANSION,
}
_LETTER = r"[^\W0-9_]"
_WORD = re.compile(rf"{_LETTER}{{1,60}}(?:['’-]{_LETTER}{{1,60}}){{0,9}}['’]?")
_STREET = re.compile(rf"(?P<name>{_LETTER}{{3,40}})stra(?:ss|ß)e")


@grammar.typed(f"{_LETTER}+", at="[A-Za-z]{4}", labels_only=True, examples={"Harbour": "harbor"})
def _british(match: re.Match[str]) -> Iterator[Parse]:
    """Respell a British word, as the labels do."""
    if american := respelling(match[0]):
        yield AMERICAN, american


@grammar.token(
    "[^0-9]+",
    shapes="word other",
    examples={
        "st": ("saint", "street", "st"),
        "ave": "avenue",
        "Harbour": "harbor",
        "Harbour's": "harbor's",
        "Hauptstrasse": "haupt strasse",
        "km": ("kilometer", "kilometers"),
    },
)
def _word(match: re.Match[str]) -> list[Parse]:
    """Read a word of the corpus: as it is, and in each way that the labels may rewrite it."""
    return _word_parses(match[0])


@grammar.token(
    "(?=.*[0-9₀-₉])[A-Z][A-Za-z0-9₀-₉()]{2,15}",
    shapes="mixed other",
    examples={"Fe2O3": "iron three oxide", "CaCO₃": "calcium carbonate"},
)
def _formula(match: re.Match[str]) -> Iterator[Parse]:
    """Name a chemical formula."""
    if name := formulas.name(match[0]):
        yield FORMULA, name


@grammar.token(
    "'(?:em|[Tt]ill?|[Tt]is|[Tt]was|cause|bout)", shapes="other", examples={"'em": "'em"}
)
def _elision(match: re.Match[str]) -> Iterator[Parse]:
    """Keep a word whose apostrophe stands for its first letters."""
    yield ELISION, AsWritten(match[0])


def usual(word: str) -> str:
    """Return how the labels usually rewrite a word, for the classes whose tokens contain words.

    Args:
        word: A word of the corpus.
    """
    found = dict(_word_parses(word))
    value = next((found[rule] for rule in (EXPANSION, COMPOUND, RESPELLING) if rule in found), word)
    return value.full if isinstance(value, Expansion) else str(value)


def _word_parses(written: str) -> list[Parse]:
    found: list[Parse] = []
    if entries := abbreviations.in_corpus().get(written.lower()):
        for entry in entries:
            rule = _BY_SENSE[entry.sense, written in entry.usual.split("|")]
            found.append((rule, Expansion(written, entry.full)))
    elif not (written.isalpha() or _WORD.fullmatch(written)):
        return []
    elif "-" in written:
        pass
    elif written.endswith(("strasse", "straße")) and (match := _STREET.fullmatch(written)):
        found.append((COMPOUND, f"{match['name']} strasse"))
    elif written.endswith("'s") and (stem := usual(written[:-2])) != written[:-2]:
        found.append((POSSESSIVE, f"{stem}'s"))
    elif american := respelling(written):
        found.append((RESPELLING, american))
    found.append((WORD, AsWritten(written)))
    return found
