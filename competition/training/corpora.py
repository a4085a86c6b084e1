"""Turns the competition's tables into the arrays that the models read."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from sayable.errors import SayableError
from sayable.features.arrays import Ints
from sayable.features.classes import CLASSES
from sayable.features.tokens import Corpus, Tokens

_READ = "Read the training file with sayable.competition.read_labelled."


def to_tokens(frame: pd.DataFrame) -> Tokens:
    """Return the frame's tokens, row for row. A sentence's rows must be consecutive."""
    sentences, tokens = (_column(frame, name).to_numpy() for name in ("sentence_id", "token_id"))
    ends = sentences[1:] != sentences[:-1]
    offsets = np.r_[0, np.flatnonzero(ends) + 1, len(frame)] if len(frame) else np.zeros(1, int)
    in_order = (ends | (tokens[1:] > tokens[:-1])).all()
    if not (in_order and pd.Index(sentences[offsets[:-1]]).is_unique):
        raise SayableError(
            "The rows of a sentence are apart, repeated or out of order. "
            'Sort the frame first: frame.sort_values(["sentence_id", "token_id"])'
        )
    return Tokens(*_factorize(frame, "before"), offsets)


def to_corpus(frame: pd.DataFrame, extra: Sequence[pd.DataFrame] = ()) -> Corpus:
    """Return a labelled frame's sentences, followed by those of the extra frames."""
    return Corpus.join([_corpus(frame, extra=False), *map(to_extra_corpus, extra)])


def to_extra_corpus(frame: pd.DataFrame) -> Corpus:
    """Return a labelled frame's sentences, marked as extra data."""
    return _corpus(frame, extra=True)


def _corpus(frame: pd.DataFrame, extra: bool) -> Corpus:
    tokens = to_tokens(frame)
    names, classes = _factorize(frame, "class")
    if unknown := sorted({*names} - {*CLASSES}):
        raise SayableError(f"{unknown[0]!r} is not a class. Use one of {', '.join(CLASSES)}.")
    labels = np.array([CLASSES.index(name) for name in names], np.int8)[classes]
    return Corpus(tokens, labels, *_factorize(frame, "after"), np.full(len(tokens.sizes), extra))


def _column(frame: pd.DataFrame, name: str) -> pd.Series:
    if name not in frame:
        found = ", ".join(map(str, frame.columns))
        raise SayableError(f'The frame has no "{name}" column (found: {found}). {_READ}')
    return frame[name]


def _factorize(frame: pd.DataFrame, name: str) -> tuple[list[str], Ints]:
    """Return the column's distinct values in order of appearance, and each row's index."""
    numbers, values = pd.factorize(_column(frame, name))
    if (numbers < 0).any():
        raise SayableError(
            f'The "{name}" column has missing values, and NA and null are real tokens. {_READ}'
        )
    return np.asarray(values, object).tolist(), numbers.astype(np.int32)
