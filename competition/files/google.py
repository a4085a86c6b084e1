"""Google's format: `CLASS<TAB>written<TAB>spoken`, unquoted, with `<eos>` after each sentence."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sayable.competition.files.blocks import Block
from sayable.competition.files.layout import Layout
from sayable.competition.files.rows import parse
from sayable.features.classes import CLASSES

_LAYOUT = Layout(("class", "before", "after"), "\t", first_line=1, quoted=False)
_FIRST_ROW = re.compile(rf"\s*(?:{'|'.join(CLASSES)}|<eos>)\t".encode())
_WORD_BREAK = "  _letter "
_ADDRESS_WORDS = {" ".join(word): word for word in ("colon", "slash", "dash", "hash")}
_DOT_COM = re.compile(r"(?<=\bdot )c o m(?= dot | slash\b|$)")


def is_google(first: Block) -> bool:
    """Tell whether a file that starts with this block is in Google's format."""
    return _FIRST_ROW.match(first.content) is not None


def google_rows(blocks: Iterable[Block]) -> Iterator[pa.Table]:
    """Yield each block's tokens with Kaggle's labels, and with ids that count from zero."""
    sentence_id = token_id = 0
    for block in blocks:
        three_fields = block.content.replace(b"<eos>\t<eos>\n", b"<eos>\t<eos>\t\n")
        table = parse(replace(block, content=three_fields), _LAYOUT, _LAYOUT.names)
        ends = pc.equal(table["class"], "<eos>").to_numpy()
        # One entry more than there are rows: the last is the next block's first.
        position = np.arange(len(table) + 1)
        starts = np.r_[False, ends]
        sentence_ids = sentence_id + np.cumsum(starts)
        token_ids = position - np.maximum.accumulate(np.where(starts, position, -token_id))
        sentence_id, token_id = sentence_ids[-1], token_ids[-1]
        columns = {
            "sentence_id": sentence_ids[:-1].astype(np.int64),
            "token_id": token_ids[:-1].astype(np.int32),
            "class": table["class"],
            "before": table["before"],
            "after": _kaggle_labels(table["before"], table["after"]),
            "line": table["line"],
        }
        yield pa.table(columns).filter(pa.array(~ends, pa.bool_()))


def _kaggle_labels(written: pa.ChunkedArray, spoken: pa.ChunkedArray) -> pa.Array:
    unchanged = pc.is_in(spoken, pa.array(["<self>", "sil"]))
    labels = pc.if_else(unchanged, written, spoken).combine_chunks()
    spelled = pc.match_substring(spoken, "_letter").combine_chunks()
    pairs = zip(
        written.filter(spelled).to_pylist(), labels.filter(spelled).to_pylist(), strict=True
    )
    return pc.replace_with_mask(
        labels, spelled, pa.array([_letters(*p) for p in pairs], pa.string())
    )


def _letters(written: str, spoken: str) -> str:
    """Return a reading that Google spells out as Kaggle has it.

    >>> _letters("http://x.com", "x_letter dot c_letter o_letter m_letter")
    'x dot com'
    """
    words = [" ".join(word.replace("_letter", "").split()) for word in spoken.split(_WORD_BREAK)]
    words = [word for word in words if word]
    if not written.startswith(("http://", "https://")):
        return " ".join(words)
    return _DOT_COM.sub("com", " ".join(_ADDRESS_WORDS.get(word, word) for word in words))
