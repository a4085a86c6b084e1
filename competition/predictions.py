"""The columns that hold predictions, out of fold or on the test file, and their Parquet files.

docs/runs.md describes each column.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from sayable.errors import SayableError
from sayable.features.arrays import Bools, Floats, Ints
from sayable.features.classes import CLASSES
from sayable.runtime import storage

IDS = ["sentence_id", "token_id"]
LABELS = [*IDS, "class", "before", "after"]
READING, CHANCE = "reading:", "chance:"  # Column prefixes, followed by a model's name.

# Why the correct reading was not chosen.
FAULTS = NEVER_OFFERED, OUTRANKED, PREFILTERED = ["never offered", "outranked", "prefiltered"]

# Each holds a list for an ambiguous token, with an item for each candidate, and null for any other.
CANDIDATE_COLUMNS = {
    "candidates": pa.list_(pa.string()),
    "candidate_classes": pa.list_(pa.string()),
    "probabilities": pa.list_(pa.float32()),
}


def deciding_model(columns: Iterable[str]) -> str:
    """Return the model whose readings are scored: the last, which is usually the blend."""
    return [c for c in columns if c.startswith(READING)][-1].removeprefix(READING)


def candidate_columns(
    length: int,
    rows: Ints,
    offsets: Ints,
    readings: Sequence[str],
    class_codes: Ints,
    probabilities: Floats,
) -> dict[str, Any]:
    """Return the `CANDIDATE_COLUMNS` of a frame, as Arrow arrays to save memory.

    Args:
        length: The number of rows in the frame.
        rows: The positions of the tokens that have candidates, in ascending order.
        offsets: The start of each of those tokens' candidates, followed by the total count.
        readings: Each candidate's reading.
        class_codes: Each candidate's class, as an index into `CLASSES`.
        probabilities: Each candidate's probability.
    """
    sizes = np.zeros(length + 1, np.int32)
    sizes[rows + 1] = np.diff(offsets)
    starts, absent = sizes.cumsum(dtype=np.int32), pa.array(sizes[1:] == 0)
    items = (
        pa.array(readings, pa.string()),
        pa.array(CLASSES).take(np.asarray(class_codes, np.int32)),
        pa.array(np.asarray(probabilities, np.float32)),
    )
    return {
        name: pd.arrays.ArrowExtensionArray(pa.ListArray.from_arrays(starts, values, mask=absent))
        for name, values in zip(CANDIDATE_COLUMNS, items, strict=True)
    }


def list_candidates(frame: pd.DataFrame) -> pa.Table:
    """Return a row for each candidate, with its token's position in the frame as `row`."""
    lists = {name: _lists(frame, name) for name in CANDIDATE_COLUMNS}
    rows = pc.list_parent_indices(lists["candidates"])
    return pa.table({"row": rows} | {name: pc.list_flatten(lists[name]) for name in lists})


def with_python_lists(frame: pd.DataFrame) -> pd.DataFrame:
    """Return the frame with its lists as arrays in ordinary columns, as `pd.read_parquet` would."""
    present = [name for name in CANDIDATE_COLUMNS if name in frame]
    return frame.assign(**{name: _lists(frame, name).to_numpy() for name in present})


def as_text(column: pd.Series) -> pa.ChunkedArray:
    """Return a column of text in one type, whether pandas holds objects, strings or categories."""
    return pa.table({"text": column})["text"].cast(pa.large_string())


def same_text(first: pd.Series, second: pd.Series) -> Bools:
    """Compare two columns of text, position by position."""
    return np.asarray(pc.equal(as_text(first), as_text(second)).fill_null(False))


def write_predictions(frame: pd.DataFrame, path: Path) -> None:
    """Write a frame as Parquet, atomically. A non-default index is kept."""
    # pandas cannot read back a file whose metadata names an Arrow list type.
    present = [name for name in CANDIDATE_COLUMNS if name in frame]
    table = pa.Table.from_pandas(frame.drop(columns=present))
    for name in present:
        table = table.append_column(name, _lists(frame, name))
    with storage.atomic(path) as draft:
        pq.write_table(table, draft)


def read_predictions(path: Path, columns: Sequence[str] | None = None) -> pd.DataFrame:
    """Read what `write_predictions` wrote, or only the named columns."""
    return to_frame(pq.read_table(path, columns=columns))


def read_parquet(path: Path) -> pd.DataFrame:
    """Read a Parquet file that a user has named."""
    try:
        return read_predictions(path)
    except (pa.ArrowException, OSError) as error:
        raise SayableError(f"{path} cannot be read as Parquet: {error}") from None


def check_columns(
    frame: pd.DataFrame, columns: Sequence[str], what: str, key: Sequence[str] = IDS
) -> None:
    """Refuse a user's frame that lacks a column, has a missing value or repeats a key.

    Args:
        frame: The frame.
        columns: The columns that it needs. All but the ids, `fold` and `probability` hold text.
        what: A plural subject for the message, such as "The test rows".
        key: The columns that identify a row.
    """
    if missing := [name for name in columns if name not in frame]:
        found = ", ".join(map(str, frame.columns))
        raise SayableError(f'{what} have no "{missing[0]}" column (found: {found}).')
    if frame.empty:
        raise SayableError(f"{what} are empty.")
    if gaps := [name for name in columns if frame[name].isna().any()]:
        raise SayableError(f'{what} have missing values in "{gaps[0]}". Fill or drop those rows.')
    for name in (name for name in columns if name not in (*IDS, "fold", "probability")):
        if not all(isinstance(value, str) for value in frame[name].unique()):
            raise SayableError(f'{what} need text, and "{name}" holds something other than that.')
    if frame.duplicated(key).any():
        raise SayableError(f"{what} hold the same {', '.join(key)} twice. Keep one row of each.")


def to_frame(table: pa.Table | pa.RecordBatch) -> pd.DataFrame:
    """Convert stored predictions to a frame whose list columns stay Arrow arrays."""
    frame: pd.DataFrame = table.to_pandas(
        types_mapper=lambda dtype: pd.ArrowDtype(dtype) if pa.types.is_list(dtype) else None
    )
    return frame


def _lists(frame: pd.DataFrame, name: str) -> pa.ChunkedArray:
    dtype = CANDIDATE_COLUMNS[name]
    column = frame[name] if name in frame else pa.nulls(len(frame), dtype)
    return pa.table({name: column})[name].cast(dtype)
