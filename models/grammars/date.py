"""DATE: a year, a decade, or a day of the calendar."""

import re
from collections.abc import Iterator

from sayable.models.grammars.common import calendar
from sayable.models.grammars.common.calendar import (
    ANY_MONTH,
    ANY_YEAR,
    BEFORE_YEAR,
    DAY,
    ERA,
    FULL_YEAR,
    LAST_DAY,
    LEAD_IN,
    LOOSE_GAP,
    MONTH,
    NOT_A_QUANTITY,
    TAIL,
    TO_LAST_DAY,
)
from sayable.models.grammars.common.grammar import (
    IN_TEXT,
    IN_TOKEN,
    LIKELY,
    Grammar,
    Parse,
    Rule,
    is_token,
)
from sayable.models.grammars.common.numbers import count
from sayable.models.values import Date, EitherOrder, Letters, Pairs, Suffixed

grammar = Grammar("DATE")
YEAR = grammar.rule("year", shares="year")
DECADE = grammar.rule("decade")
# These five are for corpus tokens.
CALENDAR = grammar.rule("calendar")
DAYS = grammar.rule("days")
MONTH_FIRST = grammar.rule("month_first")
DAY_FIRST = grammar.rule("day_first")
MONTH_AND_DAY = grammar.rule("month_and_day", threshold=LIKELY)
DAY_AND_MONTH = grammar.rule("day_and_month", threshold=LIKELY)
EARLY_YEAR = grammar.rule("early_year")  # 605 as "six o five"
NAMED_MONTH = grammar.rule("named_month", whole=True)
MONTH_AND_NUMBER = grammar.rule("month_and_number")  # "In March 15 people came" has no date.
DAY_RANGE = grammar.rule("day_range", threshold=LIKELY)
IN_DIGITS = grammar.rule("in_digits", whole=True)
DOUBTFUL = grammar.rule("doubtful", threshold=LIKELY)
YEAR_AND_MONTH = grammar.rule("year_and_month", threshold=LIKELY)
YEARS = grammar.rule("years", shares="year")
SHORT_YEAR = grammar.rule("short_year")
EXPIRY = grammar.rule("expiry", threshold=LIKELY)
DAYS_IN_DIGITS = grammar.rule("days_in_digits", threshold=LIKELY)
YEAR_OR_COUNT = grammar.rule("year_or_count", split_from=NAMED_MONTH)  # "Since May, 1832 people"
COMPACT = grammar.rule("compact", threshold=LIKELY)

_SHORT = "[0-9]{1,2}"
_PLURALS = {"100": "hundreds", "1000": "thousands", "00": "two thousands"}
_NOUN_FOLLOWS = re.compile(
    r"(?<=[0-9]) (?!(?:a[nt]?|and|by|for|from|in|is|of|on|or|the|to)\b)[a-z]"
)


@grammar.typed(
    rf"""
    {LEAD_IN} {MONTH} \.?
    (?: {IN_TEXT} [ ]{{1,2}} | {IN_TOKEN} {LOOSE_GAP}? ) (?ai: the[ ] )? {DAY}
    (?: {TO_LAST_DAY} )? (?! [ ]{ANY_MONTH} )      # In "May 3-5 June", the 5 is June's.
    {NOT_A_QUANTITY} (?: {BEFORE_YEAR} {ANY_YEAR} )?
    """,
    verbose=True,
    at=f"{ANY_MONTH}$",
    examples={"May 5": "May fifth", "Sept. 3-6, 2018": "September third to sixth twenty eighteen"},
    corpus={"Mon, Jan 6 2020": "monday january sixth twenty twenty"},
    tail=TAIL,
    shapes="mixed",
)
@grammar.typed(
    rf"""
    {LEAD_IN} {MONTH}
    (?: {IN_TEXT} (?: \.? ,? [ ]{{1,2}} | - )
      | {IN_TOKEN} \.? {LOOSE_GAP}? (?! {calendar.DAY_NUMBER} {TAIL} \Z )    # Not "May 12".
    )
    {ANY_YEAR}
    """,
    verbose=True,
    at=f"{ANY_MONTH}$",
    examples={
        "July 1969": "July nineteen sixty nine",
        "In May, 1832 cholera came": "May eighteen thirty two",
    },
    corpus={"JULY 1969": "july nineteen sixty nine"},
    tail=TAIL,
    shapes="mixed",
)
@grammar.typed(
    rf"""
    {LEAD_IN} {DAY} (?: {TO_LAST_DAY} )?
    (?: (?ai: [ ]of )? [ ]{{1,2}} | {IN_TOKEN} {LOOSE_GAP}? ) {MONTH}
    (?: \. (?= , | [ ][a-z(] ) | {IN_TOKEN} \. )?      # A full stop that ends no sentence.
    (?: (?: {BEFORE_YEAR} | {IN_TOKEN} ) {ANY_YEAR} )?
    """,
    verbose=True,
    at=r"9(?:[-–/][9 ]|[dsnrtSNRT]| [- –otA-Sadjfmns])",
    figure="99?",
    examples={"3 March 1922": "the third of March nineteen twenty two"},
    corpus={"the 2nd of April": "the second of april"},
    tail=TAIL,
    shapes="mixed",
)
def _named_month(match: re.Match[str]) -> Iterator[Parse]:
    """Read a date whose month is a word: before its day, before its year, or after its day."""
    if is_token(match):
        for rule, year in _years(DAYS if match.groupdict().get("last") else CALENDAR, match):
            yield (
                rule,
                (calendar.weekday(match), calendar.named(match, year), Letters(match["era"] or "")),
            )
        return
    date = calendar.named(match, match["year"] and Pairs(match["year"]))
    if date.last_day and date.last_day <= date.day:
        return
    is_count = _NOUN_FOLLOWS.match(match.string, match.end())
    if match["year"]:
        yield YEAR_OR_COUNT if is_count and not date.day and "," in match[0] else NAMED_MONTH, date
    elif not match["month"].istitle():  # "5 may stay", "3 OCT scans"
        yield DOUBTFUL, date
    else:
        yield MONTH_AND_NUMBER if is_count else NAMED_MONTH, date


@grammar.typed(
    rf"{DAY} - {MONTH} - (?P<year> (?:[12][0-9])? [0-9]{{2}} )",
    verbose=True,
    at="9(?:-[A-Sa-s]|[dsnrtSNRT])",
    figure="99?",
    examples={"8-Feb-01": "the eighth of February oh one"},
)
def _hyphenated(match: re.Match[str]) -> Iterator[Parse]:
    """Read a date as spreadsheets write it."""
    yield NAMED_MONTH, calendar.named(match, Pairs(match["year"]))


@grammar.typed(
    rf"""
    (?<! [0-9A-Za-z] ) {DAY} -? {MONTH} (?P<year> (?:19|20)? [0-9]{{2}} )?
    (?! -?[0-9A-Za-z] )
    """,
    verbose=True,
    at="9(?:-?[A-Sa-s]|[tT])",
    figure="99?",
    examples={
        "05JAN2024": "the fifth of January twenty twenty four",
        "4-Jul": "the fourth of July",
    },
)
@grammar.typed(
    rf"(?<! [0-9]/ ) {DAY} / {MONTH} / (?P<year> (?:19|20)? [0-9]{{2}} )",
    verbose=True,
    at="9(?:/[A-Sa-s]|[dsnrtSNRT])",
    figure="99?",
    examples={"15/Mar/2024": "the fifteenth of March twenty twenty four"},
)
@grammar.typed(
    rf"(?P<year> {FULL_YEAR} ) [-/] {MONTH} [-/] {DAY}",
    verbose=True,
    at="9[-/][A-Sa-s]",
    figure="9999",
    examples={"2024-Mar-15": "March fifteenth twenty twenty four"},
)
@grammar.typed(
    rf"(?<! [-0-9A-Za-z] ) {MONTH} [-.]? {DAY} (?P<year>) (?! -?[0-9A-Za-z] )",
    verbose=True,
    at=f"{ANY_MONTH}$",
    examples={"Jul-14": "July fourteenth", "Oct.3": "October third"},
)
def _compact(match: re.Match[str]) -> Iterator[Parse]:
    """Read a date with no spaces, as on tickets and in tables."""
    yield COMPACT, calendar.named(match, Pairs(match["year"]) if match["year"] else None)


@grammar.token(
    rf"{LEAD_IN} (?P<year> [0-9]{{4}} ) [- /] {MONTH} \.? [- /] {DAY} {TAIL}",
    verbose=True,
    shapes="mixed",
    examples={"2011 May 3": "the third of may twenty eleven"},
)
def _year_first(match: re.Match[str]) -> Iterator[Parse]:
    """Read a date as Wikipedia's medical citations write it."""
    for rule, year in _years(CALENDAR, match):
        yield rule, (calendar.weekday(match), calendar.named(match, year)._replace(order="ymd"))


@grammar.token(
    rf"{LEAD_IN} (?P<year> [0-9]{{1,4}} ) [ ]? {ERA} {TAIL}",
    verbose=True,
    shapes="mixed",
    examples={"753 B.C.": "seven fifty three b c"},
)
def _year_of_era(match: re.Match[str]) -> Iterator[Parse]:
    """Read a year with its era, which is one token in the corpus."""
    for rule, year in _years(CALENDAR, match):
        yield rule, (calendar.weekday(match), year, Letters(match["era"]))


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
        dates = [
            *zip(
                (MONTH_FIRST, DAY_FIRST),
                calendar.both_orders(a, b, calendar.usual_year(c)),
                strict=True,
            )
        ]
    dates = [(rule, date) for rule, date in dates if calendar.exists(date)]
    if is_token(match):
        yield from ((rule, (calendar.weekday(match), date)) for rule, date in dates)
        return
    has_year = re.fullmatch("(?:1[5-9]|2[01])[0-9]{2}", a if len(a) == 4 else c)
    if dates and len(a) != 3 and (has_year or len(c) == 2):
        rule = IN_DIGITS if has_year and match["mark"] != "." else DOUBTFUL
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
        both = zip(
            (MONTH_AND_DAY, DAY_AND_MONTH), calendar.both_orders(*match.groups()), strict=True
        )
        yield from ((rule, date) for rule, date in both if calendar.exists(date))
    elif date := calendar.either_order(*match.groups()):
        yield MONTH_AND_DAY, date


@grammar.typed(
    rf"(?<! [0-9]/ ) ({_SHORT}) / ({_SHORT}) [ ]? [-–] [ ]? ({_SHORT}) / ({_SHORT}) (?! / )",
    verbose=True,
    at="9/9",
    examples={"6/1-6/30": "June first to June thirtieth"},
)
def _day_range(match: re.Match[str]) -> Iterator[Parse]:
    """Read a range between two dates that have no year."""
    first, last = (
        calendar.either_order(*match.group(1, 2)),
        calendar.either_order(*match.group(3, 4)),
    )
    if first and last:
        yield DAY_RANGE, (first, "to", last)


@grammar.typed(
    rf"""
    (?<! [0-9]/ ) (?P<month> 0?[1-9] | 1[0-2] ) / {DAY} [-–] {LAST_DAY}
    (?: / (?P<year> (?:19|20)? [0-9]{{2}} ) )? (?! [-/][0-9] )
    """,
    verbose=True,
    at="9/9",
    examples={"6/14-15/22": "June fourteenth to fifteenth twenty two"},
)
def _days_in_digits(match: re.Match[str]) -> Iterator[Parse]:
    """Read a range of days within one month."""
    month, day, last = map(int, match.group("month", "day", "last"))
    if day < last:
        yield (
            DAYS_IN_DIGITS,
            Date(month, day, match["year"] and Pairs(match["year"]), last_day=last),
        )


@grammar.typed(
    rf"(?P<year> {FULL_YEAR} ) - (?P<month> 0[1-9] | 1[0-2] ) (?! -[0-9] )",
    verbose=True,
    at="9-9",
    figure="9999",
    examples={"2024-11": "November twenty twenty four"},
)
@grammar.typed(
    rf"(?<! [0-9]/ ) (?P<month> 0?[1-9] | 1[0-2] ) / (?P<year> {FULL_YEAR} )",
    verbose=True,
    at="9/9",
    examples={"03/2019": "March twenty nineteen"},
)
def _month_in_digits(match: re.Match[str]) -> Iterator[Parse]:
    """Read a month and a year in digits."""
    yield YEAR_AND_MONTH, Date(int(match["month"]), year=Pairs(match["year"]))


@grammar.typed(
    r"""
    (?<! [0-9]/ ) (?P<month> 0[1-9] | (?: 1[0-2] | [1-9] ) (?= /[2389] ) )
    / (?P<year> [0-9]{2} ) (?! /[0-9] )
    """,
    verbose=True,
    at="9/9",
    examples={"08/27": "August twenty seven"},
)
def _expiry(match: re.Match[str]) -> Iterator[Parse]:
    """Read a month and a short year, as on a payment card."""
    yield EXPIRY, Date(int(match["month"]), year=Pairs(match["year"]))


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
    return _years(YEAR, match) if is_token(match) else [(YEAR, Pairs(match["year"]))]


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
        whole = str(int(first[:2]) + (last == "00")) + last if last[0] == "0" else last
        yield YEARS, (Pairs(first), "to", Pairs(whole if len(last) == 2 else last))


@grammar.typed(
    rf"""
    ['’]?
    (?P<year> {IN_TEXT} (?: [0-9]{{3}}0 | [0-9]{{1,3}} ) | {IN_TOKEN} [0-9]{{2,4}} )
    (?: {IN_TOKEN} [ ] )? ['’]? [sS]
    """,
    verbose=True,
    at="9['’]?[sS]|['’]$",
    examples={"1760s": "seventeen sixties", "'80s": "eighties", "100s": "hundreds"},
    corpus={"80's": "eighties"},
    tail="[,.]? ?",
    shapes="mixed",
)
def _decade(match: re.Match[str]) -> Iterator[Parse]:
    """Read a decade, or the plural of any other number."""
    year = match["year"]
    if is_token(match):
        yield from ((rule, Suffixed(value, "s")) for rule, value in _years(DECADE, match))
    elif year in _PLURALS:
        yield DECADE, _PLURALS[year]
    else:
        yield DECADE, Suffixed(Pairs(year) if year[1:] else count(int(year)), "s")


@grammar.typed(r"(?<!\w)'(?P<year>[0-9]{2})(?!')", at="'$", examples={"class of '09": "oh nine"})
def _short_year(match: re.Match[str]) -> Iterator[Parse]:
    """Read a year whose century is left out."""
    yield SHORT_YEAR, Pairs(match["year"])


def _years(rule: Rule, match: re.Match[str]) -> list[Parse]:
    """Return each way in which the labels say the year of a corpus token."""
    if not match["year"]:
        return [(rule, None)]
    usual = calendar.usual_year(match["year"])
    if isinstance(usual, Pairs) or not (number := int(match["year"])):
        return [(rule, usual)]
    return [(rule, usual), (EARLY_YEAR, Pairs(str(number)))]
