"""Chooses the rows that the LSTM learns from, with no help from the grammars.

That independence lets a trained network outlive an edit to a grammar.
"""

import numpy as np

from sayable.features.arrays import Ints, group_sizes
from sayable.features.characters import shape
from sayable.features.classes import CLASSES
from sayable.features.tokens import Corpus
from sayable.models.settings import Settings

_PURE = 0.99  # A shape is easy when this share of its tokens has one class.
_EASY_ROWS = 250


def training_rows(corpus: Corpus, settings: Settings) -> Ints:
    """Drop settled words, and thin out repeats and the commonest class of each easy shape."""
    tokens, doubt = corpus.tokens, settings.doubt
    if doubt.everything:
        return np.arange(len(tokens))
    firsts, pairs = corpus.pairs()
    ids, labels = tokens.ids[firsts], corpus.classes[firsts]
    times = np.bincount(pairs)
    settled = ~corpus.changes(firsts) & doubt.settles(times, np.bincount(tokens.ids)[ids])

    outlines = [f"{shape(word)} {min(len(word), 7)}" for word in tokens.words]
    shapes = np.unique(outlines, return_inverse=True)[1][ids]
    alike = group_sizes(shapes * len(CLASSES) + labels)
    easy = alike >= _PURE * group_sizes(shapes)

    kept = np.where(easy, _EASY_ROWS / alike / times, settings.lstm.repeats / times) * ~settled
    draws = np.random.default_rng(settings.seed).random(len(tokens), np.float32)
    return np.flatnonzero(draws < kept.astype(np.float32)[pairs])
