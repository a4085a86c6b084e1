"""FRACTION: one number over another, with or without a whole part."""

import re
from collections.abc import Iterator

from sayable.models.grammars.common import numbers
from sayable.models.grammars.common.grammar import LIKELY, Grammar, Parse
from sayable.models.grammars.common.numbers import FRACTION, INTEGER, MINUS, SIGN, TAIL, VULGAR
from sayable.models.values import Fraction

grammar = Grammar("FRACTION")
PARTS = grammar.rule("parts", threshold=LIKELY, shares="fraction")
# The labels take all these for fractions. In running text, the slash has rules of its own.
IDIOM = grammar.rule("idiom")
RATING = grammar.rule("rating")
PRESSURE = grammar.rule("pressure")
MIXED = grammar.rule("mixed", shares="fraction")
RANGE = grammar.rule("range", whole=True)  # The "1/2-" of 1/2-1 cup.
TYPESET = grammar.rule("typeset", whole=True)  # ¾, 2/3rds

_FRACTION = (
    rf"(?P<sign>{MINUS})?(?:(?P<whole>{INTEGER}) )??"
    rf"(?P<above>{INTEGER}) ?[/⁄] ?(?P<below>{INTEGER}){TAIL}"
)
_IDIOMS = ("24/7", "50/50", "20/20", "9/11", "60/40", "70/30", "80/20")


def parts(written: str) -> Fraction | None:
    """Parse a token of the corpus as so many parts of a whole."""
    if not written.isascii():
        written = re.sub(f"[0-9]?{VULGAR}", lambda match: numbers.in_digits(match[0]), written)
    if (match := re.fullmatch(_FRACTION, written)) is None:
        return None
    whole = numbers.integer(match["whole"]) if match["whole"] else None
    above, below = map(numbers.integer, match.group("above", "below"))
    return Fraction(above, below, whole, bool(match["sign"]))


def _token(written: str) -> Iterator[Parse]:
    if fraction := parts(written):
        yield PARTS, fraction
    match = re.fullmatch(r"([0-9]{1,3}(?:\.[0-9])?)/([0-9]{1,3})", written)
    if match is None:
        return
    first, second = map(numbers.number, match.groups())
    if written in _IDIOMS:
        yield IDIOM, (first, second)
    elif match[2] in ("5", "10", "20", "100") and float(match[1]) <= int(match[2]):
        yield RATING, (first, "out of", second)
    elif re.fullmatch("(?:1[0-9]{2}|9[0-9])/[5-9][0-9]", written):
        yield PRESSURE, (first, "over", second)


@grammar.typed(
    rf"(?<![0-9]/){SIGN}(?P<fraction>{FRACTION})(?P<ending>(?:st|nd|rd|th)s?)?",
    at=rf"9(?:[/⁄]9|[- ][9 a]| ?{VULGAR}|{numbers.RAISED})|{VULGAR}|{numbers.RAISED}",
)
def _fraction(match: re.Match[str]) -> Iterator[Parse]:
    fraction = numbers.fraction(match["fraction"], match["sign"])
    if match["ending"] or "/" not in match[0] or not match["fraction"].isascii():
        yield TYPESET, fraction
    elif 1 < fraction.denominator <= 10 or fraction.numerator < fraction.denominator:
        yield PARTS if fraction.whole is None else MIXED, fraction


_KITCHEN = rf"(?:[0-9]{{1,2}}[- ])?[1-7]/[2348]|(?:[0-9]{{1,2}} ?)?{VULGAR}|[0-9]{{1,2}}"


@grammar.typed(
    rf"(?<![-/])(?P<low>{_KITCHEN}) ?[-–](?= ?(?P<high>{_KITCHEN})(?![0-9/]|[-.,][0-9]| ?=))",
    at=rf"9(?:/9|[-– ][-–9]|[-– ]?{VULGAR})|{VULGAR}",
)
def _range(match: re.Match[str]) -> Iterator[Parse]:
    ends = [
        Fraction(int(end), 1) if end.isdecimal() else numbers.fraction(end)
        for end in match.groups()
    ]
    low, high = ((end.whole or 0) + end.numerator / end.denominator for end in ends)
    are_proper = all(end.numerator < end.denominator or end.denominator == 1 for end in ends)
    if low < high and are_proper and ends[0].denominator * ends[1].denominator > 1:
        yield RANGE, (ends[0] if ends[0].denominator > 1 else numbers.count(int(low)), "to")


grammar.token(_token, shapes="mixed other")
