"""DATE: a year, a decade, or a day of the calendar.

This file reads the dates whose month is a word. `numeric_dates.py` and `years.py` have the class's
other forms.
"""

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
    LEAD_IN,
    LOOSE_GAP,
    MONTH,
    NOT_A_QUANTITY,
    RECENT_YEAR,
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
from sayable.models.values import Letters, Pairs

grammar = Grammar("DATE")
YEAR = grammar.rule("year", shares="year")
DECADE = grammar.rule("decade")
# For corpus tokens. Running text has MONTH_AND_DAY too.
CALENDAR = grammar.rule("calendar")
DAYS = grammar.rule("days")
MONTH_FIRST = grammar.rule("month_first")
DAY_FIRST = grammar.rule("day_first")
MONTH_AND_DAY = grammar.rule("month_and_day", threshold=LIKELY)
DAY_AND_MONTH = grammar.rule("day_and_month", threshold=LIKELY)
EARLY_YEAR = grammar.rule("early_year")  # 605 as "six o five"
# For running text.
NAMED_MONTH = grammar.rule("named_month", whole=True)
MONTH_AND_NUMBER = grammar.rule("month_and_number")  # "In March 15 people came" has no date.
DOUBTFUL = grammar.rule("doubtful", threshold=LIKELY)
YEAR_OR_COUNT = grammar.rule("year_or_count", split_from=NAMED_MONTH)  # "Since May, 1832 people"
COMPACT = grammar.rule("compact", threshold=LIKELY)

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
@grammar.typed(
    rf"{MONTH} \.? [ ] {DAY} (?P<year>) (?= [ ][-–][ ][0-9] )      # The dash may be a pause.",
    verbose=True,
    at=f"{ANY_MONTH}$",
    examples={"May 20 - 5 people came": "May twentieth"},
)
def _named_month(match: re.Match[str]) -> Iterator[Parse]:
    """Read a date whose month is a word: before its day, before its year, or after its day."""
    if is_token(match):
        weekday, era = calendar.weekday(match), Letters(match["era"] or "")
        for rule, year in token_years(DAYS if match.groupdict().get("last") else CALENDAR, match):
            yield rule, (weekday, calendar.named(match, year), era)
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
    yield NAMED_MONTH, calendar.named(match, calendar.typed_year(match["year"]))


@grammar.typed(
    rf"""
    (?<! [0-9A-Za-z] ) {DAY} -? {MONTH} (?P<year> {RECENT_YEAR} )?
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
    rf"(?<! [0-9]/ ) {DAY} / {MONTH} / (?P<year> {RECENT_YEAR} )",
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
    rf"{MONTH} [-/] {DAY} [-/] (?P<year> {FULL_YEAR} )",
    verbose=True,
    at=f"{ANY_MONTH}$",
    examples={"Mar-15-2024": "March fifteenth twenty twenty four"},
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
    for rule, year in token_years(CALENDAR, match):
        yield rule, (calendar.weekday(match), calendar.named(match, year)._replace(order="ymd"))


@grammar.token(
    rf"{LEAD_IN} (?P<year> [0-9]{{1,4}} ) [ ]? {ERA} {TAIL}",
    verbose=True,
    shapes="mixed",
    examples={"753 B.C.": "seven fifty three b c"},
)
def _year_of_era(match: re.Match[str]) -> Iterator[Parse]:
    """Read a year with its era, which is one token in the corpus."""
    for rule, year in token_years(CALENDAR, match):
        yield rule, (calendar.weekday(match), year, Letters(match["era"]))


def token_years(rule: Rule, match: re.Match[str]) -> list[Parse]:
    """Return each way in which the labels say the year of a corpus token."""
    if not match["year"]:
        return [(rule, None)]
    usual = calendar.usual_year(match["year"])
    if isinstance(usual, Pairs) or not (number := int(match["year"])):
        return [(rule, usual)]
    return [(rule, usual), (EARLY_YEAR, Pairs(str(number)))]
