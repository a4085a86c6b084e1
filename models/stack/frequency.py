"""The frequency baseline of Peng et al.: a token's most frequent reading, or the token itself."""

import gzip
import hashlib
import json
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from sayable.features.arrays import Ints, Strings, first_best, to_offsets
from sayable.features.tokens import Corpus, Tokens


class Seen(NamedTuple):
    """One of a token's readings in training, with its count and the class of its first use."""

    spoken: str
    times: int
    label: int


@dataclass(frozen=True)
class Frequency:
    """Counts of each token's readings. A (token, reading) pair is called an entry.

    Args:
        words: The distinct tokens.
        offsets: The entries of `words[w]` run from `offsets[w]` to `offsets[w + 1]`.
        readings: Each entry's reading.
        times: Each entry's count.
        labels: The class of each entry's first occurrence, as an index into `CLASSES`.
    """

    words: list[str]
    offsets: Ints
    readings: list[str]
    times: Ints
    labels: Ints

    @classmethod
    def fit(cls, corpus: Corpus, background: Self | None = None) -> Self:
        """Count a corpus and add any `background` counts. Readings are in order of first use."""
        counts = cls._tally(corpus, None)
        return cls.join([counts, background]) if background else counts

    @classmethod
    def join(cls, parts: list[Self]) -> Self:
        """Add up the counts of several corpora."""
        entries = Corpus.join([part._entries() for part in parts])
        return cls._tally(entries, np.concatenate([part.times for part in parts]))

    def predict(self, tokens: Tokens) -> Strings:
        """Return every row's most frequent reading. Ties go to the one seen first in training."""
        best = first_best(self.times.astype(float), self.offsets).tolist()
        spoken = [
            word if (index := self._index.get(word)) is None else self.readings[best[index]]
            for word in tokens.words
        ]
        return np.array(spoken, object)[tokens.ids]

    def seen(self, written: str) -> list[Seen]:
        """Return the readings that training gave a token."""
        index = self._index.get(written)
        if index is None:
            return []
        return [
            Seen(self.readings[at], times, self.labels.item(at))
            for at in range(self.offsets.item(index), self.offsets.item(index + 1))
            if (times := self.times.item(at))
        ]

    def entries_of(self, corpus: Corpus) -> Ints:
        """Return each row's index in `readings`, for a corpus that these counts include."""
        firsts, pairs = corpus.pairs()
        words, starts = corpus.tokens.words, self.offsets.tolist()
        found = zip(corpus.tokens.ids[firsts].tolist(), corpus.spoken[firsts].tolist(), strict=True)
        entries = [
            self.readings.index(corpus.readings[spoken], starts[self._index[words[word]]])
            for word, spoken in found
        ]
        return np.array(entries, np.int32)[pairs]

    def without(self, entries: Ints) -> Self:
        """Return the counts without some rows, which are given by their entries."""
        left = replace(self, times=self.times - np.bincount(entries, minlength=len(self.times)))
        vars(left)["_index"] = self._index
        return left

    def digest(self) -> str:
        """Return a hash of the counts."""
        return self._entries().digest() + hashlib.sha256(self.times.tobytes()).hexdigest()

    def save(self, folder: Path) -> None:
        sizes = np.diff(self.offsets)
        written = np.array(self.words, object).repeat(sizes)
        changed = np.array(self.readings, object)
        changed[changed == written] = None
        columns = {"spoken": changed, "sizes": sizes, "times": self.times, "labels": self.labels}
        content = {"words": self.words} | {name: part.tolist() for name, part in columns.items()}
        packed = gzip.compress(json.dumps(content, separators=(",", ":")).encode(), 1, mtime=0)
        (folder / "counts.json.gz").write_bytes(packed)

    @classmethod
    def load(cls, folder: Path) -> Self:
        content = json.loads(gzip.decompress((folder / "counts.json.gz").read_bytes()))
        sizes, times, labels = (np.array(content[n], int) for n in ("sizes", "times", "labels"))
        written = np.array(content["words"], object).repeat(sizes)
        changed = np.array(content["spoken"], object)
        readings = np.where(changed == np.array(None), written, changed).tolist()
        return cls(content["words"], to_offsets(sizes), readings, times, labels)

    @cached_property
    def _index(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    def _entries(self) -> Corpus:
        """Return the counts as a corpus, with a row for each pair and a sentence for each word."""
        ids = np.arange(len(self.words)).repeat(np.diff(self.offsets))
        tokens, extra = Tokens(self.words, ids, self.offsets), np.ones(len(self.words), bool)
        return Corpus(
            tokens, self.labels.astype(np.int8), self.readings, np.arange(len(ids)), extra
        )

    @classmethod
    def _tally(cls, corpus: Corpus, weights: Ints | None) -> Self:
        ids, words = corpus.tokens.ids, corpus.tokens.words
        firsts, pairs = corpus.pairs()
        order = np.lexsort((firsts, ids[firsts]))
        rows = firsts[order]
        return cls(
            words,
            to_offsets(np.bincount(ids[rows], minlength=len(words))),
            np.array(corpus.readings, object)[corpus.spoken[rows]].tolist(),
            np.bincount(pairs, weights).astype(np.int64)[order],
            corpus.classes[rows],
        )
