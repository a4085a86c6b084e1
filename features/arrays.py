"""Array type aliases, and NumPy functions for ragged groups and hashing."""

import hashlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]
Hashes = NDArray[np.uint64]
Strings = NDArray[np.object_]


def to_offsets(sizes: Ints) -> Ints:
    """Return the start of each consecutive group, followed by the end of the last one.

    >>> to_offsets(np.array([2, 3])).tolist()
    [0, 2, 5]
    """
    offsets = np.zeros(len(sizes) + 1, np.int64)
    sizes.cumsum(out=offsets[1:])
    return offsets


def first_best(scores: Floats, offsets: Ints) -> Ints:
    """Return the index of the highest score in each group, the earliest on a tie.

    >>> first_best(np.array([1.0, 1.0, 0.0, 5.0, 2.0]), np.array([0, 2, 5])).tolist()
    [0, 3]
    """
    starts = offsets[:-1]
    best = np.maximum.reduceat(scores, starts).repeat(offsets[1:] - starts)
    (winners,) = (scores == best).nonzero()
    firsts: Ints = winners[winners.searchsorted(starts)]
    return firsts


def softmax(scores: Floats, offsets: Ints) -> Floats:
    """Apply softmax within each group."""
    starts = offsets[:-1]
    sizes = offsets[1:] - starts
    odds = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(sizes))
    probabilities: Floats = odds / np.add.reduceat(odds, starts).repeat(sizes)
    return probabilities


def group_sizes(keys: Ints | Hashes) -> Ints:
    """Return, for each key, how often it occurs.

    >>> group_sizes(np.array([7, 3, 7])).tolist()
    [2, 1, 2]
    """
    _, groups, sizes = np.unique(keys, return_inverse=True, return_counts=True)
    return sizes[groups]


def stable_hash(text: str) -> bytes:
    """Return an eight-byte hash that, unlike `hash`, is the same in every process."""
    return hashlib.blake2b(text.encode("utf-8", "surrogatepass"), digest_size=8).digest()


def scramble(values: Hashes) -> Hashes:
    """Mix the bits of each value, so that sums of hashes do not collide."""
    values = (values ^ (values >> np.uint64(32))) * np.uint64(0x9E3779B97F4A7C15)
    return values ^ (values >> np.uint64(29))


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """Return the concatenation of `range(start, start + size)` for each start and size.

    >>> ranges(np.array([5, 0]), np.array([2, 3])).tolist()
    [5, 6, 0, 1, 2]
    """
    offsets = to_offsets(sizes)
    indices: Ints = np.arange(offsets[-1]) + (starts - offsets[:-1]).repeat(sizes)
    return indices


def inclusion_probabilities(importance: Floats, size: float, most: Floats | float = 1) -> Floats:
    """Return sampling probabilities that are proportional to importance, up to a maximum.

    Args:
        importance: A positive number for each item.
        size: The expected size of the sample.
        most: The highest probability, for all items or for each.

    >>> inclusion_probabilities(np.array([100.0, 1, 3]), 2).round(2)
    array([1.  , 0.25, 0.75])
    """
    low, high = 0.0, 1 / importance.min()
    for _ in range(24):  # Bisection.
        scale = (low + high) / 2
        kept: Floats = np.minimum(scale * importance, most)
        low, high = (scale, high) if kept.sum() < size else (low, scale)
    return kept
