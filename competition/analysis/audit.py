"""Finds likely errors in a run's test predictions, which have no labels.

`find_least_sure` lists the rows that the model itself doubts. `find_rare_shapes` lists the kinds of
token that training lacks, on which the model's confidence cannot be trusted.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from sayable.competition.analysis.context import InContext, Sentences, of_class
from sayable.competition.analysis.shift import count_word_shapes, word_shapes
from sayable.competition.files import read_test
from sayable.competition.outcomes import Outcomes
from sayable.competition.predictions import list_candidates, read_predictions, same_text
from sayable.competition.runs import Run
from sayable.errors import SayableError
from sayable.runtime import storage

UNSURE = 0.9
# A shape is rare if training has fewer than RARE_COUNT tokens of it, or if its share of the test
# file is over RARE_RATIO times its share of training. The ratio matters for a large training file.
RARE_COUNT = 30
RARE_RATIO = 10


@dataclass(frozen=True)
class UnsureRow(InContext):
    """A test token and its most probable readings.

    Attributes:
        token_id: With `sentence_id`, the row's id.
        label: The predicted class.
        spoken: The submitted reading.
        confidence: The probability of that reading.
        candidates: The probability of each candidate reading, in descending order.
    """

    token_id: int
    label: str
    spoken: str
    confidence: float
    candidates: dict[str, float]


@dataclass(frozen=True)
class LeastSure:
    """The test rows with the lowest confidence, and totals over all rows.

    Attributes:
        tokens: The number of rows, in the class if one was given.
        unsure: How many have a confidence below `UNSURE`.
        expected_errors: The sum of one minus each row's confidence.
        rows: The `top` rows, least confident first.
    """

    tokens: int
    unsure: int
    expected_errors: float
    rows: list[UnsureRow]


@dataclass(frozen=True)
class Example(InContext):
    """A test token with one of its submitted readings, in the context of its first occurrence.

    Attributes:
        token_id: With `sentence_id`, the id of that row.
        label: The predicted class.
        spoken: The submitted reading.
        count: The number of rows with this token, class and reading.
    """

    token_id: int
    label: str
    spoken: str
    count: int


@dataclass(frozen=True)
class RareShape:
    """The test rows of one word shape.

    Attributes:
        shape: The shape, such as `x-x` for "full-time". See `shift.word_shapes`.
        training: The number of tokens of this shape in the training file.
        tokens: The number of test rows.
        unchanged: How many of them are submitted as they are written.
        prefiltered: How many of them the prefilter decided, so that the models never saw them.
        classes: The number of rows of each predicted class, in descending order.
        examples: The most frequent readings. Predicted classes alternate, so that each is shown.
    """

    shape: str
    training: int
    tokens: int
    unchanged: int
    prefiltered: int
    classes: dict[str, int]
    examples: list[Example]


@dataclass(frozen=True)
class RareShapes:
    """The word shapes of the test file that are rare or absent in training.

    Attributes:
        tokens: The number of test rows with such a shape, in the class if one was given.
        distinct: The number of such shapes.
        shapes: The `top` shapes, in descending order of test rows per training token.
    """

    tokens: int
    distinct: int
    shapes: list[RareShape]


def find_least_sure(run: Run, label: str | None = None, top: int = 20) -> LeastSure:
    """Return the test rows with the lowest confidence.

    Args:
        run: A run that predicted the test file.
        label: One predicted class, such as "DATE". By default all.
        top: The maximum number of rows to list.
    """
    test = read_test_predictions(run)
    confidences = of_class(test[["class", "confidence"]], label)["confidence"]
    listed = test.loc[confidences[confidences < 1].nsmallest(top).index]
    sentences = Sentences(test[test["sentence_id"].isin(listed["sentence_id"])])
    candidates: list[dict[str, float]] = [{} for _ in range(len(listed))]
    for item in list_candidates(listed).sort_by([("probabilities", "descending")]).to_pylist():
        candidates[item["row"]][item["candidates"]] = item["probabilities"]
    rows = [
        UnsureRow(
            **_fields(row, sentences),
            confidence=row["confidence"],
            candidates=own or {row["after"]: row["confidence"]},
        )
        for row, own in zip(listed.to_dict("records"), candidates, strict=True)
    ]
    expected_errors = float((1 - confidences.astype(float)).sum())
    return LeastSure(len(confidences), int((confidences < UNSURE).sum()), expected_errors, rows)


def find_rare_shapes(
    run: Run, label: str | None = None, top: int = 20, *, examples: int = 5
) -> RareShapes | None:
    """Group the test rows whose word shape is rare or absent in the training file.

    Args:
        run: A run that predicted the test file.
        label: Keep only the rows of one predicted class, such as "DATE". By default all.
        top: The maximum number of shapes to list.
        examples: The maximum number of readings to list for each shape.

    Returns:
        The shapes, or None if the run stores no counts and its training tokens cannot be found.
    """
    test, training = read_test_predictions(run), _training_shapes(run)
    if training is None:
        return None
    word_ids, words = pd.factorize(test["before"])
    shape_ids, shapes = pd.factorize(np.array(word_shapes(words.tolist()), object))
    test["shape"] = shape_ids[word_ids]
    in_training = np.array([training.get(shape, 0) for shape in shapes])
    test_shares = np.bincount(test["shape"]) / len(test)
    is_rare = in_training < RARE_COUNT
    is_rare |= test_shares > RARE_RATIO * in_training / sum(training.values())

    rare = of_class(test[is_rare[test["shape"]]], label)
    sizes = rare["shape"].value_counts(sort=False)
    # Many test rows that rest on few training examples are the greatest risk.
    risks = sizes / (in_training[sizes.index] + 1)
    chosen = risks.sort_values(ascending=False, kind="stable").index[:top]
    rows = rare[rare["shape"].isin(chosen)]
    rows = rows.assign(
        unchanged=same_text(rows["before"], rows["after"]),
        prefiltered=rows["candidates"].isna() if "candidates" in rows else False,
    )
    listed = _frequent_readings(rows).groupby("shape").head(examples)
    sentences = Sentences(test[test["sentence_id"].isin(listed["sentence_id"])])
    readings: dict[int, list[Example]] = {}
    for row in listed.to_dict("records"):
        example = Example(**_fields(row, sentences), count=row["count"])
        readings.setdefault(row["shape"], []).append(example)

    groups = rows[["shape", "class", "unchanged", "prefiltered"]].groupby("shape")
    found = []
    for index in chosen:
        group = groups.get_group(index)
        found.append(
            RareShape(
                shape=shapes[index],
                training=int(in_training[index]),
                tokens=len(group),
                unchanged=int(group["unchanged"].sum()),
                prefiltered=int(group["prefiltered"].sum()),
                classes={str(name): n for name, n in group["class"].value_counts().items() if n},
                examples=readings.get(index, []),
            )
        )
    return RareShapes(len(rare), len(sizes), found)


def check_test_predictions(run: Run) -> Path:
    """Return the path of the run's `test_predictions.parquet`, or raise an error if it has none."""
    if not run.test_predictions.exists():
        raise SayableError(
            f"Run {run.label} has no test_predictions.parquet. `sayable run` writes one when it "
            "trains the blend; `validate` reads no test file, and sayable 0.1 did not store one."
        )
    return run.test_predictions


def read_test_predictions(run: Run, columns: list[str] | None = None) -> pd.DataFrame:
    """Return the run's test predictions, or only the named `columns` of them."""
    with storage.reading(run.folder, "run"):
        return read_predictions(check_test_predictions(run), columns)


def read_input(run: Run, role: str) -> pd.DataFrame | None:
    """Return the tokens of the run's "train" or "test" file, or None if it has moved or changed."""
    for found, path, digest in run.recipe.files():
        if found == role and Path(path).is_file() and storage.digest(Path(path)) == digest:
            return read_test(path)
    return None


def _training_shapes(run: Run) -> dict[str, int] | None:
    """Return the training file's count of each word shape.

    `sayable run` stores the counts. Runs of format 2 and runs saved from Python lack them, so
    their tokens are counted here.
    """
    shift = run.read("shift")
    if shift and "word_shapes" in shift["training"]:
        return dict(shift["training"]["word_shapes"])
    if run.out_of_fold.exists() and run.recipe.only_fold is None:
        parts = Outcomes.of(run).scan(["before"], lambda part: part.value_counts().reset_index())
        counts = parts.groupby("before", observed=True, sort=False)["count"].sum()
    elif (tokens := read_input(run, "train")) is not None:
        counts = tokens["before"].value_counts(sort=False)
    else:
        return None
    return count_word_shapes(counts.index.tolist(), counts.tolist())


def _frequent_readings(rows: pd.DataFrame) -> pd.DataFrame:
    """Return the first row of each distinct reading with its `count`, alternating the classes."""
    key = ["class", "before", "after"]
    counts = rows.groupby(key, observed=True)["shape"].transform("size")
    distinct = rows.assign(count=counts).drop_duplicates(key)
    distinct = distinct.sort_values("count", ascending=False, kind="stable")
    ranks = distinct.groupby(["shape", "class"], observed=True).cumcount()
    return distinct.assign(rank=ranks).sort_values("rank", kind="stable")


def _fields(row: dict[Any, Any], sentences: Sentences) -> dict[str, Any]:
    """Return the fields that `UnsureRow` and `Example` share."""
    context = sentences.context(row["sentence_id"], row["token_id"])
    return context | {"token_id": row["token_id"], "label": row["class"], "spoken": row["after"]}
