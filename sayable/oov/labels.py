"""Labelled terms: a table of pairs to train and score the rankers on."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import regex

from sayable.delimited import DelimitedFile, line_error, read_text
from sayable.errors import SayableError
from sayable.oov.chinese.script import fold, tidy
from sayable.oov.terms import Direction, Term


@dataclass(frozen=True)
class Entry:
    """A row of a table of labelled terms."""

    english: Term
    chinese: frozenset[str]  # Every translation, folded.
    chinese_query: Term
    category: str
    answerable: bool  # Whether some passage of the corpus holds the pair.
    split: str


@dataclass(frozen=True)
class LabelledTerm:
    """A term in one direction, and its listed translations, folded."""

    term: Term
    answers: frozenset[str]
    category: str
    answerable: bool
    concept: str = ""  # Shared by both directions, to keep them in one fold.


@dataclass(frozen=True)
class AcceptedPairs:
    """The hashes of correct translations that a term list lacks."""

    hashes: frozenset[str] = frozenset()

    @classmethod
    def read(cls, path: Path) -> "AcceptedPairs":
        """Read a file whose lines are a tab-separated pair, or a pair's `pair_hash`."""
        hashes = set()
        for number, line in enumerate(read_text(path).split("\n"), 1):
            term, tab, translation = line.strip().partition("\t")
            if tab:
                hashes.add(pair_hash(term, translation))
            elif regex.fullmatch("[0-9a-f]{12}", term):
                hashes.add(term)
            elif term and not term.startswith("#"):
                raise line_error(path, number, "it is no pair. Put a tab after the term.")
        return cls(frozenset(hashes))

    def has(self, term: Term, translation: str) -> bool:
        """Tell whether `translation` was judged right for `term`."""
        return pair_hash(term.text, translation) in self.hashes


def pair_hash(term: str, translation: str) -> str:
    """Return a hash of a pair, which can be published where its text cannot."""
    pair = f"{fold(tidy(term))}\t{fold(tidy(translation))}"
    return hashlib.sha256(pair.encode()).hexdigest()[:12]


def read_entries(path: Path, split: str | None = None) -> list[Entry]:
    """Read a table with `english` and `chinese` columns, keeping one split if it has splits."""
    table = DelimitedFile(path, ("english", "chinese"))
    if table.header is None:
        raise SayableError(f'{path} has no header with "english" and "chinese" columns. Add one.')
    entries = []
    for number, row in table.rows(table.header):
        try:
            entries.append(_entry({name: tidy(cell) for name, cell in row.items()}))
        except SayableError as error:
            raise line_error(path, number, error) from error
    chosen = [entry for entry in entries if split is None or entry.split in (split.lower(), "")]
    if not entries:
        raise SayableError(f"{path} has no rows below its header. Add the terms.")
    if not chosen:
        found = ", ".join(sorted({entry.split for entry in entries}))
        raise SayableError(f"{path} has no split {split!r} (found: {found}). Name one of those.")
    return chosen


def both_directions(entries: Sequence[Entry], others: Sequence[Entry] = ()) -> list[LabelledTerm]:
    """Label the English and the Chinese term of each entry.

    Args:
        entries: The rows to label.
        others: More rows. A Chinese term may take the English of any row that lists it.
    """
    english = defaultdict(set)
    for entry in [*entries, *others]:
        for chinese in entry.chinese | {entry.chinese_query.folded}:
            english[chinese].add(entry.english.folded)
    return [
        LabelledTerm(
            term, frozenset(answers), entry.category, entry.answerable, entry.chinese_query.folded
        )
        for entry in entries
        for term, answers in [
            (entry.english, entry.chinese),
            (entry.chinese_query, english[entry.chinese_query.folded]),
        ]
    ]


def _entry(row: dict[str, str]) -> Entry:
    translations = [_term(text, Direction.TO_ENGLISH) for text in row["chinese"].split("|")]
    answerable = row.get("answerable", "yes").lower()
    if answerable not in ("yes", "no"):
        raise SayableError(f'"answerable" is {answerable!r}. Write yes or no.')
    if row.get("split") == "":
        raise SayableError("The split is empty. Write train, dev or test.")
    return Entry(
        english=_term(row["english"], Direction.TO_CHINESE),
        chinese=frozenset(term.folded for term in translations),
        chinese_query=_term(row.get("chinese_query") or translations[0].text, Direction.TO_ENGLISH),
        category=row.get("category", "").lower() or "other",
        answerable=answerable == "yes",
        split=row.get("split", "").lower(),
    )


def _term(text: str, direction: Direction) -> Term:
    term = Term.parse(text)
    if term.direction is not direction:
        raise SayableError(f"{text!r} is in the other language's column. Move it.")
    return term
