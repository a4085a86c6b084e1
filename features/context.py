"""Features of a token's place in its sentence, and of the sentence as a whole."""

from functools import lru_cache

import numpy as np

from sayable.features.arrays import Floats, Ints, Strings
from sayable.features.characters import value
from sayable.features.tokens import Tokens

# A token's window: itself, and then its neighbours, by their distance from it.
STEPS = np.array([0, -2, -1, 1, 2])

COLUMNS = (
    "tokens before",
    "tokens after",
    "share in capitals",
    "share in small letters",
    "rise from -2",
    "rise to +2",
    "rise from -1 to +1",
)
_RISE_FROM, _RISE_TO = np.array([[1, 0, 2], [0, 4, 3]])  # As places in the window.


def describe(tokens: Tokens, rows: Ints, windows: Strings) -> Floats:
    """Return `COLUMNS` for each row. Among other capitals, a word in capitals is just a word."""
    sentences = tokens.sentence_of(rows)
    starts, ends = tokens.bounds[sentences], tokens.bounds[sentences + 1]
    table = np.empty((len(rows), len(COLUMNS)), np.float32)
    table[:, 0] = rows - starts
    table[:, 1] = ends - rows - 1
    for column, test in enumerate((str.isupper, str.islower), 2):
        passes = np.frombuffer(bytes(map(test, tokens.words)), np.uint8)[tokens.ids]
        total = np.add.reduceat(passes, tokens.bounds[:-1], dtype=np.int32)
        table[:, column] = (total[sentences] - passes[rows]) / (ends - starts)
    # The two ends of a range lie close together, the second above the first.
    numbers = np.fromiter(map(_number, windows.flat), np.float64).reshape(windows.shape)
    table[:, 4:] = numbers.take(_RISE_TO, axis=1) - numbers.take(_RISE_FROM, axis=1)
    return table


@lru_cache(1 << 16)
def _number(written: str) -> float:
    number = value(written)
    return number if number >= 0 else np.nan
