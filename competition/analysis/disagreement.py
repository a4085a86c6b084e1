"""Where two submissions differ. The test file has no labels, so neither side is called right."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from sayable.competition.analysis.confidence import read_test_predictions
from sayable.competition.files import read_submission, read_test
from sayable.competition.mistakes import commonest_first
from sayable.competition.predictions import IDS, same_text
from sayable.competition.runs import Run
from sayable.competition.submission import match_submission
from sayable.errors import SayableError
from sayable.runtime import storage


@dataclass(frozen=True)
class Disagreement:
    """Two readings of one token.

    Attributes:
        count: The number of rows that differ in this way.
        id: The first of them.
        label: The predicted class, if a run on either side has one.
        written: The token, if a run on either side has it.
        first: The first submission's reading.
        second: The second's.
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
        tokens: The number of rows in each.
        different: The number that differ, which bounds the gap between their scores.
        classes: That number for each predicted class, the largest first.
        commonest: The disagreements that were asked for.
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
        top: The most disagreements to list.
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
            "folds, and else by their submissions, which `sayable run` writes."
        )
    return side.submission


def _tokens(*sides: Run | Path) -> pd.DataFrame:
    """Return what the runs know of the test rows, by id: the tokens, and their predicted class."""
    runs = [side for side in sides if isinstance(side, Run)]
    for run in runs:
        if run.test_predictions.exists():
            return _by_id(read_test_predictions(run, [*IDS, "class", "before"]))
    for role, path, digest in (file for run in runs for file in run.recipe.files()):
        if role == "test" and Path(path).is_file() and storage.digest(Path(path)) == digest:
            return _by_id(read_test(path))
    return pd.DataFrame(index=pd.Index([], dtype=object))


def _by_id(test: pd.DataFrame) -> pd.DataFrame:
    return test.set_index(test["sentence_id"].astype(str) + "_" + test["token_id"].astype(str))
