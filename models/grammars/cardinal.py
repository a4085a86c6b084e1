"""CARDINAL: a whole number, in digits or Roman numerals."""

import re

from sayable.models.grammars import words

_ARABIC = re.compile(rf"(?P<sign>{words.MINUS})?(?P<number>{words.INTEGER}){words.TAIL}")
_ROMAN = re.compile(rf"(?P<numeral>{words.ROMAN})(?:\.|(?P<ending>'?s))?")


def readings(written: str) -> list[str]:
    """Return the token's reading as a count.

    >>> readings("-1,200"), readings("XIV")
    (['minus one thousand two hundred'], ['fourteen'])
    """
    if match := _ARABIC.fullmatch(written):
        return [words.signed(match["sign"], words.cardinal(words.value(match["number"])))]
    if match := _ROMAN.fullmatch(written):
        spoken = words.cardinal(words.roman_value(match["numeral"]))
        if match["ending"] == "s" and len(match["numeral"]) == 1:
            return []  # "Is" and "Ms" are words.
        return [f"{spoken}'s" if match["ending"] else spoken]
    return []
