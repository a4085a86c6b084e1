"""The networks' inputs."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from sayable.features.arrays import Floats, Ints
from sayable.features.embeddings import Embeddings
from sayable.features.table import FeatureSet
from sayable.features.tokens import WordCache

Inputs = dict[str, Floats | Ints]

_CHARACTERS = 12  # A longer token is cut to its first eight and last four.


class Layout(NamedTuple):
    """A network's input window. It is stored with the weights.

    Args:
        steps: The offsets from the token, in the order that the LSTM reads them.
        features: Whether it reads characters and features as well as word vectors.
    """

    steps: list[int]
    features: bool

    @classmethod
    def of(cls, network: str, reach: int) -> Self:
        """The paper's network reads left to right up to the token. The default alternates sides.

        >>> Layout.of("default", 2).steps, Layout.of("paper", 1).steps
        ([-2, 2, -1, 1, 0], [-2, -1, 0])
        """
        if network == "paper":
            return cls(list(range(-2 * reach, 1)), False)
        return cls([side * far for far in range(reach, 0, -1) for side in (-1, 1)] + [0], True)


@dataclass(frozen=True)
class Windows:
    """A network's inputs for some rows, stored once for each distinct token.

    Args:
        vectors: The LSTM's input vector for each distinct token in the windows.
        ids: For each row, the index in `vectors` of each step.
        own: The characters and features of each distinct token that is to be classified.
        own_ids: Each row's index in `own`.
    """

    vectors: Floats
    ids: Ints
    own: Inputs
    own_ids: Ints

    @classmethod
    def of(
        cls,
        words: WordCache,
        rows: Ints,
        embeddings: Embeddings,
        features: FeatureSet,
        layout: Layout,
    ) -> Self:
        """Build the inputs for the given rows of `words.tokens`."""
        around = words.tokens.ids_around(rows, np.array(layout.steps))
        distinct, ids = np.unique(around.ravel(), return_inverse=True)
        centres, own_ids = np.unique(around[:, -1], return_inverse=True)
        found = embeddings.find(words.words[distinct])
        vectors = embeddings.vectors[found] * (distinct >= 0)[:, None]
        own: Inputs = {}
        if layout.features:
            vectors = np.hstack([vectors, _squash(words.floats(features.neighbour, distinct))])
            own["characters"] = words.table(_spell, centres)[centres].astype(np.int32)
            own["features"] = _squash(words.floats(features.token, centres))
        return cls(vectors, ids.reshape(around.shape).astype(np.int32), own, own_ids)

    def __len__(self) -> int:
        return len(self.ids)

    def select(self, rows: Ints) -> Self:
        """Return the given rows."""
        own = {name: table[self.own_ids[rows]] for name, table in self.own.items()}
        return type(self)(self.vectors, self.ids[rows], own, np.arange(len(rows)))

    def __getitem__(self, batch: Ints | slice) -> Inputs:
        own = {name: table[self.own_ids[batch]] for name, table in self.own.items()}
        return {"window": self.vectors[self.ids[batch]], **own}


def _squash(table: Floats) -> Floats:
    """Bring counts and values that span many orders of magnitude into a network's range."""
    return np.arcsinh(np.nan_to_num(table))


def _spell(written: str) -> bytes:
    text = f"\2{written}\3".encode("latin-1", "replace")
    return (text if len(text) <= _CHARACTERS else text[:8] + text[-4:]).ljust(_CHARACTERS, b"\0")
