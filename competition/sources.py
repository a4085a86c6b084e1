"""Finds the competition's files in a given folder, in ./data or in a Kaggle notebook's input."""

import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

from sayable.competition import kaggle
from sayable.competition.constants import COMPETITION, SAMPLE, TEST, TRAIN
from sayable.competition.files.archives import base_name, members, unpacking
from sayable.errors import SayableError
from sayable.progress import log
from sayable.runtime import storage

DOWNLOADS = Path("data")
NOTEBOOK_INPUT = Path("/kaggle/input")

_SUFFIXES = (".csv", ".csv.zip", ".csv.gz", ".zip")


@dataclass(frozen=True)
class DataFiles:
    """The competition's files.

    Attributes:
        train: The labelled tokens.
        test: The tokens that are scored.
        sample: The sample submission, if there is one.
        folder: Where they were found. Files from an archive there are unpacked to the cache.
    """

    train: Path
    test: Path
    sample: Path | None
    folder: Path | None = None


def locate_data(data: Path | None = None) -> DataFiles | None:
    """Return the files in `data`, or else those in a default place, or else download them.

    Args:
        data: The folder that the user named, if any.

    Returns:
        None only if there are neither files nor any Kaggle credentials.
    """
    if data is not None:
        return find_data(data)
    mounts = (NOTEBOOK_INPUT, NOTEBOOK_INPUT / "competitions")
    for folder in (DOWNLOADS, *(mount / COMPETITION for mount in mounts)):
        if folder.is_dir() and (found := _search(folder)):
            return _complete(folder, found)
    if not kaggle.has_credentials():
        return None
    kaggle.download(DOWNLOADS)
    return find_data(DOWNLOADS)


def find_data(folder: Path | str) -> DataFiles:
    """Return the files in a folder, which is never written to.

    Files inside Kaggle's archive are unpacked to the user's cache.

    Args:
        folder: Holds `en_train` and `en_test_2`, plain or packed, or Kaggle's archive of them.
    """
    folder = Path(folder)
    if not folder.is_dir():
        found = "is not a folder" if folder.exists() else "does not exist"
        raise SayableError(
            f"{folder} {found}. Name the folder that holds the competition's files, "
            "or get them with: sayable download"
        )
    return _complete(folder, _search(folder))


def _search(folder: Path) -> dict[str, Path]:
    """Return those of the three files that exist, preferring loose files to an archive's."""
    found = _by_stem([*folder.glob(f"{COMPETITION}/*"), *folder.iterdir()])
    if TRAIN in found and TEST in found:
        return found
    # A browser saves a second download as "... (1).zip".
    for archive in sorted(folder.glob(f"{COMPETITION}*.zip"), key=lambda path: path.stem):
        return _by_stem(_unpack(archive)) | found
    return found


def _by_stem(paths: Iterable[Path]) -> dict[str, Path]:
    by_name = {path.name.lower(): path for path in paths if path.is_file()}
    return {
        stem: by_name[stem + suffix]
        for stem in (TRAIN, TEST, SAMPLE)
        for suffix in reversed(_SUFFIXES)
        if stem + suffix in by_name
    }


def _unpack(path: Path) -> list[Path]:
    folder = storage.cache_folder() / "unpacked" / storage.digest(path)[:16]
    names = {stem + suffix for stem in (TRAIN, TEST, SAMPLE) for suffix in _SUFFIXES}
    with unpacking(path), ZipFile(path) as archive:
        wanted = {folder / base_name(m): m for m in members(archive) if base_name(m) in names}
        for target, member in wanted.items():
            if not target.exists():
                log.info("Unpacking %s to %s", target.name, folder)
                with storage.atomic(target, private=True) as draft, draft.open("wb") as file:
                    shutil.copyfileobj(archive.open(member), file)
    return list(wanted)


def _complete(folder: Path, found: dict[str, Path]) -> DataFiles:
    missing = " or ".join(f"{stem}.csv" for stem in (TRAIN, TEST) if stem not in found)
    if not missing:
        return DataFiles(found[TRAIN], found[TEST], found.get(SAMPLE), folder)
    names = sorted(path.name for path in folder.iterdir())
    stage_one = TEST not in found and any(name.startswith("en_test.") for name in names)
    raise SayableError(
        f"{folder} has no {missing}, plain or zipped (found: {', '.join(names[:8]) or 'nothing'}). "
        + ("en_test is stage 1's file, which is not scored. " if stage_one else "")
        + "Add what is missing, or get all the files with: sayable download"
    )
