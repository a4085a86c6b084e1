"""Reads CSV and TSV files as people save them, detecting the header and the separator.

`DelimitedFile` reads a small file at once. The readers of the competition's large files use the
same header detection, and parse the rows with Arrow.
"""

import csv
import gzip
import re
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from sayable.errors import SayableError

MAX_FILE_BYTES = 256 * 2**20  # After decompression.
HEADER_LINES = 100  # The header must be within this many lines of the top.
SEPARATORS = ",;\t|"

_QUOTED_CELL = re.compile(r'(?:^|\t)"[^\t]*"(?:\t|$)')


class Header(NamedTuple):
    """A file's column names, and how its rows are written.

    Attributes:
        names: The columns, in lower case and with underscores for spaces.
        separator: What separates the cells.
        line: The number of the header's line, or 0 if the file has none.
        quoted: Whether quotes enclose cells. If not, they are ordinary characters.
    """

    names: tuple[str, ...]
    separator: str
    line: int = 0
    quoted: bool = True


def line_error(path: Path, line: object, cause: object) -> SayableError:
    """Return the error for one line of a file."""
    return SayableError(f"{path}, line {line}: {cause}")


def read_text(path: Path) -> str:
    """Return the text of a UTF-8 file, unpacking it if its name ends in .gz."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
            content = stream.read(MAX_FILE_BYTES + 1)
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise SayableError(f"{path} is not a whole gzip file ({error}). Copy it again.") from error
    except OSError as error:
        raise SayableError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if len(content) > MAX_FILE_BYTES:
        raise SayableError(f"{path} holds over {MAX_FILE_BYTES >> 20} MB of text. Split it.")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise line_error(path, line, "it is not UTF-8. Save the file as UTF-8.") from error
    if "\0" in text:
        raise SayableError(f"{path} holds zero bytes, as UTF-16 does. Save the file as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def cells(line: str, separator: str) -> list[str]:
    """Split a line into cells, leniently: it may be a title and not a row."""
    return next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator))


def find_header(lines: Iterable[str], known: Collection[str]) -> Header | None:
    """Return the first line that, with some separator, has two of the known column names.

    Args:
        lines: A file's lines. Only the first `HEADER_LINES` are looked at.
        known: Column names, as `Header` has them.

    >>> find_header(["Tokens", ';"Token ID";Before'], {"token_id", "before"})
    Header(names=('', 'token_id', 'before'), separator=';', line=2, quoted=True)
    """
    for number, line in enumerate(islice(lines, HEADER_LINES), 1):
        for separator in SEPARATORS:
            plain = (cell.strip().strip('"').lower() for cell in cells(line, separator))
            names = tuple(re.sub(r"[\s_-]+", "_", name) for name in plain)
            if len({*names} & {*known}) >= 2:
                return Header(names, separator, number)
    return None


def check_header(
    path: Path,
    header: Header,
    lines: Iterable[str],
    wanted: Collection[str],
    is_row: Callable[[dict[str, str]], bool],
) -> None:
    """Refuse a header that has a wanted column twice, or that comes after a data row.

    Args:
        path: The file, for the message.
        header: Its header.
        lines: Its lines.
        wanted: The columns that will be read.
        is_row: Given a line's cells by column, returns whether it looks like a data row.
    """
    for name in wanted:
        if header.names.count(name) > 1:
            raise line_error(path, header.line, f'two columns are called "{name}". Remove one.')
    for number, line in enumerate(islice(lines, max(header.line - 1, 0)), 1):
        if is_row(dict(zip(header.names, cells(line, header.separator), strict=False))):
            cause = f"a row stands above the header, on line {header.line}."
            raise line_error(path, number, f"{cause} Move the header to the top.")


class DelimitedFile:
    """A small file whose header, if it has one, may follow a title.

    Args:
        path: The file, in UTF-8 and perhaps gzipped.
        known: The columns by which the header is found. Every row has them.
    """

    def __init__(self, path: Path, known: Sequence[str]) -> None:
        self.path = path
        self.lines = read_text(path).split("\n")
        self.header = find_header(self.lines, known)
        self._known = known

    def rows(self, header: Header) -> Iterator[tuple[int, dict[str, str]]]:
        """Yield each row that is not empty, with its line number. Cells are trimmed.

        Args:
            header: The file's own, or one that the caller assumes if it has none.
        """
        check_header(self.path, header, self.lines, [*filter(None, header.names)], self._is_row)
        below = [f"{line}\n" for line in self.lines[header.line :]]
        # Tab-separated files are often written without quoting, and a cell may start with a quote.
        quote = '"' if header.separator != "\t" or any(map(_QUOTED_CELL.search, below)) else None
        reader = csv.reader(below, delimiter=header.separator, quotechar=quote, strict=True)
        width = len(header.names)
        try:
            for typed in reader:
                found = [cell.strip() for cell in typed]
                if not any(found):
                    continue
                # Trailing tabs are harmless, but an extra comma may come from an unquoted cell.
                while header.separator == "\t" and len(found) > width and not found[-1]:
                    found.pop()
                if len(found) != width:
                    raise csv.Error(f"it has {len(found)} of {width} cells")
                yield header.line + reader.line_num, dict(zip(header.names, found, strict=True))
        except csv.Error as error:
            columns = ", ".join(filter(None, header.names))
            cause = f"the row is broken ({error}). A row has: {columns}."
            raise line_error(self.path, header.line + reader.line_num, cause) from error

    def _is_row(self, row: dict[str, str]) -> bool:
        return all(row.get(name, "").strip() for name in self._known)
