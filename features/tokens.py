"""Sentences as arrays. Each distinct token is stored once, and each row holds its id."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from sayable.features.arrays import (
    Bools,
    Floats,
    Hashes,
    Ints,
    Strings,
    scramble,
    stable_hash,
    to_offsets,
)

EDGE = ""  # The padding token beyond either end of a sentence.

Describe = Callable[[str], bytes]


@dataclass(frozen=True)
class Tokens:
    """Sentences of written tokens, none of them empty.

    Args:
        words: The distinct tokens. Each occurs in at least one row.
        ids: Each row's index in `words`.
        offsets: Sentence `s` is the rows from `offsets[s]` to `offsets[s + 1]`.
    """

    words: list[str]
    ids: Ints
    offsets: Ints

    @classmethod
    def of(cls, sentences: Sequence[Sequence[str]]) -> Self:
        """Build from lists of tokens.

        >>> Tokens.of([["so", "so"], ["on"]]).ids.tolist()
        [0, 0, 1]
        """
        words, ids = _number(chain.from_iterable(sentences))
        return cls(words, ids, to_offsets(np.fromiter(filter(None, map(len, sentences)), np.int64)))

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        """Concatenate several sets of sentences."""
        words, ids = _merge([(part.words, part.ids) for part in parts])
        return cls(words, ids, to_offsets(np.concatenate([part.sizes for part in parts])))

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def sizes(self) -> Ints:
        """The number of tokens in each sentence."""
        return self.offsets[1:] - self.offsets[:-1]

    def written(self) -> Strings:
        """Return every row's token."""
        return np.array(self.words, object)[self.ids]

    def sentence_of(self, rows: Ints) -> Ints:
        """Return the sentence that each row is in."""
        return self.offsets.searchsorted(rows, "right") - 1

    def around(self, rows: Ints, steps: Ints) -> Strings:
        """Return the tokens at the given offsets from each row, with `EDGE` outside its sentence.

        >>> Tokens.of([["a", "b"], ["c"]]).around(np.array([1]), np.array([-1, 0, 1])).tolist()
        [['a', 'b', '']]
        """
        return self._words_and_edge[self.ids_around(rows, steps)]

    def ids_around(self, rows: Ints, steps: Ints) -> Ints:
        """Return the ids of the tokens that `around` returns, with -1 for `EDGE`."""
        sentences = self.sentence_of(rows)[:, None]
        positions = rows[:, None] + steps
        inside = (positions >= self.offsets[sentences]) & (positions < self.offsets[sentences + 1])
        return np.where(inside, self.ids.take(positions, mode="clip"), -1)

    def select(self, sentences: Bools) -> Self:
        """Return the marked sentences."""
        words, ids = _compact(self.words, self.ids[sentences.repeat(self.sizes)])
        return type(self)(words, ids, to_offsets(self.sizes[sentences]))

    def parts(self, rows: int) -> Iterator[Self]:
        """Yield the sentences in order, in parts of about `rows` rows each.

        >>> [part.words for part in Tokens.of([["a"], ["b", "c"], ["d"]]).parts(2)]
        [['a', 'b', 'c'], ['d']]
        """
        numbers = self.offsets[:-1] // rows
        return (self.select(numbers == number) for number in np.union1d(numbers, [0]))

    @cached_property
    def fingerprints(self) -> Hashes:
        """A hash of each sentence, which is the same for identical sentences in any file."""
        hashes = np.frombuffer(b"".join(map(stable_hash, self.words)), "<u8")
        positions = np.arange(len(self)) - self.offsets[:-1].repeat(self.sizes)
        rows = scramble(hashes[self.ids] + positions.astype(np.uint64))
        return scramble(np.add.reduceat(rows, self.offsets[:-1]))

    def digest(self) -> str:
        """Return a hash of all the sentences, in their order."""
        return hashlib.sha256(self.fingerprints.tobytes()).hexdigest()

    @cached_property
    def _words_and_edge(self) -> Strings:
        return np.array([*self.words, EDGE], object)


@dataclass(frozen=True)
class Corpus:
    """Labelled sentences.

    Args:
        tokens: The written tokens.
        classes: Each row's class, as an index into `CLASSES`.
        readings: The distinct spoken forms.
        spoken: Each row's index in `readings`.
        extra: For each sentence, whether it is extra data, whose class distribution may differ.
    """

    tokens: Tokens
    classes: Ints
    readings: list[str]
    spoken: Ints
    extra: Bools

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        """Concatenate several corpora."""
        if len(parts) == 1:
            return parts[0]
        return cls(
            Tokens.join([part.tokens for part in parts]),
            np.concatenate([part.classes for part in parts]),
            *_merge([(part.readings, part.spoken) for part in parts]),
            np.concatenate([part.extra for part in parts]),
        )

    def select(self, sentences: Bools) -> Self:
        """Return the marked sentences."""
        rows = sentences.repeat(self.tokens.sizes)
        return type(self)(
            self.tokens.select(sentences),
            self.classes[rows],
            *_compact(self.readings, self.spoken[rows]),
            self.extra[sentences],
        )

    def said(self) -> Strings:
        """Return every row's reading."""
        return np.array(self.readings, object)[self.spoken]

    def changes(self, rows: Ints) -> Bools:
        """Return whether each row's reading differs from its written token."""
        written = np.array(self.tokens.words, object)[self.tokens.ids[rows]]
        return np.asarray(written != np.array(self.readings, object)[self.spoken[rows]])

    def pairs(self) -> tuple[Ints, Ints]:
        """Return the first row of each distinct (written, spoken) pair, and each row's pair id."""
        ids = self.tokens.ids
        # Nearly every row repeats its token's first reading, so only the others need sorting.
        firsts = np.full(len(self.tokens.words), len(ids))
        np.minimum.at(firsts, ids, np.arange(len(ids)))
        (others,) = (self.spoken != self.spoken[firsts][ids]).nonzero()
        keys = ids[others].astype(np.int64) * len(self.readings) + self.spoken[others]
        _, other_firsts, other_pairs = np.unique(keys, return_index=True, return_inverse=True)
        pairs = ids.astype(np.int32)
        pairs[others] = len(firsts) + other_pairs
        return np.concatenate([firsts, others[other_firsts]]), pairs

    def digest(self) -> str:
        """Return a hash of the sentences and all their labels."""
        digest = hashlib.sha256(json.dumps([self.tokens.digest(), self.readings]).encode())
        for labels in (self.classes, self.spoken, self.extra):
            digest.update(labels.tobytes())
        return digest.hexdigest()

    def save(self, folder: Path) -> None:
        tokens = self.tokens
        (folder / "texts.json").write_text(json.dumps([tokens.words, self.readings]), "utf-8")
        arrays = (tokens.ids, tokens.offsets, self.classes, self.spoken, self.extra)
        np.savez(folder / "corpus.npz", *arrays)

    @classmethod
    def load(cls, folder: Path) -> Self:
        words, readings = json.loads((folder / "texts.json").read_bytes())
        with np.load(folder / "corpus.npz") as stored:
            ids, offsets, classes, spoken, extra = stored.values()
        return cls(Tokens(words, ids, offsets), classes, readings, spoken, extra)


class WordCache:
    """Caches the results of per-token functions, so each runs once for each distinct token.

    Args:
        tokens: The sentences.
    """

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.words = np.array([*tokens.words, EDGE], object)  # The edge has the id -1.
        self._tables: dict[Describe, tuple[NDArray[np.uint8], Bools]] = {}

    def floats(self, describe: Describe, ids: Ints) -> Floats:
        """Return the function's result for each id, as 32-bit floats on a new last axis."""
        return self.table(describe, ids).view(np.float32)[ids]

    def table(self, describe: Describe, ids: Ints) -> NDArray[np.uint8]:
        """Return a row of bytes for every word. Only the rows of `ids` are sure to be filled."""
        size = len(self.words)
        if describe not in self._tables:
            empty = np.zeros((size, len(describe(EDGE))), np.uint8), np.zeros(size, bool)
            self._tables.setdefault(describe, empty)
        table, done = self._tables[describe]
        wanted = np.zeros(size, bool)
        wanted[ids] = True
        (new,) = (wanted & ~done).nonzero()
        rows = np.frombuffer(b"".join(map(describe, self.words[new])), np.uint8)
        table[new] = rows.reshape(len(new), table.shape[1])
        done[new] = True  # Set last, so that another thread never reads a half-written row.
        return table


def _number(texts: Iterable[str]) -> tuple[list[str], Ints]:
    numbers: dict[str, int] = {}
    ids = [numbers.setdefault(text, len(numbers)) for text in texts]
    return list(numbers), np.array(ids, np.int32)


def _merge(parts: Sequence[tuple[list[str], Ints]]) -> tuple[list[str], Ints]:
    merged, numbers = _number(chain.from_iterable(texts for texts, _ in parts))
    starts = to_offsets(np.array([len(texts) for texts, _ in parts]))[:-1]
    renumbered = [numbers[start:][ids] for start, (_, ids) in zip(starts, parts, strict=True)]
    return merged, np.concatenate(renumbered)


def _compact(texts: list[str], ids: Ints) -> tuple[list[str], Ints]:
    used = np.zeros(len(texts), bool)
    used[ids] = True
    return np.array(texts, object)[used].tolist(), (used.cumsum(dtype=np.int32) - 1)[ids]
