"""A grammar for each of the 16 classes: a pure function from a written token to its readings.

The usual reading comes first, and "not mine" is an empty list.
"""

import re
from collections.abc import Callable

from sayable.models.grammars import (
    address,
    cardinal,
    date,
    decimal,
    digit,
    electronic,
    fraction,
    letters,
    measure,
    money,
    ordinal,
    piecewise,
    plain,
    punct,
    telephone,
    time,
    verbatim,
)
from sayable.models.grammars.faithful import says_number

__all__ = ["GRAMMARS", "offers", "says_number"]

_DIGIT = re.compile("[0-9]")
_MONTH_AND_NUMBER = re.compile("[A-Z][a-z]{2,8} [0-9]")  # If that is a date, it is nothing else.


def _plain(written: str) -> list[str]:
    """Read a word, or else a token with digits that no other class claims."""
    if not _DIGIT.search(written):
        return plain.readings(written)
    return offers(written).get("PLAIN", [])


GRAMMARS: dict[str, Callable[[str], list[str]]] = {
    "PLAIN": _plain,
    "PUNCT": punct.readings,
    "DATE": date.readings,
    "LETTERS": letters.readings,
    "CARDINAL": cardinal.readings,
    "VERBATIM": verbatim.readings,
    "MEASURE": measure.readings,
    "ORDINAL": ordinal.readings,
    "DECIMAL": decimal.readings,
    "MONEY": money.readings,
    "DIGIT": digit.readings,
    "ELECTRONIC": electronic.readings,
    "TELEPHONE": telephone.readings,
    "TIME": time.readings,
    "FRACTION": fraction.readings,
    "ADDRESS": address.readings,
}

# Which grammars are worth asking, by the token's shape.
_FOR_WORDS = ("PLAIN", "LETTERS", "VERBATIM")
_FOR_NUMERALS = ("PLAIN", "LETTERS", "CARDINAL", "VERBATIM", "ORDINAL")
_FOR_INTEGERS = ("DATE", "CARDINAL", "DECIMAL", "DIGIT", "TELEPHONE")
_FOR_DIGITS = tuple(name for name in GRAMMARS if name not in ("PLAIN", "PUNCT", "LETTERS"))


def offers(written: str) -> dict[str, list[str]]:
    """Return the readings of every class that has any. A token with digits always has one.

    >>> offers("1984")["DATE"], list(offers("$5"))
    (['nineteen eighty four'], ['MONEY'])
    """
    if written.isalpha():
        return _ask(_FOR_NUMERALS if written[0] in "IVXLCDM" else _FOR_WORDS, written)
    if not _DIGIT.search(written):
        return _ask(tuple(GRAMMARS), written)
    if _MONTH_AND_NUMBER.search(written) and (dates := date.readings(written)):
        return {"DATE": dates}
    found = _ask(_FOR_INTEGERS if written.isascii() and written.isdigit() else _FOR_DIGITS, written)
    return found or {"PLAIN": [piecewise.reading(written)]}


def _ask(names: tuple[str, ...], written: str) -> dict[str, list[str]]:
    return {name: readings for name in names if (readings := GRAMMARS[name](written))}
