"""DECIMAL: a number with a decimal point, or one that counts millions and the like."""

import re

from sayable.models.grammars import words

SCALE = "(?ai:thousand|million|billion|trillion|quadrillion)"

_DECIMAL = re.compile(
    rf"(?P<sign>{words.MINUS})?(?P<number>{words.NUMBER})(?: ?(?P<scale>{SCALE}))?{words.TAIL}"
)
# The corpus also calls a short whole number DECIMAL when the next token is its scale.
_SHORT = re.compile("[0-9]{1,3}")
_LETTERED = re.compile(r"(?P<number>[0-9]{1,3}(?:\.[0-9]{1,3})?)(?P<scale>[kKmMB]|bn)")
_SCALES = {"k": "thousand", "m": "million", "b": "billion", "bn": "billion"}


def readings(written: str) -> list[str]:
    """Return the token's reading as a decimal.

    >>> readings("2.05 million"), readings("5k")
    (['two point o five million'], ['five thousand'])
    """
    if match := _LETTERED.fullmatch(written):
        return [f"{words.amount(match['number'])} {_SCALES[match['scale'].lower()]}"]
    match = _DECIMAL.fullmatch(written)
    if match is None or not ("." in match["number"] or match["scale"] or _SHORT.fullmatch(written)):
        return []
    spoken = words.phrase(words.amount(match["number"]), (match["scale"] or "").lower())
    return [words.signed(match["sign"], spoken)]
