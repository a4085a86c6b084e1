"""The local search back end: one or more stored indexes, searched and counted as one corpus."""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice, zip_longest
from pathlib import Path

from sayable.oov.chinese.glosses import GlossTable
from sayable.oov.chinese.script import fold
from sayable.oov.english import lookup_key
from sayable.oov.retrieval import store
from sayable.oov.retrieval.alignment import Alignment
from sayable.oov.retrieval.bitext import WordAligner
from sayable.oov.retrieval.engine import Engine
from sayable.oov.retrieval.schema import BOOSTS
from sayable.oov.retrieval.search import Passage
from sayable.oov.terms import Term


class Index:
    """A local index. Get one from `build` or `load`. Its counts take folded text.

    Attributes:
        glosses: The corpus's bracketed translations.
        alignment: Which English words and Chinese characters go together in them.
        aligner: The word alignment model of the sentence pairs.
    """

    def __init__(self, engines: Sequence[Engine]) -> None:
        self._engines = engines
        self.glosses = GlossTable.merge([engine.glosses for engine in engines])
        self.aligner = WordAligner.merge([engine.aligner for engine in engines])
        # For each word, the largest corpus that has it gives the best estimate.
        models = [engine.alignment for engine in sorted(engines, key=len, reverse=True)]
        self.alignment = Alignment(
            dict(ChainMap(*(dict(model.links) for model in models))),
            dict(ChainMap(*(dict(model.strays) for model in models))),
        )
        self._count = lru_cache(2**16)(
            lambda field, phrase: sum(engine.count_phrase(field, phrase) for engine in engines)
        )

    @classmethod
    def build(cls, passages: Iterable[Passage], folder: Path | str) -> "Index":
        """Index passages.

        Args:
            passages: The corpus and any known pairs, as `read_passages` gives them.
            folder: Where to store the index. An earlier one is replaced once this one is whole.
        """
        store.save(passages, Path(folder))
        return cls.load(folder)

    @classmethod
    def load(cls, folder: Path | str, *more: Path | str) -> "Index":
        """Open stored indexes, refusing one whose passages are damaged or of a newer format.

        Args:
            folder: What `build` wrote, in this release or an earlier one.
            more: Other indexes, to search together with it.
        """
        folders = {path.resolve(): path for path in map(Path, (folder, *more))}
        return cls([store.load(path) for path in folders.values()])

    def __len__(self) -> int:
        return sum(map(len, self._engines))

    def search(self, term: Term, limit: int) -> list[Passage]:
        """Return up to `limit` passages that hold `term`, with glosses first."""
        phrases = [term.folded, f"{term.folded}s"] if term.is_english else [term.folded]
        return self._search(phrases, limit, BOOSTS)

    def sentence_pairs(self, term: Term, limit: int) -> list[Passage]:
        """Return up to `limit` distinct sentence pairs that hold `term` in its own language."""
        found = self._search([term.folded], limit, {"english" if term.is_english else "chinese": 1})
        return list({(pair.english, pair.text): pair for pair in found}.values())

    def count_pairs(self, phrase: str, *, english: bool) -> int:
        """Return how many sentence pairs hold `phrase` on the English or else the Chinese side."""
        return self._count("english" if english else "chinese", phrase)

    def known_pairs(self, phrase: str | None = None) -> Iterator[Passage]:
        """Yield the termbase entries that have `phrase` on either side, or else all of them."""
        key = None if phrase is None else lookup_key(phrase)
        return (entry for entry in self._having("known", key) if entry.pair)

    def count_entries(self) -> int:
        """Return the number of termbase entries, known or forbidden, which `len` includes."""
        return sum(1 for _ in self._having("known"))

    def forbidden(self, phrase: str) -> set[str]:
        """Return the lookup keys of the translations that termbases forbid for `phrase`."""
        entries = self._having("known", lookup_key(phrase))
        return {lookup_key(fold(entry.forbidden[1])) for entry in entries if entry.forbidden}

    def is_known(self, phrase: str) -> bool:
        """Tell whether a termbase entry has `phrase` on either side."""
        key = lookup_key(phrase)
        return any(engine.count_exact("known", key) for engine in self._engines)

    def glossed(self) -> Iterator[Passage]:
        """Yield every passage that has a bracketed translation."""
        return self._having("gloss")

    def count(self, phrase: str) -> int:
        """Return how many passages hold `phrase`."""
        return self._count("text", phrase)

    def count_in_glosses(self, phrase: str) -> int:
        """Return how many passages hold `phrase` in a bracketed translation."""
        return self._count("gloss", phrase)

    def count_alone(self, phrase: str) -> int:
        """Return how many passages hold `phrase` with no adjacent text in the same script."""
        return sum(engine.count_exact("runs", phrase) for engine in self._engines)

    def count_titled(self, phrase: str) -> int:
        """Return how many passages come from an article whose title is `phrase`."""
        return sum(engine.count_exact("title", phrase) for engine in self._engines)

    def _search(self, phrases: list[str], limit: int, boosts: Mapping[str, float]) -> list[Passage]:
        # Scores cannot be compared between indexes, so their results are interleaved.
        turns = zip_longest(*(engine.search(phrases, limit, boosts) for engine in self._engines))
        return list(islice(filter(None, chain.from_iterable(turns)), limit))

    def _having(self, field: str, value: str | None = None) -> Iterator[Passage]:
        return chain.from_iterable(engine.having(field, value) for engine in self._engines)
