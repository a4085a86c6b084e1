"""The test rows that a run is least sure of: the nearest thing to errors without labels."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from sayable.competition.analysis.context import InContext, Sentences, of_class
from sayable.competition.predictions import list_candidates, read_predictions
from sayable.competition.runs import Run
from sayable.errors import SayableError
from sayable.runtime import storage

UNSURE = 0.9


@dataclass(frozen=True)
class UnsureRow(InContext):
    """A test token and its likeliest readings.

    Attributes:
        token_id: With `sentence_id`, the row's id.
        label: The predicted class.
        spoken: The submitted reading.
        confidence: Its probability.
        candidates: Each candidate's probability by its reading, the likeliest first.
    """

    token_id: int
    label: str
    spoken: str
    confidence: float
    candidates: dict[str, float]


@dataclass(frozen=True)
class LeastSure:
    """The least sure test rows, and counts that include those left off the list.

    Attributes:
        tokens: The number of rows, in the class if one was asked for.
        unsure: How many have a confidence below `UNSURE`.
        expected_errors: The sum of one minus each row's confidence.
        rows: The rows that were asked for.
    """

    tokens: int
    unsure: int
    expected_errors: float
    rows: list[UnsureRow]


def check_test_predictions(run: Run) -> Path:
    """Return the path of the run's `test_predictions.parquet`, or say why it has none."""
    if not run.test_predictions.exists():
        raise SayableError(
            f"Run {run.label} has no test_predictions.parquet. `sayable run` writes one when it "
            "trains the blend; `validate` reads no test file, and sayable 0.1 kept none."
        )
    return run.test_predictions


def read_test_predictions(run: Run, columns: list[str] | None = None) -> pd.DataFrame:
    """Return the run's test predictions, or only the named `columns` of them."""
    with storage.reading(run.folder, "run"):
        return read_predictions(check_test_predictions(run), columns)


def find_least_sure(run: Run, label: str | None = None, top: int = 20) -> LeastSure:
    """Return the test rows with the lowest confidence.

    Args:
        run: A run that predicted the test file.
        label: One predicted class, such as "DATE". By default all.
        top: The most rows to list.
    """
    test = read_test_predictions(run)
    chosen = of_class(test[["class", "confidence"]], label)["confidence"]
    listed = test.loc[chosen[chosen < 1].nsmallest(top).index]
    sentences = Sentences(test[test["sentence_id"].isin(listed["sentence_id"])])
    candidates: list[dict[str, float]] = [{} for _ in range(len(listed))]
    for item in list_candidates(listed).sort_by([("probabilities", "descending")]).to_pylist():
        candidates[item["row"]][item["candidates"]] = item["probabilities"]
    rows = [
        UnsureRow(
            **sentences.context(row["sentence_id"], row["token_id"]),
            token_id=row["token_id"],
            label=row["class"],
            spoken=row["after"],
            confidence=row["confidence"],
            candidates=own or {row["after"]: row["confidence"]},
        )
        for row, own in zip(listed.to_dict("records"), candidates, strict=True)
    ]
    risks = 1 - chosen.astype(float)
    return LeastSure(len(chosen), int((chosen < UNSURE).sum()), float(risks.sum()), rows)
