"""Atomic writes: a draft is made beside its target, and renamed once it is whole.

A draft's scratch folder holds `lock`, which its writer holds, `new/NAME`, and for a moment
`old/NAME`, the folder that is being replaced.
"""

import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sayable.errors import SayableError

DRAFT_PREFIX = ".sayable-draft-"

_SCRATCH = re.compile(rf"{re.escape(DRAFT_PREFIX)}\w+/new/")


@contextmanager
def atomic(path: Path, *, private: bool = False) -> Iterator[Path]:
    """Yield a draft path, for a file or a folder, that becomes `path` if the block succeeds.

    What is at `path` is replaced and hands on its permissions. Callers check first that it is
    sayable's.

    Args:
        path: The target. If it is a link, the link stays and what it leads to is replaced.
        private: Let only this user open the result, and the folder that is made for it.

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
            raise  # It is about another file, such as an input.
        raise cannot_write(path, error) from error
    finally:
        _discard(scratch)


def write_json(path: Path, content: object) -> None:
    """Write `content` to the JSON file `path`, atomically."""
    with atomic(path) as draft:
        draft.write_text(json.dumps(content, indent=2, ensure_ascii=False) + "\n", "utf-8")


def remove_stale_drafts(folder: Path) -> None:
    """Remove the drafts that killed processes left in `folder`. Those being written stay."""
    from filelock import FileLock

    for scratch in folder.glob(f"{DRAFT_PREFIX}*"):
        # An OSError means that the draft's writer is alive, or is another user.
        with suppress(OSError):
            if (scratch / "new").is_dir():  # It is made only once the lock is held.
                with FileLock(scratch / "lock", blocking=False):
                    _discard(scratch)


def _discard(scratch: Path) -> None:
    """Remove a scratch folder, first putting back a folder that was moved and not replaced."""
    for old in scratch.glob("old/*"):
        if not (scratch.parent / old.name).exists():
            old.replace(scratch.parent / old.name)
    shutil.rmtree(scratch, ignore_errors=True)


def _copy_permissions(old: Path, new: Path) -> None:
    """Give each part of a draft the owner, mode and access list of the part that it replaces."""
    if not old.exists() or old.is_dir() != new.is_dir():
        return
    for child in new.iterdir() if new.is_dir() else ():
        _copy_permissions(old / child.name, child)
    status = old.stat()
    with suppress(OSError):  # Some file systems have no permissions.
        shutil.copystat(old, new)
        os.utime(new)
        shutil.chown(new, group=status.st_gid)
        shutil.chown(new, user=status.st_uid)  # Only root may give a file away.


def cannot_write(path: Path, error: OSError) -> SayableError:
    """Return the error for a failed write, which names the path and not its draft."""
    shown = _SCRATCH.sub("", str(path))  # The path may lie in another draft.
    cause = os.strerror(error.errno) if error.errno else error
    return SayableError(f"Cannot write {shown}: {cause}. Check the path and the room on its disk.")
