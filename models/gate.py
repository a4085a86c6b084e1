"""The gate: LightGBM's probability that a token changes."""

from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Self

import lightgbm
import numpy as np

from sayable.features.arrays import Floats
from sayable.models import trees
from sayable.models.cases import Cases, Examples
from sayable.models.settings import Settings


@dataclass(frozen=True)
class Gate:
    name: ClassVar[str] = "gate"
    reads: ClassVar[bool] = False

    booster: lightgbm.Booster

    @classmethod
    def fit(cls, examples: Examples, settings: Settings) -> Self:
        cases = examples.cases
        data = lightgbm.Dataset(cases.table, cases.changes[examples.right], weight=examples.weights)
        return cls(trees.grow(data, "binary", settings.gate, settings.seed))

    def predict(self, cases: Cases) -> Floats:
        """Return the log-odds of a change for each candidate that is one, and 0 for the others."""
        return np.where(cases.changes, trees.scores(self.booster, cases.table)[cases.owners], 0)

    def gains(self) -> Floats:
        """Return each feature's share of what the trees have learned."""
        gains = self.booster.feature_importance("gain")
        return np.asarray(gains / max(gains.sum(), 1e-9))

    def save(self, folder: Path) -> None:
        trees.save(self.booster, folder)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(trees.load(folder))
