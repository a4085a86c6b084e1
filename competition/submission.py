"""Writes and verifies submission files, and matches their rows with labels."""

import re
import shlex
from itertools import chain
from pathlib import Path

import numpy as np
import numpy.typing as npt
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from sayable.competition.constants import COMPETITION
from sayable.competition.files import read_submission
from sayable.competition.files.archives import open_packed
from sayable.competition.files.parsing import is_filled, read_blocks
from sayable.competition.predictions import as_text
from sayable.competition.runs import Run
from sayable.errors import SayableError
from sayable.runtime import storage
from sayable.shell import program

_HEADER = b'"id","after"\n'
_ROWS = re.compile(rb'(?:"\d++_\d++","(?:[^"\n]++|"")*+"\n)*+')


def write_submission(
    test: pd.DataFrame,
    spoken: pd.Series | pd.Categorical | npt.ArrayLike,
    path: Path | str,
    sample: Path | str | None = None,
) -> None:
    """Write an `id,after` file, with every field quoted as in Kaggle's sample.

    The file is read back and verified before it gets its final name.

    Args:
        test: The tokens, as `read_test` gives them.
        spoken: A reading for each row of `test`, by position.
        path: Where to write. A name that ends in .zip or .gz is compressed. An existing file is
            replaced only if it is an unedited submission of sayable's.
        sample: A sample submission, which gives the order of the rows. Without one they are in
            the test file's order.
    """
    path = Path(path)
    readings = pa.array(pd.Series(spoken)).cast(pa.large_string())
    given = len(readings.filter(is_filled(readings)))
    if not given == len(readings) == len(test):
        raise SayableError(
            f"There are {given:,} readings and {len(readings) - given:,} blanks for {len(test):,} "
            f"tokens, so {path} was not written. Give every token one reading."
        )
    order = np.argsort(ordered_like(test, sample).index, kind="stable")
    table = pa.table({"id": _ids(test), "after": readings}).take(order)
    with storage.overwriting(path, looks_ours=_has_our_form) as draft:
        with open_packed(draft) as file:
            pyarrow.csv.write_csv(table, file, pyarrow.csv.WriteOptions(quoting_style="all_valid"))
        written = read_submission(draft)
        if not all(as_text(written[name]).equals(as_text(table[name])) for name in written.columns):
            raise SayableError(f"{path} did not read back as it was written. Check the disk.")


def check_replaceable(path: Path) -> None:
    """Refuse, before any work, a path that `write_submission` would not overwrite."""
    storage.check_overwrite(path, looks_ours=_has_our_form)


def _has_our_form(path: Path) -> bool:
    """Return whether a file is formatted exactly as `write_submission` formats it."""
    if "sample_submission" in path.name.lower():
        return False
    try:
        blocks = read_blocks(path)
        first = next(blocks)
        if first.path != path or not first.content.startswith(_HEADER):
            return False
        return all(
            _ROWS.fullmatch(block.content) for block in chain([first.starting_at(2)], blocks)
        )
    except (SayableError, StopIteration):
        return False


def ordered_like(test: pd.DataFrame, sample: Path | str | None) -> pd.DataFrame:
    """Index the test rows by position in a sample submission, which must have the same ids."""
    if sample is None:
        return test
    given = _ids(read_submission(sample))
    return test.set_axis(_positions(given, _ids(test), str(sample), "the test file"))


def match_submission(
    submission: pd.DataFrame,
    labelled: pd.DataFrame,
    names: tuple[str, str] = ("The submission", "the labelled file"),
) -> pd.Series:
    """Return the submission's reading of each labelled row, with the labelled frame's index.

    Args:
        submission: id and after, as `read_submission` gives them.
        labelled: Rows with the same ids, in any order.
        names: The names of the two, for an error message.
    """
    positions = _positions(_ids(submission), _ids(labelled), *names)
    return submission["after"].take(positions).set_axis(labelled.index)


def submit_line(run: Run) -> str:
    """Return the shell command that submits the run's file, so that `scores` can match it."""
    options = ["-f", str(run.submission.absolute()), "-m", run.submission_tag()]
    return f"{program('kaggle')} competitions submit {COMPETITION} {shlex.join(options)}"


def _ids(rows: pd.DataFrame) -> pa.ChunkedArray:
    if "token_id" not in rows:
        return as_text(rows["id"])
    parts = (as_text(rows[name]) for name in ("sentence_id", "token_id"))
    return pc.binary_join_element_wise(*parts, pa.scalar("_", pa.large_string()))


def _positions(
    given: pa.ChunkedArray, wanted: pa.ChunkedArray, given_name: str, wanted_name: str
) -> npt.NDArray[np.intp]:
    """Return the position of each wanted id among the given ids. The two sets must be equal."""
    if given.equals(wanted):
        return np.arange(len(given))
    positions = pc.index_in(wanted, given)
    if len(given) == len(wanted) and not positions.null_count:
        return np.asarray(positions, np.intp)
    counts = pc.value_counts(given)
    mismatches = {
        "missing": wanted.filter(positions.is_null()),
        "extra": given.filter(pc.invert(pc.is_in(given, wanted))),
        "repeated": counts.field("values").filter(pc.greater(counts.field("counts"), 1)),
    }
    found = "; ".join(
        f"{len(ids):,} {kind}, such as {ids[0]}" for kind, ids in mismatches.items() if len(ids)
    )
    raise SayableError(
        f"{given_name} does not have the ids of {wanted_name} ({found}). "
        "Check that the two belong together."
    )
