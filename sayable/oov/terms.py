"""Term lists: a term a line to translate, or a table of known pairs to train and score on."""

import csv
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import regex

from sayable.errors import SayableError
from sayable.oov.documents import read_text
from sayable.oov.script import tidy
from sayable.oov.search import Direction, Term

_HEADER = regex.compile(r"(?i)(?:^|(?P<mark>[\t,;]))\"? *english *\"?(?:(?P<mark>[\t,;])|$)")
_QUOTED_CELL = regex.compile(r'(?:^|\t)"[^\t]*"(?:\t|$)')


@dataclass(frozen=True)
class Entry:
    """A row of a table of known pairs."""

    english: Term
    chinese: frozenset[str]  # Every translation, folded.
    chinese_query: Term
    category: str
    answerable: bool  # Whether some passage of the corpus holds the pair.
    split: str


@dataclass(frozen=True)
class Question:
    """A term in one direction, and its correct translations, folded."""

    term: Term
    answers: frozenset[str]
    category: str
    answerable: bool


def read_terms(path: Path) -> list[str]:
    """Read a term from each line that is not blank, refusing the file if one is no term."""
    terms = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            try:
                terms.append(Term.parse(line).text)
            except SayableError as error:
                raise SayableError(f"{path}, line {number}: {error}") from error
    if not terms:
        raise SayableError(f"{path} is empty. Write a term on each line.")
    return terms


def read_entries(path: Path, split: str | None = None) -> list[Entry]:
    """Read a table with `english` and `chinese` columns; of one split, if it has such a column."""
    entries = []
    for number, row in _rows(path):
        try:
            entries.append(_entry(row))
        except SayableError as error:
            raise SayableError(f"{path}, line {number}: {error}") from error
    chosen = [entry for entry in entries if split is None or entry.split in (split.lower(), "")]
    if not entries:
        raise SayableError(f"{path} has no rows below its header. Add the terms.")
    if not chosen:
        found = ", ".join(sorted({entry.split for entry in entries}))
        raise SayableError(f"{path} has no split {split!r} (found: {found}). Name one of those.")
    return chosen


def ask(entries: Sequence[Entry], others: Sequence[Entry] = ()) -> list[Question]:
    """Ask each entry both ways. A Chinese term may take the English of any entry that lists it."""
    english = defaultdict(set)
    for entry in [*entries, *others]:
        for chinese in entry.chinese | {entry.chinese_query.folded}:
            english[chinese].add(entry.english.folded)
    return [
        Question(term, frozenset(answers), entry.category, entry.answerable)
        for entry in entries
        for term, answers in [
            (entry.english, entry.chinese),
            (entry.chinese_query, english[entry.chinese_query.folded]),
        ]
    ]


def _rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield each row and its line number. The header line says how the file is separated."""
    lines = [f"{line}\n" for line in read_text(path).split("\n")]
    above, mark = _find_header(path, lines)
    # Tab-separated files are often written without quoting, and a name may start with a quote.
    quoting = mark != "\t" or any(map(_QUOTED_CELL.search, lines))
    reader = csv.reader(
        lines[above:], delimiter=mark, quotechar='"' if quoting else None, strict=True
    )
    try:
        names = [name.strip().lower() for name in next(reader)]
        for cells in reader:
            if not any(map(str.strip, cells)):
                continue
            if len(cells) != len(names):
                raise csv.Error(f"{len(cells)} cells under {len(names)} column names")
            yield above + reader.line_num, dict(zip(names, map(tidy, cells), strict=True))
    except csv.Error as error:
        where = f"{path}, line {above + reader.line_num}"
        raise SayableError(f"{where} is broken ({error}). Mend the row.") from error


def _find_header(path: Path, lines: list[str]) -> tuple[int, str]:
    """Return the number of lines above the header, and its separator."""
    for above, line in enumerate(lines):
        if (header := _HEADER.search(line)) and header["mark"] and "chinese" in line.lower():
            return above, header["mark"]
    raise SayableError(f'{path} has no header with "english" and "chinese" columns. Add one.')


def _entry(row: dict[str, str]) -> Entry:
    translations = [_term(text, Direction.TO_ENGLISH) for text in row.get("chinese", "").split("|")]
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
