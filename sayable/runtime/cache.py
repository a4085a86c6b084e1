"""The stage cache: results of training stages on disk, keyed by their inputs and their code."""

import hashlib
import os
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import distributions
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Protocol, Self, TypeVar

from filelock import FileLock

from sayable.errors import SayableError
from sayable.progress import log
from sayable.runtime import plugins, storage
from sayable.runtime.storage.folders import inventory, list_entries

FORMAT = 2

_MAX_BYTES = 2 << 30
_LIBRARIES = {"jax", "keras", "lightgbm", "numpy", "pandas", "scikit-learn", "tensorflow"}
_STAGE_NAME = re.compile(r"\w+-[0-9a-f]{32}")


class Stored(Protocol):
    """A stage's result, which can be saved to an empty folder and loaded from it."""

    def save(self, folder: Path) -> None: ...

    @classmethod
    def load(cls, folder: Path) -> Self: ...


S = TypeVar("S", bound=Stored)


def is_tracked(part: Any) -> bool:
    """Return whether a function or class comes from sayable or a plugin.

    Only then can an edit to it be detected, and can a worker process load it. Code that is defined
    in a notebook is not tracked.
    """
    return bool(part.__module__.startswith(("sayable.", plugins.MODULE_PREFIX)))


def reuse(kind: type[S], make: Callable[[], S], inputs: list[object], code: list[Any]) -> S:
    """Return a stage's cached result, or compute it and cache it.

    Args:
        kind: The class of the result.
        make: Computes the result.
        inputs: Everything besides code that the result depends on. Their `repr` is hashed.
        code: The modules and packages that the stage runs, such as "features", and the functions
            and classes that it is given. If one of those is not tracked, nothing is cached.
    """
    if not all(isinstance(part, str) or is_tracked(part) for part in code):
        return make()
    modules = dict.fromkeys(f"sayable.{p}" if isinstance(p, str) else p.__module__ for p in code)
    sources = [_source(m) if m.startswith("sayable.") else plugins.cache_key() for m in modules]
    key = hashlib.sha256(repr([FORMAT, inputs, sources, _versions()]).encode()).hexdigest()
    stage = storage.cache_folder() / "stages" / f"{kind.__name__.lower()}-{key[:32]}"
    stage.mkdir(0o700, parents=True, exist_ok=True)  # It will hold the user's text.
    result = stage / "result"
    with FileLock(stage / "lock"):  # A second run waits for the first one's result.
        os.utime(stage)
        # An unfinished or damaged stage is recomputed.
        with suppress(SayableError), storage.loading(result, "stage", FORMAT):
            return kind.load(result / "content")
        made = make()
        if not _holds_only_ours(stage):
            log.warning(
                "warning: %s is not used, because it holds other files. Delete it.",
                stage,
            )
            return made
        shutil.rmtree(result, ignore_errors=True)
        with storage.saving(result, "stage", FORMAT) as draft:
            (draft / "content").mkdir()
            made.save(draft / "content")
    _prune(stage.parent)
    return made


@cache
def _source(module: str) -> str:
    """Return a hash of a module's file, or of all a package's code and word tables."""
    spec = find_spec(module)
    assert spec is not None
    file = Path(str(spec.origin))
    digest = hashlib.sha256()
    for path in sorted(file.parent.rglob("*")) if spec.submodule_search_locations else [file]:
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(path.relative_to(file.parent).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()


@cache
def _versions() -> list[str]:
    return sorted({f"{d.name} {d.version}" for d in distributions() if d.name in _LIBRARIES})


def _holds_only_ours(stage: Path) -> bool:
    """Return whether a stage may be deleted. The caller holds its lock."""
    storage.remove_stale_drafts(stage)
    if {path.name for path in stage.iterdir()} - {"lock", "result"}:
        return False
    entries = list_entries(stage / "result")
    try:
        return entries.keys() <= inventory(stage / "result", "stage")[0]
    except LookupError:
        return not entries


def _prune(stages: Path) -> None:
    """Remove stale drafts, and the least recently used stages once the cache exceeds its limit."""
    used = {}
    for lock in stages.glob("*/lock"):
        if _STAGE_NAME.fullmatch(lock.parent.name) and not lock.parent.is_symlink():
            with suppress(FileNotFoundError):  # Another run is pruning too.
                used[lock.parent] = lock.parent.stat().st_mtime
    total = 0
    for stage in sorted(used, key=used.__getitem__, reverse=True):
        # An OSError means that the stage is in use, was removed, or is another user's.
        with suppress(OSError), FileLock(stage / "lock", blocking=False):
            if _holds_only_ours(stage):
                total += sum(path.stat().st_size for path in stage.rglob("*"))
                if total > _MAX_BYTES:
                    shutil.rmtree(stage)
