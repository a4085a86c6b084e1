"""Reads Kaggle's and Google's formats into validated DataFrames, sorted by sentence and token."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from sayable.competition.files import limits
from sayable.competition.files.google import google_header, google_rows, kaggle_labels
from sayable.competition.files.parsing import (
    LABELLED,
    SUBMISSION,
    TEST,
    Block,
    is_filled,
    parse,
    read_blocks,
    read_header,
    require,
)
from sayable.delimited import find_header, line_error
from sayable.errors import SayableError
from sayable.features.arrays import Ints
from sayable.features.classes import CLASSES

_LONGEST = {"before": limits.TOKEN_CHARACTERS, "after": limits.READING_CHARACTERS}


def read_labelled(path: Path | str) -> pd.DataFrame:
    """Read labelled tokens. Readings in Google's notation become Kaggle's.

    Args:
        path: Kaggle's CSV or Google's corpus: plain, .zip, .gz, or an archive of shards.

    Returns:
        sentence_id, token_id and the categoricals class, before and after, sorted by the ids.
    """
    path = Path(path)
    return _frame(path, pa.concat_tables(read_tables(path, LABELLED))).reset_index(drop=True)


def read_test(path: Path | str) -> pd.DataFrame:
    """Read the tokens that are to be predicted.

    Args:
        path: A test file or a labelled one, plain, .zip or .gz.

    Returns:
        sentence_id, token_id and before, sorted by the ids. The index is the position in the file.
    """
    path = Path(path)
    return _frame(path, pa.concat_tables(read_tables(path, TEST)))


def read_submission(path: Path | str) -> pd.DataFrame:
    """Read a submission.

    Args:
        path: An `id,after` file, plain, .zip or .gz.

    Returns:
        id and after as text, in the file's order.
    """
    path = Path(path)
    table = pa.concat_tables(read_tables(path, SUBMISSION))
    frame: pd.DataFrame = table.to_pandas()
    if len(table["id"].unique()) < len(table):
        repeated = frame["id"][frame["id"].duplicated()].iloc[0]
        first, second, *_ = frame["line"][frame["id"] == repeated]
        raise line_error(path, second, f"id {repeated[:40]} is also on line {first}. Keep one row.")
    return frame.drop(columns="line")


def is_submission(path: Path) -> bool:
    """Return whether a file has a submission's columns, and no written tokens."""
    first = next(read_blocks(path), None)
    header = find_header(first.head(), {*LABELLED, *SUBMISSION}) if first else None
    return header is not None and "id" in header.names and "before" not in header.names


def read_columns(path: Path, columns: Sequence[str]) -> pd.DataFrame:
    """Read some columns of any CSV file that has token ids. All but the ids are read as text."""
    frame: pd.DataFrame = pa.concat_tables(read_tables(path, columns)).select(columns).to_pandas()
    return frame


def iter_labelled(path: Path | str, rows: int = 1_000_000) -> Iterator[pd.DataFrame]:
    """Yield what `read_labelled` returns, in chunks of whole sentences.

    Memory is bounded, unless the sentences are out of order: then the file is read whole.

    Args:
        path: Any file that `read_labelled` takes.
        rows: The size of a chunk. It is extended to the end of a sentence.
    """
    if rows < 1:
        raise ValueError(f"rows must be at least 1, not {rows}")
    path = Path(path)
    tables = read_tables(path, LABELLED, streamed=True)
    if not is_in_order(path):
        tables = iter([pa.concat_tables(tables).sort_by("sentence_id")])
    held = next(tables)
    while len(held):
        ids = held["sentence_id"].slice(rows - 1, limits.SENTENCE_TOKENS + 1).to_numpy()
        end = int(np.searchsorted(ids, ids[0], "right")) if len(ids) else 0
        may_continue = end == len(ids) <= limits.SENTENCE_TOKENS
        if may_continue and (more := next(tables, None)) is not None:
            held = pa.concat_tables([held, more])
            continue
        size = min(rows - 1 + end, len(held))
        yield _frame(path, held.slice(0, size)).reset_index(drop=True)
        held = held.slice(size)


def _frame(path: Path, table: pa.Table) -> pd.DataFrame:
    texts = [name for name in ("before", "after") if name in table.column_names]
    columns = {name: np.array(table[name]) for name in ("sentence_id", "token_id")}
    frame = pd.DataFrame(columns, copy=False)
    if "class" in table.column_names:
        frame["class"] = pd.Categorical.from_codes(np.array(table["class"]), pd.Index(CLASSES))
    with ThreadPoolExecutor() as pool:
        frame = frame.assign(
            **dict(zip(texts, pool.map(_categorical, table.select(texts).columns), strict=True))
        )

    sentence_ids, token_ids = columns.values()
    same_sentence = sentence_ids[1:] == sentence_ids[:-1]
    rising = (sentence_ids[1:] > sentence_ids[:-1]) | same_sentence & (
        token_ids[1:] > token_ids[:-1]
    )
    if not rising.all():
        frame = frame.take(np.lexsort((token_ids, sentence_ids)))
    _check_ids(path, frame, table["line"])
    return frame


def _categorical(column: pa.ChunkedArray) -> pd.Categorical:
    encoded = pc.dictionary_encode(column).combine_chunks()
    order = pc.sort_indices(encoded.dictionary)
    ranks = np.argsort(order).astype(np.int32)
    categories = pd.Index(encoded.dictionary.take(order), dtype="str")
    return pd.Categorical.from_codes(ranks[encoded.indices.to_numpy()], categories, validate=False)


def _check_ids(path: Path, frame: pd.DataFrame, lines: pa.ChunkedArray) -> None:
    """Refuse a sorted frame with a repeated id, or a sentence that is too long."""
    sentences, tokens = frame["sentence_id"].to_numpy(), frame["token_id"].to_numpy()
    for row in np.flatnonzero((sentences[1:] == sentences[:-1]) & (tokens[1:] == tokens[:-1]))[:1]:
        first, second = (lines[position] for position in frame.index[row : row + 2])
        cause = f"sentence {sentences[row]}, token {tokens[row]} is also on line {first}."
        raise line_error(path, second, f"{cause} Keep one row, or pass joined files one by one.")
    check_sentences(path, sentences, lambda row: lines[frame.index[row]])


def read_tables(path: Path, wanted: Sequence[str], *, streamed: bool = False) -> Iterator[pa.Table]:
    """Yield the wanted columns and each row's `line`, with `class` as an index into CLASSES.

    Args:
        path: The file.
        wanted: The columns to read.
        streamed: Whether the caller discards each table, which allows a far larger archive.
    """
    blocks = read_blocks(path, streamed=streamed)
    first = next(blocks, None)
    if first is None:
        raise SayableError(f"{path} is empty. Download or save it again.")
    if wanted == SUBMISSION and first.path != path:
        raise SayableError(f"{path} is an archive of files. Unpack it and pass the submission.")
    if wanted != SUBMISSION and _is_google(path, first):
        tables = google_rows(chain([first], blocks))
    else:
        header = read_header(first, wanted)
        blocks = chain([first.starting_at(header.line + 1)], blocks)
        tables = ((block, parse(block, header, wanted)) for block in blocks if block.content)
    count = 0
    for block, table in tables:
        if len(table):
            count += len(table)
            yield _checked(block.path, table.select([*wanted, "line"]), wanted)
    if not count:
        raise SayableError(f"{path} has no rows. Download or save it again.")


def _is_google(path: Path, first: Block) -> bool:
    return first.path != path or google_header(first) is not None


def is_in_order(path: Path) -> bool:
    """Return whether a file's sentence ids never decrease, so that it can be streamed."""
    if _is_google(path, next(read_blocks(path, streamed=True), Block(path, 1, b""))):
        return True
    last = 0
    for table in read_tables(path, ["sentence_id"]):
        ids = table["sentence_id"].to_numpy()
        if ids[0] < last or (ids[1:] < ids[:-1]).any():
            return False
        last = ids[-1]
    return True


def check_sentences(path: Path, ids: Ints, line_of: Callable[[int], object]) -> None:
    """Refuse a sentence that is too long, if its rows are consecutive."""
    most = limits.SENTENCE_TOKENS
    for row in np.flatnonzero(ids[most:] == ids[:-most])[:1]:
        if np.count_nonzero(ids == ids[row]) > most:
            cause = f"sentence {ids[row]} has more than the limit of {most:,} tokens. Split it."
            raise line_error(path, line_of(row), cause)


def _checked(path: Path, table: pa.Table, wanted: Sequence[str]) -> pa.Table:
    # An empty reading in a submission is only a wrong answer.
    for name in ["id"] if wanted == SUBMISSION else wanted:
        cause = f'"{name}" is empty. Fill it in.'
        if name in _LONGEST:
            cause += " (pandas empties NA and null unless it reads with keep_default_na=False.)"
        require(path, table, is_filled(table[name]), cause)
    for name in wanted:
        column = table[name]
        if pa.types.is_integer(column.type):
            cause = f"{name} is {{{name}}}. Ids count from 0."
            require(path, table, pc.greater_equal(column, 0), cause)
        elif name in _LONGEST and pc.max(pc.binary_length(column)).as_py() > _LONGEST[name]:
            cause = f'"{name}" is longer than the limit of {_LONGEST[name]:,} characters.'
            short = pc.less_equal(pc.utf8_length(column), _LONGEST[name])
            require(path, table, short, f"{cause} Shorten or remove it.")
    if "sentence_id" in wanted:  # Checked early, so that a huge sentence is not read in full.
        check_sentences(path, table["sentence_id"].to_numpy(), lambda row: table["line"][row])
    if "class" not in wanted:
        return table
    names = pc.ascii_upper(pc.ascii_trim_whitespace(table["class"]))
    codes = pc.index_in(names, pa.array(CLASSES))
    cause = f"{{class!r:.40}} is not a class. Use one of {', '.join(CLASSES)}."
    require(path, table, codes.is_valid(), cause)
    labels = kaggle_labels(table["before"], table["after"])
    table = table.set_column(wanted.index("after"), "after", labels)
    return table.set_column(wanted.index("class"), "class", codes.cast(pa.int8()))
