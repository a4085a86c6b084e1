"""The paper's learned rankers: a linear SVM and a Ranking-SVM over the same features."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from sayable.oov.extraction.paper import Features


class Grade(IntEnum):
    """How good a candidate is, in the paper's three grades."""

    INDIFFERENT = 0
    RELATED = 1
    CORRECT = 2


Graded = Sequence[tuple[Features, Grade]]  # The candidates of one term.


def grade(candidate: str, answers: frozenset[str]) -> Grade:
    """Grade a candidate. It is related if it contains an answer or is contained in one."""
    if candidate in answers:
        return Grade.CORRECT
    related = any(candidate in answer or answer in candidate for answer in answers)
    return Grade.RELATED if related else Grade.INDIFFERENT


@dataclass(frozen=True)
class LinearRanker:
    """A linear model over features that are scaled by arcsinh."""

    weights: Mapping[str, float]

    @classmethod
    def fit_svm(cls, terms: Sequence[Graded]) -> "LinearRanker":
        """Separate correct candidates from indifferent ones, leaving out the related."""
        rows = [row for graded in terms for row in graded if row[1] is not Grade.RELATED]
        names = _names(terms)
        matrix = _matrix([features for features, _ in rows], names)
        return cls._fit(names, matrix, [given is Grade.CORRECT for _, given in rows])

    @classmethod
    def fit_ranking_svm(cls, terms: Sequence[Graded]) -> "LinearRanker":
        """Fit on every pair of a term's candidates that differ in grade."""
        pairs = [(a, b) for graded in terms for a, b in permutations(graded, 2) if a[1] != b[1]]
        names = _names(terms)
        first, second = (_matrix([pair[side][0] for pair in pairs], names) for side in (0, 1))
        return cls._fit(names, first - second, [a[1] > b[1] for a, b in pairs])

    @classmethod
    def _fit(
        cls, names: list[str], matrix: NDArray[np.float64], better: list[bool]
    ) -> "LinearRanker":
        from sklearn.preprocessing import StandardScaler
        from sklearn.svm import LinearSVC

        if len(set(better)) < 2:  # With nothing to separate, the order of the pre-rank stands.
            return cls({})
        scaler = StandardScaler().fit(matrix)
        svm = LinearSVC(class_weight="balanced", dual=False).fit(scaler.transform(matrix), better)
        return cls(dict(zip(names, (svm.coef_[0] / scaler.scale_).tolist(), strict=True)))

    def predict(self, rows: Sequence[Features]) -> list[float]:
        """Score candidates, higher for the better."""
        scores = _matrix(rows, list(self.weights)) @ np.array(list(self.weights.values()))
        return [float(score) for score in scores]


def _names(terms: Sequence[Graded]) -> list[str]:
    return next((list(graded[0][0]) for graded in terms if graded), [])


def _matrix(rows: Sequence[Features], names: list[str]) -> NDArray[np.float64]:
    values = np.array([[row[name] for name in names] for row in rows], np.float64)
    return np.arcsinh(values).reshape(len(rows), len(names))
