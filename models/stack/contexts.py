"""Context counts: how often each style of reading was right next to a given word or shape."""

import json
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from sayable.errors import SayableError
from sayable.features.arrays import Bools, Floats, Hashes, Ints, scramble, stable_hash
from sayable.features.context import ATTRIBUTES
from sayable.features.lexicon import Lexicon
from sayable.models.batches import CandidateBatch, TrainingBatch
from sayable.models.settings import Settings

# As in a CRF, a template is a list of (attribute, offset from the token).
TEMPLATES: list[list[tuple[str, int]]] = [
    [("fine_shape", 0)],
    [("word", 0)],
    [("fine_shape", 0), ("prefix", 0)],
    [("fine_shape", 0), ("suffix", 0)],
    [("fine_shape", 0), ("word", -1)],
    [("fine_shape", 0), ("word", 1)],
    [("coarse_shape", 0), ("word", -1)],
    [("coarse_shape", 0), ("word", 1)],
    [("coarse_shape", 0), ("fine_shape", -1)],
    [("coarse_shape", 0), ("fine_shape", 1)],
    [("coarse_shape", 0), ("word", -1), ("word", -2)],
    [("coarse_shape", 0), ("word", 1), ("word", 2)],
    [("coarse_shape", 0), ("word", -1), ("word", 1)],
    [("fine_shape", 0), ("fine_shape", -1), ("fine_shape", 1)],
    [("fine_shape", 0), ("fine_shape", -1), ("fine_shape", -2)],
    [("fine_shape", 0), ("fine_shape", 1), ("fine_shape", 2)],
    [("word", 0), ("fine_shape", -1), ("fine_shape", 1)],
    [("word", 0), ("word", -1)],
    [("word", 0), ("word", 1)],
]
TEMPLATE_FILE = "templates.json"

# A template's key is the sum of its attributes' hashes, each multiplied by its own factor.
Template = list[tuple[str, int, int]]  # Attribute, offset and factor.
Keys = NDArray[np.uint32]


@dataclass(frozen=True)
class Contexts:
    """Counts under hashed keys. It implements `sayable.models.stack.base.Model`.

    Args:
        templates: The templates that the model was trained with.
        keys: Sorted hashes of each template's values, alone and with the right style.
        counts: How often each key occurred.
    """

    name: ClassVar[str] = "contexts"
    inner_folds: ClassVar[int] = 8

    templates: list[Template]
    keys: Keys
    counts: Floats

    @classmethod
    def fit(cls, examples: TrainingBatch, settings: Settings) -> Self:
        templates = [
            [(*term, int.from_bytes(stable_hash(f"{_name(terms)} {term}")) | 1) for term in terms]
            for terms in TEMPLATES
        ]
        return cls(templates, *_tally(templates, examples))

    def score_held_out(self, examples: TrainingBatch, held: Bools, settings: Settings) -> Floats:
        """Subtract the held-out sentences' counts, which is faster than counting the rest again."""
        held_out = examples.within(held)
        keys, counts = _tally(self.templates, held_out)
        left = self.counts.copy()
        left[self.keys.searchsorted(keys)] -= counts
        return replace(self, counts=left).predict(held_out.cases)

    @property
    def attributes(self) -> set[str]:
        return _attributes_of(self.templates)

    @property
    def columns(self) -> list[str]:
        names = list(map(_name, self.templates))
        return ["mean share", *(f"{what} {name}" for what in ("share", "count") for name in names)]

    def predict(self, batch: CandidateBatch) -> Floats:
        """Return each candidate's mean win rate, its rate by template, and each context's count."""
        hashes = np.stack(list(_hashes(self.templates, batch, batch.rows)), axis=1)
        met = self._count(_keys(hashes))[batch.group_ids]
        won = self._count(_keys(hashes[batch.group_ids], batch.trait("style")[:, None]))
        shares = won / np.where(met > 0, met, np.nan)
        mean = (won / (met + 1)).sum(axis=1, keepdims=True) / len(self.templates)
        return np.concatenate([mean, shares, met], axis=1, dtype=np.float32)

    def save(self, folder: Path) -> None:
        (folder / TEMPLATE_FILE).write_text(json.dumps(self.templates), "utf-8")
        gaps = np.diff(self.keys, prepend=np.uint32(0))  # Differences compress; hashes do not.
        # This is np.savez_compressed, at a compression level that is several times faster.
        with zipfile.ZipFile(folder / "counts.npz", "w", zipfile.ZIP_DEFLATED, True, 1) as archive:
            for name, array in {"gaps": gaps, "counts": self.counts}.items():
                with archive.open(f"{name}.npy", "w", force_zip64=True) as file:
                    np.save(file, array)

    @classmethod
    def load(cls, folder: Path) -> Self:
        templates = json.loads((folder / TEMPLATE_FILE).read_bytes())
        if missing := sorted(_attributes_of(templates) - ATTRIBUTES.keys()):
            raise SayableError(
                f"The model uses the attribute {missing[0]!r}, which is not in "
                "sayable.features.context. Add it there again, or train a new model."
            )
        with np.load(folder / "counts.npz") as stored:
            return cls(templates, stored["gaps"].cumsum(dtype=np.uint32), stored["counts"])

    def _count(self, keys: Keys) -> Floats:
        # Searching in order keeps the memory cache warm. Sorting with the index in the low bits
        # is far quicker than argsort.
        tagged = np.sort(keys.ravel().astype(np.uint64) << 32 | np.arange(keys.size, dtype="u8"))
        wanted = (tagged >> 32).astype(np.uint32)
        found = self.keys[:-1].searchsorted(wanted)
        counts = np.empty(keys.size, np.float32)
        counts[tagged.astype(np.uint32)] = self.counts[found] * (self.keys[found] == wanted)
        return counts.reshape(keys.shape)


def _attributes_of(templates: list[Template]) -> set[str]:
    return {term[0] for template in templates for term in template}


@dataclass(frozen=True)
class _Hasher:
    """Hashes a word's attributes. Equal hashers share their results in a `WordCache`."""

    attributes: tuple[str, ...]
    lexicon: Lexicon

    def __call__(self, written: str) -> bytes:
        values = [ATTRIBUTES[name](written, self.lexicon) for name in self.attributes]
        return b"".join(map(stable_hash, values))


def _name(template: Template | list[tuple[str, int]]) -> str:
    return " ".join(f"{term[0]}[{term[1]}]" for term in template)


def _hashes(templates: list[Template], batch: CandidateBatch, rows: Ints) -> Iterator[Hashes]:
    """Yield, for each template, the hash of its values at each row."""
    names = tuple(sorted(_attributes_of(templates)))
    steps = sorted({step for template in templates for _, step, _ in template})
    windows = batch.tokens.ids_around(rows, np.array(steps))
    table = batch.words.table(_Hasher(names, batch.vocabulary.features.lexicon), windows)
    hashes = dict(zip(names, np.ascontiguousarray(table.view("<u8").T), strict=True))
    ids = dict(zip(steps, np.ascontiguousarray(windows.T), strict=True))
    for template in templates:
        terms = (hashes[name][ids[step]] * np.uint64(factor) for name, step, factor in template)
        yield sum(terms, np.zeros(len(rows), np.uint64))


def _keys(hashes: Hashes, styles: Floats | Ints | None = None) -> Keys:
    styled = hashes if styles is None else hashes + (styles + 1).astype(np.uint64)
    return scramble(styled).astype(np.uint32)


def _tally(templates: list[Template], examples: TrainingBatch) -> tuple[Keys, Floats]:
    rows = examples.ambiguous_rows
    hashes, styles = _hashes(templates, examples.cases, rows), examples.styles[rows]
    keys = np.concatenate([_keys(part, won) for part in hashes for won in (None, styles)])
    keys.sort()
    (starts,) = np.append(True, keys[1:] != keys[:-1])[: len(keys)].nonzero()
    return keys[starts], np.diff(starts, append=len(keys)).astype(np.float32)
