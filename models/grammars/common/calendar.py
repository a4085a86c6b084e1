"""Pieces of patterns for the parts of a date, and the helpers that parse them."""

import re

from sayable.models.grammars.common.grammar import IN_TEXT, IN_TOKEN
from sayable.models.grammars.common.numbers import count
from sayable.models.values import Date, EitherOrder, Pairs, Value
from sayable.models.verbalizers.words import MONTHS, WEEKDAYS

_WEEKDAYS = {name[:3].lower(): name for name in WEEKDAYS}
_MONTHS = {name[:3].lower(): number for number, name in enumerate(MONTHS, 1)}

# The lookaheads let most words fail at their first letters.
ANY_MONTH = rf"(?ai:(?=[adfjmnos])(?:{'|'.join((*MONTHS, 'sept', 'febr', *_MONTHS))}))"
ANY_WEEKDAY = rf"(?ai:(?=[fmstw])(?:{'|'.join((*WEEKDAYS, *_WEEKDAYS))}|tues|thurs?|weds))"
DAY_NUMBER = "(?:[12][0-9]|3[01]|0?[1-9])"
MONTH_NUMBER = "(?:0?[1-9]|1[0-2])"
DAY_SUFFIX = "(?ai:st|nd|rd|th)"

MONTH = f"(?P<month>{ANY_MONTH})"
DAY = rf"(?P<day>{DAY_NUMBER})(?:{DAY_SUFFIX}|{IN_TEXT}(?<=[23])d\b)?"  # Old books have "May 22d".
LAST_DAY = f"(?P<last>{DAY_NUMBER}){DAY_SUFFIX}?"
# A corpus token includes the weekday and the article before a date.
LEAD_IN = rf"(?:{IN_TOKEN}(?:(?P<weekday>{ANY_WEEKDAY})\.?,?[ ])?(?ai:the[ ])?)?"

# A corpus token is known to be one span, so its parts may be joined more loosely, its year may be
# short, and it may end in a stray mark or letter.
TAIL = r"(?ai:[ ][abcim])?[,./]?[ ]?"
LOOSE_GAP = r"(?:[,.]?[ ]{1,2}|[-/,])"
ERA = r"(?P<era>(?ai:b\.?c\.?e|b\.?c|a\.?d|c\.?e))"
FULL_YEAR = "[12][0-9]{3}"
RECENT_YEAR = "(?:(?:19|20)?[0-9]{2})"  # With or without its century.
# In running text, the 5 of 5:30, 5/8, 5-0, 5% or 5 pm is neither a day nor a year.
NOT_A_QUANTITY = rf"(?:{IN_TOKEN}|(?![:/][0-9]|[-–]0\b|%|[ ]?[ap]\.?m\b))"
ANY_YEAR = (
    rf"(?P<year>{IN_TEXT}{FULL_YEAR}|{IN_TOKEN}(?:[1-9][0-9]{{2,3}}|[0-9]{{1,2}}))"
    rf"(?:{IN_TOKEN}[ ]?{ERA})?{NOT_A_QUANTITY}"
)
BEFORE_YEAR = rf"(?:{IN_TEXT}\.?(?:(?:[ ]?,)?[ ]{{1,2}}|,)|{IN_TOKEN}{LOOSE_GAP})"
TO_LAST_DAY = rf"(?:{IN_TEXT}(?:[ ]?[-–][ ]?|/|[ ]to[ ])|{IN_TOKEN}[-–]){LAST_DAY}"


def weekday(match: re.Match[str]) -> str | None:
    """Return the full name of the weekday that `LEAD_IN` matched, if any."""
    return match["weekday"] and _WEEKDAYS[match["weekday"][:3].lower()]


def named(match: re.Match[str], year: Value) -> Date:
    """Return the date that `MONTH`, `DAY` and `LAST_DAY` matched, with the given year."""
    found = match.groupdict()
    day, last = int(found.get("day") or 0), int(found.get("last") or 0)
    month = _MONTHS[found["month"][:3].lower()]
    is_day_first = day and match.start("day") < match.start("month")
    return Date(month, day, year, "dmy" if is_day_first else "mdy", last_day=last)


def exists(date: Date) -> bool:
    """Tell whether the day and the month are both in range."""
    return 1 <= date.day <= 31 and 1 <= date.month <= 12


def both_orders(first: str, second: str, year: Value = None) -> tuple[Date, Date]:
    """Read two numbers as month and day, and as day and month. Either may not exist."""
    a, b = int(first), int(second)
    return Date(a, b, year, "mdy", in_digits=True), Date(b, a, year, "dmy", in_digits=True)


def either_order(first: str, second: str) -> EitherOrder | None:
    """Read two numbers as a date in the locale's order, or in the only order that exists."""
    dates = [*filter(exists, both_orders(first, second))]
    return EitherOrder(dates[0], dates[-1]) if dates else None


def typed_year(written: str) -> Value:
    """Return a year of running text, with or without its century. Nobody says 00 as "oh oh"."""
    return usual_year("2000" if written == "00" else written)


def usual_year(written: str) -> Value:
    """Return a year as the labels usually say it: in pairs, except 605, 1002 and the like."""
    number = int(written)
    if len(written) == 2:
        return Pairs(written)
    is_early = number % 100 in range(1, 10) and 100 < number < 1010
    return count(number) if is_early or not number else Pairs(str(number))
