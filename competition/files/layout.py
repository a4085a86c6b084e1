"""How a file's rows are laid out, which its header line tells."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass

from sayable.competition.files.blocks import Block, fault
from sayable.errors import SayableError

LABELLED = ("sentence_id", "token_id", "class", "before", "after")
TEST = ("sentence_id", "token_id", "before")
SUBMISSION = ("id", "after")

HEADER_LINES = 100
_SEPARATORS = ",;\t|"
_KNOWN = {*LABELLED, *SUBMISSION}


@dataclass(frozen=True)
class Layout:
    """The names of a file's columns, what parts them, and the line on which its rows start."""

    names: tuple[str, ...]
    separator: str
    first_line: int
    quoted: bool = True

    def split(self, line: str) -> list[str]:
        """Return a line's fields. Raises csv.Error if its quotes do not pair."""
        if not self.quoted:
            return line.split(self.separator)
        return next(csv.reader([line], delimiter=self.separator, strict=True))


def find_layout(block: Block, wanted: Sequence[str]) -> Layout:
    """Find the header among a file's first lines, below any title, and check its columns."""
    above: list[tuple[int, str]] = []
    for number, line in block.lines(HEADER_LINES):
        for separator in _SEPARATORS:
            names = tuple(map(_column_name, _fields(line, separator)))
            if len(_KNOWN.intersection(names)) >= 2:
                layout = Layout(names, separator, number + 1)
                _check_columns(block, layout, wanted)
                _check_no_rows(block, layout, above)
                _check_no_padding(block, layout, line)
                return layout
        above.append((number, line))
    start = next((repr(line[:60]) for _, line in above if line), "nothing")
    raise SayableError(
        f"{block.path} has no header in its first {HEADER_LINES} lines (it starts with {start}). "
        f"Add the line {','.join(wanted)} above the rows, and save it as UTF-8 text."
    )


def _fields(line: str, separator: str) -> list[str]:
    return next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator))


def _column_name(field: str) -> str:
    return re.sub(r"[\s_-]+", "_", field.strip().strip('"').lower())


def _check_columns(block: Block, layout: Layout, wanted: Sequence[str]) -> None:
    found = ", ".join(filter(None, layout.names))
    missing = " or ".join(f'"{name}"' for name in wanted if name not in layout.names)
    if missing:
        advice = f"It needs {', '.join(wanted)}."
        if wanted == LABELLED and set(TEST) <= set(layout.names):
            advice = "This needs labelled rows. Pass the training file, en_train.csv."
        cause = f"there is no {missing} column (found: {found}). {advice}"
        raise fault(block.path, layout.first_line - 1, cause)
    for name in wanted:
        if layout.names.count(name) > 1:
            cause = f'two columns are called "{name}" (found: {found}). Remove one.'
            raise fault(block.path, layout.first_line - 1, cause)


def _check_no_rows(block: Block, layout: Layout, above: list[tuple[int, str]]) -> None:
    """Refuse to pass over a line that may be a row and not a title."""
    ids = [index for index, name in enumerate(layout.names) if name in {"sentence_id", "id"}]
    for number, line in above:
        fields = _fields(line, layout.separator)
        if len(fields) == len(layout.names) and any(fields[i][:1].isdecimal() for i in ids):
            cause = f"a row stands above the header, on line {layout.first_line - 1}."
            raise fault(block.path, number, f"{cause} Move the header to the top.")


def _check_no_padding(block: Block, layout: Layout, header: str) -> None:
    """Refuse a space after each separator, which cannot be told from a token's own."""
    padded = f"{layout.separator} "
    for number, line in block.starting_at(layout.first_line).lines(1):
        if padded in header and line.count(padded) >= len(layout.names) - 1:
            cause = "a space follows each separator, and tokens are never trimmed."
            raise fault(block.path, number, f"{cause} Save the file without these spaces.")
