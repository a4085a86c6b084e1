"""Atomic writes, and the checksums that stop sayable from overwriting a file that a user edited.

A write goes to a draft in a hidden scratch folder beside its target, and is renamed when it is
complete. The scratch folder holds `lock` (held by the writer), `new/NAME` (the draft) and, while
a folder is being replaced, `old/NAME`.
"""

import filecmp
import hashlib
import json
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from sayable.errors import SayableError
from sayable.progress import log

DRAFT_PREFIX = ".sayable-draft-"

_SCRATCH = re.compile(rf"{re.escape(DRAFT_PREFIX)}\w+/new/")


def digest(path: Path) -> str:
    """Return a file's SHA-256."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def cache_folder() -> Path:
    """Return sayable's cache folder: `SAYABLE_CACHE`, or the platform's user cache.

    The folder may also hold the user's own files. Write to it with `atomic(path, private=True)`,
    under names that contain a hash.
    """
    from platformdirs import user_cache_path

    return Path(os.environ.get("SAYABLE_CACHE") or user_cache_path("sayable"))


@contextmanager
def atomic(path: Path, *, private: bool = False) -> Iterator[Path]:
    """Yield a draft path, for a file or a folder, that becomes `path` if the block succeeds.

    The result keeps the permissions of what it replaces. The caller must check beforehand that
    `path` may be overwritten.

    Args:
        path: The target. If it is a symlink, the link stays and its target is replaced.
        private: Make the result, and a parent folder created for it, readable by this user only.

    Raises:
        SayableError: The write failed. The message names `path`.
    """
    from filelock import FileLock

    target = Path(os.path.realpath(path))
    try:
        target.parent.mkdir(0o700 if private else 0o777, parents=True, exist_ok=True)
        remove_stale_drafts(target.parent)
        scratch = Path(tempfile.mkdtemp(prefix=DRAFT_PREFIX, dir=target.parent))
    except OSError as error:
        raise cannot_write(path, error) from error
    try:
        with FileLock(scratch / "lock"):
            draft = scratch / "new" / target.name
            draft.parent.mkdir()
            yield draft
            _copy_permissions(target, draft)
            if private:
                draft.chmod(0o700 if draft.is_dir() else 0o600)
            if draft.is_dir() and target.is_dir():
                (scratch / "old").mkdir()
                target.replace(scratch / "old" / target.name)
            draft.replace(target)
    except OSError as error:
        if error.filename and DRAFT_PREFIX not in str(error.filename):
            raise  # The error concerns another file, such as an input.
        raise cannot_write(path, error) from error
    finally:
        _discard(scratch)


def write_json(path: Path, content: object) -> None:
    """Write `content` to the JSON file `path`, atomically."""
    with atomic(path) as draft:
        draft.write_text(json.dumps(content, indent=2, ensure_ascii=False) + "\n", "utf-8")


def cannot_write(path: Path, error: OSError) -> SayableError:
    """Return the error for a failed write. It names the final path, not the draft."""
    shown = _SCRATCH.sub("", str(path))  # The path may be inside another draft.
    cause = os.strerror(error.errno) if error.errno else error
    return SayableError(f"Cannot write {shown}: {cause}. Check the path and the free disk space.")


def remove_stale_drafts(folder: Path) -> None:
    """Remove the drafts that killed processes left in `folder`, but none that is being written."""
    from filelock import FileLock

    for scratch in folder.glob(f"{DRAFT_PREFIX}*"):
        # An OSError means that the writer is still running, or is another user.
        with suppress(OSError):
            if (scratch / "new").is_dir():  # The writer creates it only after taking the lock.
                with FileLock(scratch / "lock", blocking=False):
                    _discard(scratch)


def check_overwrite(
    path: Path, copies: Iterable[Path] = (), looks_ours: Callable[[Path], bool] = lambda _: False
) -> bool:
    """Refuse to overwrite a file unless sayable wrote it as it is now, or nothing would be lost.

    Args:
        path: The file to be written.
        copies: Files that will stay. `path` may be overwritten if it equals one of them.
        looks_ours: Recognizes sayable's own output where the cache has no record of the file.

    Returns:
        Whether the file was only recognized, and so must be kept under another name.
    """
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return False
    as_written = is_as_written(path)
    if as_written or any(copy.is_file() and filecmp.cmp(path, copy, False) for copy in copies):
        return False
    if as_written is None and looks_ours(path):
        return True
    cause = "was not written by sayable" if as_written is None else "has been edited"
    raise SayableError(f"{path} {cause}, and would be lost. Move it, or choose another output.")


@contextmanager
def overwriting(
    path: Path, copies: Iterable[Path] = (), looks_ours: Callable[[Path], bool] = lambda _: False
) -> Iterator[Path]:
    """Do `atomic` for a file if `check_overwrite` allows it, and record the new checksum."""
    must_keep = check_overwrite(path, copies, looks_ours)
    with atomic(path) as draft:
        yield draft
        if must_keep and not filecmp.cmp(path, draft, shallow=False):
            kept = set_aside(path.resolve())
            shutil.copymode(kept, draft)
            log.warning("warning: %s may not have been sayable's, so it is kept as %s.", path, kept)
    remember(path)


def remember(path: Path) -> None:
    """Record the checksum of a file that sayable has just written, if the cache is writable."""
    with suppress(SayableError), atomic(_record(path), private=True) as draft:
        draft.write_text(digest(path))


def is_as_written(path: Path) -> bool | None:
    """Return whether a file is unchanged since `remember`, or None if there is no record of it."""
    if not (path.is_file() and os.access(_record(path), os.R_OK)):
        return None
    return _record(path).read_text() == digest(path)


def set_aside(path: Path) -> Path:
    """Rename a file to the first free name among NAME.1, NAME.2, ..., and return that path."""
    names = (path.with_name(f"{path.name}.{number}") for number in count(1))
    return path.replace(next(name for name in names if not os.path.lexists(name)))


def _record(path: Path) -> Path:
    return cache_folder() / "written" / hashlib.sha256(os.fsencode(path.resolve())).hexdigest()


def _discard(scratch: Path) -> None:
    """Remove a scratch folder. If the old folder was moved aside but not replaced, restore it."""
    for old in scratch.glob("old/*"):
        if not (scratch.parent / old.name).exists():
            old.replace(scratch.parent / old.name)
    shutil.rmtree(scratch, ignore_errors=True)


def _copy_permissions(old: Path, new: Path) -> None:
    """Give each file in a draft the owner, mode and ACL of the file that it replaces."""
    if not old.exists() or old.is_dir() != new.is_dir():
        return
    for child in new.iterdir() if new.is_dir() else ():
        _copy_permissions(old / child.name, child)
    status = old.stat()
    with suppress(OSError):  # Some file systems have no permissions.
        shutil.copystat(old, new)
        os.utime(new)
        shutil.chown(new, group=status.st_gid)
        shutil.chown(new, user=status.st_uid)  # Only root may change the owner.
