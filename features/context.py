"""Features of a token's place in its sentence, and of the sentence as a whole."""

import numpy as np

from sayable.features.arrays import Floats, Ints
from sayable.features.tokens import Tokens

COLUMNS = ("tokens before", "tokens after", "share in capitals", "share in small letters")


def describe(tokens: Tokens, rows: Ints) -> Floats:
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
    return table
