"""A token with its sentence, as the lists of errors and of test rows show it."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import pandas as pd

from sayable.errors import SayableError
from sayable.features.classes import CLASSES

CONTEXT_COLUMNS = ["sentence_id", "token_id", "before"]

_WINDOW = 8  # Tokens of context on each side.


@dataclass(frozen=True)
class InContext:
    """A token and its context.

    Attributes:
        written: The token.
        sentence_id: Its sentence's id.
        left: Up to eight tokens before it, with "…" if there are more.
        right: Up to eight tokens after it, likewise.
        sentence: All the tokens of the sentence.
        position: The token's index in `sentence`.
    """

    written: str
    sentence_id: int
    left: str
    right: str
    sentence: list[str]
    position: int


class Sentences:
    """Looks up the context of tokens.

    Args:
        rows: The `CONTEXT_COLUMNS` of whole sentences.
    """

    def __init__(self, rows: pd.DataFrame) -> None:
        self._tokens: dict[int, dict[int, str]] = defaultdict(dict)
        columns = (rows[name].tolist() for name in CONTEXT_COLUMNS)
        for sentence_id, token_id, written in zip(*columns, strict=True):
            self._tokens[sentence_id][token_id] = written

    def context(self, sentence_id: int, token_id: int) -> dict[str, Any]:
        """Return the fields of `InContext` for one token."""
        by_id = self._tokens[sentence_id]
        tokens, position = list(by_id.values()), list(by_id).index(token_id)
        before, after = tokens[:position], tokens[position + 1 :]
        return {
            "written": tokens[position],
            "sentence_id": sentence_id,
            "left": " ".join(["…"] * (len(before) > _WINDOW) + before[-_WINDOW:]),
            "right": " ".join(after[:_WINDOW] + ["…"] * (len(after) > _WINDOW)),
            "sentence": tokens,
            "position": position,
        }


def of_class(rows: pd.DataFrame, label: str | None) -> pd.DataFrame:
    """Return the rows whose `class` is `label`, in any letter case, or all rows for None."""
    if label is None:
        return rows
    if label.upper() not in CLASSES:
        raise SayableError(f'There is no class "{label}". Choose from: {", ".join(CLASSES)}.')
    return rows[rows["class"] == label.upper()]
