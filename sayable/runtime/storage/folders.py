"""Saves and loads the folders that are written at once: models, indexes and rankers."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from sayable.runtime.storage.drafts import atomic
from sayable.runtime.storage.manifests import (
    Manifest,
    digest,
    list_entries,
    read_manifest,
    reading,
    recorded_checksums,
    write_manifest,
)
from sayable.runtime.storage.ownership import check_replaceable


@contextmanager
def saving(
    folder: Path, kind: str, version: int, content: Mapping[str, object] | None = None
) -> Iterator[Path]:
    """Yield an empty draft to fill. It gets a manifest with checksums, and becomes `folder`.

    Args:
        folder: Where to save. Only an earlier `kind`, as sayable wrote it, is replaced.
        kind: What is saved, such as "model". The manifest is `<kind>.json`.
        version: The number of the format.
        content: More for the manifest, as JSON. It is read at the end, so the block may add to it.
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
    """Check a folder's files and yield its manifest. A failure in the block counts as damage.

    Args:
        folder: What `saving` wrote, in this format or an earlier one.
        kind: What it should hold.
        version: The newest format that the caller can read.
        unchecked: A subfolder that the caller can do without, and checks with `find_damage`.
    """
    manifest = read_manifest(folder, kind, version)
    with reading(folder, kind):
        checksums = recorded_checksums(manifest, kind)
        needed = {name: checksums[name] for name in checksums if name.split("/")[0] != unchecked}
        if damage := find_damage(folder, needed):
            raise ValueError(damage)
        yield manifest


def find_damage(folder: Path, checksums: Mapping[str, str]) -> str | None:
    """Say which file under `folder` lacks its checksum, or return None if all are sound."""
    for name, checksum in checksums.items():
        if not (folder / name).is_file():
            return f"{name} is missing"
        if digest(folder / name) != checksum:
            return f"{name} has changed"
    return None
