"""ELECTRONIC: a web address, mail address or hashtag, which the labels spell out."""

import re
from functools import cache

from sayable.models.grammars import date, plain, tables, words

_LONGEST = 2000
_ADDRESS = re.compile(
    r"://|^//\w|^\.[a-z]{2,5}$|[\w)/-]\.[A-Za-z]{2}|\w@\w|^www\.|[0-9]\.[0-9]+\.[0-9]+\.[0-9]"
)
_VERSION = re.compile(r"[0-9]{1,4}\.[0-9]{1,4}\.[0-9]{1,4}")
_HASHTAG = re.compile(r"#[A-Za-z]+")
_HASH_CODE = re.compile(r"#[A-Za-z][-A-Za-z0-9_]*")
_PIECE = re.compile(r"[0-9]+|[^\W0-9_]+|.")
_WORD = re.compile(r"[0-9]+|[A-Z]+(?![a-z])|[A-Z]?[^\W0-9_A-Z]+|.")
_YEAR = re.compile("19[0-9]{2}|20[1-9][0-9]")
_VOWEL = re.compile("[aeiouy]")
# The only marks that the labels say as words in an address that starts with its scheme.
_SAID_AFTER_SCHEME = frozenset((":", "/", "-", "#", "com"))
# Parts of addresses that have a vowel and are spelled all the same.
_SPELLED = frozenset(("ac", "ai", "api", "au", "ca", "de", "edu", "eu", "io", "ru", "uk", "url"))


def readings(written: str) -> list[str]:
    """Return the token's reading as an address.

    >>> readings("a-b.org"), readings("http://x.com/42")
    (['a d a s h b dot o r g'], ['h t t p colon slash slash x dot com slash f o r t y t w o'])
    """
    if len(written) > _LONGEST or " " in written.rstrip():
        return []
    if _HASHTAG.fullmatch(written):
        return [f"hash tag {written[1:].lower()}"]
    if _HASH_CODE.fullmatch(written):
        return [" ".join(map(_in_code, _PIECE.findall(written.lower())))]
    if not (_ADDRESS.search(written) or _is_version(written)):
        return []
    has_scheme = written.startswith(("http://", "https://"))
    pieces = _PIECE.findall(written.lower().rstrip())
    said = []
    for index, piece in enumerate(pieces):
        if piece == "." or (has_scheme and piece in _SAID_AFTER_SCHEME):
            runs_on = piece == "com" and "".join(pieces[index + 1 : index + 2]).isdigit()
            said.append(words.spell(piece) if runs_on else marks().get(piece, piece))
        else:
            said.append(" ".join(_in_address(piece).replace(" ", "")))
    return [words.phrase(*said)]


def in_words(written: str) -> str:
    """Say an address as a person would, with spelled letters in capitals.

    >>> in_words("jo_99@mail.co.uk"), in_words("3.10.2")
    ('jo underscore ninety nine at mail dot co dot U K', 'three point ten point two')
    """
    if _HASHTAG.match(written):
        return f"hashtag {in_words(written[1:])}"
    names = marks() | ({".": "point"} if _VERSION.fullmatch(written) else {})
    return words.phrase(*(names.get(piece) or _as_word(piece) for piece in _WORD.findall(written)))


def _as_word(piece: str) -> str:
    if "0" <= piece[0] <= "9":
        is_count = len(piece) <= 3 and piece[0] != "0"
        if is_count or _YEAR.fullmatch(piece):
            return words.year(int(piece)) if len(piece) == 4 else words.cardinal(int(piece))
        return " ".join(words.cardinal(int(digit)) for digit in piece)
    lower = piece.lower()
    is_word = _VOWEL.search(lower) and lower not in _SPELLED
    return piece if is_word or not piece.isascii() else words.spell(piece).upper()


@cache
def marks() -> dict[str, str]:
    """Return the names of the marks in an address."""
    return tables.pairs("marks")


def _is_version(written: str) -> bool:
    return bool(_VERSION.fullmatch(written)) and not date.readings(written)


def _in_address(piece: str) -> str:
    """Return the words for a piece of an address, which are then spelled."""
    if not "0" <= piece[0] <= "9":
        # Two letters are more often a country, as in .pl, than an abbreviation.
        return marks().get(piece) or (plain.usual(piece) if len(piece) > 2 else piece)
    if len(piece) == 2:
        return words.two_digits(piece)
    return words.year(int(piece)) if _YEAR.fullmatch(piece) else words.digits(piece)


def _in_code(piece: str) -> str:
    if piece.isdigit():
        return words.digits(piece)
    return marks().get(piece) or (piece if _VOWEL.search(piece) else words.spell(piece))
