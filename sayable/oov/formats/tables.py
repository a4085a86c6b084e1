"""Termbases in rows and columns: CSV, Excel, typed lines, or a table inside a document."""

import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import regex

from sayable.delimited import HEADER_LINES, SEPARATORS, DelimitedFile, Header, cells
from sayable.errors import SayableError
from sayable.oov.chinese.script import HAN, LATIN
from sayable.oov.formats import NothingToReadError, check_unpacked_size, parsing
from sayable.oov.formats.columns import Columns, as_pair, find_columns, is_header
from sayable.oov.retrieval.search import Passage

_MAX_COLUMNS = 200
# These separate a term from its translation. A space or a colon may also start a definition.
_TYPED_SEPARATOR = regex.compile(r"[\t,，;；|=]| {2}")
_LOOSE_PAIR = regex.compile(r"\s*(?:[^\p{Han}]+[ :：][\p{Han}·]+|[\p{Han}·]+[ :：][^\p{Han}]+)\s*")
_MAX_OTHER_LINES = 0.2  # The share of a typed glossary's lines that may be something else.


@dataclass
class Cell:
    """A cell of a document's table, which may be merged with those beside or below it."""

    text: str = ""
    columns: int = 1
    rows: int = 1
    continued: bool = False  # Word marks the lower cells of a merge, where HTML counts rows.


def read_delimited(path: Path) -> list[Passage]:
    """Return the known pairs of a CSV or TSV file, with or without a header."""
    try:
        table = DelimitedFile(path, ("english", "chinese"))
    except SayableError as error:  # An unrelated table in another encoding must not stop a folder.
        raise NothingToReadError(str(error)) from error
    splits = {
        mark: [cells(line, mark) for line in table.lines[:HEADER_LINES]] for mark in SEPARATORS
    }
    found = [(mark, each) for mark, rows in splits.items() if (each := find_columns(rows))]
    if not found:
        raise _no_columns(path)
    mark, columns = min(found, key=lambda each: (not each[1].named, each[1].first_row))
    rows = table.rows(Header(columns.names, mark, columns.first_row))
    return _required(path, columns.pairs((f"{path}:{n}", [*row.values()]) for n, row in rows))


def read_excel(path: Path) -> list[Passage]:
    """Return the known pairs of every sheet that has English and Chinese columns."""
    import openpyxl

    passages: list[Passage] | None = None
    with parsing(path, "spreadsheet"), path.open("rb") as file:
        parts = zipfile.ZipFile(file).infolist()
        check_unpacked_size(path, sum(x.file_size for x in parts if "/media/" not in x.filename))
        for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # Some programs store the wrong dimensions.
            rows = {
                f"{path}, {sheet.title}:{number}": [
                    "" if cell.value is None or cell.font.strike else str(cell.value)
                    for cell in row[:_MAX_COLUMNS]
                ]
                for number, row in enumerate(sheet.rows, 1)
                if row
            }
            if columns := find_columns([*rows.values()][:HEADER_LINES]):
                passages = (passages or []) + columns.pairs([*rows.items()][columns.first_row :])
    if passages is None:
        raise _no_columns(path)
    return _required(path, passages)


def embedded_pairs(table: Sequence[Sequence[Cell]], source: str) -> list[Passage]:
    """Return the known pairs of a document's table, if a header names both languages."""
    rows = list(_unmerged(table))
    columns = find_columns(rows[:HEADER_LINES])
    if not (columns and columns.named):
        return []
    return columns.pairs(((source, row) for row in rows[columns.first_row :]), strict=False)


def typed_pairs(lines: Sequence[str], source: str) -> list[Passage]:
    """Return a passage for each line, if most lines are a term and its translation."""
    filled = {n: line for n, line in enumerate(lines, 1) if LATIN.search(line) or HAN.search(line)}
    passages: list[Passage] = []
    paired = others = 0
    for number, line in filled.items():
        where, split = f"{source}:{number}", _split_typed(line)
        if is_header(split):
            continue
        if pair := as_pair(split):
            passages += Columns(("english", "chinese")).pairs([(where, pair)])
        else:
            passages.append(Passage(line, "", where))
        if pair or _LOOSE_PAIR.fullmatch(line):
            paired += 1
        elif (others := others + 1) > max(_MAX_OTHER_LINES * len(filled), 2):
            return []
    return passages if paired > max(others, 1) else []


def _unmerged(table: Iterable[Sequence[Cell]]) -> Iterator[list[str]]:
    """Repeat a merged cell's text down its rows, and keep the cells after it in their columns."""
    above: dict[int, tuple[str, int]] = {}  # By column: the text, and the last row that it covers.
    for number, row in enumerate(table):
        current = {column: cell for column, cell in above.items() if cell[1] >= number}
        column = 0
        for cell in row:
            while column in current:
                column += 1
            text = above.get(column, ("", 0))[0] if cell.continued else cell.text
            for spanned in range(column, min(column + cell.columns, _MAX_COLUMNS)):
                current[spanned] = (text if spanned == column else "", number + cell.rows - 1)
        above = current
        yield [current.get(column, ("", 0))[0] for column in range(max(current, default=-1) + 1)]


def _split_typed(line: str) -> list[str]:
    marks = ["\t"] if "\t" in line.strip() else _TYPED_SEPARATOR.findall(line)
    if not marks:
        return [line]
    return cells(line, marks[0]) if len(marks[0]) == 1 else line.split(marks[0])


def _no_columns(path: Path) -> NothingToReadError:
    return NothingToReadError(
        f"{path} has no English and Chinese columns. If it is a glossary, head them "
        '"english" and "chinese".'
    )


def _required(path: Path, passages: list[Passage]) -> list[Passage]:
    if not passages:
        raise NothingToReadError(f"{path} has no row with both a term and its translation.")
    return passages
