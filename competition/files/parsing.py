"""Parses a delimited file in blocks of whole lines, which bounds memory and keeps line numbers.

Arrow does the parsing. Python only finds the header and, after an error, the line that caused it.
"""

import codecs
import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from sayable.competition.files import limits
from sayable.competition.files.archives import Stream, open_files, unpacking
from sayable.delimited import HEADER_LINES, Header, check_header, find_header, line_error
from sayable.errors import SayableError

BLOCK_BYTES = 8 * 2**20
LONG_LINE = f"it is longer than the limit of {limits.LINE_BYTES:,} bytes. Shorten or remove it."

LABELLED = ("sentence_id", "token_id", "class", "before", "after")
TEST = ("sentence_id", "token_id", "before")
SUBMISSION = ("id", "after")

_INTEGERS = {"sentence_id": pa.int64(), "token_id": pa.int32()}
_SPACES_ONLY = re.compile(rb"^[ \t]+$", re.MULTILINE)


@dataclass(frozen=True)
class Block:
    """Consecutive lines of a file, each ending in a line feed."""

    path: Path
    first_line: int
    content: bytes

    def __len__(self) -> int:
        return int(np.count_nonzero(np.frombuffer(self.content, np.uint8) == ord("\n")))

    def lines(self, most: int = -1) -> Iterator[tuple[int, str]]:
        """Yield the first lines, or all, as text with their numbers."""
        for number, line in enumerate(self.content.split(b"\n", most)[:-1], self.first_line):
            if len(line) > limits.LINE_BYTES:
                raise line_error(self.path, number, LONG_LINE)
            try:
                yield number, line.decode()
            except UnicodeDecodeError as error:
                raise line_error(
                    self.path,
                    number,
                    f"byte 0x{line[error.start]:02x} is not UTF-8, and another encoding cannot "
                    'be detected reliably. Save the file as UTF-8 text ("CSV UTF-8" in Excel).',
                ) from error

    def head(self) -> list[str]:
        """Return the lines that may hold the header, decoding them leniently."""
        lines = self.content.split(b"\n", HEADER_LINES)[:-1]
        return [line.decode(errors="replace") for line in lines]

    def starting_at(self, line: int) -> Self:
        """Return the block without the lines above this one."""
        rest = self.content.split(b"\n", line - self.first_line)[-1]
        return type(self)(self.path, line, rest)


def read_blocks(path: Path, *, streamed: bool = False) -> Iterator[Block]:
    """Yield a file's lines in blocks, without a byte-order mark and with line feeds for CRLF.

    Args:
        path: A file. If it is an archive of shards, each block has its shard's path inside it.
        streamed: Whether the caller discards each block, which allows a far larger archive.
    """
    with unpacking(path):
        for name, stream in open_files(path, streamed):
            yield from _blocks(name, stream)


def _blocks(path: Path, stream: Stream) -> Iterator[Block]:
    line = 1
    while content := stream.read(BLOCK_BYTES):
        rest_of_line = stream.readline(limits.LINE_BYTES)
        content += rest_of_line
        if line == 1:
            content = content.removeprefix(codecs.BOM_UTF8)
        if b"\r" in content:
            content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        block = Block(path, line, content if content.endswith(b"\n") else content + b"\n")
        line += len(block)
        if len(rest_of_line) == limits.LINE_BYTES:
            raise line_error(path, line - 1, LONG_LINE)
        yield block


def read_header(first: Block, wanted: Sequence[str]) -> Header:
    """Find the header in a file's first block, below any title, and check its columns."""
    lines = (line for _, line in first.lines(HEADER_LINES))
    header = find_header(lines, {*LABELLED, *SUBMISSION})
    if header is None:
        start = next((repr(line[:60]) for line in first.head() if line), "nothing")
        raise SayableError(
            f"{first.path} has no header in its first {HEADER_LINES} lines (it starts with "
            f"{start}). Add the line {','.join(wanted)} above the rows, and save it as UTF-8 text."
        )

    def is_row(row: dict[str, str]) -> bool:
        numbered = any(row.get(name, "")[:1].isdecimal() for name in ("sentence_id", "id"))
        return numbered and row.keys() == {*header.names}

    _check_columns(first, header, wanted)
    check_header(first.path, header, first.head(), wanted, is_row)
    check_no_padding(first, header)
    return header


def check_no_padding(first: Block, header: Header) -> None:
    """Refuse a space after each separator, because it could be part of a token."""
    padded = f"{header.separator} "
    typed, *below = first.starting_at(header.line).head()
    if below and padded in typed and below[0].count(padded) >= len(header.names) - 1:
        cause = "a space follows each separator, and tokens are never trimmed."
        raise line_error(
            first.path, header.line + 1, f"{cause} Save the file without these spaces."
        )


def _check_columns(first: Block, header: Header, wanted: Sequence[str]) -> None:
    if missing := " or ".join(f'"{name}"' for name in wanted if name not in header.names):
        advice = f"It needs {', '.join(wanted)}."
        if wanted == LABELLED and set(TEST) <= set(header.names):
            advice = "This needs labelled rows. Pass the training file, en_train.csv."
        found = ", ".join(filter(None, header.names))
        cause = f"there is no {missing} column (found: {found}). {advice}"
        raise line_error(first.path, header.line, cause)


def parse(block: Block, header: Header, wanted: Sequence[str]) -> pa.Table:
    """Return the wanted columns and each row's `line`, leaving out only the empty rows."""
    try:
        table = _read(block, header, wanted)
    except pa.ArrowInvalid as error:
        if (content := _SPACES_ONLY.sub(b"", block.content)) != block.content:
            return parse(replace(block, content=content), header, wanted)
        _check_lines(block, header, wanted)
        raise line_error(block.path, f"{block.first_line} or below", f"{error}.") from error
    # Arrow drops a stray quote, and lets an open one swallow lines or run to the end of the file.
    if len(table) != len(block) or (header.quoted and not _quotes_pair(block, header)):
        _check_lines(block, header, wanted)

    table = table.append_column("line", pa.array(block.first_line + np.arange(len(table))))
    filled = reduce(pc.or_, (is_filled(table[name]) for name in wanted))
    return table if pc.all(filled).as_py() else table.filter(filled)


def is_filled(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Return which fields are not empty."""
    if pa.types.is_integer(column.type):
        return column.is_valid()
    return pc.greater(pc.binary_length(column), 0)


def require(path: Path, table: pa.Table, valid: pa.ChunkedArray, cause: str) -> None:
    """Refuse the first row that is not valid. `cause` may name that row's {columns}."""
    if not pc.all(valid, min_count=0).as_py():
        row = table.slice(pc.index(valid, False).as_py(), 1).to_pylist()[0]
        raise line_error(path, row["line"], cause.format_map(row))


def _read(block: Block, header: Header, wanted: Sequence[str]) -> pa.Table:
    return pyarrow.csv.read_csv(
        pa.BufferReader(block.content),
        pyarrow.csv.ReadOptions(column_names=header.names),
        pyarrow.csv.ParseOptions(
            delimiter=header.separator,
            quote_char='"' if header.quoted else False,
            ignore_empty_lines=False,  # So that rows and lines are counted alike.
        ),
        pyarrow.csv.ConvertOptions(
            include_columns=wanted,
            column_types={name: _INTEGERS.get(name, pa.string()) for name in wanted},
            null_values=[""],
        ),
    )


def _quotes_pair(block: Block, header: Header) -> bool:
    """Return whether every second quote ends its field or is doubled."""
    content = np.frombuffer(block.content, np.uint8)
    quotes = np.flatnonzero(content == ord('"'))
    following = content[1:][quotes[1::2]].tobytes()
    return len(quotes) % 2 == 0 and not following.strip(f'"\n{header.separator}'.encode())


def _check_lines(block: Block, header: Header, wanted: Sequence[str]) -> None:
    for number, line in block.lines():
        if line and (cause := _problem(line, header, wanted)):
            raise line_error(block.path, number, cause)


def _problem(line: str, header: Header, wanted: Sequence[str]) -> str | None:
    try:
        quote = '"' if header.quoted else None
        fields = next(csv.reader([line], delimiter=header.separator, quotechar=quote, strict=True))
    except csv.Error as error:
        return (
            f"{line[:80]!r} is cut off or wrongly quoted ({error}). "
            'A row takes one line, and a quote inside quotes is doubled: "5""".'
        )
    if len(fields) != len(header.names):
        return (
            f"{line[:80]!r} has {len(fields)} of {len(header.names)} fields. Complete the row "
            f"if it is cut off, or quote the field that holds a {header.separator!r}."
        )
    for name, field in zip(header.names, fields, strict=True):
        if name in wanted and name in _INTEGERS and field and not _fits(field, _INTEGERS[name]):
            return f"{name} is {field[:40]!r}. It must be a whole number of ordinary size."
    return None


def _fits(field: str, kind: pa.DataType) -> bool:
    whole = re.fullmatch(r"[ \t]*-?[0-9]{1,19}[ \t]*", field)
    return bool(whole and abs(int(field)) < 2 ** (kind.bit_width - 1))
