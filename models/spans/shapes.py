"""Describes the written form of words and numbers, for both stages of the ranker."""

import re
from bisect import bisect_right

FIGURE = re.compile(r"[0-9][0-9,]{0,11}(?:\.[0-9]{1,9})?")

_RUN = re.compile(r"(?<=a)a+|(?<=AA)A+|(?<=9{6})9+")
_SHAPES = str.maketrans(
    "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "9" * 10 + "a" * 26 + "A" * 26
)
# The limits of hours, months, days, minutes, years and so on.
_RANGES = (0, 1, 2, 10, 13, 25, 32, 60, 100, 200, 1000, 1100, 1500, 1800, 1900, 2040, 2200, 10_000)


def shape(text: str) -> str:
    """Return a text's word shape.

    >>> shape("May 5, 1990"), shape("NASA's")
    ('Aa 9, 9999', "AA'a")
    """
    if text.isascii() and text.isalpha() and text[1:].islower():
        return "a" if text.islower() else "Aa"
    return _RUN.sub("", text[:40].translate(_SHAPES))[:14]


def size(figure: str) -> int:
    """Return the index of the range that a number falls in, given a match of `FIGURE`."""
    return bisect_right(_RANGES, _value(figure))


def trailing_zeros(figure: str) -> int:
    """Count the zeros that a number ends in. A round number is more often a count than a name."""
    return len(figure) - len(figure.rstrip("0"))


def order(first: str, second: str) -> str:
    """Compare two numbers. The ends of a range rise, and those of a score or a subtraction fall.

    >>> order("5", "7"), order("1,000", "20")
    ('<', '>>')
    """
    a, b = _value(first), _value(second)
    return "=" if a == b else "<<" if 3 * a < b else "<" if a < b else ">" if a < 3 * b else ">>"


def _value(figure: str) -> float:
    return float(figure.replace(",", ""))
