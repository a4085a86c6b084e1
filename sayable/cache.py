"""Keeps finished stages on disk, under a key made of all that they depend on."""

import hashlib
import shutil
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from importlib.metadata import distributions
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Protocol, Self, TypeVar

from filelock import FileLock

from sayable import storage
from sayable.errors import SayableError

_MOST_BYTES = 2 << 30
_LIBRARIES = {
    "jax",
    "keras",
    "lightgbm",
    "numpy",
    "pocketsphinx",
    "scikit-learn",
    "tensorflow",
    "wordfreq",
}


class Stored(Protocol):
    def save(self, folder: Path) -> None: ...

    @classmethod
    def load(cls, folder: Path) -> Self: ...


S = TypeVar("S", bound=Stored)


def is_ours(code: Iterable[Any]) -> bool:
    """Return whether every function and class among `code` is defined inside sayable."""
    return all(isinstance(part, str) or part.__module__.startswith("sayable.") for part in code)


def reuse(kind: type[S], make: Callable[[], S], inputs: list[object], code: list[Any]) -> S:
    """Return what `make` gave before for the same inputs and code, or call it and keep the result.

    Inputs are told apart by their `repr`. `code` holds the stage's modules and packages, named as
    in "models.lstm", and the functions and classes plugged into it. If one of those comes from
    outside sayable, nothing shows when it has changed, so the stage is always made anew.
    """
    if not is_ours(code):
        return make()
    sources = [_source(f"sayable.{p}" if isinstance(p, str) else p.__module__) for p in code]
    key = hashlib.sha256(repr([inputs, sources, _versions()]).encode()).hexdigest()
    stage = storage.cache_folder() / "stages" / f"{kind.__name__.lower()}-{key[:32]}"
    stage.mkdir(parents=True, exist_ok=True)
    with FileLock(stage / "lock"):  # A second run waits for the first one's result.
        stage.touch()
        # A stage that is unfinished or damaged is simply made again.
        with suppress(SayableError), storage.reading(stage, "stage"):
            if (stage / "result").is_dir():
                return kind.load(stage / "result")
        made = make()
        with storage.atomic(stage / "result") as draft:
            draft.mkdir()
            made.save(draft)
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


def _prune(stages: Path) -> None:
    """Remove the stages that were used longest ago, once they outgrow the limit."""
    total = 0
    with suppress(FileNotFoundError):  # Another run is at work here too.
        for stage in sorted(stages.iterdir(), key=lambda path: -path.stat().st_mtime):
            total += sum(path.stat().st_size for path in stage.rglob("*"))
            if total > _MOST_BYTES:
                shutil.rmtree(stage)
