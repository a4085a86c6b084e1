"""Streams a corpus that is too large for memory. It counts all rows and samples hard sentences."""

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
class ShardSummary:
    """What is kept of some shards: a sample of sentences, and the counts of all the others."""

    sample: Corpus
    counts: Frequency

    @classmethod
    def join(cls, parts: Iterable[Self], limit: int) -> Self:
        """Merge summaries one at a time. The sample stays within `limit` sentences."""
        samples: list[Corpus] = []
        counts: list[Frequency] = []
        for part in parts:
            sample = Corpus.join([*samples, part.sample])
            kept = _lowest(sample.tokens.fingerprints, limit)
            samples = [sample.select(kept)]
            counts += part.counts, Frequency.fit(sample.select(~kept))
            # Merging only once the new counts are as large as the total keeps the time linear.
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
    """Return the files in a folder, except hidden ones and those named as not English data."""
    shards = sorted(path for path in folder.iterdir() if path.is_file() and is_shard(path.name))
    if not shards:
        raise SayableError(f"{folder} holds no files. --extra takes a file or a folder of shards.")
    return [shard.resolve() for shard in shards]


def split_extra(extra: Sequence[Source]) -> tuple[list[Source], list[Path]]:
    """Split extra data into sources that are read at once, and shards that must be streamed."""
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
    compressed = path.suffix.lower() in (".zip", ".gz", ".tgz", ".bz2", ".xz")
    return path.stat().st_size * (10 if compressed else 1) if path.is_file() else 0


def summarize_shards(
    shards: Sequence[Path], known: Hashes, limit: int, workers: Workers
) -> ShardSummary:
    """Read the shards, leaving out the `known` sentences, which would leak into validation."""
    known = np.unique(known)
    jobs = [partial(_summarize, shard, known, limit) for shard in shards]
    return ShardSummary.join(workers.run(jobs, "shards"), limit)


def _summarize(shard: Path, known: Hashes, limit: int) -> ShardSummary:
    inputs: list[object] = [
        storage.digest(shard),
        hashlib.sha256(known.tobytes()).hexdigest(),
        limit,
    ]
    return cache.reuse(
        ShardSummary, lambda: ShardSummary.join(_chunks(shard, known), limit), inputs, _CODE
    )


def _chunks(shard: Path, known: Hashes) -> Iterator[ShardSummary]:
    for frame in iter_labelled(shard):
        corpus = to_extra_corpus(frame)
        new = ~np.isin(corpus.tokens.fingerprints, known)
        hard = _is_hard(corpus)
        yield ShardSummary(corpus.select(new & hard), Frequency.fit(corpus.select(new & ~hard)))


def _is_hard(corpus: Corpus) -> Bools:
    """Mark the sentences with a token that a frequency baseline of the others would misread."""
    ids = corpus.tokens.ids
    firsts, pairs = corpus.pairs()
    times, totals = np.bincount(pairs), np.bincount(ids)[ids[firsts]]
    new = (totals == 1) & corpus.changes(firsts)
    return np.logical_or.reduceat((new | (2 * times < totals))[pairs], corpus.tokens.offsets[:-1])


def _lowest(hashes: Hashes, limit: int) -> Bools:
    """Select the lowest hashes: a sample that ignores order and keeps duplicates together."""
    if len(hashes) <= limit:
        return np.ones(len(hashes), bool)
    return np.asarray(hashes < np.partition(hashes, limit)[limit])
