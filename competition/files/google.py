"""Google's corpus: a class, a written and a spoken form a line, and `<eos>` after each sentence.

Google's shards are tab-separated, without a header or quoting. Kaggle's copies are CSV files.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sayable.competition.files.parsing import Block, check_no_padding, parse
from sayable.delimited import Header, check_header, find_header, line_error
from sayable.errors import SayableError
from sayable.features.classes import CLASSES

_COLUMNS = {"semiotic_class": "class", "input_token": "before", "output_token": "after"}
_WANTED = tuple(_COLUMNS.values())
_FIRST_ROW = re.compile(rf"\s*(?:{'|'.join(CLASSES)}|<eos>)\t".encode())
_WORD_BREAK = "  _letter "
_ADDRESS_WORDS = {" ".join(word): word for word in ("colon", "slash", "dash", "hash")}
_DOT_COM = re.compile(r"(?<=\bdot )c o m(?= dot | slash\b|$)")


def google_header(first: Block) -> Header | None:
    """Return the header of a file that starts with this block, or None if it is not Google's."""
    header = find_header(first.head(), _COLUMNS)
    if header is None:
        return Header(_WANTED, "\t", quoted=False) if _FIRST_ROW.match(first.content) else None
    for name in _COLUMNS:
        if name not in header.names:
            cause = f'there is no "{name.replace("_", " ").title()}" column. Add it.'
            raise line_error(first.path, header.line, cause)
    check_header(
        first.path, header, first.head(), _COLUMNS, lambda row: row.get("semiotic_class") in CLASSES
    )
    check_no_padding(first, header)
    # A quotation mark is a common token, which appears alone between tabs unless cells are quoted.
    bare = header.separator == "\t" and b'\t"\t' in first.content
    names = tuple(_COLUMNS.get(name, name) for name in header.names)
    return header._replace(names=names, quoted=not bare)


def google_rows(blocks: Iterable[Block]) -> Iterator[tuple[Block, pa.Table]]:
    """Yield each block with its tokens, whose ids count from zero through all the shards."""
    sentence_id = token_id = 0
    for block in blocks:
        if block.first_line == 1:
            header = google_header(block)
            if header is None:
                raise SayableError(
                    f"{block.path} is not in Google's format, and an archive is read only if it "
                    "holds one file or Google's shards. Unpack it and pass the file that is meant."
                )
            block = block.starting_at(header.line + 1)
            sentence_id, token_id = sentence_id + bool(token_id), 0  # A shard may lack its <eos>.
        if not block.content:
            continue
        assert header
        table = parse(_fill_ends(block, header), header, _WANTED)
        ends = pc.equal(table["class"], "<eos>").to_numpy()
        # One entry more than there are rows: the last is the next block's first.
        position = np.arange(len(table) + 1)
        starts = np.r_[False, ends]
        sentence_ids = sentence_id + np.cumsum(starts)
        token_ids = position - np.maximum.accumulate(np.where(starts, position, -token_id))
        sentence_id, token_id = sentence_ids[-1], token_ids[-1]
        table = table.append_column("sentence_id", pa.array(sentence_ids[:-1], pa.int64()))
        table = table.append_column("token_id", pa.array(token_ids[:-1], pa.int32()))
        yield block, table.filter(pa.array(~ends, pa.bool_()))


def kaggle_labels(written: pa.ChunkedArray, spoken: pa.ChunkedArray) -> pa.ChunkedArray:
    """Return readings without Google's `<self>`, lone `sil` and `_letter`."""
    unchanged = pc.or_(pc.equal(spoken, "<self>"), pc.equal(spoken, "sil"))
    if pc.any(unchanged).as_py():
        spoken = pc.if_else(unchanged, written, spoken)
    spelled = pc.match_substring(spoken, "_letter")
    if not pc.any(spelled).as_py():
        return spoken
    pairs = zip(*(column.filter(spelled).to_pylist() for column in (written, spoken)), strict=True)
    letters = pa.array([said if said == word else _letters(word, said) for word, said in pairs])
    return pc.replace_with_mask(spoken, spelled.combine_chunks(), letters)


def _fill_ends(block: Block, header: Header) -> Block:
    """Add the missing third field to `<eos>` rows."""
    if header.names != _WANTED:
        return block
    content = block.content
    for mark in ("<eos>", '"<eos>"') if header.quoted else ("<eos>",):
        end = f"{mark}{header.separator}{mark}"
        content = content.replace(f"{end}\n".encode(), f"{end}{header.separator}\n".encode())
    return replace(block, content=content)


def _letters(written: str, spoken: str) -> str:
    """Convert a reading that Google spells out to Kaggle's notation.

    >>> _letters("http://x.com", "x_letter dot c_letter o_letter m_letter")
    'x dot com'
    """
    words = [" ".join(word.replace("_letter", "").split()) for word in spoken.split(_WORD_BREAK)]
    words = [word for word in words if word]
    if not written.startswith(("http://", "https://")):
        return " ".join(words)
    return _DOT_COM.sub("com", " ".join(_ADDRESS_WORDS.get(word, word) for word in words))
