"""Streams a corpus too large to hold: all rows are counted, and some hard sentences are kept."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from sayable.competition.files import holds_shards, is_shard, iter_labelled
from sayable.competition.training.corpora import to_extra_corpus
from sayable.errors import SayableError
from sayable.features.arrays import Bools, Hashes
from sayable.features.tokens import Corpus
from sayable.models.stack.frequency import Frequency
from sayable.runtime import cache, storage
from sayable.runtime.workers import Workers

Source = pd.DataFrame | Path | str

_WHOLE_BYTES = 128 << 20  # About five million tokens. One of Google's shards has twice as many.
_CODE = [
    "competition.training.shards",
    "competition.training.corpora",
    "competition.files",
    "features",
    "models.stack.frequency",
    "delimited",
]


@dataclass(frozen=True)
class Digest:
    """What is kept of some shards: a sample of sentences, and the counts of all the others."""

    sample: Corpus
    counts: Frequency

    @classmethod
    def join(cls, parts: Iterable[Self], limit: int) -> Self:
        """Add up digests, one at a time. The sample stays within `limit` sentences."""
        samples: list[Corpus] = []
        counts: list[Frequency] = []
        for part in parts:
            sample = Corpus.join([*samples, part.sample])
            kept = _lowest(sample.tokens.fingerprints, limit)
            samples = [sample.select(kept)]
            counts += part.counts, Frequency.fit(sample.select(~kept))
            # Waiting until the new counts rival the total keeps the merging linear in the rows.
            if sum(len(new.words) for new in counts[1:]) > len(counts[0].words):
                counts = [Frequency.join(counts)]
        return cls(samples[0], Frequency.join(counts))

    def save(self, folder: Path) -> None:
        self.sample.save(folder)
        self.counts.save(folder)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(Corpus.load(folder), Frequency.load(folder))


def list_shards(folder: Path) -> list[Path]:
    """Return the files in a folder, less those that are hidden or plainly hold no English rows."""
    shards = sorted(path for path in folder.iterdir() if path.is_file() and is_shard(path.name))
    if not shards:
        raise SayableError(f"{folder} holds no files. --extra takes a file or a folder of shards.")
    return [shard.resolve() for shard in shards]


def split_extra(extra: Sequence[Source]) -> tuple[list[Source], list[Path]]:
    """Sort extra data into what is read whole, and the shards that are too large for that."""
    whole: list[Source] = []
    shards: list[Path] = []
    for source in extra:
        if isinstance(source, pd.DataFrame):
            whole.append(source)
            continue
        path = Path(source)
        files = list_shards(path) if path.is_dir() else [path]
        if (path.is_dir() or holds_shards(path)) and sum(map(_unpacked, files)) > _WHOLE_BYTES:
            shards += files
        else:
            whole += files
    return whole, shards


def _unpacked(path: Path) -> int:
    """Estimate, on the high side, the bytes of text in a file."""
    packed = path.suffix.lower() in (".zip", ".gz", ".tgz", ".bz2", ".xz")
    return path.stat().st_size * (10 if packed else 1) if path.is_file() else 0


def digest_shards(shards: Sequence[Path], known: Hashes, limit: int, workers: Workers) -> Digest:
    """Read the shards, leaving out the `known` sentences, which validation must not meet again."""
    known = np.unique(known)
    jobs = [partial(_digest, shard, known, limit) for shard in shards]
    return Digest.join(workers.run(jobs, "shards"), limit)


def _digest(shard: Path, known: Hashes, limit: int) -> Digest:
    inputs: list[object] = [
        storage.digest(shard),
        hashlib.sha256(known.tobytes()).hexdigest(),
        limit,
    ]
    return cache.reuse(Digest, lambda: Digest.join(_chunks(shard, known), limit), inputs, _CODE)


def _chunks(shard: Path, known: Hashes) -> Iterator[Digest]:
    for frame in iter_labelled(shard):
        corpus = to_extra_corpus(frame)
        new = ~np.isin(corpus.tokens.fingerprints, known)
        hard = _is_hard(corpus)
        yield Digest(corpus.select(new & hard), Frequency.fit(corpus.select(new & ~hard)))


def _is_hard(corpus: Corpus) -> Bools:
    """Mark the sentences with a token that the others' counts would not read right."""
    ids = corpus.tokens.ids
    firsts, pairs = corpus.pairs()
    times, totals = np.bincount(pairs), np.bincount(ids)[ids[firsts]]
    new = (totals == 1) & corpus.changes(firsts)
    return np.logical_or.reduceat((new | (2 * times < totals))[pairs], corpus.tokens.offsets[:-1])


def _lowest(prints: Hashes, limit: int) -> Bools:
    """Mark a sample that is the same in any order, with all copies of a sentence or none."""
    if len(prints) <= limit:
        return np.ones(len(prints), bool)
    return np.asarray(prints < np.partition(prints, limit)[limit])
