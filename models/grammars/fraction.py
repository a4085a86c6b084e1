"""FRACTION: one number over another, with or without a whole part.

3/4         three quarters
2 1/2       two and a half
1/2-1 cup   one half to one cup
"""

import re
from collections.abc import Iterator

from sayable.models.grammars.common import numbers
from sayable.models.grammars.common.grammar import LIKELY, Grammar, Parse, piece
from sayable.models.grammars.common.numbers import (
    DASHED_FRACTION,
    FRACTION,
    INTEGER,
    RAISED,
    SIGN,
    TAIL,
    VULGAR,
)
from sayable.models.values import Fraction, Ordinal

grammar = Grammar("FRACTION")
PARTS = grammar.rule("parts", threshold=LIKELY, shares="fraction")
# The corpus labels these three FRACTION. In running text, the slash has rules of its own.
IDIOM = grammar.rule("idiom")  # 24/7
RATING = grammar.rule("rating")  # 8/10
PRESSURE = grammar.rule("pressure")  # 120/80
MIXED = grammar.rule("mixed", shares="fraction")  # 2 1/2
RANGE = grammar.rule("range", whole=True)  # The "1/2-" of 1/2-1 cup
TYPESET = grammar.rule("typeset", whole=True)  # ¾, 2/3rds
SPACED_RANGE = grammar.rule("spaced_range", split_from=RANGE)  # The dash may also be a pause.
SHORT = grammar.rule("short", threshold=LIKELY, shares="fraction modifier")  # 1/2 price
HALF_OF = grammar.rule("half_of", threshold=LIKELY, shares="fraction plural")  # 1/2 lemon
RUN_TOGETHER = grammar.rule("run_together", threshold=LIKELY)  # 81/2 x 11
DASHED = grammar.rule("dashed", threshold=LIKELY, shares="dashed fraction")  # 1 - 3/4
AFTER_ARTICLE = grammar.rule("after_article", shares="fraction")  # a 1/4 of it


@grammar.typed(
    rf"(?<![0-9]/) {SIGN} (?P<fraction> {FRACTION} ) (?P<ending> (?:st|nd|rd|th) s? | (?<!0)'s )?",
    verbose=True,
    at=rf"9(?:[/⁄]9|[- ][9 a]| ?{VULGAR}| ?{RAISED})|{VULGAR}|{RAISED}",
    examples={"3/4": "three quarters", "2 1/2": "two and a half", "2/3rds": "two thirds"},
)
def _fraction(match: re.Match[str]) -> Iterator[Parse]:
    """Read a fraction. One that is typeset or has an ordinal's ending can be nothing else."""
    fraction = numbers.fraction(match["fraction"], match["sign"])
    if match["ending"] or "/" not in match[0] or not match["fraction"].isascii():
        yield TYPESET, fraction
    elif 1 < fraction.denominator <= 10 or fraction.numerator < fraction.denominator:
        yield PARTS if fraction.whole is None else MIXED, fraction


_SHORT = {"1/2": "half", "½": "half", "3/4": "three quarter", "¾": "three quarter"}


@grammar.typed(
    r"(?<![0-9/]) (?<![0-9][- ]) (?: 1/2 | ½ | 3/4 | ¾ ) (?= [- ] (?P<word> [A-Za-z]+ ) )",
    verbose=True,
    at="9/9|[½¾]",
    examples={"1/2 price": "half", "½ onion": "half an", "3/4 sleeves": "three quarter"},
)
def _short(match: re.Match[str]) -> Iterator[Parse]:
    """Read the forms that a common fraction takes before a noun or an article."""
    spoken, word = _SHORT[match[0]], match["word"].lower()
    yield SHORT, spoken
    if spoken == "half" and word not in ("a", "an", "the", "of", "off", "and", "or", "to"):
        yield HALF_OF, "half an" if re.match("[aeio]|hour", word) else "half a"


@grammar.typed(
    r"(?: (?<=\b[Aa][ ]) | (?<=\b[Aa]n[ ]) ) 1/ (?P<below> 10 | [3-9] ) (?:rd|th)? (?![-/0-9])",
    verbose=True,
    at="9/9",
    figure="9",
    examples={"a 1/4 of it": "quarter", "nearly a 1/5th": "fifth"},
)
def _after_article(match: re.Match[str]) -> Iterator[Parse]:
    """Let the article stand for the numerator."""
    yield AFTER_ARTICLE, "quarter" if match["below"] == "4" else Ordinal(int(match["below"]))


@grammar.typed(
    DASHED_FRACTION,
    at="9(?: [-–]|[-–] )",
    figure="99?",
    examples={"2 - 1/4 cups": "two and a quarter"},
)
def _dashed(match: re.Match[str]) -> Iterator[Parse]:
    """Read a mixed number that has a spaced dash after its whole part."""
    yield DASHED, numbers.fraction(match[0])


@grammar.typed(
    r"(?<![0-9]/) (?P<whole> [1-9][0-9]? ) (?P<part> 1/2 | 1/4 | 3/4 ) (?!/)",
    verbose=True,
    at="9/9",
    figure="999?",
    examples={"81/2 x 11": "eight and a half"},
)
def _run_together(match: re.Match[str]) -> Iterator[Parse]:
    """Read a mixed number that lost its space, as in text extracted from a PDF."""
    yield RUN_TOGETHER, numbers.fraction(f"{match['whole']} {match['part']}")


_KITCHEN_AMOUNT = piece(rf"""
    (?: [0-9]{{1,2}} [- ] )? [1-7]/[2348]       # 1 1/2
  | (?: [0-9]{{1,2}} [ ]? )? {VULGAR}           # 1½
  | [0-9]{{1,2}}
""")


@grammar.typed(
    rf"""
    (?<![-/]) (?P<low> {_KITCHEN_AMOUNT} ) [ ]? [-–]
    (?= [ ]? (?P<high> {_KITCHEN_AMOUNT} ) (?! [0-9/] | [-.,][0-9] | [ ]?= ) )
    """,
    verbose=True,
    at=rf"9(?:/9|[-– ][-–9]|[-– ]?{VULGAR})|{VULGAR}",
    examples={"1/8-1/4 tsp": "one eighth to", "1 - 1½ hours": "one to"},
)
def _range(match: re.Match[str]) -> Iterator[Parse]:
    """Read the start of a rising range with a fraction. Its end is read with its unit."""
    ends = [
        Fraction(int(end), 1) if end.isdecimal() else numbers.fraction(end)
        for end in match.group("low", "high")
    ]
    low, high = ((end.whole or 0) + end.numerator / end.denominator for end in ends)
    are_proper = all(end.numerator < end.denominator or end.denominator == 1 for end in ends)
    is_close = low < high < low + 10  # 1/4-20 is a screw thread.
    if is_close and are_proper and ends[0].denominator * ends[1].denominator > 1:
        start = ends[0] if ends[0].denominator > 1 else numbers.count(int(low))
        yield SPACED_RANGE if match[0][-2] == " " else RANGE, (start, "to")


# Quirks of the corpus.

_IDIOMS = ("24/7", "50/50", "20/20", "9/11", "60/40", "70/30", "80/20")
_ANY_FRACTION = piece(rf"""
    {SIGN} (?: (?P<whole> {INTEGER} ) [ ] )??
    (?P<above> {INTEGER} ) [ ]? [/⁄] [ ]? (?P<below> {INTEGER} ) {TAIL}
""")


def parts(written: str) -> Fraction | None:
    """Parse a corpus token as a fraction. The labels allow integers of any size in one."""
    if not written.isascii():
        written = re.sub(f"[0-9]?{VULGAR}", lambda match: numbers.in_digits(match[0]), written)
    if (match := re.fullmatch(_ANY_FRACTION, written)) is None:
        return None
    whole = numbers.integer(match["whole"]) if match["whole"] else None
    above, below = map(numbers.integer, match.group("above", "below"))
    return Fraction(above, below, whole, bool(match["sign"]))


@grammar.token(
    rf"[-−0-9, ]*+(?:[/⁄]|{VULGAR}).*",
    shapes="mixed other",
    examples={"3 / 1,000": "three one thousandths", "3⅛": "three and an eighth"},
)
def _token(match: re.Match[str]) -> Iterator[Parse]:
    """The labels take any two integers around a slash for a fraction."""
    if fraction := parts(match[0]):
        yield PARTS, fraction


@grammar.token(
    r"(?P<above> [0-9]{1,3} (?:\.[0-9])? ) / (?P<below> [0-9]{1,3} )",
    verbose=True,
    shapes="mixed",
    examples={
        "24/7": "twenty four seven",
        "8.5/10": "eight point five out of ten",
        "95/60": "ninety five over sixty",
    },
)
def _token_pair(match: re.Match[str]) -> Iterator[Parse]:
    """In a token, the slash is read together with its two numbers."""
    above, below = match.group("above", "below")
    first, second = numbers.number(above), numbers.number(below)
    if match[0] in _IDIOMS:
        yield IDIOM, (first, second)
    elif below in ("5", "10", "20", "100") and float(above) <= int(below):
        yield RATING, (first, "out of", second)
    elif re.fullmatch("(?:1[0-9]{2}|9[0-9])/[5-9][0-9]", match[0]):
        yield PRESSURE, (first, "over", second)
