"""Files with a fixed name, such as `OUT/submission.csv`, which later commands write again."""

import shutil
from pathlib import Path

from sayable.competition.runs.finding import list_runs
from sayable.errors import SayableError
from sayable.runtime import storage

SEARCHES = "tuning"  # The folder, beside the runs, in which `tune` keeps its trials.


def check_unedited(path: Path) -> None:
    """Refuse to replace `path` unless sayable wrote it as it is now, or has kept a copy."""
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return
    if storage.is_as_written(path):
        return
    if path.is_file():
        digest = storage.digest(path)
        copies = [run.folder / path.name for run in reversed(list_runs(path.parent))]
        copies += (path.parent / SEARCHES).glob("*/trial-*.toml")
        if any(copy.is_file() and storage.digest(copy) == digest for copy in copies):
            return
    raise SayableError(
        f"{path} is not as sayable wrote it, and would be replaced. "
        "Move it, or name another folder with --out."
    )


def write_copy(source: Path, path: Path) -> None:
    """Copy the file `source` to `path`, if `check_unedited` allows it."""
    check_unedited(path)
    with storage.atomic(path) as draft:
        shutil.copyfile(source, draft)
    storage.remember(path)
