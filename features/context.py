"""Features of a token's context: its position, its sentence, and the numbers next to it."""

import struct
from collections.abc import Callable

import numpy as np

from sayable.features.arrays import Floats, Ints
from sayable.features.characters import roman, shape, stem, value
from sayable.features.lexical import cue
from sayable.features.lexicon import Lexicon
from sayable.features.tokens import WordCache

# A token's window, as offsets from it: the token itself, and then its neighbours.
STEPS = np.array([0, -2, -1, 1, 2])

# Tokens that join two numbers into a range or a list, from the tightest to the loosest.
SEPARATORS = ("-", "/", ":", "to", "and", "or", "&", ",", "x")

_RISES = {"rise from -2": (1, 0), "rise to +2": (0, 4), "rise from -1 to +1": (2, 3)}  # In STEPS.
# Where the left number, the separator and the right number are in STEPS, by the token's own side.
_PAIRS = {0: (2, 0, 3), -1: (0, 3, 4), 1: (1, 2, 0)}
_PAIR_COLUMNS = ("separator", "side", "difference", "left digits", "right digits", "leading zero")
_LONGEST_INTEGER = 9

COLUMNS = (
    *("tokens before", "tokens after", "share in capitals", "share in small letters"),
    *_RISES,
    *(f"pair: {name}" for name in _PAIR_COLUMNS),
)


def describe(words: WordCache, rows: Ints, windows: Ints) -> Floats:
    """Return the values of `COLUMNS` for each row.

    Args:
        words: The sentences.
        rows: The rows to describe.
        windows: For each row, the ids of the tokens at `STEPS` from it.
    """
    tokens = words.tokens
    sentences = tokens.sentence_of(rows)
    starts, ends = tokens.offsets[sentences], tokens.offsets[sentences + 1]
    columns = [rows - starts, ends - rows - 1]
    # In an uppercase sentence, an uppercase word is less likely to be an acronym.
    for test in (str.isupper, str.islower):
        passes = np.frombuffer(bytes(map(test, tokens.words)), np.uint8)[tokens.ids]
        total = np.add.reduceat(passes, tokens.offsets[:-1], dtype=np.int32)
        columns.append((total[sentences] - passes[rows]) / (ends - starts))
    numbers = words.table(_number, windows).view(np.float64)
    values = numbers[windows, 0]
    columns += [values[:, end] - values[:, start] for start, end in _RISES.values()]
    return np.stack([*columns, *_describe_pairs(numbers, windows).T], axis=1, dtype=np.float32)


def _describe_pairs(numbers: Floats, windows: Ints) -> Floats:
    """Describe the pair of integers, such as `1998 - 99`, that each token is a part of.

    Both numbers and their separator get the same values, so the trees learn a pattern once for all
    three. A token in two pairs gets the one with the tighter separator, and other tokens get NaN.
    """
    value, digits, leading_zero, separator = numbers.T
    table = np.full((len(windows), len(_PAIR_COLUMNS)), np.nan)
    for side, positions in _PAIRS.items():
        left, middle, right = windows[:, positions].T
        is_pair = (separator[middle] > 0) & (digits[left] > 0) & (digits[right] > 0)
        (rows,) = (is_pair & ~(table[:, 0] <= separator[middle])).nonzero()
        left, middle, right = left[rows], middle[rows], right[rows]
        # After a year, a shorter number abbreviates another year: 1998 - 99 differs by 1.
        start = np.where(digits[left] == 4, value[left] % 10 ** digits[right], value[left])
        columns = separator[middle], np.full(len(rows), side), value[right] - start
        table[rows] = np.transpose([*columns, digits[left], digits[right], leading_zero[right]])
    return table


def _number(written: str) -> bytes:
    number, text = value(written), written.strip()
    is_integer = text.isascii() and text.isdigit() and len(text) <= _LONGEST_INTEGER
    return struct.pack(
        "4d",
        number if number >= 0 else np.nan,
        len(text) if is_integer else 0,
        text.startswith("0"),
        SEPARATORS.index(text) + 1 if text in SEPARATORS else 0,
    )


def coarse_shape(written: str) -> str:
    """Return "year", "number", "roman", or else the token's shape.

    >>> [coarse_shape(token) for token in ("1984", "12", "XIV", "Elm")]
    ['year', 'number', 'roman', 'Aa']
    """
    word_shape = shape(written)
    if word_shape.strip("9"):
        return "roman" if written[0].isupper() and roman(written) else word_shape
    return "year" if len(written) == 4 and "1000" <= written < "2100" else "number"


def fine_shape(written: str, lexicon: Lexicon) -> str:
    """Return both shapes, with a number's leading zero or a word's cue and one-letter flag."""
    coarse, word_shape = coarse_shape(written), shape(written)
    if coarse in ("year", "number"):
        return f"{coarse} {word_shape} {written.startswith('0')}"
    return f"{coarse} {word_shape} {len(stem(written.lower())) == 1} {cue(written, lexicon)}"


# The strings that the templates of the context counts can combine.
ATTRIBUTES: dict[str, Callable[[str, Lexicon], str]] = {
    "word": lambda written, _: written.lower(),
    "prefix": lambda written, _: stem(written.lower())[:2],
    "suffix": lambda written, _: stem(written.lower())[-2:],
    "fine_shape": fine_shape,
    "coarse_shape": lambda written, _: coarse_shape(written),
}
