"""The default ranker: LightGBM with a softmax over a term's candidates.

The softmax includes a "none of these" class whose score is fixed at 0, which makes scores
comparable between terms.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sayable.oov.extraction.paper import Features
from sayable.oov.ranking.scored import Scored, best_first
from sayable.trees import Trees, softmax_objective

_ROUNDS = 700
TREE_SETTINGS = {
    "learning_rate": 0.05,
    "num_leaves": 24,
    "min_sum_hessian_in_leaf": 0.3,
    "feature_fraction": 0.15,
    "lambda_l2": 5,
    "max_bin": 63,
    "extra_trees": True,
    "feature_pre_filter": False,
    "force_col_wise": True,
    "num_threads": 1,
    "verbose": -1,
}
# Term lists lack many valid translations, so a term without a correct candidate counts for less.
_UNANSWERED_WEIGHT = 0.15


class TrainingGroup(NamedTuple):
    """A term's candidates, and which of them are correct."""

    rows: Sequence[Features]
    correct: Sequence[bool]


@dataclass(frozen=True)
class BoostedRanker:
    """A LightGBM model over named features."""

    trees: Trees

    @classmethod
    def fit(cls, examples: Sequence[TrainingGroup], names: list[str]) -> "BoostedRanker":
        """Maximize the probability of choosing a correct candidate, or none if there is none."""
        term = np.repeat(np.arange(len(examples)), [len(example.rows) for example in examples])
        correct = np.concatenate([example.correct for example in examples])
        weight = np.where(np.bincount(term, correct)[term] > 0, 1, _UNANSWERED_WEIGHT)

        matrix = np.concatenate([feature_matrix(example.rows, names) for example in examples])
        parameters = {**TREE_SETTINGS, "objective": softmax_objective(term, correct, weight)}
        return cls(Trees.fit(matrix, parameters, _ROUNDS, label=correct, feature_name=names))

    def rank(self, rows: Mapping[str, Features]) -> list[Scored]:
        """Order a term's candidates by their probabilities, which sum to less than 1."""
        if not rows:
            return []
        odds = np.exp(self.trees.scores(feature_matrix([*rows.values()], self.trees.columns)))
        return best_first(dict(zip(rows, (odds / (odds.sum() + 1)).tolist(), strict=True)))


def feature_matrix(rows: Sequence[Features], names: list[str]) -> NDArray[np.float32]:
    """Build a matrix of the named features, with NaN where a row lacks one."""
    values = [[row.get(name, np.nan) for name in names] for row in rows]
    return np.array(values, np.float32).reshape(len(rows), len(names))
