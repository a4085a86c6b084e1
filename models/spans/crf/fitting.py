"""Fits the CRF's weights with minibatch AdaGrad. It needs only NumPy."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sayable.models.spans.choices import Choice, LabelledLattice
from sayable.models.spans.crf.features import FeatureExtractor, Features
from sayable.models.spans.crf.weights import Key

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

_NAME_BITS = 12  # A weight's code is its feature's index, followed by these bits for its name's.
_BATCH = 128


@dataclass(frozen=True)
class CrfSettings:
    """How the CRF's weights are fitted.

    Args:
        l2: The L2 penalty on a weight.
        sentence_l2: The penalty for the words that are not next to the span, which are many.
        frequency_l2: A further penalty for each occurrence of a weight in the training data. When
            a model is adapted, it protects the weights that many sentences depend on.
        min_count: A feature with fewer occurrences gets no weight.
        dropout: The share of the features that are left out of each batch.
        epochs: The number of passes over the data.
        learning_rate: AdaGrad's learning rate.
        smallest: Weights nearer to zero than this are not stored.
    """

    l2: float = 0.2
    sentence_l2: float = 3.0
    frequency_l2: float = 0.0
    min_count: int = 3
    dropout: float = 0.3
    epochs: int = 14
    learning_rate: float = 0.08
    smallest: float = 0.05


class Row(NamedTuple):
    """A choice with its features. `offsets` are added to its candidates' scores."""

    choice: Choice
    codes: Sequence[Ints]  # For each candidate, the weights that its score adds up.
    weight: float
    offsets: Sequence[float]


class FeatureIndex:
    """Turns labelled sentences into rows, and numbers the weights that they use.

    Args:
        word_classes: For each lowercase word, its cues and clusters.
    """

    def __init__(self, word_classes: Mapping[str, str]) -> None:
        self._extractor = FeatureExtractor[Features](word_classes, tuple)
        self._features: defaultdict[str, int] = defaultdict(count().__next__)
        self._names: defaultdict[str, int] = defaultdict(count().__next__)

    def rows(self, labelled: LabelledLattice) -> Iterator[Row]:
        """Yield a row for each choice of a sentence, with offsets of zero."""
        lattice, choices, weight = labelled
        shared = self._extractor.of_sentence(lattice.sentence)
        for choice in choices:
            spans: dict[tuple[int, int], Ints] = {}
            codes = []
            for c in choice.candidates:
                if c[:2] not in spans:
                    own = self._extractor.of_span(lattice.sentence, *c[:2], lattice.typed(c))
                    indices = np.fromiter(map(self._features.__getitem__, own + shared), np.int64)
                    spans[c[:2]] = indices << _NAME_BITS
                names = [[self._names[name]] for name in (c.rule.name, *c.rule.shares)]
                codes.append((spans[c[:2]] + names).ravel())
            yield Row(choice, codes, weight, [0.0] * len(codes))

    def keys(self, codes: Ints) -> list[Key]:
        """Return the name and the feature of each weight."""
        features, names = list(self._features), list(self._names)
        return [(names[c % (1 << _NAME_BITS)], features[c >> _NAME_BITS]) for c in codes.tolist()]


def drop_features(row: Row, rate: float, random: Random) -> Row:
    """Return a row without a random share of its features, the same ones for every candidate."""
    features = np.unique(np.concatenate(row.codes) >> _NAME_BITS).tolist()
    kept = [feature for feature in features if random.random() >= rate]
    codes = [own[np.isin(own >> _NAME_BITS, kept)] for own in row.codes]
    return row._replace(codes=codes) if all(map(len, codes)) else row


def fit(
    rows: Sequence[Row],
    index: FeatureIndex,
    settings: CrfSettings,
    only: Iterable[Row] | None = None,
) -> dict[Key, float]:
    """Return the weights that maximize the probability of the right paths.

    Args:
        rows: The training data.
        index: The index that made the rows.
        settings: How to fit.
        only: If given, only the weights that these rows use are fitted.
    """
    random = np.random.default_rng(0)
    shuffled = [rows[at] for at in random.permutation(len(rows))]
    batches = [_Batch(shuffled[at : at + _BATCH]) for at in range(0, len(rows), _BATCH)]
    codes = np.unique(np.concatenate([batch.codes for batch in batches]))
    columns = [np.searchsorted(codes, batch.codes) for batch in batches]
    counts, visits = np.zeros(len(codes)), np.zeros(len(codes))
    for batch, used in zip(batches, columns, strict=True):
        counts[used] += np.bincount(batch.entries)
        visits[used] += 1
    features = np.unique(codes >> _NAME_BITS, return_inverse=True)[1]
    is_free = np.bincount(features, counts)[features] >= settings.min_count
    if only is not None:
        is_free &= np.isin(codes, np.concatenate([c for row in only for c in row.codes]))
    keys = index.keys(codes)
    is_far = [feature.startswith(("any", "ln", "rn")) for _, feature in keys]
    l2 = np.where(is_far, settings.sentence_l2, settings.l2) + settings.frequency_l2 * counts
    decay = l2 / visits  # Each batch that uses a weight applies a part of its penalty.

    weights, squares = np.zeros(len(codes)), np.full(len(codes), 0.1)
    for epoch in range(settings.epochs):
        rate = settings.learning_rate * min(1, 2 * (1 - epoch / settings.epochs))
        for at in random.permutation(len(batches)):
            used = columns[at]
            current = weights[used]
            is_first = np.diff(features[used], prepend=-1) > 0  # Of a feature's weights.
            is_kept = random.random(is_first.sum()) >= settings.dropout
            scale = is_kept[is_first.cumsum() - 1] / (1 - settings.dropout)
            gradient = batches[at].gradient(current * scale) * scale * is_free[used]
            squares[used] = summed = squares[used] + gradient**2
            step = rate / np.sqrt(summed)
            weights[used] = (current - step * gradient) / (1 + step * decay[used])
    return {keys[at]: weights[at] for at in np.flatnonzero(abs(weights) >= settings.smallest)}


class _Batch:
    """Some rows as flat arrays. `codes` lists the distinct weights that they use."""

    def __init__(self, rows: Sequence[Row]) -> None:
        candidates = [codes for row in rows for codes in row.codes]
        self.codes, entries = np.unique(np.concatenate(candidates), return_inverse=True)
        self.entries = entries.astype(np.int32)
        self._sizes = np.array([len(codes) for codes in candidates])
        self._offsets = np.concatenate([row.offsets for row in rows])
        firsts = _starts(np.array([len(row.codes) for row in rows]))
        paths = [
            [first + candidate for candidate in path]
            for row, first in zip(rows, firsts.tolist(), strict=True)
            for path in row.choice.paths
        ]
        self._step_paths = np.arange(len(paths)).repeat([len(path) for path in paths])
        self._step_candidates = np.array([candidate for path in paths for candidate in path])
        self._right = np.concatenate([row.choice.right for row in rows])
        self._path_counts = np.array([len(row.choice.paths) for row in rows])
        self._path_weights = np.repeat([row.weight for row in rows], self._path_counts)

    def gradient(self, weights: Floats) -> Floats:
        """Return the gradient of the loss, given the weights that `codes` lists."""
        scores = np.add.reduceat(weights.take(self.entries), _starts(self._sizes)) + self._offsets
        paths = _sum_by(self._step_paths, scores[self._step_candidates], len(self._right))
        by_path = self._softmax(paths) - self._softmax(np.where(self._right, paths, -1e9))
        by_step = (by_path * self._path_weights)[self._step_paths]
        by_candidate = _sum_by(self._step_candidates, by_step, len(scores))
        return _sum_by(self.entries, by_candidate.repeat(self._sizes), len(weights))

    def _softmax(self, scores: Floats) -> Floats:
        counts, starts = self._path_counts, _starts(self._path_counts)
        odds = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(counts))
        return np.asarray(odds / np.add.reduceat(odds, starts).repeat(counts))


def _sum_by(indices: ArrayLike, values: Floats, length: int) -> Floats:
    return np.asarray(np.bincount(np.asarray(indices), values, length), np.float64)


def _starts(sizes: Ints) -> Ints:
    return np.asarray(sizes.cumsum() - sizes)
