"""The gate: LightGBM's probability that a token changes."""

from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Self

import numpy as np

from sayable.features.arrays import Floats
from sayable.models.batches import CandidateBatch, TrainingBatch
from sayable.models.settings import Settings
from sayable.models.stack.background import spare_threads
from sayable.models.stack.boosting import FILE, TOKENS_FOR_SUBSAMPLING, TreeData, fit_trees
from sayable.trees import Trees


@dataclass(frozen=True)
class Gate:
    """A binary classifier of tokens. It implements `sayable.models.stack.base.Model`."""

    name: ClassVar[str] = "gate"
    reads: ClassVar[bool] = False

    trees: Trees

    @classmethod
    def fit(cls, examples: TrainingBatch, settings: Settings) -> Self:
        batch = examples.cases
        columns = batch.vocabulary.token_columns
        data = TreeData(batch.table, columns, batch.changes[examples.right], examples.weights)
        is_large = len(batch.table) > TOKENS_FOR_SUBSAMPLING
        return cls(fit_trees(data, settings.gate, settings.seed, spare_threads(), is_large))

    def predict(self, batch: CandidateBatch) -> Floats:
        """Return the log-odds of a change for each changed candidate, and 0 for the others."""
        return np.where(batch.changes, self.trees.scores(batch.table)[batch.group_ids], 0)

    def save(self, folder: Path) -> None:
        self.trees.save(folder / FILE)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(Trees.load(folder / FILE))
