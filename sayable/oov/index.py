"""The embedded search engine: a tantivy index of the user's passages, and corpus statistics."""

import json
import tempfile
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

import regex
import tantivy
from pydantic import TypeAdapter
from tantivy import Occur, Query

from sayable.errors import SayableError
from sayable.oov.alignment import Alignment
from sayable.oov.checksums import checksums, verify
from sayable.oov.glosses import Gloss, Glossary, glosses
from sayable.oov.script import CHINESE_RUN, ENGLISH_RUN, fold
from sayable.oov.search import Passage, Term
from sayable.progress import stage
from sayable.storage import atomic, check_replaceable, read_manifest, reading, write_manifest

FORMAT = 1

_KIND = "index"
_ENGINE = "passages"
_ALIGNMENT = "alignment.json"
_GLOSSARY = "glossary.json"
_ANALYZER = "characters"
# Each Chinese character is a token, so a phrase query finds a word of any length.
_TOKEN = r"\p{Han}|[\p{Latin}0-9]+"
_ENGLISH_STRETCH = regex.compile(r"\p{Latin}[^\p{Han}]*")
_CHINESE = regex.compile(r"[\p{Han}·]{2,}")
_LONGEST_RUN = 48  # In bytes. A longer run is a sentence, and not worth counting.
_BORDER = 12  # Characters on either side of English text.
# A match counts most in a gloss, and then on a border between the two scripts.
_BOOSTS = {"gloss": 100.0, "border": 10.0, "text": 1.0}


class Index:
    """A local index. Get one from `build` or `load`."""

    def __init__(self, engine: tantivy.Index, alignment: Alignment, glossary: Glossary) -> None:
        self.glossary = glossary
        self.alignment = alignment
        self._schema = engine.schema
        self._searcher = engine.searcher()
        self._analyzer = _analyzer()
        self._count = lru_cache(2**16)(self._count_phrase)

    @classmethod
    def build(cls, passages: Iterable[Passage], folder: Path | str) -> "Index":
        """Index the passages. An earlier index in the folder is replaced once this one is whole."""
        folder = Path(folder)
        check_replaceable(folder, _KIND)
        with atomic(folder) as draft:
            with stage("Indexing"):
                found = _write_engine(passages, draft / _ENGINE)
            with stage(f"Aligning {len(found):,} glosses"):
                alignment, glossary = Alignment.fit(found), Glossary.of(found)
            (draft / _ALIGNMENT).write_bytes(TypeAdapter(Alignment).dump_json(alignment))
            (draft / _GLOSSARY).write_bytes(TypeAdapter(Glossary).dump_json(glossary))
            write_manifest(draft, _KIND, FORMAT, {"checksums": checksums(draft)})
        return cls.load(folder)

    @classmethod
    def load(cls, folder: Path | str) -> "Index":
        """Open an index, refusing one that is damaged or of a newer format."""
        folder = Path(folder)
        manifest = read_manifest(folder, _KIND, FORMAT)
        with reading(folder, _KIND), tempfile.TemporaryDirectory() as links:
            verify(folder, manifest["checksums"])
            # tantivy writes a lock file beside what it opens, and the folder may be read-only.
            for file in (folder / _ENGINE).glob("[!.]*"):
                Path(links, file.name).symlink_to(file.absolute())
            engine = tantivy.Index.open(links)
            engine.config_reader("manual")
            alignment = TypeAdapter(Alignment).validate_json((folder / _ALIGNMENT).read_bytes())
            glossary = TypeAdapter(Glossary).validate_json((folder / _GLOSSARY).read_bytes())
            return cls(engine, alignment, glossary)

    def __len__(self) -> int:
        return self._searcher.num_docs

    def search(self, term: Term, limit: int) -> list[Passage]:
        """Return passages that hold the term, first those likely to hold its translation."""
        forms = [term.folded, f"{term.folded}s"] if term.is_english else [term.folded]
        query = Query.boolean_query(
            [
                (Occur.Should, Query.boost_query(self._phrase(field, form), boost))
                for field, boost in _BOOSTS.items()
                for form in forms
            ]
        )
        return list(self._passages(query, limit))

    def glossed(self) -> Iterator[Passage]:
        """Yield every passage that has a bracketed translation."""
        return self._passages(Query.regex_query(self._schema, "gloss", ".+"), len(self))

    def count(self, folded: str) -> int:
        """Return how many passages hold a folded phrase."""
        return self._count("text", folded)

    def count_in_glosses(self, folded: str) -> int:
        """Return how many passages hold a folded phrase in a bracketed translation."""
        return self._count("gloss", folded)

    def count_alone(self, folded: str) -> int:
        """Return how many passages hold a folded phrase as a whole run of its script."""
        return self._searcher.doc_freq("runs", folded)

    def _passages(self, query: Query, limit: int) -> Iterator[Passage]:
        for _, address in self._searcher.search(query, limit, count=False).hits:
            yield Passage(*json.loads(self._searcher.doc(address)["passage"][0]))

    def _count_phrase(self, field: str, folded: str) -> int:
        if field == "text" and _CHINESE.fullmatch(folded):
            query = self._sequence("pairs", _pairs(folded))
        else:
            query = self._phrase(field, folded)
        return int(self._searcher.search(query, 1).count)  # type: ignore[attr-defined]

    def _phrase(self, field: str, folded: str) -> Query:
        """Build the query from tokens, so that nothing in a term is ever read as syntax."""
        return self._sequence(field, self._analyzer.analyze(folded))

    def _sequence(self, field: str, tokens: list[str]) -> Query:
        if len(tokens) > 1:
            return Query.phrase_query(self._schema, field, [*tokens])
        return Query.term_query(self._schema, field, tokens[0]) if tokens else Query.empty_query()


def _pairs(folded: str) -> list[str]:
    """Return overlapping pairs of characters. Being rarer, they count phrases far quicker."""
    return [run[at : at + 2] for run in _CHINESE.findall(folded) for at in range(len(run) - 1)]


def _analyzer() -> tantivy.TextAnalyzer:
    return tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.regex(_TOKEN)).build()


def _write_engine(passages: Iterable[Passage], folder: Path) -> set[Gloss]:
    """Index the passages, and return the glosses that they hold."""
    schema = tantivy.SchemaBuilder().add_bytes_field("passage", stored=True)
    for field in _BOOSTS:
        schema.add_text_field(field, tokenizer_name=_ANALYZER)
    schema.add_text_field("pairs", tokenizer_name="whitespace")
    schema.add_text_field("runs", tokenizer_name="raw", index_option="basic")
    folder.mkdir(parents=True)
    engine = tantivy.Index(schema.build(), str(folder))
    engine.register_tokenizer(_ANALYZER, _analyzer())
    found: set[Gloss] = set()
    # With one thread, passages keep their order and ties break the same way in every build.
    with engine.writer(heap_size=256_000_000, num_threads=1) as writer:
        for passage in passages:
            folded = fold(passage.text)
            document = tantivy.Document(text=folded, pairs=" ".join(_pairs(folded)))
            document.add_bytes(
                "passage", json.dumps(passage, ensure_ascii=False).encode(errors="replace")
            )
            for match in _ENGLISH_STRETCH.finditer(folded):
                start, end = max(match.start() - _BORDER, 0), match.end() + _BORDER
                document.add_text("border", folded[start:end])
            for run in CHINESE_RUN.findall(folded) + ENGLISH_RUN.findall(folded):
                if len(run.encode()) <= _LONGEST_RUN:
                    document.add_text("runs", run)
            for gloss in glosses(folded):
                document.add_text("gloss", " ".join(gloss))
                found.add(gloss)
            writer.add_document(document)
    engine.reload()
    if not engine.searcher().num_docs:
        raise SayableError("Found no text to index. Name text, Markdown, HTML or JSON Lines files.")
    return found
