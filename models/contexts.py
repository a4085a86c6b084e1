"""Readings remembered with their context: which style won beside this word, or that shape."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from sayable.features.arrays import Floats, Hashes, Ints, Strings, scramble, stable_hash
from sayable.features.characters import roman, shape, stem
from sayable.features.context import STEPS
from sayable.features.cues import cue
from sayable.models.cases import Cases, Examples
from sayable.models.settings import Settings

_ASPECTS = ("word", "start", "end", "sort", "family")

# Each view of a token is some aspects of it and of the tokens so many steps away.
_VIEWS = (
    [("sort", 0)],
    [("word", 0)],
    [("sort", 0), ("start", 0)],
    [("sort", 0), ("end", 0)],
    [("sort", 0), ("word", -1)],
    [("sort", 0), ("word", 1)],
    [("family", 0), ("word", -1)],
    [("family", 0), ("word", 1)],
    [("family", 0), ("sort", -1)],
    [("family", 0), ("sort", 1)],
    [("family", 0), ("word", -1), ("word", -2)],
    [("family", 0), ("word", 1), ("word", 2)],
    [("family", 0), ("word", -1), ("word", 1)],
    [("sort", 0), ("sort", -1), ("sort", 1)],
    [("sort", 0), ("sort", -1), ("sort", -2)],
    [("sort", 0), ("sort", 1), ("sort", 2)],
    [("word", 0), ("sort", -1), ("sort", 1)],
    [("word", 0), ("word", -1)],
    [("word", 0), ("word", 1)],
)

# A view's key is the sum of its aspects' hashes, each times a factor of its own.
_FACTORS = np.array(
    [
        [
            int.from_bytes(stable_hash(f"{view} {aspect} {step}")) | 1
            if (aspect, step) in view
            else 0
            for view in _VIEWS
        ]
        for step in STEPS.tolist()
        for aspect in _ASPECTS
    ],
    np.uint64,
)


@dataclass(frozen=True)
class Contexts:
    """How often each view was met, alone and with each winning style, under 32-bit keys."""

    name: ClassVar[str] = "contexts"
    inner_folds: ClassVar[int] = 8

    keys: NDArray[np.uint32]
    counts: Floats

    @classmethod
    def fit(cls, examples: Examples, settings: Settings) -> Self:
        views = _views(examples.cases.windows)
        styles = examples.cases.trait("style")[examples.right]
        # With each case in the low bits of its keys, a plain sort spares a far slower argsort.
        cases = np.arange(len(views), dtype=np.uint64)[:, None]
        entries = np.array([_keys(views), _keys(_styled(views, styles))], np.uint64) << 32 | cases
        entries = np.sort(entries, axis=None)
        keys = (entries >> 32).astype(np.uint32)
        starts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1]))
        weights = examples.weights[entries.astype(np.uint32)]
        return cls(keys[starts], np.add.reduceat(weights, starts).astype(np.float32))

    def predict(self, cases: Cases) -> Floats:
        """Return each candidate's mean share of wins, then its share and the count in each view."""
        views = _views(cases.windows)
        styled = _styled(views[cases.owners], cases.trait("style"))
        counts = self._count(_keys(np.concatenate([views, styled])))
        met, won = counts[cases.owners], counts[len(views) :]
        shares = won / np.where(met > 0, met, np.nan)
        mean = (won / (met + 1)).sum(axis=1, keepdims=True) / len(_VIEWS)
        return np.concatenate([mean, shares, met], axis=1, dtype=np.float32)

    def save(self, folder: Path) -> None:
        gaps = np.diff(self.keys, prepend=np.uint32(0))  # They compress, where hashes do not.
        np.savez_compressed(folder / "counts.npz", gaps=gaps, counts=self.counts)

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / "counts.npz") as stored:
            return cls(stored["gaps"].cumsum(dtype=np.uint32), stored["counts"])

    def _count(self, keys: NDArray[np.uint32]) -> Floats:
        order = keys.argsort(axis=None)  # In order, one search warms the cache for the next.
        places: Ints = np.empty(keys.shape, np.intp)
        places.put(order, self.keys[:-1].searchsorted(keys.take(order)))
        counts: Floats = self.counts[places] * (self.keys[places] == keys)
        return counts


@lru_cache(1 << 19)
def _aspects(written: str) -> bytes:
    """Hash the `_ASPECTS`. A sort is a shape with what else matters most; a family is broader."""
    word, outline = written.lower(), shape(written)
    letters = stem(word)
    if outline.strip("9"):
        family = "roman" if written[0].isupper() and roman(written) else outline
        sort = f"{family} {outline} {len(letters) == 1} {cue(written)}"
    else:
        family = "year" if len(written) == 4 and "1000" <= written < "2100" else "number"
        sort = f"{family} {outline} {written.startswith('0')}"
    return stable_hash(word) + b"".join(map(_shared, (letters[:2], letters[-2:], sort, family)))


_shared = lru_cache(1 << 16)(stable_hash)  # For the aspects that many tokens have in common.


def _views(windows: Strings) -> Hashes:
    hashes = np.frombuffer(b"".join(map(_aspects, windows.flat)), "<u8")
    views: Hashes = hashes.reshape(-1, len(_FACTORS)) @ _FACTORS
    return views


def _styled(views: Hashes, styles: Floats) -> Hashes:
    return views + (styles[:, None] + 1).astype(np.uint64)


def _keys(views: Hashes) -> NDArray[np.uint32]:
    return scramble(views).astype(np.uint32)
