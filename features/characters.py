"""Features computed from the characters of a token or a reading: shape, case, counts, affixes."""

import re
from functools import lru_cache

from sayable.features.columns import named

_RUN = re.compile(r"([^9])\1+")
_NUMBER = re.compile(r"[0-9][0-9,]{0,15}")
_ROMAN = re.compile(r"(?=.)M{0,3}(?:C[MD]|D?C{0,3})(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})")
_SOUNDS = str.maketrans("aeiouyébcdfghjklmnpqrstvwxz", "1" * 7 + "2" * 20, "0123456789")
_NO_SOUND = re.compile(r"[^12]+")


class _Shapes(dict[int, str]):
    """A `str.translate` table that computes each character's shape symbol on first use."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if not character.isalpha():
            symbol = "9" if "0" <= character <= "9" else character
        elif character.isascii():
            symbol = "A" if character.isupper() else "a"
        else:
            symbol = "É" if character.isupper() else "é"
        self[code] = symbol
        return symbol


_SHAPES = _Shapes()


@lru_cache(1 << 12)  # There are few shapes, and they contain none of the user's text.
def _collapse(pattern: str) -> str:
    return _RUN.sub(r"\1", pattern)[:16]


def shape(written: str) -> str:
    """Return the token's word shape: a 9 for each digit, and one symbol for any other run.

    >>> shape("May 5, 1990"), shape("NASA's")
    ('Aa 9, 9999', "A'a")
    """
    return _collapse(written[:64].translate(_SHAPES))


def stem(written: str) -> str:
    """Return the token without a possessive ending or trailing punctuation."""
    return written.removesuffix("'s").rstrip(".- ")


@named("token", "stem")
def length(written: str) -> tuple[int, int]:
    """Return the lengths of the token and of its stem."""
    return len(written), len(stem(written))


@named("capitals", "small letters", "accented letters", "digits", "spaces", "full stops")
def counts(written: str) -> tuple[int, ...]:
    """Count the characters of each kind."""
    return tuple(map(written.translate(_SHAPES).count, "Aaé9 ."))


def case(written: str) -> int:
    """Return 0 for no case, 1 for lowercase, 2 for title case, 3 for mixed and 4 for uppercase."""
    word = stem(written)
    if word.islower():
        return 1
    if word.isupper():
        return 4
    return 2 if word.istitle() else 3 if word.lower() != word else 0


@named("first", "last")
def ends(written: str) -> tuple[int, int]:
    """Return the code points of the first and last characters."""
    return (ord(written[0]), ord(written[-1])) if written else (0, 0)


@named("first", "second", "last but one", "last")
def affixes(written: str) -> tuple[int, ...]:
    """Return the code points of the first two and last two characters of the lowercased stem."""
    word = stem(written).lower()
    return tuple(map(ord, word[:2].ljust(2) + word[-2:].rjust(2)))


def value(written: str) -> int:
    """Return the first integer in the token, or -1."""
    match = _NUMBER.search(written)
    return int(match[0].replace(",", "")) if match else -1


def roundness(written: str) -> int:
    """Count the token's trailing zeros."""
    return len(written) - len(written.rstrip("0"))


def roman(written: str) -> bool:
    """Return whether the token is a Roman numeral, in any case."""
    return _ROMAN.fullmatch(stem(written).upper()) is not None


@named("vowels", "vowel share", "onset", "coda", "consonant run", "vowel run", "pattern")
def syllables(written: str) -> tuple[float, ...]:
    """Describe how vowels and consonants alternate, which shows whether a word is pronounceable."""
    sounds = _NO_SOUND.sub("", stem(written).lower().translate(_SOUNDS))
    consonants = sounds.split("1")
    return (
        sounds.count("1"),
        sounds.count("1") / max(len(sounds), 1),
        len(consonants[0]),
        len(consonants[-1]),
        max(map(len, consonants)),
        max(map(len, sounds.split("2"))),
        int(sounds[:5] or 0),
    )


def words(written: str, spoken: str) -> int:
    """Count the reading's words."""
    return spoken.count(" ") + 1


def starts_with_the(written: str, spoken: str) -> bool:
    """Return whether the reading starts with "the", as in "the fifth"."""
    return spoken.startswith("the ")
