"""The figures of the report's tables that a run's `metrics.json` does not hold."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from sayable.competition.outcomes import Outcomes
from sayable.features.classes import CLASSES

_MAIN_FEATURES = 12


@dataclass(frozen=True)
class ClassCount:
    """A line of Peng et al.'s Table 2."""

    label: str
    tokens: int
    changed: int


@dataclass(frozen=True)
class ClassScore:
    """A class's errors, for each model that reads."""

    label: str
    tokens: int
    errors: dict[str, int]


def mark(outcomes: Outcomes) -> pd.DataFrame:
    """Return every row without its text: whether it `changes`, and which readings are wrong."""
    readings = list(outcomes.readers.values())

    def without_text(part: pd.DataFrame) -> pd.DataFrame:
        wrong = {column: part[column] != part["after"] for column in readings}
        marked = part.assign(changes=part["before"] != part["after"], **wrong)
        return marked.drop(columns=["before", "after"])

    unused = {"token_id", "fold", "confidence", "fault"}
    return outcomes.scan([c for c in outcomes.columns if c not in unused], without_text)


def census(marks: pd.DataFrame) -> list[ClassCount]:
    """Count each class's tokens and those that change."""
    counts = marks.groupby("class")["changes"].agg(["size", "sum"])
    return [ClassCount(*row) for row in counts.itertuples()]


def training_census(training: dict[str, Any]) -> list[ClassCount]:
    """Return the census that `shift.json` holds, for a run without out-of-fold rows."""
    changed = training["changed"]
    return [ClassCount(c, n, changed[c]) for c, n in training["classes"].items() if n]


def accuracy_by_class(marks: pd.DataFrame, readers: dict[str, str]) -> list[ClassScore]:
    """Count each model's errors by class."""
    classes = marks.groupby("class")
    errors = classes[list(readers.values())].sum().set_axis(list(readers), axis=1).to_dict("index")
    return [
        ClassScore(str(label), size, {name: errors[label][name] for name in readers})
        for label, size in classes["changes"].size().items()
    ]


def confusion(marks: pd.DataFrame) -> dict[str, list[int]]:
    """Return, for each labelled class, its tokens by predicted class. Both are in one order."""
    if "predicted_class" not in marks:
        return {}
    counts: dict[Any, int] = marks.groupby(["class", "predicted_class"]).size().to_dict()
    labels = [label for label in CLASSES if any(label in pair for pair in counts)]
    return {row: [counts.get((row, column), 0) for column in labels] for row in labels}


def main_features(gains: dict[str, float]) -> dict[str, float]:
    """Return the share of the whole gain that each of the best features has."""
    total = sum(gains.values())
    best = sorted(gains, key=lambda name: -gains[name])[:_MAIN_FEATURES]
    return {name: gains[name] / total for name in best if gains[name]}
