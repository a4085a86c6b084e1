"""Probabilities from a model that was trained outside sayable, as a member of a blend."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from sayable.competition.files.readers import read_columns
from sayable.competition.predictions import (
    IDS,
    candidate_columns,
    check_columns,
    list_candidates,
    read_parquet,
)
from sayable.errors import SayableError
from sayable.features.classes import CLASSES

COLUMNS = [*IDS, "reading", "probability"]

Table = pd.DataFrame | Path | str

_SUFFIXES = (".parquet", ".csv", ".csv.gz", ".csv.zip")
_MAX_SUM = 1.01  # It allows for probabilities that were rounded.


@dataclass(frozen=True, eq=False)
class Probabilities:
    """A model's probabilities, for `blend`.

    Each table has a row for each candidate reading of a token, with the columns `sentence_id`,
    `token_id`, `reading` and `probability`. The model abstains on a token that has no rows.

    Args:
        name: The model's name in the score table.
        out_of_fold: A frame, CSV or Parquet file for the training tokens. Each token must have
            been predicted by a model that was not trained on that token's fold.
        test: The same for the test tokens.
    """

    name: str
    out_of_fold: Table | None = None
    test: Table | None = None

    @classmethod
    def find(cls, folder: Path) -> Self | None:
        """Return the `out_of_fold.*` and `test.*` files of a folder that is not a run, if any."""
        files = [
            next((path for end in _SUFFIXES if (path := folder / f"{stem}{end}").is_file()), None)
            for stem in ("out_of_fold", "test")
        ]
        is_run = (folder / "run.json").exists()
        return cls(folder.resolve().name, *files) if any(files) and not is_run else None


def align(table: Table, name: str, reference: pd.DataFrame, *, partial: bool) -> pd.DataFrame:
    """Convert a table of probabilities to the rows and columns of a run's predictions.

    Args:
        table: One of the tables of `Probabilities`.
        name: What an error calls a frame.
        reference: A run's predictions. It gives the rows, each reading's class, and the reading
            of tokens on which the model abstains.
        partial: Whether the run has only one fold, so that the table may have other tokens too.

    Returns:
        `after`, `class`, `confidence` and the candidate columns. `confidence` is NaN where the
        model abstains.
    """
    name = name if isinstance(table, pd.DataFrame) else str(table)
    rows = _read(table, name)
    ids = pd.MultiIndex.from_frame(reference[IDS])
    rows["row"] = ids.get_indexer(pd.MultiIndex.from_frame(rows[IDS]))
    unknown = rows[rows["row"] < 0]
    if len(unknown) == len(rows) or (len(unknown) and not partial):
        raise SayableError(
            f"{name} has {len(unknown):,} rows for tokens that the runs lack, such as "
            f"{_first_id(unknown)}. Use the ids of the file that the runs were made from."
        )
    rows = rows[rows["row"] >= 0].sort_values(["row", "probability"], ascending=[True, False])

    known = list_candidates(reference).to_pandas().drop_duplicates(["row", "candidates"])
    rows = rows.merge(known, "left", left_on=["row", "reading"], right_on=["row", "candidates"])
    classes = np.array(pd.Categorical(reference["class"], CLASSES).codes)
    codes = pd.Categorical(rows["candidate_classes"], CLASSES).codes
    codes = np.where(codes < 0, classes[rows["row"]], codes)

    positions, best = np.unique(rows["row"], return_index=True)
    readings, probabilities = rows["reading"].to_numpy(object), rows["probability"].to_numpy()
    after, confidence = np.array(reference["after"], object), np.full(len(reference), np.nan)
    after[positions], confidence[positions] = readings[best], probabilities[best]
    classes[positions] = codes[best]
    offsets = np.append(best, len(rows))
    return pd.DataFrame(
        {
            "after": after,
            "class": pd.Categorical.from_codes(classes, pd.Index(CLASSES)),
            "confidence": confidence,
            **candidate_columns(len(after), positions, offsets, [*readings], codes, probabilities),
        }
    )


def _read(table: Table, name: str) -> pd.DataFrame:
    if not isinstance(table, pd.DataFrame):
        path = Path(table)
        table = read_parquet(path) if path.suffix == ".parquet" else read_columns(path, COLUMNS)
    check_columns(table, COLUMNS, f"The probabilities in {name}", key=[*IDS, "reading"])
    numbers = {c: pd.to_numeric(table[c], errors="coerce") for c in (*IDS, "probability")}
    rows = pd.DataFrame(numbers | {"reading": table["reading"].astype(str)})
    sums = rows.groupby(IDS)["probability"].transform("sum")
    if len(bad := rows[~((rows["probability"] >= 0) & (sums > 0) & (sums <= _MAX_SUM))]):
        raise SayableError(
            f"{name} has impossible probabilities for token {_first_id(bad)}. Each must be a "
            "number from 0 to 1, and a token's must add up to more than 0 and at most 1."
        )
    return rows


def _first_id(rows: pd.DataFrame) -> str:
    return "_".join(str(rows[column].iloc[0]) for column in IDS)
