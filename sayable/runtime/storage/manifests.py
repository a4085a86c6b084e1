"""The manifest, `<kind>.json`, which says what a stored folder is and which format it has."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sayable import __version__
from sayable.errors import SayableError
from sayable.runtime.storage.drafts import write_json

Manifest = dict[str, Any]


def digest(path: Path) -> str:
    """Return a file's SHA-256."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def list_entries(folder: Path) -> dict[str, Path]:
    """Return every file, folder and link under `folder`, by its relative name."""
    return {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}


def write_manifest(folder: Path, kind: str, version: int, content: Mapping[str, object]) -> None:
    """Mark a folder as sayable's. `saving` does this for a folder that is written at once.

    Args:
        folder: The folder.
        kind: What it holds, such as "run".
        version: The number of its format.
        content: More to record, as JSON.
    """
    header = {"format": version, "sayable": __version__, "entries": list(list_entries(folder))}
    write_json(folder / f"{kind}.json", {**header, **content})


def read_manifest(folder: Path, kind: str, version: int) -> Manifest:
    """Return what `write_manifest` stored. `loading` also checks the folder's files.

    Args:
        folder: The folder.
        kind: What it should hold.
        version: The newest format that the caller can read.
    """
    path = folder / f"{kind}.json"
    if not path.is_file():
        raise SayableError(f"{folder} holds no sayable {kind}: it has no {path.name}.")
    with reading(folder, kind):
        manifest: Manifest = json.loads(path.read_bytes())
        if manifest["format"] > version:
            raise SayableError(
                f"The {kind} in {folder} has format {manifest['format']}, and this sayable "
                f"reads up to {version}. Upgrade sayable."
            )
    return manifest


def recorded_checksums(manifest: Manifest, kind: str) -> dict[str, str]:
    """Return the checksum of each file by its relative name. Models of format 1 have none."""
    return {} if (kind, manifest["format"]) == ("model", 1) else dict(manifest["checksums"])


@contextmanager
def reading(folder: Path, kind: str) -> Iterator[None]:
    """Report any failure in the block as damage to the `kind` that is stored in `folder`."""
    try:
        yield
    except (SayableError, ImportError, MemoryError, PermissionError):
        raise
    except Exception as error:  # Each file format's library has exceptions of its own.
        raise SayableError(
            f"The {kind} in {folder} is damaged ({error}). "
            "Restore it, or delete it and make it again."
        ) from error
