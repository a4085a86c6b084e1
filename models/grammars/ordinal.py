"""ORDINAL: a rank, in digits or Roman numerals."""

import re

from sayable.models.grammars import words

_ARABIC = re.compile(
    rf"(?P<number>{words.INTEGER})(?:(?i:st|nd|rd|th)(?P<ending>'?s)?|\.?[ºª]){words.TAIL}"
)
_ROMAN = re.compile(rf"(?P<numeral>{words.ROMAN})(?:(?P<suffix>st|nd|rd|th)|\.|(?P<ending>'s))?")


def readings(written: str) -> list[str]:
    """Return each way to say the token as a rank. A ruler's numeral takes "the".

    >>> readings("21st"), readings("VIII")
    (['twenty first'], ['the eighth', 'eighth'])
    """
    if match := _ARABIC.fullmatch(written):
        return [words.ordinal(words.value(match["number"])) + (match["ending"] or "")]
    if match := _ROMAN.fullmatch(written):
        spoken = words.ordinal(words.roman_value(match["numeral"])) + (match["ending"] or "")
        if match["suffix"]:
            return [spoken] if spoken.endswith(match["suffix"]) else []
        return [f"the {spoken}", spoken]
    return []
