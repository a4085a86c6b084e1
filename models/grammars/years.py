"""More of DATE: years and decades that stand alone.

1984        nineteen eighty four
1996/97     nineteen ninety six to ninety seven
'80s        eighties
"""

import re
from collections.abc import Iterator

from sayable.models.grammars.common import calendar
from sayable.models.grammars.common.calendar import ANY_MONTH, DAY, FULL_YEAR, MONTH, NOT_A_QUANTITY
from sayable.models.grammars.common.grammar import IN_TEXT, IN_TOKEN, LIKELY, Parse, is_token
from sayable.models.grammars.common.numbers import count
from sayable.models.grammars.date import DECADE, YEAR, grammar, token_years
from sayable.models.values import Pairs, Suffixed

YEARS = grammar.rule("years", shares="year")
SHORT_YEAR = grammar.rule("short_year")
SHORT_YEARS = grammar.rule("short_years", threshold=LIKELY)  # the 08/09 season
FIRST_DECADE = grammar.rule("first_decade", threshold=LIKELY)  # 80/90s
MONTH_AND_YEAR = grammar.rule("month_and_year", threshold=LIKELY)  # Dec-99

_PLURALS = {
    "00": "two thousands",
    "000": "thousands",
    "100": "hundreds",
    "1000": "thousands",
    "10000": "tens of thousands",
    "100000": "hundreds of thousands",
}


@grammar.typed(
    rf"(?P<year> 1[0-9]{{3}} | 20[0-9]{{2}} | {IN_TEXT} 21[0-9]{{2}} )",
    verbose=True,
    at="9",
    figure="9999",
    examples={"1984": "nineteen eighty four"},
    corpus={"1002": ("one thousand two", "ten o two")},
    tail="[,./]? ?",
    shapes="integer mixed",
)
def _year(match: re.Match[str]) -> list[Parse]:
    """Read a year that stands alone."""
    return token_years(YEAR, match) if is_token(match) else [(YEAR, Pairs(match["year"]))]


@grammar.typed(
    rf"""
    (?P<year> {FULL_YEAR} ) (?: [-–/] | [ ][-–][ ] )
    (?P<last> (?:[12][0-9])? [0-9]{{2}} | [0-9] ) (?! [-/][0-9] )
    """,
    verbose=True,
    at="9 ?[-–/]",
    figure="9999",
    examples={"1996/97": "nineteen ninety six to ninety seven"},
)
def _range_of_years(match: re.Match[str]) -> Iterator[Parse]:
    """Read a range of years or a season. The second year may be shortened."""
    first, last = match["year"], match["last"]
    if last > first[-len(last) :] or last == "00":
        if len(last) == 2 and last[0] == "0":  # 1999-00 and 2004-05 say the century again.
            last = f"{int(first[:2]) + (last == '00')}{last}"
        elif len(last) == 1 and first[2] != "0":  # 1860-5 says the decade again.
            last = first[2] + last
        yield YEARS, (Pairs(first), "to", Pairs(last))


@grammar.typed(
    r"(?<![0-9][-/]) '? (?P<first> [0-9]{2} ) [-–/] '? (?P<last> [0-9]{2} ) (?! [-/:][0-9] | % )",
    verbose=True,
    at="9[-–/]|'$",
    figure="99",
    examples={"the 08/09 season": "oh eight oh nine", "FY24/25": "twenty four twenty five"},
)
def _short_years(match: re.Match[str]) -> Iterator[Parse]:
    """Read a season or a financial year whose two years have no century."""
    if (int(match["first"]) + 1) % 100 == int(match["last"]) and not "30" < match["first"] < "70":
        yield SHORT_YEARS, (*map(calendar.typed_year, match.groups()),)


@grammar.typed(
    rf"""
    (?<! [0-9][- ] ) (?<! [0-9] ) {MONTH} (?: - | [ ] (?=[089]) | '? ) (?P<year> [0-9]{{2}} )
    (?! [-/:]?[0-9] | [A-Za-z%] | ,?[ ]{FULL_YEAR} )
    """,
    verbose=True,
    at=f"{ANY_MONTH}$",
    examples={"Dec-99": "December ninety nine", "Mar02": "March oh two"},
)
@grammar.typed(
    rf"{DAY} [ ] {MONTH} [ ] (?P<year> [0189][0-9] | 2[0-9] ) {NOT_A_QUANTITY}",
    verbose=True,
    at="9(?: [A-Sa-s]|[dsnrtSNRT])",
    figure="99?",
    examples={"5 Jan 09": "the fifth of January oh nine"},
)
def _month_and_year(match: re.Match[str]) -> Iterator[Parse]:
    """Read a date whose year has no century and no apostrophe."""
    yield MONTH_AND_YEAR, calendar.named(match, calendar.typed_year(match["year"]))


@grammar.typed(
    rf"""
    ['’]?
    (?P<year> {IN_TEXT} (?: 10{{0,2}},?000 | [0-9]{{3}}0 | [0-9]{{1,3}} )
            | {IN_TOKEN} [0-9]{{2,4}} )
    (?: {IN_TOKEN} [ ] )? ['’]? [sS]
    """,
    verbose=True,
    at="9['’]?[sS]|['’]$",
    examples={"1760s": "seventeen sixties", "'80s": "eighties", "1,000s": "thousands"},
    corpus={"80's": "eighties"},
    tail="[,.]? ?",
    shapes="mixed",
)
def _decade(match: re.Match[str]) -> Iterator[Parse]:
    """Read a decade, or the plural of any other number."""
    year = match["year"].replace(",", "")
    if is_token(match):
        yield from ((rule, Suffixed(value, "s")) for rule, value in token_years(DECADE, match))
    elif year in _PLURALS:
        yield DECADE, _PLURALS[year]
    else:
        yield DECADE, Suffixed(Pairs(year) if year[1:] else count(int(year)), "s")


@grammar.typed(
    r"(?P<year> (?:1[89])? [1-9]0 ) (?P<mark> [-–/] ) (?= [2-9]0 '?s \b )",
    verbose=True,
    at="9[-–/]9",
    figure="99|9999",
    examples={"80/90s music": "eighties", "the 1960-70s": "nineteen sixties to"},
)
def _first_decade(match: re.Match[str]) -> Iterator[Parse]:
    """Read the first of two decades that share one plural ending."""
    link = None if match["mark"] == "/" else "to"
    yield FIRST_DECADE, (Suffixed(Pairs(match["year"]), "s"), link)


@grammar.typed(r"(?<!\w)'(?P<year>[0-9]{2})(?!')", at="'$", examples={"class of '09": "oh nine"})
def _short_year(match: re.Match[str]) -> Iterator[Parse]:
    """Read a year whose century is left out."""
    yield SHORT_YEAR, calendar.typed_year(match["year"])
