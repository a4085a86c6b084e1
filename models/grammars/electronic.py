"""ELECTRONIC: a web address, mail address or hashtag, which the labels spell out."""

import re
from functools import cache

from sayable.models.grammars import tables, words

_LONGEST = 2000
_ADDRESS = re.compile(r"://|^//\w|[\w)/-]\.[A-Za-z]{2}|\w@\w|^www\.|[0-9]\.[0-9]+\.[0-9]+\.[0-9]")
_VERSION = re.compile(r"[0-9]{1,4}\.[0-9]{1,4}\.[0-9]{1,4}")
_HASHTAG = re.compile(r"#[A-Za-z]+")
_HASH_CODE = re.compile(r"#[A-Za-z][-A-Za-z0-9_]*")
_PIECE = re.compile(r"[0-9]+|[^\W0-9_]+|.")
_VOWEL = re.compile("[aeiouy]")
# The only marks that the labels say as words in an address that starts with its scheme.
_SAID_AFTER_SCHEME = frozenset((":", "/", "-", "#", "com"))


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
    if not (_ADDRESS.search(written) or _VERSION.fullmatch(written)):
        return []
    has_scheme = written.startswith(("http://", "https://"))
    pieces = _PIECE.findall(written.lower().rstrip())
    said = []
    for index, piece in enumerate(pieces):
        spoken = _number(piece, index) if "0" <= piece[0] <= "9" else marks().get(piece, piece)
        whole = piece == "." or (has_scheme and piece in _SAID_AFTER_SCHEME)
        said.append(spoken if whole else " ".join(spoken.replace(" ", "")))
    return [words.phrase(*said)]


@cache
def marks() -> dict[str, str]:
    """Return the names of the marks in an address."""
    return dict(map(tuple, tables.rows("marks")))


def _number(run: str, index: int) -> str:
    if len(run) == 2:
        return words.two_digits(run)
    if index == 0 and len(run) == 4 and "1900" <= run < "2100":
        return words.year(int(run))
    return words.digits(run)


def _in_code(piece: str) -> str:
    if piece.isdigit():
        return words.digits(piece)
    return marks().get(piece) or (piece if _VOWEL.search(piece) else words.spell(piece))
