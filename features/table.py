"""The lists of features, and the table of them that the models read.

A feature is a function from a written token to a number, or to a tuple of fixed length.
To add one, put it in a list here, or append it from a notebook.
"""

import struct
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Self

import numpy as np

from sayable.errors import SayableError
from sayable.features import characters, context, cues, lexicon
from sayable.features.arrays import Floats, Ints, Strings
from sayable.features.columns import Feature, column_names
from sayable.features.context import STEPS
from sayable.features.tokens import Tokens

# Of the token that is being read.
TOKEN_FEATURES: list[Feature] = [
    characters.length,
    characters.counts,
    characters.case,
    characters.ends,
    characters.affixes,
    characters.value,
    characters.roundness,
    characters.roman,
    characters.syllables,
    lexicon.commonness,
    lexicon.inflections,
    lexicon.listed,
    lexicon.pronounceability,
]

# Of the two tokens on each side of it.
NEIGHBOUR_FEATURES: list[Feature] = [
    characters.length,
    characters.counts,
    characters.case,
    characters.ends,
    characters.value,
    cues.cue,
    lexicon.commonness,
    lexicon.listed,
]


def listed_names(without: Collection[str] = ()) -> dict[str, list[str]]:
    """Name the listed features, less some. Unlike a `FeatureSet`, this loads no lexicon."""
    lists = {"token": TOKEN_FEATURES, "neighbour": NEIGHBOUR_FEATURES}
    return {
        role: [feature.__name__ for feature in features if feature.__name__ not in without]
        for role, features in lists.items()
    }


class Describer:
    """Computes some features of tokens, once for each distinct token."""

    def __init__(self, features: tuple[Feature, ...]) -> None:
        self.features = features
        self.columns = [name for feature in features for name in column_names(feature)]
        self._pack = struct.Struct(f"{len(self.columns)}f").pack
        self._row = lru_cache(1 << 19)(self._compute)

    def __call__(self, words: Strings) -> Floats:
        """Return the words' features, along a new last axis."""
        rows = b"".join(map(self._row, words.flat))
        return np.frombuffer(rows, np.float32).reshape(*words.shape, len(self.columns))

    def _compute(self, written: str) -> bytes:
        values: list[float] = []
        for feature in self.features:
            found = feature(written)
            values += found if isinstance(found, tuple) else (found,)
        return self._pack(*values)


# Folds, models and threads that use the same features share what has been computed.
_describer = cache(Describer)


@dataclass(frozen=True)
class FeatureSet:
    """The features that one trained model uses."""

    token: Describer
    neighbour: Describer
    names: dict[str, list[str]]

    @classmethod
    def current(cls, without: Collection[str] = ()) -> Self:
        """Return all the listed features, less those named."""
        return cls.named(listed_names(without))

    @classmethod
    def named(cls, names: dict[str, list[str]]) -> Self:
        """Return the features that a stored model names."""
        return cls(
            _describer(_find(names["token"], TOKEN_FEATURES)),
            _describer(_find(names["neighbour"], NEIGHBOUR_FEATURES)),
            names,
        )

    @property
    def functions(self) -> tuple[Feature, ...]:
        return self.token.features + self.neighbour.features

    @property
    def columns(self) -> list[str]:
        beside = [f"{name} at {step:+}" for step in STEPS[1:] for name in self.neighbour.columns]
        return [*self.token.columns, *beside, *context.COLUMNS]

    def table(self, tokens: Tokens, rows: Ints, windows: Strings) -> Floats:
        """Return a line of features for each row, given the tokens at `STEPS` from it."""
        own = self.token(windows[:, 0])
        beside = self.neighbour(windows[:, 1:])
        flat = beside.reshape(len(rows), beside.shape[1] * beside.shape[2])
        return np.concatenate([own, flat, context.describe(tokens, rows, windows)], axis=1)


def _find(names: Iterable[str], features: list[Feature]) -> tuple[Feature, ...]:
    known = {feature.__name__: feature for feature in features}
    try:
        return tuple(known[name] for name in names)
    except KeyError as missing:
        raise SayableError(
            f"The model uses the feature {missing}, which is not in sayable.features.table. "
            "Add it there again, or train a new model."
        ) from None
