"""Checksums of a stored folder. tantivy and LightGBM can crash on a damaged file, not raise."""

import hashlib
from collections.abc import Mapping
from pathlib import Path


def checksums(folder: Path) -> dict[str, str]:
    """Return the checksum of each file in the folder, leaving out tantivy's hidden lock files."""
    files = sorted(path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): _checksum(path) for path in files}


def verify(folder: Path, expected: Mapping[str, str]) -> None:
    """Raise ValueError if a file has changed since `checksums` was called."""
    for name, checksum in expected.items():
        if _checksum(folder / name) != checksum:
            raise ValueError(f"{name} has changed")


def _checksum(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
