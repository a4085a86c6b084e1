"""More of DATE: dates whose month is a number.

6/7/2008    June seventh two thousand eight, or the sixth of July
6/1-6/30    June first to June thirtieth
03/2019     March twenty nineteen
"""

import re
from collections.abc import Iterator

from sayable.models.grammars.common import calendar
from sayable.models.grammars.common.calendar import (
    DAY,
    FULL_YEAR,
    LAST_DAY,
    LEAD_IN,
    MONTH_NUMBER,
    RECENT_YEAR,
    TAIL,
)
from sayable.models.grammars.common.grammar import LIKELY, Parse, Rule, is_token
from sayable.models.grammars.date import (
    CALENDAR,
    DAY_AND_MONTH,
    DAY_FIRST,
    DOUBTFUL,
    MONTH_AND_DAY,
    MONTH_FIRST,
    grammar,
)
from sayable.models.values import Date, EitherOrder, Pairs

DAY_RANGE = grammar.rule("day_range", threshold=LIKELY)
IN_DIGITS = grammar.rule("in_digits", whole=True)
YEAR_AND_MONTH = grammar.rule("year_and_month", threshold=LIKELY)
HYPHENATED_DAY = grammar.rule("hyphenated_day", threshold=0.7)  # 10-31, which is usually a range
EXPIRY = grammar.rule("expiry", threshold=LIKELY)
DAYS_IN_DIGITS = grammar.rule("days_in_digits", threshold=LIKELY)

_SHORT = "[0-9]{1,2}"


@grammar.typed(
    rf"""
    {LEAD_IN}
    (?: (?<! [0-9][-/.] ) | (?<= /[0-9]{{2}}- ) | (?<= /[0-9]{{4}}- ) )      # Or it ends a range.
    (?P<a> [0-9]{{1,4}} ) (?P<mark> [-/.] ) (?P<b> {_SHORT} ) (?P=mark) (?P<c> [0-9]{{1,4}} )
    (?! [-/] [0-9]{{1,3}} (?! [0-9] | / ) )      # A fourth number would make it a code.
    """,
    verbose=True,
    at="9",
    figure=r"9{1,4}(?=[-/]9)|9+\.9+\.9+",
    examples={
        "6/7/2008": "June seventh two thousand eight",
        "31.12.99": "the thirty first of December ninety nine",
    },
    corpus={"2019-12-31": "the thirty first of december twenty nineteen"},
    tail=TAIL,
    shapes="mixed",
)
def _in_digits(match: re.Match[str]) -> Iterator[Parse]:
    """Read three numbers, in each order of day, month and year that makes a date."""
    a, b, c = match.group("a", "b", "c")
    dates: list[tuple[Rule, Date]] = []
    if len(a) == 4 or (len(a) == 2 and (len(c) == 1 or int(a) > 31)):
        dates = [(CALENDAR, Date(int(b), int(c), calendar.usual_year(a), "ymd", in_digits=True))]
    elif len(c) in (2, 4):
        year = calendar.usual_year(c) if is_token(match) else calendar.typed_year(c)
        month_first, day_first = calendar.both_orders(a, b, year)
        dates = [(MONTH_FIRST, month_first), (DAY_FIRST, day_first)]
    dates = [(rule, date) for rule, date in dates if calendar.exists(date)]
    if is_token(match):
        yield from ((rule, (calendar.weekday(match), date)) for rule, date in dates)
        return
    has_year = re.fullmatch("(?:1[5-9]|2[01])[0-9]{2}", a if len(a) == 4 else c)
    if dates and len(a) != 3 and (has_year or len(c) == 2):
        rule = IN_DIGITS if has_year and (match["mark"] != "." or len(c) == 4) else DOUBTFUL
        yield rule, EitherOrder(dates[0][1], dates[-1][1])


@grammar.typed(
    rf"(?<! [0-9]/ ) (?P<a> {_SHORT} ) / (?P<b> {_SHORT} ) (?! /[0-9] )",
    verbose=True,
    at="9/9",
    examples={"3/14": "March fourteenth"},
    corpus={"2/9": ("february ninth", "the second of september")},
    shapes="mixed",
)
def _no_year(match: re.Match[str]) -> Iterator[Parse]:
    """Read a month and a day in digits."""
    if is_token(match):
        month_first, day_first = calendar.both_orders(*match.groups())
        both = (MONTH_AND_DAY, month_first), (DAY_AND_MONTH, day_first)
        yield from ((rule, date) for rule, date in both if calendar.exists(date))
    elif date := calendar.either_order(*match.groups()):
        yield MONTH_AND_DAY, date


@grammar.typed(
    rf"""
    (?<! [-/:\w] ) (?P<month> {MONTH_NUMBER} ) - (?P<day> {calendar.DAY_NUMBER} )
    (?! [-/:%\w] )
    """,
    verbose=True,
    at="9-9",
    figure="99?",
    examples={"due 10-31": "October thirty first"},
)
def _hyphenated_day(match: re.Match[str]) -> Iterator[Parse]:
    """Read a month and a day around a hyphen, as Americans type them."""
    yield HYPHENATED_DAY, Date(int(match["month"]), int(match["day"]))


@grammar.typed(
    rf"(?<! [0-9]/ ) ({_SHORT}) / ({_SHORT}) [ ]? [-–] [ ]? ({_SHORT}) / ({_SHORT}) (?! / )",
    verbose=True,
    at="9/9",
    examples={"6/1-6/30": "June first to June thirtieth"},
)
def _day_range(match: re.Match[str]) -> Iterator[Parse]:
    """Read a range between two dates that have no year."""
    first = calendar.either_order(*match.group(1, 2))
    last = calendar.either_order(*match.group(3, 4))
    if first and last:
        yield DAY_RANGE, (first, "to", last)


@grammar.typed(
    rf"""
    (?<! [0-9]/ ) (?P<month> {MONTH_NUMBER} ) / {DAY} [-–] {LAST_DAY}
    (?: / (?P<year> {RECENT_YEAR} ) )? (?! [-/][0-9] )
    """,
    verbose=True,
    at="9/9",
    examples={"6/14-15/22": "June fourteenth to fifteenth twenty two"},
)
def _days_in_digits(match: re.Match[str]) -> Iterator[Parse]:
    """Read a range of days within one month."""
    month, day, last = map(int, match.group("month", "day", "last"))
    is_two_dates = last - month in (0, 1) and 1 <= int(match["year"] or 0) <= 31  # 2/1-2/28
    if day < last and not is_two_dates:
        year = match["year"] and Pairs(match["year"])
        yield DAYS_IN_DIGITS, Date(month, day, year, last_day=last)


@grammar.typed(
    rf"(?P<year> {FULL_YEAR} ) - (?P<month> 0[1-9] | 1[0-2] ) (?! -[0-9] )",
    verbose=True,
    at="9-9",
    figure="9999",
    examples={"2024-11": "November twenty twenty four"},
)
@grammar.typed(
    rf"(?<! [0-9]/ ) (?P<month> {MONTH_NUMBER} ) / (?P<year> {FULL_YEAR} )",
    verbose=True,
    at="9/9",
    examples={"03/2019": "March twenty nineteen"},
)
def _month_in_digits(match: re.Match[str]) -> Iterator[Parse]:
    """Read a month and a year in digits."""
    yield YEAR_AND_MONTH, Date(int(match["month"]), year=Pairs(match["year"]))


@grammar.typed(
    r"""
    (?<! [0-9]/ ) (?P<month> 0[1-9] | (?: 1[0-2] | [1-9] ) (?= /[02389] ) )
    / (?P<year> [0-9]{2} ) (?! /[0-9] )
    """,
    verbose=True,
    at="9/9",
    examples={"08/27": "August twenty seven"},
)
def _expiry(match: re.Match[str]) -> Iterator[Parse]:
    """Read a month and a short year, as on a payment card."""
    yield EXPIRY, Date(int(match["month"]), year=calendar.typed_year(match["year"]))
