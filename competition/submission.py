"""Submission files: written and checked, matched with labels, and handed in."""

import re
import shlex
import shutil
from filecmp import cmp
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
from sayable.competition.files.blocks import read_blocks
from sayable.competition.files.rows import is_filled
from sayable.competition.runs import Run
from sayable.errors import SayableError
from sayable.progress import log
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

    The file gets its name only once it has been read back and found the same.

    Args:
        test: The tokens, as `read_test` gives them.
        spoken: A reading for each row of `test`, by position.
        path: Where to write. A name that ends in .zip or .gz is packed. Only a submission as
            sayable wrote it is replaced.
        sample: A sample submission, which gives the order of the rows. Without one they are in
            the test file's order.
    """
    path = Path(path)
    check_replaceable(path)
    readings = pa.array(pd.Series(spoken)).cast(pa.large_string())
    given = len(readings.filter(is_filled(readings)))
    if not given == len(readings) == len(test):
        raise SayableError(
            f"There are {given:,} readings and {len(readings) - given:,} blanks for {len(test):,} "
            f"tokens, so {path} was not written. Give every token one reading."
        )
    order = np.argsort(ordered_like(test, sample).index, kind="stable")
    table = pa.table({"id": _ids(test), "after": readings}).take(order)
    with storage.atomic(path) as draft:
        with open_packed(draft) as file:
            pyarrow.csv.write_csv(table, file, pyarrow.csv.WriteOptions(quoting_style="all_valid"))
        written = read_submission(draft)
        if not all(_text(written[name]).equals(_text(table[name])) for name in written.columns):
            raise SayableError(f"{path} did not read back as it was written. Check the disk.")
        _keep_if_unknown(path, draft)
    storage.remember(path)


def check_replaceable(path: Path) -> None:
    """Refuse to write over anything but an empty file, or a submission as sayable writes it."""
    if not _has_content(path):
        return
    as_written = storage.is_as_written(path)
    if as_written is False:
        raise SayableError(
            f"{path} has changed since sayable wrote it. Delete it, or name a new file."
        )
    if not as_written and ("sample_submission" in path.name.lower() or not _has_our_form(path)):
        raise SayableError(f"{path} exists and is no submission of sayable's. Name a new file.")


def _keep_if_unknown(path: Path, new: Path) -> None:
    """Rename a submission that sayable has no record of: it may be an old one, or a teammate's."""
    if not _has_content(path) or storage.is_as_written(path) or cmp(path, new, shallow=False):
        return
    kept = storage.set_aside(path.resolve())
    shutil.copymode(kept, new)
    log.warning("warning: %s may not have been sayable's, so it is kept as %s.", path, kept)


def _has_content(path: Path) -> bool:
    return path.exists() and not (path.is_file() and path.stat().st_size == 0)


def _has_our_form(path: Path) -> bool:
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
        names: What an error calls the two.
    """
    positions = _positions(_ids(submission), _ids(labelled), *names)
    return submission["after"].take(positions).set_axis(labelled.index)


def submit_line(run: Run) -> str:
    """Return the shell command that submits the run's file, so that `scores` can match it."""
    options = ["-f", str(run.submission.absolute()), "-m", run.submission_tag()]
    return f"{program('kaggle')} competitions submit {COMPETITION} {shlex.join(options)}"


def _text(column: pd.Series | pa.ChunkedArray) -> pa.ChunkedArray:
    return pa.table({"text": column})["text"].cast(pa.large_string())


def _ids(rows: pd.DataFrame) -> pa.ChunkedArray:
    if "token_id" not in rows:
        return _text(rows["id"])
    parts = (_text(rows[name]) for name in ("sentence_id", "token_id"))
    return pc.binary_join_element_wise(*parts, pa.scalar("_", pa.large_string()))


def _positions(
    given: pa.ChunkedArray, wanted: pa.ChunkedArray, giver: str, wanter: str
) -> npt.NDArray[np.intp]:
    """Return where each wanted id stands among the given, which must be the same ids."""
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
        f"{giver} does not have the ids of {wanter} ({found}). Check that the two belong together."
    )
