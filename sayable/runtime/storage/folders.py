"""Stored folders: models, runs, indexes and rankers.

Each has a manifest, `<kind>.json`, with its format version and a list of its files. A folder that
is written in one step also has a checksum for each file. The manifest is used to verify a folder
when it is loaded, and to avoid overwriting anything that the user has added or edited.
"""

import gzip
import json
import lzma
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal
from zipfile import BadZipFile

from sayable import __version__
from sayable.errors import SayableError
from sayable.runtime.storage.files import atomic, digest, write_json

Manifest = dict[str, Any]
ModelType = Literal["competition", "speech"]

_KINDS = ("model", "run", "index", "ranker")
_MODEL_USES = {"competition": "sayable predict --model", "speech": "sayable say --model"}

# These errors show that a file is missing, truncated or corrupt. Others may be bugs.
_DAMAGE = (
    BadZipFile,
    EOFError,
    FileNotFoundError,
    UnicodeDecodeError,
    gzip.BadGzipFile,
    json.JSONDecodeError,
    lzma.LZMAError,
    zlib.error,
)

# Format 1 listed only a folder's top level. These are the files that it wrote in subfolders.
_FORMAT_1_FILES = {
    "model": {
        "blend/trees.txt.gz",
        "contexts/counts.npz",
        "frequency/counts.json.gz",
        "gate/trees.txt.gz",
        "lstm/network.keras",
        "lstm/training.json",
        "lstm/vectors.npy",
        "lstm/words.json",
    },
    "index": {
        "passages/.managed.json",
        "passages/.tantivy-meta.lock",
        "passages/.tantivy-writer.lock",
    },
}
# Its manifests have no "sayable" key either, so they are recognized by these keys.
_FORMAT_1_KEYS = {
    "model": {"entries", "models", "features", "doubt", "routines"},
    "index": {"entries", "checksums"},
    "ranker": {"entries", "checksums", "boosted", "linear"},
}


@contextmanager
def saving(
    folder: Path, kind: str, version: int, content: Mapping[str, object] | None = None
) -> Iterator[Path]:
    """Yield an empty draft folder to fill. It then gets a manifest and becomes `folder`.

    Args:
        folder: Where to save. An existing folder is replaced only if `check_replaceable` allows.
        kind: What is saved, such as "model". The manifest is `<kind>.json`.
        version: The format version.
        content: More fields for the manifest. They are read at the end, so the block may add some.
    """
    check_replaceable(folder, kind)
    with atomic(folder) as draft:
        draft.mkdir()
        yield draft
        entries = list_entries(draft).items()
        checksums = {name: digest(path) for name, path in entries if path.is_file()}
        write_manifest(draft, kind, version, {**(content or {}), "checksums": checksums})
        check_replaceable(folder, kind)  # The block may have taken hours.


@contextmanager
def loading(
    folder: Path, kind: str, version: int, *, unchecked: str | None = None
) -> Iterator[Manifest]:
    """Verify a folder's checksums and yield its manifest. The block runs inside `reading`.

    Args:
        folder: What `saving` wrote, in this format or an earlier one.
        kind: What the folder should hold.
        version: The newest format that the caller can read.
        unchecked: A subfolder to skip, because the caller can do without it.
    """
    manifest = read_manifest(folder, kind, version)
    if "checksums" not in manifest and (kind, manifest["format"]) != ("model", 1):
        raise _damaged(folder, kind, f"{kind}.json lists no checksums")
    checksums = manifest.get("checksums", {})
    needed = {name: checksums[name] for name in checksums if name.split("/")[0] != unchecked}
    if damage := find_damage(folder, needed):
        raise _damaged(folder, kind, damage)
    with reading(folder, kind, verified=bool(checksums)):
        yield manifest


@contextmanager
def reading(folder: Path, kind: str, *, verified: bool = False) -> Iterator[None]:
    """Turn a failure to read a stored folder into a `SayableError`.

    The folder is called damaged only if the error shows a missing or malformed file.

    Args:
        folder: The folder that the block reads.
        kind: What it holds, such as "run".
        verified: Whether its checksums are known to match, which rules out damage.
    """
    try:
        yield
    except (SayableError, ImportError, MemoryError, PermissionError):
        raise
    except Exception as error:
        # Arrow's error is matched by name, because the light install has no pyarrow.
        if not verified and (isinstance(error, _DAMAGE) or type(error).__name__ == "ArrowInvalid"):
            raise _damaged(folder, kind, error) from error
        intact = "Its files are intact, so keep it. " if verified else ""
        raise SayableError(
            f"sayable {__version__} cannot read the {kind} in {folder} "
            f"({type(error).__name__}: {error}). {intact}"
            "Try the versions of sayable and its libraries that made it."
        ) from error


def find_damage(folder: Path, checksums: Mapping[str, str]) -> str | None:
    """Describe the first file under `folder` that is missing or changed, or return None."""
    for name, checksum in checksums.items():
        if not (folder / name).is_file():
            return f"{name} is missing"
        if digest(folder / name) != checksum:
            return f"{name} has changed"
    return None


def write_manifest(folder: Path, kind: str, version: int, content: Mapping[str, object]) -> None:
    """Write a folder's manifest. Use `saving` instead for a folder that is written in one step.

    Args:
        folder: The folder.
        kind: What it holds, such as "run".
        version: The format version.
        content: More fields for the manifest.
    """
    header = {"format": version, "sayable": __version__, "entries": list(list_entries(folder))}
    write_json(folder / f"{kind}.json", {**header, **content})


def read_manifest(folder: Path, kind: str, version: int) -> Manifest:
    """Return a folder's manifest, without verifying its files.

    Args:
        folder: The folder.
        kind: What it should hold.
        version: The newest format that the caller can read.
    """
    manifest = _read_any_format(folder, kind)
    if manifest["format"] > version:
        raise SayableError(
            f"The {kind} in {folder} has format {manifest['format']}, and this sayable "
            f"reads up to {version}. Upgrade sayable."
        )
    return manifest


def model_type(folder: Path) -> ModelType:
    """Return which type of model a folder holds, whatever its format version.

    The manifest's "type" says so. Formats 1 and 2 lack it, and are told by their list of models.
    """
    manifest = _read_any_format(folder, "model")
    is_speech = manifest.get("type") == "speech" or "spans" in manifest.get("models", ())
    return "speech" if is_speech else "competition"


def check_model_type(folder: Path, expected: ModelType) -> None:
    """Refuse a model of the other type, and say what it is for."""
    if (found := model_type(folder)) != expected:
        raise SayableError(
            f"{folder} holds a {found} model, and this needs a {expected} model. "
            f"Name another folder. To use that one, run: {_MODEL_USES[found]} {folder}"
        )


def check_replaceable(folder: Path, kind: str) -> None:
    """Refuse to overwrite anything but an empty folder, or an unmodified folder of the same kind.

    Args:
        folder: Where something is to be saved.
        kind: What is to be saved, such as "model".
    """
    if folder.resolve() == Path.cwd() or folder.resolve().is_mount():
        raise SayableError(
            f"{folder} is the working folder or a mounted disk, which cannot be replaced whole. "
            f"Name a folder inside it, such as {folder / kind}."
        )
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return
    try:
        ours, checksums = inventory(folder, kind)
    except LookupError:
        raise SayableError(
            f"{folder} exists and is not a sayable {kind}. Name a new folder."
        ) from None
    for name, path in list_entries(folder).items():
        if name not in ours or path.is_symlink():
            raise SayableError(
                f"{folder} also holds {name}, which would be lost. Move it, or name a new folder."
            )
        if name in checksums and (not path.is_file() or digest(path) != checksums[name]):
            raise SayableError(
                f"{path} has changed since sayable wrote it, and the change would be lost. "
                "Delete it, or name a new folder."
            )


def inventory(folder: Path, kind: str) -> tuple[set[str], dict[str, str]]:
    """Return the names of the entries that sayable wrote in a folder, and their checksums.

    Raises:
        LookupError: The folder has no sayable manifest for this `kind`.
    """
    try:
        manifest = json.loads((folder / f"{kind}.json").read_bytes())
        is_format_1_model = (kind, manifest["format"]) == ("model", 1)
        checksums = {} if is_format_1_model else dict(manifest["checksums"])
        names = {f"{kind}.json", *checksums, *manifest["entries"]}
    except (OSError, ValueError, TypeError, RecursionError) as error:
        raise LookupError(folder) from error
    if manifest["format"] == 1 and _FORMAT_1_KEYS[kind] <= manifest.keys():
        if checksums or is_format_1_model:
            return names | _FORMAT_1_FILES.get(kind, set()), checksums
    elif "sayable" in manifest:
        return names, checksums
    raise LookupError(folder)


def list_entries(folder: Path) -> dict[str, Path]:
    """Return every file, folder and symlink under `folder`, by its relative name."""
    return {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}


def _read_any_format(folder: Path, kind: str) -> Manifest:
    path = folder / f"{kind}.json"
    if not path.is_file():
        other = next((name for name in _KINDS if (folder / f"{name}.json").is_file()), None)
        if other is None:
            raise SayableError(f"{folder} holds no sayable {kind}: it has no {path.name}.")
        inside = f" Its {kind} is {folder / kind}." if (folder / kind / path.name).is_file() else ""
        raise SayableError(f"{folder} holds a sayable {other}, and no {kind}.{inside}")
    with reading(folder, kind):
        manifest = json.loads(path.read_bytes())
    if not (isinstance(manifest, dict) and isinstance(manifest.get("format"), int)):
        raise SayableError(f"{folder} holds no sayable {kind}: {path.name} is another program's.")
    return manifest


def _damaged(folder: Path, kind: str, cause: object) -> SayableError:
    return SayableError(
        f"The {kind} in {folder} is damaged ({cause}). Restore it, or delete it and make it again."
    )
