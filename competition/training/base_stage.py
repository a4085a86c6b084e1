"""The cached stage before the blend, which lets a change of its settings refit only the blend."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa

from sayable.models.pipeline import Pipeline
from sayable.models.stack.training.ranking import RankingData

_ARRAYS = ("offsets", "answers", "weights", "held")


@dataclass(frozen=True)
class BaseStage:
    """What `fit_base` returns: a pipeline without a blend, and what a blend would learn from."""

    pipeline: Pipeline
    ranking: RankingData | None

    def save(self, folder: Path) -> None:
        self.pipeline.save(folder / "model")
        if ranking := self.ranking:
            (folder / "columns.json").write_text(json.dumps(ranking.columns), "utf-8")
            np.savez(folder / "tokens.npz", **{name: getattr(ranking, name) for name in _ARRAYS})
            with pa.output_stream(folder / "table.zst") as file:
                file.write(ranking.table.data.cast("B"))

    @classmethod
    def load(cls, folder: Path) -> Self:
        pipeline = Pipeline.load(folder / "model")
        if not (folder / "columns.json").exists():
            return cls(pipeline, None)
        columns = json.loads((folder / "columns.json").read_bytes())
        with pa.input_stream(folder / "table.zst") as file:
            table = np.frombuffer(file.read(), np.float32).reshape(-1, len(columns))
        with np.load(folder / "tokens.npz") as arrays:
            return cls(pipeline, RankingData(table, columns, **arrays))
