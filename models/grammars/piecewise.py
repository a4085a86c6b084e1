"""The last resort for a token with digits that no class claims: say it piece by piece."""

import re

from sayable.models.grammars import verbatim, words

_PIECE = re.compile(
    r"[0-9]{0,3}(?<!1)[69]ers\b|[0-9]+(?:\.[0-9]+)?|(?<![A-Za-z])\.[0-9]+"
    r"|[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\x00-/:-@]|[#$%&]"
)
_COUNT = re.compile("0|[1-9][0-9]{0,3}")
_VOWEL = re.compile("[aeiouy]")


def reading(written: str) -> str:
    """Say numbers as numbers, words as words, capitals as letters and symbols by name.

    >>> reading("Route-66a"), reading("H2SO4")
    ('route sixty six a', 'h two s o four')
    """
    return words.phrase(*map(_piece, _PIECE.findall(written)))


def _piece(piece: str) -> str:
    if piece.endswith("ers") and piece[0].isdigit():  # The names of teams: 49ers.
        return f"{_number(piece[:-3]).removesuffix('e')}ers"
    if piece[0] in ".0123456789":
        return _number(piece)
    if piece.isascii() and piece.isalpha():
        is_word = len(piece) > (4 if piece.isupper() else 2) and _VOWEL.search(piece.lower())
        return piece.lower() if is_word else words.spell(piece)
    name = verbatim.readings(piece)[0]
    return name if name != piece or piece.isalnum() else ""


def _number(number: str) -> str:
    whole, _, decimals = number.partition(".")
    spoken = words.cardinal(int(whole)) if _COUNT.fullmatch(whole) else words.digits(whole)
    return words.phrase(spoken, "point", words.digits(decimals)) if decimals else spoken
