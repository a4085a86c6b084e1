"""The harness's steps for a notebook: DataFrames in, DataFrames out."""

import json
import time
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pandas as pd

from sayable.competition.files import is_submission, read_submission, read_test
from sayable.competition.predictions import same_text, with_python_lists
from sayable.competition.submission import match_submission
from sayable.competition.training.predicting import predict_frame
from sayable.competition.training.shards import Source
from sayable.competition.training.training import Training, additions, as_labelled
from sayable.models.pipeline import Pipeline
from sayable.models.settings import Settings
from sayable.runtime.workers import Workers


def train(
    labelled: Source,
    extra: Source | Sequence[Source] = (),
    settings: Settings = Settings(),
    *,
    workers: Workers = Workers(),
) -> Pipeline:
    """Train every model and the blend.

    Args:
        labelled: Labelled tokens, or the path of a labelled file.
        extra: More training data: frames, files or folders. What `predict` returned counts as
            pseudo-labels.
        settings: What to train, and how.
        workers: Where the files of a large folder are read.

    Returns:
        The trained pipeline, for `predict`. Its `save` writes a model folder.
    """
    return Training.of(as_labelled(labelled), extra, settings, workers).fit()


def predict(pipeline: Pipeline, test: Source) -> pd.DataFrame:
    """Predict each token's reading with a trained pipeline.

    Args:
        pipeline: What `train` or `Pipeline.load` returned.
        test: Rows with `sentence_id`, `token_id` and `before`, or the path of a test file.

    Returns:
        Those rows with their readings in `after`. A blend adds `confidence`, every candidate's
        probability, and the predicted `class` unless the rows have one already.
    """
    test = test if isinstance(test, pd.DataFrame) else read_test(test)
    predicted = with_python_lists(predict_frame(pipeline, test))
    return predicted.assign(**{"class": test["class"]}) if "class" in test else predicted


def validate(
    labelled: Source,
    extra: Source | Sequence[Source] = (),
    settings: Settings = Settings(),
    *,
    folds: int = 10,
    only_fold: int | None = None,
    workers: Workers = Workers(),
    name: str | None = None,
    out: Path | str = "submissions",
) -> pd.DataFrame:
    """Cross-validate every model and the blend.

    Args:
        labelled: Labelled tokens, or the path of a labelled file.
        extra: More training data, as for `train`. It is never validated on.
        settings: What to train, and how. Its `fold_seed` decides the folds.
        folds: The number of folds. Identical sentences share one.
        only_fold: Validate this fold alone, counted from 0.
        workers: Where the folds run.
        name: If given, the result is also saved as a run of this name.
        out: The folder of runs that it is saved in.

    Returns:
        A row for each validated token, with each model's out-of-fold reading. Its `attrs` keep
        the settings and the inputs' hashes for `save_run`.
    """
    from sayable.competition.runs.recording import check_destination, describe_inputs
    from sayable.competition.runs.saving import save_run
    from sayable.competition.training.cross_validation import out_of_fold

    started = time.monotonic()
    if name is not None:
        check_destination(Path(out), name, submission=False)
    frame = as_labelled(labelled)
    training = Training.of(frame, extra, settings, workers)
    result = out_of_fold(frame, training, folds, only_fold, workers)
    predictions = with_python_lists(result.frame)
    extras = [extra] if isinstance(extra, Source) else extra
    predictions.attrs["sayable"] = describe_inputs({"train": [labelled], "extra": extras}) | {
        "folds": folds,
        "additions": list(additions()),
        "settings": asdict(settings),
        "seconds": time.monotonic() - started,
        "diagnostics": json.dumps(result.diagnostics),  # As text, since pandas copies attrs often.
    }
    if name is not None:
        save_run(predictions, name=name, out=out)
    return predictions


def score_table(predictions: pd.DataFrame) -> pd.DataFrame:
    """Score each model.

    Args:
        predictions: What `validate` returned, with any `reading:NAME` columns of your own.

    Returns:
        A row for each model. It starts with the accuracy and its 95% interval, and ends with the
        errors and F1. docs/runs.md explains all the columns.
    """
    from sayable.competition.analysis.metrics import summarize

    models = pd.DataFrame.from_dict(summarize(predictions)["models"], orient="index")
    ends = models["interval"].str
    table = models.assign(accuracy_low=ends[0], accuracy_high=ends[1]).select_dtypes("number")
    # pandas prints only the first and last few columns of a wide frame.
    first, last = ["accuracy", "accuracy_low", "accuracy_high"], ["errors", "f1"]
    return table[[*first, *(name for name in table if name not in first + last), *last]]


def score(predicted: pd.DataFrame, labelled: Source) -> pd.DataFrame:
    """Score readings against labels, matching the rows by their ids.

    Args:
        predicted: What `predict` or `read_submission` returned.
        labelled: The same tokens with their labels, or only `id` and `after`, or such a file.

    Returns:
        The tokens, errors and accuracy of each class. Labels without classes give one row, "all".
    """
    figures = score_submission(predicted, labelled)
    classes = figures.get("classes") or {"all": figures}
    return pd.DataFrame.from_dict(classes, orient="index")[["tokens", "errors", "accuracy"]]


def score_submission(
    predicted: pd.DataFrame, labelled: Source, name: str = "The submission"
) -> dict[str, Any]:
    """Return all the figures of `sayable score --json`. Errors call the readings `name`."""
    from sayable.competition.analysis.metrics import clustered_interval, score_readings

    if isinstance(labelled, pd.DataFrame):
        truth, names = labelled, (name, "the labels")
    else:
        read = read_submission if is_submission(Path(labelled)) else as_labelled
        truth, names = read(labelled), (name, str(labelled))
    spoken = match_submission(predicted, truth, names)
    if "before" in truth:
        return {"tokens": len(truth)} | score_readings(truth, spoken)
    # Answers in a submission's format have no written tokens or classes, so F1 is undefined.
    right = pd.Series(same_text(spoken, truth["after"]), truth.index)
    sentences = right.groupby(truth["id"].str.partition("_")[0]).agg(["sum", "size"])
    return {
        "tokens": len(right),
        "errors": int((~right).sum()),
        "accuracy": float(right.mean()),
        "interval": clustered_interval(sentences["sum"].to_numpy(), sentences["size"].to_numpy()),
    }
