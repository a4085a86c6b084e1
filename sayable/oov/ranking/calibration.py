"""Calibrates a ranker's scores into the probability that each candidate is right.

The ranker's softmax underestimates that probability. Correct synonyms compete in it, and the term
lists that it learns from are incomplete. So a binary classifier scores each of the best candidates
separately, from the ranker's out-of-fold scores and the candidate's features.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from sayable.oov.extraction.paper import Features
from sayable.oov.ranking.boosted import TREE_SETTINGS, feature_matrix
from sayable.oov.ranking.scored import Scored, same_sense
from sayable.trees import Trees

MIN_EXAMPLES = 100  # Of right candidates, and of wrong ones.

# Candidates that are further down or weaker keep the ranker's own small probability.
_TOP = 3
_WEAKEST = 0.02
_COMPARED = 10
_ROUNDS = 300
_SETTINGS = {
    **TREE_SETTINGS,
    "objective": "binary",
    "learning_rate": 0.04,
    "num_leaves": 12,
    "feature_fraction": 0.3,
    "min_sum_hessian_in_leaf": 0.001,
}


@dataclass(frozen=True)
class Calibrator:
    """A binary LightGBM classifier of right and wrong candidates."""

    trees: Trees

    @classmethod
    def fit(cls, rows: Sequence[Features], right: Sequence[bool]) -> "Calibrator | None":
        """Learn from the `inputs` of candidates, or return None if there are too few."""
        if min(sum(right), len(right) - sum(right)) < MIN_EXAMPLES:
            return None
        names = sorted({name for row in rows for name in row})
        table, label = feature_matrix(rows, names), np.array(right)
        return cls(Trees.fit(table, _SETTINGS, _ROUNDS, label=label, feature_name=names))

    def apply(self, ranked: Sequence[Scored], features: Mapping[str, Features]) -> list[Scored]:
        """Return the candidates in the same order, with non-increasing confidences."""
        if not (rows := inputs(ranked, features)):
            return list(ranked)
        odds = np.exp(self.trees.scores(feature_matrix(rows, self.trees.columns)))
        confidences = [*(odds / (1 + odds)), *(each.score for each in ranked[len(rows) :])]
        falling = np.minimum.accumulate(confidences).tolist()
        return [Scored(each.folded, score) for each, score in zip(ranked, falling, strict=True)]


def inputs(ranked: Sequence[Scored], features: Mapping[str, Features]) -> list[Features]:
    """Return the calibrator's features for the best candidates, including their softmax scores."""
    none = 1 - sum(each.score for each in ranked)
    rows = []
    for position, (folded, score) in enumerate(ranked[:_TOP]):
        if score < _WEAKEST:
            break
        # Other boundaries and spellings of the same translation.
        variants = {
            other: each.score
            for other, each in enumerate(ranked[:_COMPARED])
            if other != position and same_sense(folded, each.folded)
        }
        shared = sum(variants.values())
        scores = {
            "ranker_position": position,
            "ranker_odds": _log_ratio(score, 1 - score),
            "ranker_over_none": _log_ratio(score, none),
            "ranker_over_variants": _log_ratio(score, shared + 0.01),
            "ranker_odds_with_variants": _log_ratio(score + shared, 1 - score - shared),
            "ranker_behind_variant": any(other < position for other in variants),
        }
        rows.append(features[folded] | scores)
    return rows


def _log_ratio(part: float, rest: float) -> float:
    return math.log(part / max(rest, 1e-9))
