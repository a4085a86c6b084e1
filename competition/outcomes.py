"""A run's out-of-fold file, read in batches because it may have ten million rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import pandas as pd
import pyarrow.parquet as pq

from sayable.competition.analysis.metrics import Figures, is_blind, score_readings
from sayable.competition.predictions import (
    CANDIDATE_COLUMNS,
    CHANCE,
    LABELS,
    READING,
    deciding_model,
    same_text,
    to_frame,
)
from sayable.competition.runs import Run
from sayable.competition.runs.migration import FORMAT_1_FAULTS
from sayable.errors import SayableError
from sayable.runtime import storage

_PART_ROWS = 250_000


@dataclass(frozen=True)
class Outcomes:
    """A run's out-of-fold predictions beside their labels. Open them with `Outcomes.of(run)`.

    Attributes:
        run: The run.
        blind: Whether the errors of every fifth sentence are hidden.
        columns: The file's columns, except the candidate lists.
        model: The model whose readings are the run's result.
    """

    run: Run
    blind: bool
    columns: list[str]
    model: str

    @classmethod
    def of(cls, run: Run, blind: bool = False) -> Self:
        """Open a run's predictions.

        Args:
            run: A run that was cross-validated.
            blind: Hide every fifth sentence's errors. A run that was made blind stays so.
        """
        if not run.out_of_fold.exists():
            cause = "it has not finished" if run.recipe.folds else "it was made with --folds 0"
            if run.recipe.command == "import":
                cause = "it holds only a submission file"
            raise SayableError(
                f"Run {run.label} has no out-of-fold predictions: {cause}. "
                "Make a run that has them with: sayable validate"
            )
        with storage.reading(run.folder, "run"):
            names = pq.read_schema(run.out_of_fold).names
            columns = [name for name in names if name not in CANDIDATE_COLUMNS]
            return cls(run, blind or run.recipe.blind, columns, deciding_model(columns))

    @property
    def reading(self) -> str:
        """The column of that model's readings."""
        return READING + self.model

    @property
    def readers(self) -> dict[str, str]:
        """The column of each model that reads tokens, by the model's name."""
        return self._named(READING)

    @property
    def gates(self) -> dict[str, str]:
        """The column of each model that gives only the probability that a token changes."""
        return self._named(CHANCE)

    def scan(
        self, columns: Sequence[str], keep: Callable[[pd.DataFrame], pd.DataFrame]
    ) -> pd.DataFrame:
        """Concatenate `keep` of each batch of the columns. A batch may split a sentence."""
        with storage.reading(self.run.folder, "run"), pq.ParquetFile(self.run.out_of_fold) as file:
            parts = map(to_frame, file.iter_batches(_PART_ROWS, columns=columns))
            return pd.concat([keep(self._migrated(part)) for part in parts], ignore_index=True)

    def shown(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Return the rows whose errors are not hidden."""
        return rows[~is_blind(rows)] if self.blind else rows

    def wrong(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Return the rows that the model got wrong."""
        return rows[~same_text(rows[self.reading], rows["after"])]

    def blind_score(self) -> Figures | None:
        """Score the fifth whose errors are hidden, if there is one."""
        if not self.blind:
            return None
        fifth = self.scan([*LABELS, self.reading], lambda part: part[is_blind(part)])
        if fifth.empty:
            return None
        figures = score_readings(fifth, fifth[self.reading])
        return {"tokens": len(fifth)} | {n: figures[n] for n in ("errors", "accuracy", "interval")}

    def _migrated(self, part: pd.DataFrame) -> pd.DataFrame:
        if self.run.format == 1 and "fault" in part:
            part["fault"] = part["fault"].cat.rename_categories(FORMAT_1_FAULTS)
        return part

    def _named(self, prefix: str) -> dict[str, str]:
        return {c.removeprefix(prefix): c for c in self.columns if c.startswith(prefix)}
