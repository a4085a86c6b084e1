"""LightGBM's trees, for the gate, the blend and the term ranker."""

import gzip
import os
import threading
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from sayable.errors import SayableError
from sayable.progress import meter

if TYPE_CHECKING:
    import lightgbm

Floats = NDArray[np.floating[Any]]

_ROWS_FOR_THREADS = 4096  # Below this, waking more threads costs more than it saves.

# LightGBM keeps `num_threads` in one variable for the whole process and sizes buffers from it,
# so two calls that ask for different numbers must never overlap.
_lock = threading.RLock()
_forked = False


class Trees:
    """Boosted trees that threads and forked processes can share.

    Args:
        text: The trees in LightGBM's own text format.
    """

    def __init__(self, text: bytes) -> None:
        self._text = text
        library = _lightgbm()
        with _lock:
            if _forked:  # Loading takes no `num_threads`, and uses that of the call before it.
                one_thread = {"num_threads": 1, "verbosity": -1}
                library.Dataset(np.zeros((1, 1)), params=one_thread).construct()
            self.booster: lightgbm.Booster = library.Booster(model_str=text.decode())

    @classmethod
    def fit(cls, table: Floats, parameters: dict[str, Any], rounds: int, **dataset: Any) -> Self:
        """Fit trees to a table that has a row for each example.

        Args:
            table: The features.
            parameters: LightGBM's parameters.
            rounds: The number of boosting rounds.
            dataset: Arguments for `lightgbm.Dataset`, such as `label`.
        """
        library, report = _lightgbm(), meter(rounds, "trees")
        with _lock:
            booster = library.train(
                parameters | ({"num_threads": 1} if _forked else {}),
                library.Dataset(table, **dataset),
                rounds,
                callbacks=[lambda state: report(state.iteration + 1)],
            )
            return cls(booster.model_to_string().encode())

    def scores(self, table: Floats) -> Floats:
        """Return the raw score (log-odds) for each row of the table."""
        if not len(table):
            return np.empty(0)
        rows = np.ascontiguousarray(table, np.float32)
        threads = 1 if _forked or len(rows) < _ROWS_FOR_THREADS else 0  # 0 is OpenMP's default.
        with _lock:
            return np.asarray(self.booster.predict(rows, raw_score=True, num_threads=threads))

    @property
    def columns(self) -> list[str]:
        """The names that the table's columns had."""
        return self.booster.feature_name()

    def gains(self) -> Floats:
        """Return each column's fraction of the total split gain."""
        gains = self.booster.feature_importance("gain")
        return np.asarray(gains / max(gains.sum(), 1e-9))

    def save(self, path: Path) -> None:
        """Write the trees to a file."""
        # Gzip's checksum catches damage, on which LightGBM's parser can abort the process.
        path.write_bytes(gzip.compress(self._text, 6, mtime=0))

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read what `save` wrote."""
        return cls(gzip.decompress(path.read_bytes()))

    def __reduce__(self) -> tuple[type[Self], tuple[bytes]]:
        return type(self), (self._text,)


@cache
def _lightgbm() -> ModuleType:
    """Import LightGBM when it is first needed, because that takes a second."""
    try:
        import lightgbm
    except OSError as error:
        raise SayableError(
            f"LightGBM cannot be loaded ({error}). It needs the OpenMP library. Debian or Ubuntu: "
            "apt install libgomp1; Fedora: dnf install libgomp; macOS: brew install libomp"
        ) from None
    return lightgbm


def _after_fork() -> None:
    """Reset the lock and use one thread, because no other thread survives a fork."""
    global _lock, _forked
    _lock, _forked = threading.RLock(), True


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
