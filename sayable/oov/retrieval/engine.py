"""The search engine of one index: tantivy's files, and the alignment models.

All of it is derived from the passages, so it can be rebuilt if it cannot be opened.
"""

import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import tantivy
from pydantic import TypeAdapter
from tantivy import Occur, Query

from sayable.errors import SayableError
from sayable.oov.chinese.glosses import Gloss, GlossTable, glosses
from sayable.oov.chinese.script import fold
from sayable.oov.retrieval import schema
from sayable.oov.retrieval.alignment import Alignment
from sayable.oov.retrieval.bitext import WordAligner, words
from sayable.oov.retrieval.search import Passage
from sayable.progress import stage

# Raise this when anything that `Engine.write` derives changes. Stored engines are then rebuilt.
VERSION = 2

_ALIGNMENT = "alignment.json"
_GLOSSES = "glosses.json"
_ALIGNER = "aligner.json"
_TANTIVY = "tantivy"


class Engine:
    """Searches and counts folded text.

    Args:
        folder: What `write` filled.
    """

    def __init__(self, folder: Path) -> None:
        self.alignment = TypeAdapter(Alignment).validate_json((folder / _ALIGNMENT).read_bytes())
        self.glosses = TypeAdapter(GlossTable).validate_json((folder / _GLOSSES).read_bytes())
        self.aligner = TypeAdapter(WordAligner).validate_json((folder / _ALIGNER).read_bytes())
        self._schema, self._searcher = open_tantivy(folder / _TANTIVY)
        self._analyzer = schema.analyzer()

    @staticmethod
    def write(passages: Iterable[Passage], folder: Path) -> None:
        """Index the passages in a new folder."""
        with stage("Indexing"):
            found, pairs = _write_tantivy(passages, folder / _TANTIVY)
        with stage(f"Aligning {len(found):,} glosses and {len(pairs):,} sentence pairs"):
            for name, model in [
                (_ALIGNMENT, Alignment.fit(found)),
                (_GLOSSES, GlossTable.of(found)),
                (_ALIGNER, WordAligner.fit(pairs)),
            ]:
                (folder / name).write_bytes(TypeAdapter(type(model)).dump_json(model))

    def __len__(self) -> int:
        return self._searcher.num_docs

    def search(
        self, phrases: list[str], limit: int, boosts: Mapping[str, float]
    ) -> Iterator[Passage]:
        """Yield the passages that hold any phrase in any of the fields that `boosts` weights."""
        clauses = [
            (Occur.Should, Query.boost_query(self._phrase(field, phrase), boost))
            for field, boost in boosts.items()
            for phrase in phrases
        ]
        return read_hits(self._searcher, Query.boolean_query(clauses), limit)

    def having(self, field: str, value: str | None = None) -> Iterator[Passage]:
        """Yield every passage that has this value in a field, or any value if none is given."""
        if value is None:
            return read_hits(
                self._searcher, Query.regex_query(self._schema, field, ".+"), len(self)
            )
        count = self.count_exact(field, value)
        return read_hits(self._searcher, Query.term_query(self._schema, field, value), count)

    def count_exact(self, field: str, value: str) -> int:
        """Return how many passages have this value in a field that is not tokenized."""
        return self._searcher.doc_freq(field, value)

    def count_phrase(self, field: str, phrase: str) -> int:
        """Return how many passages hold a phrase in a field that is tokenized."""
        if field == "text" and schema.CHINESE.fullmatch(phrase):
            query = self._sequence("bigrams", schema.bigrams(phrase))
        else:
            query = self._phrase(field, phrase)
        return int(self._searcher.search(query, 1).count)  # type: ignore[attr-defined]

    def _phrase(self, field: str, phrase: str) -> Query:
        """Build the query from tokens, so that nothing in a term is ever read as syntax."""
        return self._sequence(
            field, (words if field == "english" else self._analyzer.analyze)(phrase)
        )

    def _sequence(self, field: str, tokens: list[str]) -> Query:
        if len(tokens) > 1:
            return Query.phrase_query(self._schema, field, [*tokens])
        return Query.term_query(self._schema, field, tokens[0]) if tokens else Query.empty_query()


def open_tantivy(folder: Path) -> tuple[tantivy.Schema, tantivy.Searcher]:
    """Open tantivy's files through links: it writes a lock, and the folder may be read-only."""
    with tempfile.TemporaryDirectory() as links:
        for file in folder.glob("[!.]*"):
            Path(links, file.name).symlink_to(file.absolute())
        index = tantivy.Index.open(links)
        index.config_reader("manual")
        return index.schema, index.searcher()


def read_hits(searcher: tantivy.Searcher, query: Query, limit: int) -> Iterator[Passage]:
    """Yield the passages of a query's first `limit` hits."""
    for _, address in searcher.search(query, limit, count=False).hits if limit else ():
        yield schema.parse_passage(searcher.doc(address)["passage"][0])


def _write_tantivy(passages: Iterable[Passage], folder: Path) -> tuple[set[Gloss], list[Passage]]:
    """Index the passages, and return their glosses and sentence pairs."""
    folder.mkdir(parents=True)
    with _writing():
        index = tantivy.Index(schema.schema(), str(folder))
        index.config_reader("manual")
        index.register_tokenizer(schema.ANALYZER, schema.analyzer())
        # With one thread, passages keep their order and ties break the same way in every build.
        writer = index.writer(heap_size=256_000_000, num_threads=1)
    found: set[Gloss] = set()
    pairs = []
    try:
        for passage in passages:
            folded = fold(passage.text)
            own = list(glosses(folded))
            found.update(own)
            if passage.english:
                pairs.append(passage)
            document = schema.document(passage, folded, own)
            with _writing():
                writer.add_document(document)
        with _writing():
            writer.commit()
    finally:
        with _writing():
            writer.wait_merging_threads()
    index.reload()
    if not index.searcher().num_docs:
        raise SayableError("Found no text to index. Name documents or termbases that hold some.")
    for lock in folder.glob(".*.lock"):
        lock.unlink()
    return found, pairs


@contextmanager
def _writing() -> Iterator[None]:
    """Raise OSError for a failed write, which tantivy reports as a ValueError."""
    try:
        yield
    except ValueError as error:
        raise OSError(str(error)) from error
