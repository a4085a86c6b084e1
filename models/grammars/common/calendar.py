"""Pieces of patterns for months, days and weekdays, and the helpers that parse them."""

import re

from sayable.models.grammars.common.grammar import IN_TOKEN
from sayable.models.verbalizers.words import MONTHS, WEEKDAYS

_WEEKDAYS = {name[:3].lower(): name for name in WEEKDAYS}
_MONTHS = {name[:3].lower(): number for number, name in enumerate(MONTHS, 1)}

# The lookaheads let most words fail at their first letters.
ANY_MONTH = rf"(?ai:(?=[adfjmnos])(?:{'|'.join((*MONTHS, 'sept', 'febr', *_MONTHS))}))"
ANY_WEEKDAY = rf"(?ai:(?=[fmstw])(?:{'|'.join((*WEEKDAYS, *_WEEKDAYS))}|tues|thurs?|weds))"
DAY_NUMBER = "(?:[12][0-9]|3[01]|0?[1-9])"
DAY_SUFFIX = "(?ai:st|nd|rd|th)"

MONTH = f"(?P<month>{ANY_MONTH})"
DAY = f"(?P<day>{DAY_NUMBER}){DAY_SUFFIX}?"
LAST_DAY = f"(?P<last>{DAY_NUMBER}){DAY_SUFFIX}?"
# A corpus token includes the weekday and the article before a date.
LEAD_IN = rf"(?:{IN_TOKEN}(?:(?P<weekday>{ANY_WEEKDAY})\.?,?[ ])?(?ai:the[ ])?)?"


def month(match: re.Match[str]) -> int:
    """Return the number of the month that `MONTH` matched."""
    return _MONTHS[match["month"][:3].lower()]


def weekday(match: re.Match[str]) -> str | None:
    """Return the full name of the weekday that `LEAD_IN` matched, if any."""
    return match["weekday"] and _WEEKDAYS[match["weekday"][:3].lower()]
