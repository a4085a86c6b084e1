"""Turns the competition's tables into the arrays that the models read."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from sayable.errors import SayableError
from sayable.features.arrays import Ints
from sayable.features.classes import CLASSES
from sayable.features.tokens import Corpus, Tokens


def to_tokens(frame: pd.DataFrame) -> Tokens:
    """Return the frame's tokens, row for row. A sentence's rows must follow one another."""
    sentences = frame["sentence_id"].to_numpy()
    starts = np.flatnonzero(sentences[1:] != sentences[:-1]) + 1
    bounds = np.concatenate([[0], starts, [len(frame)]]) if len(frame) else np.zeros(1, int)
    if len(pd.unique(sentences[bounds[:-1]])) < len(bounds) - 1:
        raise SayableError(
            "The rows of a sentence are not together. "
            'Sort the frame first: frame.sort_values(["sentence_id", "token_id"])'
        )
    return Tokens(*_numbered(frame["before"]), bounds)


def to_corpus(frame: pd.DataFrame, extra: Sequence[pd.DataFrame] = ()) -> Corpus:
    """Return a labelled frame's sentences, followed by those of the extra frames."""
    return Corpus.join([_corpus(frame, extra=False), *map(to_extra_corpus, extra)])


def to_extra_corpus(frame: pd.DataFrame) -> Corpus:
    """Return a labelled frame's sentences, marked as extra data."""
    return _corpus(frame, extra=True)


def _corpus(frame: pd.DataFrame, extra: bool) -> Corpus:
    tokens = to_tokens(frame)
    names, classes = _numbered(frame["class"])
    labels = np.array([CLASSES.index(name) for name in names], np.int8)[classes]
    return Corpus(tokens, labels, *_numbered(frame["after"]), np.full(len(tokens.sizes), extra))


def _numbered(column: pd.Series) -> tuple[list[str], Ints]:
    """Number the column's values in the order of their first use."""
    numbers, values = pd.factorize(column)
    if (numbers < 0).any():
        raise SayableError(
            f'The "{column.name}" column has missing values. NA and null are real tokens: '
            "read files with sayable.competition.read_labelled, which keeps them."
        )
    return np.asarray(values, object).tolist(), numbers.astype(np.int32)
