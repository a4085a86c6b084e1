"""Makes a run from a notebook's results, or from a teammate's submission file."""

import json
import re
import time
from pathlib import Path

import pandas as pd

from sayable.competition.analysis.diagnostics import inspect
from sayable.competition.files import read_submission
from sayable.competition.predictions import (
    CANDIDATE_COLUMNS,
    CHANCE,
    IDS,
    LABELS,
    READING,
    as_text,
    check_columns,
    deciding_model,
)
from sayable.competition.runs import Recipe, Run, list_runs, recording
from sayable.competition.submission import write_submission
from sayable.competition.training.config import make_settings
from sayable.competition.training.training import additions
from sayable.errors import SayableError
from sayable.features.classes import CLASSES
from sayable.models.pipeline import Pipeline
from sayable.models.settings import Settings
from sayable.runtime import storage

_BLEND_COLUMNS = ["predicted_class", "confidence", "fault", *CANDIDATE_COLUMNS]


def save_run(
    out_of_fold: pd.DataFrame | None,
    predicted: pd.DataFrame | None = None,
    *,
    name: str | None = None,
    out: Path | str = "submissions",
    settings: Settings | None = None,
    model: Pipeline | None = None,
    sample: Path | str | None = None,
    blind: bool = False,
) -> Run:
    """Save results from Python as a run, for `errors`, `compare`, `blend`, `submit` and the report.

    Args:
        out_of_fold: What `validate` returned, or labelled rows with a `fold` and a `reading:NAME`
            column of your own. The last such column is the run's score. May be None.
        predicted: What `predict` returned, or test rows with readings in `after`. It becomes the
            run's submission.
        name: The run's name.
        out: The folder of runs.
        settings: The settings to record. By default those that `validate` was given.
        model: A trained model to keep with the run.
        sample: A sample submission, whose order the submission then has.
        blind: Hide every fifth sentence's errors.

    Returns:
        The finished run. Its `report` and `submission` are paths.
    """
    started, out = time.monotonic(), Path(out)
    if out_of_fold is None and predicted is None:
        raise SayableError("There is nothing to save. Pass out-of-fold rows, test rows or both.")
    recording.check_destination(out, name, submission=predicted is not None)
    known = {} if out_of_fold is None else out_of_fold.attrs.get("sayable", {})
    rows = None if out_of_fold is None else _checked(out_of_fold)
    if predicted is not None:
        check_columns(predicted, [*IDS, "before", "after"], "The test rows")
    folds = [] if rows is None else sorted(rows["fold"].unique().tolist())
    test = None if predicted is None else predicted[[*IDS, "before"]]
    # `validate` has hashed the whole training data, of which these rows may be one fold.
    inputs = recording.describe_inputs({"train": [None if known else rows], "test": [test]})
    recipe = Recipe(
        command="python",
        name=name,
        folds=known.get("folds", len(folds)),
        only_fold=folds[0] if len(folds) == 1 else None,
        blind=blind,
        additions=known.get("additions", list(additions())),
        **{part: known.get(part, {}) | inputs[part] for part in inputs},
    )
    if settings is None and "settings" in known:
        settings = make_settings(known["settings"], "The frame")

    run = recording.start_run(out, recipe, settings)
    if model is not None:
        model.save(run.model)
        run.write("diagnostics", inspect(model))
    elif "diagnostics" in known:
        run.write("diagnostics", json.loads(known["diagnostics"]))
    if predicted is not None:
        recording.store_test(run, predicted, sample)
    if rows is not None:
        recording.store_out_of_fold(run, rows)
    return recording.finish_run(run, started - known.get("seconds", 0))


def import_submission(path: Path | str, out: Path | str = "submissions") -> Run:
    """Copy a submission file from elsewhere into a run, which can then store its Kaggle score.

    Args:
        path: An `id,after` file. If a run holds it already, that run is returned.
        out: The folder of runs.
    """
    path, out = Path(path), Path(out)
    rows, described = read_submission(path), recording.describe_inputs({"submission": [path]})
    (digest,) = described["inputs"].values()
    for run in reversed(list_runs(out)):
        imported = run.recipe.command == "import" and digest in run.recipe.inputs.values()
        if run.submission.is_file() and (imported or storage.digest(run.submission) == digest):
            return run
    # The prefix keeps the file from taking over the name of one of the user's own runs.
    name = "file-" + re.sub(r"[^\w.+=-]+", "-", path.name)[:59]
    run = Run.create(out, Recipe(command="import", name=name, folds=0, **described))
    write_submission(rows, rows["after"], run.submission)
    return run.finish()


def _checked(frame: pd.DataFrame) -> pd.DataFrame:
    """Return the rows as a run stores them, or say why they cannot be scored."""
    readings = [name for name in map(str, frame.columns) if name.startswith(READING)]
    check_columns(
        frame, [*LABELS, "fold", *(readings or [f"{READING}NAME"])], "The out-of-fold rows"
    )
    if unknown := sorted({*frame["class"].unique()} - {*CLASSES}):
        raise SayableError(f"{unknown[0]!r} is not a class. Use one of {', '.join(CLASSES)}.")
    if f"{READING}blend" in frame and deciding_model(readings) != "blend":
        frame = frame.drop(columns=_BLEND_COLUMNS, errors="ignore")  # They describe the blend.
    known = [c for c in frame if str(c).startswith((READING, CHANCE)) or c in _BLEND_COLUMNS]
    frame = frame[[*LABELS, "fold", *known]].sort_values(IDS)
    frame.attrs = {}
    text = {name: as_text(frame[name]).to_pandas().array for name in ["before", "after", *readings]}
    return frame.assign(**text, **{"class": pd.Categorical(frame["class"], CLASSES)})
