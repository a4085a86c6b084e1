"""LightGBM's trees, for the gate, the blend and the term ranker."""

import gzip
import os
import threading
from collections.abc import Callable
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
Objective = Callable[[Floats, object], tuple[Floats, Floats]]

_ROWS_FOR_THREADS = 4096  # Below this, starting more threads costs more than it saves.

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
    def fit(
        cls,
        table: Floats,
        parameters: dict[str, Any],
        rounds: int,
        start: "Trees | None" = None,
        **dataset: Any,
    ) -> Self:
        """Fit trees to a table that has a row for each example.

        Args:
            table: The features.
            parameters: LightGBM's parameters.
            rounds: The number of boosting rounds.
            start: Trees to continue from. The result includes them.
            dataset: Arguments for `lightgbm.Dataset`, such as `label`.
        """
        library, report = _lightgbm(), meter(rounds, "trees")
        with _lock:
            try:
                booster = library.train(
                    parameters | ({"num_threads": 1} if _forked else {}),
                    library.Dataset(table, **dataset),
                    rounds,
                    init_model=start and start.booster,
                    callbacks=[lambda state: report(state.iteration - state.begin_iteration + 1)],
                )
            except (library.basic.LightGBMError, TypeError, ValueError) as error:
                raise SayableError(
                    f"LightGBM cannot fit the trees: {str(error).strip()}"
                ) from error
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


def softmax_objective(
    group_ids: NDArray[np.integer[Any]], right: NDArray[np.bool_], weights: Floats
) -> Objective:
    """Return a listwise objective: cross-entropy of a softmax over each group of rows.

    Every group also has an implicit choice whose score is fixed at 0. That choice is the right one
    if no row is. If several rows are right, their total probability is maximized.

    Args:
        group_ids: Each row's group.
        right: Whether each row is a right choice.
        weights: The sample weight of each row's group.
    """
    (targets,) = right.nonzero()
    target_groups = group_ids[targets]

    def objective(scores: Floats, _: object) -> tuple[Floats, Floats]:
        odds = np.exp(np.clip(scores, -500, 500))
        predicted = odds / (1 + np.bincount(group_ids, odds))[group_ids]
        gradient = predicted.copy()
        gradient[targets] -= (
            odds[targets] / np.bincount(target_groups, odds[targets])[target_groups]
        )
        return weights * gradient, weights * np.maximum(predicted * (1 - predicted), 1e-6)

    return objective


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
