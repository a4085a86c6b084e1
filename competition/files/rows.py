"""A block's rows as an Arrow table. Arrow parses; Python only looks for the line at fault."""

import csv
import re
from collections.abc import Iterable, Sequence
from functools import reduce
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from sayable.competition.files.blocks import Block, fault
from sayable.competition.files.layout import Layout

_INTEGERS = {"sentence_id": pa.int64(), "token_id": pa.int32()}


def parse(block: Block, layout: Layout, wanted: Sequence[str]) -> pa.Table:
    """Return the wanted columns and each row's `line`, leaving out only the empty rows."""
    try:
        table = _read(block, layout, wanted)
    except pa.ArrowInvalid as error:
        _check_lines(block.path, block.lines(), layout, wanted)
        raise fault(block.path, f"{block.first_line} or below", f"{error}.") from error
    # Arrow lets an open quote swallow the lines below it, or run to the end of a cut-off file.
    if len(table) != len(block):
        _check_lines(block.path, block.lines(), layout, wanted)
    last = block.content[block.content.rfind(b"\n", 0, -1) + 1 :]
    end = block.first_line + len(table)
    _check_lines(block.path, Block(block.path, end - 1, last).lines(), layout, wanted)

    table = table.append_column("line", pa.array(np.arange(block.first_line, end)))
    filled = reduce(pc.or_, (is_filled(table[name]) for name in wanted))
    return table if pc.all(filled).as_py() else table.filter(filled)


def is_filled(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Tell which fields hold anything."""
    if pa.types.is_integer(column.type):
        return column.is_valid()
    return pc.greater(pc.binary_length(column), 0)


def require(path: Path, table: pa.Table, sound: pa.ChunkedArray, cause: str) -> None:
    """Refuse the first row that is not sound. `cause` may name that row's {columns}."""
    if not pc.all(sound, min_count=0).as_py():
        row = table.slice(pc.index(sound, False).as_py(), 1).to_pylist()[0]
        raise fault(path, row["line"], cause.format_map(row))


def _read(block: Block, layout: Layout, wanted: Sequence[str]) -> pa.Table:
    return pyarrow.csv.read_csv(
        pa.BufferReader(block.content),
        pyarrow.csv.ReadOptions(column_names=layout.names),
        pyarrow.csv.ParseOptions(
            delimiter=layout.separator,
            quote_char='"' if layout.quoted else False,
            ignore_empty_lines=False,  # So that rows and lines are counted alike.
        ),
        pyarrow.csv.ConvertOptions(
            include_columns=wanted,
            column_types={name: _INTEGERS.get(name, pa.string()) for name in wanted},
            null_values=[""],
        ),
    )


def _check_lines(
    path: Path, lines: Iterable[tuple[int, str]], layout: Layout, wanted: Sequence[str]
) -> None:
    for number, line in lines:
        if line and (cause := _line_fault(line, layout, wanted)):
            raise fault(path, number, cause)


def _line_fault(line: str, layout: Layout, wanted: Sequence[str]) -> str | None:
    try:
        fields = layout.split(line)
    except csv.Error as error:
        return (
            f"{line[:80]!r} is cut off or wrongly quoted ({error}). "
            'A row takes one line, and a quote inside quotes is doubled: "5""".'
        )
    if len(fields) != len(layout.names):
        return (
            f"{line[:80]!r} has {len(fields)} of {len(layout.names)} fields. Complete the row "
            f"if it is cut off, or quote the field that holds a {layout.separator!r}."
        )
    for name, field in zip(layout.names, fields, strict=True):
        if name in wanted and name in _INTEGERS and field and not _fits(field, _INTEGERS[name]):
            return f"{name} is {field[:40]!r}. It must be a whole number of ordinary size."
    return None


def _fits(field: str, kind: pa.DataType) -> bool:
    whole = re.fullmatch(r"[ \t]*-?[0-9]{1,19}[ \t]*", field)
    return bool(whole and abs(int(field)) < 2 ** (kind.bit_width - 1))
