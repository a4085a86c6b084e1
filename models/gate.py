"""The gate: LightGBM's probability that a token changes."""

from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Self

import numpy as np

from sayable.features.arrays import Floats
from sayable.models.boosting import FILE, grow
from sayable.models.cases import Cases, Examples
from sayable.models.settings import Settings
from sayable.trees import Trees


@dataclass(frozen=True)
class Gate:
    name: ClassVar[str] = "gate"
    reads: ClassVar[bool] = False

    trees: Trees

    @classmethod
    def fit(cls, examples: Examples, settings: Settings) -> Self:
        cases = examples.cases
        data = {"label": cases.changes[examples.right], "weight": examples.weights}
        return cls(grow(cases.table, "binary", settings.gate, settings.seed, **data))

    def predict(self, cases: Cases) -> Floats:
        """Return the log-odds of a change for each candidate that is one, and 0 for the others."""
        return np.where(cases.changes, self.trees.scores(cases.table)[cases.owners], 0)

    def gains(self) -> Floats:
        """Return each feature's share of what the trees have learned."""
        gains = self.trees.booster.feature_importance("gain")
        return np.asarray(gains / max(gains.sum(), 1e-9))

    def save(self, folder: Path) -> None:
        self.trees.save(folder / FILE)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(Trees.load(folder / FILE))
