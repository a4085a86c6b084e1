"""The blend: a ranker that weighs each candidate's features and every model's evidence."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from sayable.features.arrays import Floats, softmax
from sayable.models.boosting import FILE, grow
from sayable.models.cases import Cases, Examples
from sayable.models.screen import TRAITS
from sayable.models.settings import Settings
from sayable.trees import Trees

_LINES = 4096  # Gathered at a time: the whole table is too large to hold twice.


@dataclass(frozen=True)
class Blend:
    """Scores each change against leaving the token alone, which always scores 0."""

    trees: Trees

    @classmethod
    def fit(cls, examples: Examples, evidence: Sequence[Floats], settings: Settings) -> Self:
        """Learn from evidence given by models that had not seen the examples."""
        cases = examples.cases
        right = examples.right[cases.changes]
        weights = examples.weights[cases.owners[cases.changes]]

        def cross_entropy(scores: Floats, _: object) -> tuple[Floats, Floats]:
            chances = _chances(cases, scores)[cases.changes]
            return weights * (chances - right), weights * np.maximum(chances * (1 - chances), 1e-6)

        data = {"label": right, "categorical_feature": [TRAITS.index("style")]}
        table = _table(cases, evidence)
        return cls(grow(table, cross_entropy, settings.blend, settings.seed, **data))

    def predict(self, cases: Cases, evidence: Sequence[Floats]) -> Floats:
        """Return the probability that each candidate is the right one of its case."""
        return _chances(cases, self.trees.scores(_table(cases, evidence)))

    def save(self, folder: Path) -> None:
        self.trees.save(folder / FILE)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(Trees.load(folder / FILE))


def _table(cases: Cases, evidence: Sequence[Floats]) -> Floats:
    """Return a line for each change: its traits, its case's features and the evidence."""
    (changes,) = cases.changes.nonzero()
    width = sum([part.shape[1] for part in (cases.traits, cases.table, *evidence)])
    table = np.empty((len(changes), width), np.float32)
    for start in range(0, len(changes), _LINES):
        some = changes[start : start + _LINES]
        parts = [cases.traits[some], cases.table[cases.owners[some]], *[e[some] for e in evidence]]
        np.concatenate(parts, axis=1, out=table[start : start + _LINES])
    return table


def _chances(cases: Cases, scores: Floats) -> Floats:
    every = np.zeros(len(cases.candidates))
    every[cases.changes] = scores
    return softmax(every, cases.bounds)
