"""Computes the figures in the report's tables that `metrics.json` does not store."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import kl_div

from sayable.competition.analysis.metrics import reweight, score_shapes
from sayable.competition.outcomes import Outcomes
from sayable.competition.predictions import same_text
from sayable.features.classes import CLASSES

_CONFIDENCE_BINS = (0, 0.5, 0.9, 0.99, 0.999, 1)
# A shift is notable if the shares differ by more than this factor, over at least this many tokens.
_NOTABLE_RATIO, _NOTABLE_TOKENS = 1.25, 50


@dataclass(frozen=True)
class ClassCount:
    """A row of Table 2 of Peng et al.: a class's tokens, and how many of them change."""

    label: str
    tokens: int
    changed: int


@dataclass(frozen=True)
class ClassScore:
    """A class's tokens, and its errors for each model that predicts readings."""

    label: str
    tokens: int
    errors: dict[str, int]


@dataclass(frozen=True)
class ConfidenceBin:
    """The tokens with a confidence from `low` to `high`: their mean confidence and accuracy."""

    low: float
    high: float
    tokens: int
    confidence: float
    accuracy: float


@dataclass(frozen=True)
class Shift:
    """The share of one shape or class in the training file and in the test file."""

    name: str
    training: float
    test: float
    notable: bool


def shifts(shift: dict[str, Any] | None, kind: str) -> list[Shift]:
    """Compare the shares of each shape or class in the two files, largest difference first.

    Notable differences come first, ordered by their term of the Kullback-Leibler divergence. A
    rare shape that is 100 times as frequent thus precedes a common one that is 30% more frequent.

    Args:
        shift: The run's `shift.json`, if it has one.
        kind: "shapes" or "classes".
    """
    if not shift or not shift["test"][kind]:
        return []
    training, test = shift["training"], shift["test"]
    rows = []
    for name, in_test in test[kind].items():
        in_training = training[kind][name]
        before, after = in_training / training["tokens"], in_test / test["tokens"]
        differs = not before / _NOTABLE_RATIO <= after <= before * _NOTABLE_RATIO
        if tokens := in_training + in_test:
            rows.append(Shift(name, before, after, differs and tokens >= _NOTABLE_TOKENS))
    floor = 0.5 / training["tokens"]  # Half a token keeps the divergence of a new shape finite.
    return sorted(rows, key=lambda r: (not r.notable, -kl_div(r.test, max(r.training, floor))))


def best_model(metrics: dict[str, Any], key: str, preferred: str) -> str:
    """Return the model with the highest score `key`. The `preferred` model wins a tie."""
    models: dict[str, dict[str, Any]] = metrics["models"]
    return max(models, key=lambda name: (models[name].get(key, -1), name == preferred))


def grade(outcomes: Outcomes) -> pd.DataFrame:
    """Return every row without its text: whether it `changes`, and which readings are wrong."""
    readings = list(outcomes.readers.values())

    def without_text(part: pd.DataFrame) -> pd.DataFrame:
        wrong = {column: ~same_text(part[column], part["after"]) for column in readings}
        flags = part.assign(changes=~same_text(part["before"], part["after"]), **wrong)
        return flags.drop(columns=["before", "after"])

    unused = {"token_id", "fold"}
    return outcomes.scan([c for c in outcomes.columns if c not in unused], without_text)


def class_counts(graded: pd.DataFrame) -> list[ClassCount]:
    """Count each class's tokens and those that change."""
    counts = graded.groupby("class", observed=True)["changes"].agg(["size", "sum"])
    return [ClassCount(*row) for row in counts.itertuples()]


def training_class_counts(training: dict[str, Any]) -> list[ClassCount]:
    """Return the class counts in `shift.json`, for a run without out-of-fold rows."""
    changed = training["changed"]
    return [ClassCount(c, n, changed[c]) for c, n in training["classes"].items() if n]


def errors_by_class(graded: pd.DataFrame, outcomes: Outcomes) -> list[ClassScore]:
    """Count each model's errors by class. Classes are sorted by the scored model's errors."""
    scores = [
        ClassScore(
            str(label), len(rows), {n: int(rows[c].sum()) for n, c in outcomes.readers.items()}
        )
        for label, rows in graded.groupby("class", observed=True)
    ]
    return sorted(scores, key=lambda score: -score.errors[outcomes.model])


def error_totals(graded: pd.DataFrame, reading: str) -> list[dict[Any, Any]]:
    """Count the errors of the column `reading` by class and fault, for the page's filters."""
    wrong = graded[graded[reading]].filter(["class", "fault"]).astype(object).fillna("")
    return wrong.value_counts().reset_index().to_dict("records")


def confusion(graded: pd.DataFrame) -> dict[str, list[int]]:
    """Return the confusion matrix by labelled class. Rows and columns have the same order."""
    if "predicted_class" not in graded:
        return {}
    pairs = graded.groupby(["class", "predicted_class"], observed=True)
    counts: dict[Any, int] = pairs.size().to_dict()
    labels = [label for label in CLASSES if any(label in pair for pair in counts)]
    return {row: [counts.get((row, column), 0) for column in labels] for row in labels}


def calibration(graded: pd.DataFrame, reading: str) -> list[ConfidenceBin]:
    """Return the mean confidence and the accuracy of the column `reading` in each non-empty bin."""
    if "confidence" not in graded:
        return []
    rows = pd.DataFrame(
        {"confidence": graded["confidence"].astype(float), "right": ~graded[reading]}
    )
    bins = np.digitize(rows["confidence"], _CONFIDENCE_BINS[1:-1])
    return [
        ConfidenceBin(low, high, len(part), part["confidence"].mean(), part["right"].mean())
        for index, (low, high) in enumerate(pairwise(_CONFIDENCE_BINS))
        if len(part := rows[bins == index])
    ]


def reweighted(outcomes: Outcomes, mix: Mapping[str, int]) -> dict[str, Any]:
    """Return the reweighted accuracy with its interval, which format 1 did not store."""

    def count(part: pd.DataFrame) -> pd.DataFrame:
        shapes = score_shapes(part["before"], same_text(part[outcomes.reading], part["after"]))
        return pd.DataFrame.from_dict(shapes, orient="index").reset_index(names="shape")

    parts = outcomes.scan(["before", "after", outcomes.reading], count)
    shapes: dict[Any, Any] = parts.groupby("shape", sort=False).sum().to_dict("index")
    return reweight(shapes, mix)


def gain_shares(gains: dict[str, float]) -> list[tuple[str, float]]:
    """Return each feature with its share of the total gain, in descending order."""
    total = sum(gains.values())
    return [(name, gain / total) for name, gain in Counter(gains).most_common()] if total else []
