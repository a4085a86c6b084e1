"""Word embeddings, which `skipgram` trains."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Self

import numpy as np
from annotated_types import Ge

from sayable.features.arrays import Floats, Ints
from sayable.features.characters import shape
from sayable.features.checked import Checked

UNKNOWN = "\0"


@dataclass(frozen=True)
class EmbeddingSettings(Checked):
    """The size and training of the word embeddings.

    Args:
        dimensions: A vector's length.
        window: The number of neighbours on each side that a word predicts.
        min_count: The number of occurrences that a word needs to get its own vector.
        words: The maximum vocabulary size.
        epochs: Passes over the text, in which frequent words are subsampled.
        samples: The maximum total number of training pairs.
    """

    dimensions: Annotated[int, Ge(2)] = 32
    window: Annotated[int, Ge(1)] = 2
    min_count: Annotated[int, Ge(1)] = 4
    words: Annotated[int, Ge(1)] = 30_000
    epochs: Annotated[int, Ge(1)] = 4
    samples: Annotated[int, Ge(1)] = 4_000_000


@dataclass(frozen=True)
class Embeddings:
    """A vector for each common word. Rare and unseen words share the vector of their shape.

    Args:
        words: The vocabulary, most frequent first. A shape's entry is `UNKNOWN` followed by the
            shape, and `UNKNOWN` alone stands for all other words.
        vectors: A row for each entry.
    """

    words: list[str]
    vectors: Floats

    @classmethod
    def none(cls, settings: EmbeddingSettings) -> Self:
        """Return a single zero vector, for measuring what real embeddings add."""
        return cls([UNKNOWN], np.zeros((1, settings.dimensions), np.float32))

    def find(self, words: Iterable[str]) -> Ints:
        """Return the row of `vectors` that stands for each word."""
        index = self._index
        unknown = index[UNKNOWN]
        found = [
            index[word] if word in index else index.get(UNKNOWN + shape(word), unknown)
            for word in words
        ]
        return np.array(found, np.int32)

    def save(self, folder: Path) -> None:
        (folder / "words.json").write_text(json.dumps(self.words), "utf-8")
        np.save(folder / "vectors.npy", self.vectors)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(
            json.loads((folder / "words.json").read_bytes()), np.load(folder / "vectors.npy")
        )

    @cached_property
    def _index(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}
