"""Time zones, and their offsets from UTC."""

import re

from sayable.models.grammars.common.grammar import IN_TEXT, IN_TOKEN, piece
from sayable.models.grammars.common.numbers import count
from sayable.models.values import Letters, Pairs, Value

_NAME = piece(r"""
    (?ai: utc | gmt | [ecmp][sd]t )     # These may be lowercase.
  | [A-Z]{1,3} [SDE] T                  # BST, AEDT, CET
  | [ECMP]T | MSK | HKT | SGT | WAT | CAT | EAT | Z
""")
# In running text, a word such as BEST may follow a time.
_NOT_A_WORD = "(?![A-Z]{4}(?<!CEST|AEST|AEDT|NZST|NZDT|AKST|AKDT))"
_HOURS = "(?P<east>[-+−])(?P<offset>[0-9]{1,2})"

OFFSET = rf"{_HOURS}(?::?(?P<past>[0-9]{{2}}))?"
# The zone after a time. In text only UTC and GMT take an offset, because a dash may start a range.
ZONE = piece(rf"""
    [ ]? (?: {IN_TOKEN} | {IN_TEXT} {_NOT_A_WORD} ) (?P<zone> {_NAME} )
    (?: (?: {IN_TOKEN} | {IN_TEXT} (?<= UTC | GMT ) [ ]? ) {_HOURS}
        (?: {IN_TEXT} :? (?P<past> [0-9]{{2}} ) )?
        (?: {IN_TOKEN} | (?! :?[0-9] | [ ]? (?ai: [ap]\.?m | utc | gmt ) \b ) )   # 9 GMT-5 pm GMT
    )?
""")


def zone(match: re.Match[str]) -> Value:
    """Return what a match of any of this module's patterns found."""
    found = match.groupdict()
    name = found.get("zone") and Letters(found["zone"])
    if not found.get("offset"):
        return name
    past = Pairs(found["past"]) if int(found.get("past") or 0) else None
    return name, "plus" if found["east"] == "+" else "minus", count(int(found["offset"])), past
