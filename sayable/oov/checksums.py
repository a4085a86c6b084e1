"""Checksums of a stored folder. tantivy and LightGBM can crash on a damaged file, not raise."""

from collections.abc import Mapping
from pathlib import Path

from sayable.storage import digest


def checksums(folder: Path) -> dict[str, str]:
    """Return the checksum of each file in the folder, leaving out tantivy's hidden lock files."""
    files = sorted(path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): digest(path) for path in files}


def verify(folder: Path, expected: Mapping[str, str]) -> None:
    """Raise ValueError if a file has changed since `checksums` was called."""
    for name, checksum in expected.items():
        if digest(folder / name) != checksum:
            raise ValueError(f"{name} has changed")
