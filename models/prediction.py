"""What the models made of some tokens."""

from dataclasses import dataclass

import numpy as np

from sayable.features.arrays import Floats, Ints, Strings, first_best
from sayable.models.candidates import Candidate
from sayable.models.cases import Cases


@dataclass(frozen=True)
class Prediction:
    """A reading for every distinct token that is routine, and scores for the cases in doubt."""

    routine: list[Candidate]  # For each of the tokens' words; unchanged for those in doubt.
    cases: Cases
    scores: dict[str, Floats]  # For each model, a score for each candidate. The last one decides.

    def choices(self, model: str | None = None) -> Ints:
        """Return the candidate that a model, by default the deciding one, takes in each case."""
        return first_best(self.scores[model or list(self.scores)[-1]], self.cases.bounds)

    def spoken(self, model: str | None = None) -> Strings:
        """Return every row's reading."""
        return self._rows("spoken", model)

    def labels(self, model: str | None = None) -> Ints:
        """Return the class of every row's reading."""
        return self._rows("label", model).astype(np.int8)

    def confidences(self) -> Floats:
        """Return the blend's probability for every row's reading; a routine one has 1."""
        rows = np.ones(len(self.cases.tokens), np.float32)
        rows[self.cases.rows] = self.scores["blend"][self.choices()]
        return rows

    def _rows(self, field: str, model: str | None) -> Strings:
        cases = self.cases
        rows = np.array([getattr(c, field) for c in self.routine], object)[cases.tokens.ids]
        chosen = self.choices(model).tolist()
        rows[cases.rows] = np.array([getattr(cases.candidates[i], field) for i in chosen], object)
        return rows
