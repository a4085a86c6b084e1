"""ORDINAL: a rank, in digits or Roman numerals."""

import re
import unicodedata
from collections.abc import Iterator

from sayable.models.grammars.common import numbers
from sayable.models.grammars.common.grammar import LIKELY, Grammar, Parse
from sayable.models.grammars.common.numbers import INTEGER, ROMAN, TAIL
from sayable.models.values import Ordinal, Suffixed

grammar = Grammar("ORDINAL")
NUMBER = grammar.rule("number", whole=True)
REGNAL = grammar.rule("regnal", shares="numeral")  # Henry the eighth
ROMAN_NUMERAL = grammar.rule("roman", shares="numeral")
SHORT = grammar.rule("short", threshold=LIKELY)  # 2d and 3d, as lawyers write them
BOOK = grammar.rule("book")  # 1 Kings 3:5
BARE = grammar.rule("bare", threshold=LIKELY)  # on the 5

_ARABIC = rf"(?P<number>{INTEGER})(?:(?i:st|nd|rd|th)(?P<ending>'?s)?|\.?[ºª]){TAIL}"
_ROMAN = rf"(?P<numeral>{ROMAN})(?:(?P<suffix>st|nd|rd|th)|\.|(?P<ending>'s))?"
_BOOKS = "Samuel|Kings|Chronicles|Maccabees|Corinthians|Thessalonians|Timothy|Peter|John"
_SUFFIXES = {1: "st", 2: "nd", 3: "rd"}


def _token(written: str) -> Iterator[Parse]:
    if match := re.fullmatch(_ARABIC, written):
        yield from _arabic(match)
    elif match := re.fullmatch(_ROMAN, written):
        yield from _numeral(match["numeral"], match["suffix"], match["ending"])


@grammar.typed(
    r"(?P<number>[0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{1,15})"
    r"(?:(?:(?i:st|nd|rd|th)|ˢᵗ|ⁿᵈ|ʳᵈ|ᵗʰ|(?<=[04-9]) th)(?P<ending>'?s)?|ª)",
    at="9(?:(?i:st|nd|rd|th)|[ˢⁿʳᵗª]| t)",
)
def _arabic(match: re.Match[str]) -> Iterator[Parse]:
    yield NUMBER, Suffixed(Ordinal(numbers.integer(match["number"])), match["ending"] or "")


@grammar.typed("([0-9]?[23])d", at="9d")
def _short(match: re.Match[str]) -> Iterator[Parse]:
    yield SHORT, Ordinal(int(match[1]))


@grammar.typed(rf"[123](?= (?:{_BOOKS}) [0-9])", at="9 [A-T]", figure="9")
def _book(match: re.Match[str]) -> Iterator[Parse]:
    yield BOOK, Ordinal(int(match[0]))


@grammar.typed(r"(?<=\bthe )(?:[12][0-9]|3[01]|[1-9])(?= of\b|[.,?!]|$)", at="9(?: o|[.,?!]|$)")
def _bare(match: re.Match[str]) -> Iterator[Parse]:
    yield BARE, Ordinal(int(match[0]))


@grammar.typed(
    r"(?P<numeral>(?=[IVXL])(?:XL|L?X{0,3})(?:I[XV]|V?I{0,3})|[Ⅰ-Ⅻ])(?:(?P<suffix>st|nd|rd|th)|(?P<ending>'s))?",
    at="[IVXL]+(?:st|nd|rd|th|'s)?$|[Ⅰ-Ⅻ]",
)
def _typed_numeral(match: re.Match[str]) -> Iterator[Parse]:
    if numeral := unicodedata.normalize("NFKC", match["numeral"]):
        yield from _numeral(numeral, match["suffix"], match["ending"])


def _numeral(numeral: str, suffix: str | None, ending: str | None) -> Iterator[Parse]:
    number = numbers.roman(numeral)
    rank = Suffixed(Ordinal(number), ending or "")
    if not suffix:
        yield REGNAL, ("the", rank)
        yield ROMAN_NUMERAL, rank
    elif suffix == ("th" if 10 < number % 100 < 14 else _SUFFIXES.get(number % 10, "th")):
        yield ROMAN_NUMERAL, rank


grammar.token(_token, shapes="word mixed other")
