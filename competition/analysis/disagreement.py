"""Compares two submissions row by row. Without labels, neither can be called correct."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from sayable.competition.analysis.audit import read_input, read_test_predictions
from sayable.competition.files import read_submission
from sayable.competition.mistakes import commonest_first
from sayable.competition.predictions import IDS, same_text
from sayable.competition.runs import Run
from sayable.competition.submission import match_submission
from sayable.errors import SayableError


@dataclass(frozen=True)
class Disagreement:
    """Two readings of one token.

    Attributes:
        count: The number of rows that differ in this way.
        id: The id of the first such row.
        label: The predicted class, if either side is a run that stores it.
        written: The token, if either side is a run that stores it or its test file.
        first: The first submission's reading.
        second: The second submission's reading.
    """

    count: int
    id: str
    label: str | None
    written: str | None
    first: str
    second: str


@dataclass(frozen=True)
class Disagreements:
    """How two submissions differ.

    Attributes:
        tokens: The number of rows in each submission.
        different: The number of rows that differ. It bounds the gap between the two scores.
        classes: That number for each predicted class, in descending order.
        commonest: The `top` most frequent disagreements.
    """

    tokens: int
    different: int
    classes: dict[str, int]
    commonest: list[Disagreement]


def compare_submissions(first: Run | Path, second: Run | Path, *, top: int = 10) -> Disagreements:
    """Compare two submissions row by row.

    Args:
        first: A run with a submission, or an `id,after` file.
        second: Another, with the same ids in any order.
        top: The maximum number of disagreements to list.
    """
    paths = _file(first), _file(second)
    old, new = map(read_submission, paths)
    readings = match_submission(new, old, (str(paths[1]), str(paths[0])))
    rows = pd.DataFrame({"id": old["id"], "first": old["after"], "second": readings})
    rows = rows[~same_text(rows["first"], rows["second"])]
    rows = rows.join(_tokens(first, second).reindex(columns=["class", "before"]), on="id")
    listed = commonest_first(rows, ["class", "before", "first", "second"]).head(top)
    listed = listed[["count", "id", "class", "before", "first", "second"]].astype(object)
    return Disagreements(
        tokens=len(old),
        different=len(rows),
        classes={str(label): n for label, n in rows["class"].value_counts().items() if n},
        commonest=[Disagreement(*row) for row in listed.where(listed.notna(), None).to_numpy()],
    )


def _file(side: Run | Path) -> Path:
    if not isinstance(side, Run):
        return side
    if not side.submission.is_file():
        raise SayableError(
            f"Run {side.label} has no submission. Two runs are compared out of fold if both have "
            "folds, and otherwise by their submissions, which `sayable run` writes."
        )
    return side.submission


def _tokens(*sides: Run | Path) -> pd.DataFrame:
    """Return the test tokens and their predicted classes by id, as far as either run has them."""
    runs = [side for side in sides if isinstance(side, Run)]
    for run in runs:
        if run.test_predictions.exists():
            return _by_id(read_test_predictions(run, [*IDS, "class", "before"]))
    for run in runs:
        if (test := read_input(run, "test")) is not None:
            return _by_id(test)
    return pd.DataFrame(index=pd.Index([], dtype=object))


def _by_id(test: pd.DataFrame) -> pd.DataFrame:
    return test.set_index(test["sentence_id"].astype(str) + "_" + test["token_id"].astype(str))
