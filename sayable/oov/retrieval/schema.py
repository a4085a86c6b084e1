"""The fields of the tantivy index, and how a passage fills them."""

import json
from functools import cache

import regex
import tantivy
from pydantic import TypeAdapter

from sayable.oov.chinese.glosses import Gloss
from sayable.oov.chinese.script import CHINESE_RUN, ENGLISH_RUN, bare_title, fold
from sayable.oov.english import lookup_key
from sayable.oov.retrieval.bitext import words
from sayable.oov.retrieval.search import Passage

ANALYZER = "characters"
CHINESE = regex.compile(r"[\p{Han}·]{2,}")
# A match counts most in a gloss, and then on a border between the two scripts.
BOOSTS = {"gloss": 100.0, "border": 10.0, "text": 1.0}

# Each Chinese character is a token, so a phrase query finds a word of any length.
_TOKEN = r"\p{Han}|[\p{Latin}0-9]+"
_ENGLISH_STRETCH = regex.compile(r"\p{Latin}[^\p{Han}]*")
_LONGEST_RUN = 48  # In bytes. A longer run is a sentence, and not worth counting.
_BORDER = 12  # Characters on either side of English text.


def schema() -> tantivy.Schema:
    """Return the fields. Only the passage itself is stored."""
    fields = tantivy.SchemaBuilder().add_bytes_field("passage", stored=True)
    for field in BOOSTS:
        fields.add_text_field(field, tokenizer_name=ANALYZER)
    fields.add_text_field("chinese", tokenizer_name=ANALYZER)  # Of a sentence pair.
    for field in "bigrams", "english":
        fields.add_text_field(field, tokenizer_name="whitespace")
    for field in "runs", "title", "known":
        fields.add_text_field(field, tokenizer_name="raw", index_option="basic")
    return fields.build()


def analyzer() -> tantivy.TextAnalyzer:
    """Return the tokenizer of the fields that are searched."""
    return tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.regex(_TOKEN)).build()


def bigrams(folded: str) -> list[str]:
    """Return overlapping character bigrams, which count phrases much faster than characters do."""
    return [run[at : at + 2] for run in CHINESE.findall(folded) for at in range(len(run) - 1)]


def document(passage: Passage, folded: str, glosses: list[Gloss]) -> tantivy.Document:
    """Return the fields of a passage, given its folded text and the glosses in that."""
    fields = tantivy.Document(text=folded, bigrams=" ".join(bigrams(folded)))
    fields.add_bytes("passage", json.dumps(passage, ensure_ascii=False).encode())
    fields.add_text("title", bare_title(passage.title))
    for match in _ENGLISH_STRETCH.finditer(folded):
        fields.add_text("border", folded[max(match.start() - _BORDER, 0) : match.end() + _BORDER])
    for run in CHINESE_RUN.findall(folded) + ENGLISH_RUN.findall(folded):
        if len(run.encode()) <= _LONGEST_RUN:
            fields.add_text("runs", run)
    if passage.english:
        fields.add_text("chinese", folded)
        fields.add_text("english", " ".join(words(fold(passage.english))))
    for gloss in glosses:
        fields.add_text("gloss", " ".join(gloss))
    for side in passage.pair or (passage.forbidden or ())[:1]:
        fields.add_text("known", lookup_key(fold(side)))
    return fields


def parse_passage(record: bytes) -> Passage:
    """Read a passage from a JSON list or object. Fields that an older format lacks get defaults."""
    return _adapter().validate_json(record)


@cache
def _adapter() -> TypeAdapter[Passage]:
    return TypeAdapter(Passage)
