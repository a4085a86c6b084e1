"""Fits the blend's trees, and then its temperature and joint decoder on out-of-fold scores."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize_scalar

from sayable.features.arrays import Bools, Floats, Ints
from sayable.models.settings import Settings
from sayable.models.stack.blend import Blend, change_indices, probabilities
from sayable.models.stack.boosting import TOKENS_FOR_SUBSAMPLING, TreeData, fit_trees
from sayable.models.stack.joint import Combinations
from sayable.models.stack.training.joint import fit_joint
from sayable.trees import Trees

_CATEGORICAL = ("style", "rule")
_TEMPERATURES = (0.5, 3)
_CALIBRATION_TOKENS = 50_000  # The maximum for each of the two fits that give out-of-fold scores.
_TEMPERATURE_TOKENS = 100_000  # The maximum that the temperature is fitted on.


@dataclass(frozen=True)
class RankingData:
    """The blend's training data. None of it depends on the blend's settings.

    Args:
        table: `ranking_table`, with out-of-fold scores from the base models.
        columns: The names of its columns.
        offsets: Where each token's candidates start, including the unchanged one.
        answers: The index of each token's right candidate within its group.
        weights: Each token's sample weight.
        held: Splits the tokens into two halves, by sentence.
        links: The related numbers among the tokens, from `find_links`.
    """

    table: Floats
    columns: list[str]
    offsets: Ints
    answers: Ints
    weights: Floats
    held: Bools
    links: Ints

    @property
    def sizes(self) -> Ints:
        """Each token's number of rows in `table`."""
        return np.diff(self.offsets) - 1

    @property
    def right(self) -> Bools:
        """Whether each candidate is its token's right one."""
        right = np.zeros(self.offsets[-1], bool)
        right[self.offsets[:-1] + self.answers] = True
        return right

    @property
    def linked(self) -> Bools:
        """Whether each token is a related number, or the separator between two."""
        left, right = self.links[:, :2].T
        return np.isin(np.arange(len(self.weights)), [left, left + 1, right])

    def log_loss(self, scores: Floats) -> float:
        """Return the weighted sum of -log p(right candidate), given a score for each row."""
        right = probabilities(scores, self.offsets)[self.offsets[:-1] + self.answers]
        return float(-(self.weights * np.log(right + 1e-12)).sum())


def fit_blend(data: RankingData, settings: Settings) -> Blend:
    """Fit the blend.

    Args:
        data: The training data, from `fit_base`.
        settings: The trees' settings and the seed.
    """
    trees = _fit_trees(data, settings)
    if not (data.sizes[data.held].any() and data.sizes[~data.held].any()):
        return Blend(trees, 1.0, data.columns)
    sampled = _evenly_spaced(np.ones(len(data.weights), bool), _TEMPERATURE_TOKENS)
    scores = _out_of_fold_scores(data, settings, sampled | data.linked)
    sample = replace(data, weights=data.weights * sampled)
    best = minimize_scalar(lambda t: sample.log_loss(scores / t), bounds=_TEMPERATURES)
    temperature = round(float(best.x), 3)

    offered = np.zeros(data.offsets[-1], np.int32)
    offered[change_indices(data.offsets)] = data.table[:, data.columns.index("offered")]
    independent = probabilities(scores / temperature, data.offsets)
    combinations = Combinations.of(data.links, independent, data.offsets, offered)
    joint = fit_joint(combinations, data.right, data.weights.repeat(data.sizes + 1))
    return Blend(trees, temperature, data.columns, joint)


def _out_of_fold_scores(data: RankingData, settings: Settings, tokens: Bools) -> Floats:
    """Score the marked tokens of each half with trees fitted on the other half. Others get 0."""
    scores = np.zeros(len(data.table))
    for half in (data.held, ~data.held):
        training = _evenly_spaced(~half, _CALIBRATION_TOKENS)
        rows = (half & tokens).repeat(data.sizes)
        scores[rows] = _fit_trees(data, settings, training).scores(data.table[rows])
    return scores


def _evenly_spaced(tokens: Bools, most: int) -> Bools:
    """Return at most `most` of the marked tokens."""
    (marked,) = tokens.nonzero()
    kept = np.zeros(len(tokens), bool)
    kept[marked[:: -(-len(marked) // most)]] = True
    return kept


def _fit_trees(data: RankingData, settings: Settings, tokens: Bools | None = None) -> Trees:
    """Fit the blend's trees on all tokens, or trees for calibration on the marked ones."""
    rows = slice(None) if tokens is None else tokens.repeat(data.sizes)
    right = data.right[change_indices(data.offsets)][rows]
    group_ids = np.arange(len(data.weights)).repeat(data.sizes)[rows]
    weights = data.weights[group_ids]
    training = TreeData(data.table[rows], data.columns, right, weights, group_ids, _CATEGORICAL)
    # Subsampling costs about 2% more errors, so the trees that predict never do it.
    subsample = tokens is not None and len(data.weights) > TOKENS_FOR_SUBSAMPLING
    return fit_trees(training, settings.blend, settings.seed, subsample=subsample)
