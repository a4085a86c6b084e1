"""LightGBM's trees, for the gate, the blend and the term ranker.

Grown trees predict through LightGBM's C API. Its Python package takes a second to import, as it
brings in SciPy, scikit-learn and pandas, and its `predict` costs more than a sentence's trees do.
"""

import ctypes
import gzip
import os
import re
import runpy
import weakref
from functools import cache, cached_property
from importlib.metadata import distribution
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from sayable.errors import SayableError
from sayable.progress import meter

if TYPE_CHECKING:
    import lightgbm

Floats = NDArray[np.floating[Any]]

_ROWS_FOR_THREADS = 4096  # Below this, waking more threads costs more than it saves.
_FLOAT32, _ROW_MAJOR, _RAW_SCORE, _ALL_TREES = 0, 1, 1, -1  # As in LightGBM's c_api.h.


class Trees:
    """Boosted trees, held in LightGBM's own text format."""

    def __init__(self, text: bytes) -> None:
        self._text = text
        self._handle = ctypes.c_void_p()
        iterations, handle = ctypes.byref(ctypes.c_int()), ctypes.byref(self._handle)
        _check(_library().LGBM_BoosterLoadModelFromString(text, iterations, handle))
        weakref.finalize(self, _library().LGBM_BoosterFree, self._handle).atexit = False

    @classmethod
    def grow(cls, table: Floats, parameters: dict[str, Any], rounds: int, **dataset: Any) -> Self:
        """Fit trees. `parameters` are LightGBM's, and `dataset` those of its `Dataset`."""
        _library()  # It explains a missing OpenMP, where the import would not.
        import lightgbm

        data, grown = lightgbm.Dataset(table, **dataset), meter(rounds, "trees")
        booster = lightgbm.train(
            parameters, data, rounds, callbacks=[lambda state: grown(state.iteration + 1)]
        )
        return cls(booster.model_to_string().encode())

    def scores(self, table: Floats) -> Floats:
        """Return the trees' log-odds for each line of the table."""
        lines = np.ascontiguousarray(table, np.float32)
        scores = np.empty(len(lines))
        threads = b"num_threads=1" if len(lines) < _ROWS_FOR_THREADS else b"num_threads=0"
        _check(
            _library().LGBM_BoosterPredictForMat(
                self._handle,
                lines.ctypes,
                _FLOAT32,
                *lines.shape,
                _ROW_MAJOR,
                _RAW_SCORE,
                0,
                _ALL_TREES,
                threads + b" verbosity=-1",
                ctypes.byref(ctypes.c_int64()),
                scores.ctypes,
            )
        )
        return scores

    @cached_property
    def columns(self) -> list[str]:
        """The names that the table's columns had."""
        (names,) = re.findall(rb"\nfeature_names=(.*)", self._text)
        return [name.decode() for name in names.split()]

    @cached_property
    def booster(self) -> "lightgbm.Booster":
        """The trees in LightGBM's Python package, to look into."""
        import lightgbm

        return lightgbm.Booster(model_str=self._text.decode())

    def save(self, path: Path) -> None:
        # Gzip's checksum catches damage, which LightGBM's own parser can answer by aborting.
        path.write_bytes(gzip.compress(self._text, mtime=0))

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(gzip.decompress(path.read_bytes()))

    def __reduce__(self) -> tuple[type[Self], tuple[bytes]]:
        return type(self), (self._text,)


@cache
def _library() -> ctypes.CDLL:
    """Load LightGBM's library with the one module of its package that knows where that is."""
    finder = distribution("lightgbm").locate_file("lightgbm/libpath.py")
    try:
        library: ctypes.CDLL = runpy.run_path(str(finder))["_LIB"]
    except OSError as error:
        raise SayableError(
            f"LightGBM cannot be loaded ({error}). It needs the OpenMP library. Debian or Ubuntu: "
            "apt install libgomp1; Fedora: dnf install libgomp; macOS: brew install libomp"
        ) from None
    library.LGBM_GetLastError.restype = ctypes.c_char_p
    if hasattr(os, "register_at_fork"):
        # OpenMP's threads do not survive a fork, and a child that asked for them would hang.
        os.register_at_fork(after_in_child=lambda: library.LGBM_SetMaxThreads(1))
    return library


def _check(status: int) -> None:
    if status:
        raise ValueError(_library().LGBM_GetLastError().decode())
