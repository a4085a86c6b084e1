"""Keeps finished stages on disk, under a key made of all that they depend on."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.metadata import distributions
from pathlib import Path
from typing import Any, Protocol, Self, TypeVar

from sayable import storage
from sayable.errors import SayableError

_MOST_BYTES = 2 << 30
_LIBRARIES = {"jax", "keras", "lightgbm", "numpy", "pocketsphinx", "tensorflow", "wordfreq"}


class Stored(Protocol):
    def save(self, folder: Path) -> None: ...

    @classmethod
    def load(cls, folder: Path) -> Self: ...


S = TypeVar("S", bound=Stored)


def reuse(kind: type[S], make: Callable[[], S], inputs: Iterable[object], code: Iterable[Any]) -> S:
    """Return what `make` gave before for the same inputs and code, or call it and keep the result.

    Inputs are told apart by their `repr`. `code` holds the stage's subpackages, as paths such as
    "models/lstm", and the functions and classes plugged into it. If one of those comes from
    outside sayable, nothing shows when it has changed, so the stage is always made anew.
    """
    code = list(code)
    if not all(isinstance(part, str) or part.__module__.startswith("sayable.") for part in code):
        return make()
    sources = [_source(part) if isinstance(part, str) else part.__qualname__ for part in code]
    key = hashlib.sha256(repr([*inputs, *sources, _environment()]).encode()).hexdigest()
    folder = storage.cache_folder() / "stages" / f"{kind.__name__.lower()}-{key[:32]}"
    if folder.is_dir():
        # A damaged stage, or one that another run has just pruned, is simply made again.
        with suppress(SayableError), storage.reading(folder, "stage"):
            folder.touch()
            return kind.load(folder)
    made = make()
    with storage.atomic(folder) as draft:
        draft.mkdir()
        made.save(draft)
    _prune(folder.parent)
    return made


@cache
def _source(subpackage: str) -> str:
    """Return a hash of a subpackage's code and word tables."""
    (root,) = map(Path, import_module(f"sayable.{subpackage.replace('/', '.')}").__path__)
    digest = hashlib.sha256()
    for path in sorted(root.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(path.relative_to(root).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()


@cache
def _environment() -> list[str]:
    versions = {f"{d.name} {d.version}" for d in distributions() if d.name in _LIBRARIES}
    return [*sorted(versions), os.environ.get("KERAS_BACKEND", "tensorflow")]


def _prune(stages: Path) -> None:
    """Remove the stages that were used longest ago, once they outgrow the limit."""
    total = 0
    with suppress(FileNotFoundError):  # Another run is pruning too.
        for folder in sorted(stages.glob("[!.]*"), key=lambda f: -f.stat().st_mtime):
            total += sum(path.stat().st_size for path in folder.rglob("*"))
            if total > _MOST_BYTES:
                shutil.rmtree(folder)
