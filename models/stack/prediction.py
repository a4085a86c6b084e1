"""The models' predictions for some sentences."""

from dataclasses import dataclass

import numpy as np

from sayable.features.arrays import Floats, Ints, Strings, first_best
from sayable.models.batches import CandidateBatch
from sayable.models.stack.candidates import Candidate


@dataclass(frozen=True)
class Prediction:
    """A reading for every row.

    Args:
        prefiltered: The prefilter's reading of each distinct token. Ambiguous ones are unchanged.
        batch: The ambiguous tokens.
        scores: Each model's score for each of their candidates. The last model decides.
    """

    prefiltered: list[Candidate]
    batch: CandidateBatch
    scores: dict[str, Floats]

    def choices(self, model: str | None = None) -> Ints:
        """Return the index of each token's best candidate, by default under the last model."""
        return first_best(self.scores[model or list(self.scores)[-1]], self.batch.offsets)

    def spoken(self, model: str | None = None) -> Strings:
        """Return every row's reading."""
        return self._rows("spoken", model)

    def labels(self, model: str | None = None) -> Ints:
        """Return the class of every row's reading, as an index into `CLASSES`."""
        return self._rows("label", model).astype(np.int8)

    def confidences(self) -> Floats:
        """Return the blend's probability for every row's reading; a prefiltered one has 1."""
        rows = np.ones(len(self.batch.tokens), np.float32)
        rows[self.batch.rows] = self.scores["blend"][self.choices()]
        return rows

    def _rows(self, field: str, model: str | None) -> Strings:
        batch = self.batch
        rows = np.array([getattr(c, field) for c in self.prefiltered], object)[batch.tokens.ids]
        chosen = self.choices(model).tolist()
        rows[batch.rows] = np.array([getattr(batch.candidates[i], field) for i in chosen], object)
        return rows
