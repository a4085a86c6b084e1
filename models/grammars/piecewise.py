"""The last resort for a token with digits that no class claims: say it piece by piece."""

import re

from sayable.models.grammars import verbatim, words

_PIECE = re.compile(
    r"[0-9]+|[A-Z]?[a-z]+|[A-Z]+(?![a-z])|(?<=[0-9])\.(?=[0-9])|[^\x00-/:-@]|[#$%&]"
)
_VOWEL = re.compile("[aeiouy]")


def reading(written: str) -> str:
    """Say numbers as numbers, words as words, capitals as letters and symbols by name.

    >>> reading("Blink-182"), reading("H2SO4")
    ('blink one hundred eighty two', 'h two s o four')
    """
    said = [""]
    for piece in _PIECE.findall(written):
        said.append(_piece(piece, after_point=said[-1] == "point"))
    return words.phrase(*said)


def _piece(piece: str, *, after_point: bool) -> str:
    if piece == ".":
        return "point"
    if "0" <= piece[0] <= "9":
        is_code = after_point or piece[0] == "0" or len(piece) > 4
        return words.digits(piece) if is_code else words.cardinal(int(piece))
    if piece.isascii() and piece.isalpha():
        is_word = len(piece) > (4 if piece.isupper() else 2) and _VOWEL.search(piece.lower())
        return piece.lower() if is_word else words.spell(piece)
    name = verbatim.readings(piece)[0]
    return name if name != piece or piece.isalnum() else ""
