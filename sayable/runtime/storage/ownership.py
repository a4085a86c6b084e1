"""Tells what sayable wrote in a folder from what a user has put there."""

import json
from pathlib import Path

from sayable.errors import SayableError
from sayable.runtime.storage.manifests import digest, list_entries, recorded_checksums

# Format 1 listed only a folder's top level. These are the files that it wrote further down.
FORMAT_1_FILES = {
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
# Format 1 did not name sayable either, so its manifests are known by their keys.
_FORMAT_1_KEYS = {
    "model": {"entries", "models", "features", "doubt", "routines"},
    "index": {"entries", "checksums"},
    "ranker": {"entries", "checksums", "boosted", "linear"},
}


def check_replaceable(folder: Path, kind: str) -> None:
    """Refuse to write over anything but an empty folder, or an earlier `kind` as it was written.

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
            f"{folder} exists and is no sayable {kind}. Name a new folder."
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
    """Return the names of what sayable wrote in a folder, and the checksums that it recorded.

    Raises:
        LookupError: The folder has no manifest of sayable's for this `kind`.
    """
    try:
        manifest = json.loads((folder / f"{kind}.json").read_bytes())
        checksums = recorded_checksums(manifest, kind)
        names = {f"{kind}.json", *checksums, *manifest["entries"]}
    except (OSError, ValueError, TypeError, RecursionError) as error:
        raise LookupError(folder) from error
    if manifest["format"] == 1 and _FORMAT_1_KEYS[kind] <= manifest.keys():
        if checksums or kind == "model":
            return names | FORMAT_1_FILES.get(kind, set()), checksums
    elif "sayable" in manifest:
        return names, checksums
    raise LookupError(folder)
