"""Fits the blend, and calibrates it on sentences that it has not seen."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.optimize import minimize_scalar

from sayable.features.arrays import Bools, Floats, Ints, to_offsets
from sayable.models.settings import Settings
from sayable.models.stack.blend import Blend, change_indices, probabilities
from sayable.models.stack.boosting import fit_trees
from sayable.trees import Trees

_CATEGORICAL = ("style", "rule")
_TEMPERATURES = (0.5, 3)


@dataclass(frozen=True)
class RankingData:
    """All that the blend learns from. None of it depends on the blend's settings.

    Args:
        table: `ranking_table`, with out-of-fold scores from the base models.
        columns: Its columns' names.
        offsets: Where each token's candidates start, the unchanged one included.
        answers: The index of each token's right candidate within its group.
        weights: How many rows each token stands for.
        held: Marks the tokens of the sentences on which the temperature is fitted.
    """

    table: Floats
    columns: list[str]
    offsets: Ints
    answers: Ints
    weights: Floats
    held: Bools

    def select(self, tokens: Bools) -> Self:
        """Return the marked tokens."""
        sizes = np.diff(self.offsets)
        table, offsets = self.table[tokens.repeat(sizes - 1)], to_offsets(sizes[tokens])
        parts = (part[tokens] for part in (self.answers, self.weights, self.held))
        return type(self)(table, self.columns, offsets, *parts)  # type: ignore[arg-type]

    def log_loss(self, scores: Floats) -> float:
        """Return the weighted sum of -log p(right candidate), given each change's score."""
        right = probabilities(scores, self.offsets)[self.offsets[:-1] + self.answers]
        return float(-(self.weights * np.log(right + 1e-12)).sum())


def fit_blend(data: RankingData, settings: Settings) -> Blend:
    """Fit the trees on all the data, and the temperature with trees fitted on part of it."""
    return Blend(_fit_trees(data, settings), _fit_temperature(data, settings), data.columns)


def _fit_trees(data: RankingData, settings: Settings) -> Trees:
    changes = change_indices(data.offsets)
    right = np.isin(changes, data.offsets[:-1] + data.answers)
    weights = data.weights.repeat(np.diff(data.offsets) - 1)
    tokens = np.arange(len(data.weights)).repeat(np.diff(data.offsets) - 1)

    def cross_entropy(scores: Floats, _: object) -> tuple[Floats, Floats]:
        odds = np.exp(np.minimum(scores, 500))
        p = odds / (1 + np.bincount(tokens, odds))[tokens]
        return weights * (p - right), weights * np.maximum(p * (1 - p), 1e-6)

    categorical = [data.columns.index(name) for name in _CATEGORICAL]
    dataset = {"label": right, "categorical_feature": categorical}
    return fit_trees(data.table, cross_entropy, settings.blend, settings.seed, 0, **dataset)


def _fit_temperature(data: RankingData, settings: Settings) -> float:
    rest, held = data.select(~data.held), data.select(data.held)
    if not (len(rest.table) and len(held.table)):
        return 1.0
    scores = _fit_trees(rest, settings).scores(held.table)
    best = minimize_scalar(lambda t: held.log_loss(scores / t), bounds=_TEMPERATURES)
    return round(float(best.x), 3)
