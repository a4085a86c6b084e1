"""Fills a run's folder. Training, blending and saving from Python all go through these steps."""

import hashlib
import time
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import pandas as pd

from sayable.competition.analysis.metrics import summarize
from sayable.competition.predictions import CANDIDATE_COLUMNS, IDS, LABELS, write_predictions
from sayable.competition.report import write_report
from sayable.competition.runs import Recipe, Run
from sayable.competition.runs.code import code_hash, current_commit, record_code
from sayable.competition.runs.copies import check_unedited, write_copy
from sayable.competition.runs.recipe import check_name
from sayable.competition.submission import write_submission
from sayable.competition.training.shards import list_shards
from sayable.competition.training.training import Source
from sayable.errors import SayableError
from sayable.models.settings import Settings
from sayable.progress import log, stage
from sayable.runtime import storage

TEST_COLUMNS = [*IDS, "before", "after", "class", "confidence", *CANDIDATE_COLUMNS]


def check_destination(out: Path, name: str | None, *, submission: bool) -> None:
    """Refuse, before any work, a bad name or an `OUT/submission.csv` that is the user's."""
    check_name(name)
    if out.exists() and not out.is_dir():
        raise SayableError(f"{out} is a file. --out names the folder that holds the runs.")
    if submission:
        check_unedited(out / "submission.csv")


def describe_inputs(roles: Mapping[str, Sequence[Source | None]]) -> dict[str, Any]:
    """Return a recipe's `roles` and `inputs`, given the files, folders and frames of each role."""
    named: dict[str, list[str]] = {}
    inputs = {}
    for role, sources in roles.items():
        for number, source in enumerate((s for s in sources if s is not None), 1):
            if isinstance(source, pd.DataFrame):
                name = f"{role} frame {number}"
                inputs[name] = _digest_frame(source)
            else:
                name = str(Path(source).absolute())
                inputs |= _digest_files(Path(name))
            named.setdefault(role, []).append(name)
    return {"roles": named, "inputs": inputs}


def start_run(out: Path, recipe: Recipe, settings: Settings | None) -> Run:
    """Make a run's folder under `out`, and record its code and settings."""
    recipe = replace(recipe, commit=current_commit(), code=code_hash())
    if settings:
        recipe = replace(recipe, seed=settings.seed, fold_seed=settings.fold_seed)
    run = Run.create(out, recipe)
    record_code(run)
    if settings:
        run.write("settings", asdict(settings))
    return run


def store_test(run: Run, predicted: pd.DataFrame, sample: Path | str | None = None) -> None:
    """Write the submission and, if the rows have a confidence, `test_predictions.parquet`."""
    write_submission(predicted, predicted["after"], run.submission, sample)
    log.info("Wrote %s (%s rows)", run.submission, f"{len(predicted):,}")
    if {"class", "confidence"} <= {*predicted.columns}:
        kept = predicted[[name for name in TEST_COLUMNS if name in predicted]]
        write_predictions(kept.reset_index(drop=True), run.test_predictions)


def store_out_of_fold(run: Run, frame: pd.DataFrame) -> None:
    """Write the out-of-fold rows and their scores."""
    write_predictions(frame.reset_index(drop=True), run.out_of_fold)
    shift = run.read("shift")
    run.write("metrics", summarize(frame, run.recipe.blind, shift and shift["test"]["shapes"]))


def finish_run(run: Run, started: float) -> Run:
    """Write the report and `OUT/submission.csv`. `started` is from `time.monotonic`."""
    run = replace(run, seconds=round(time.monotonic() - started, 1))
    with stage("report"):
        write_report(run)
    run = run.finish()
    if run.submission.exists() and not run.recipe.demo:
        try:
            write_copy(run.submission, run.folder.parent / run.submission.name)
        except SayableError as error:  # A file may have been put there while the run trained.
            log.warning("warning: the submission is only in %s. %s", run.folder, error)
    return run


def _digest_files(path: Path) -> dict[str, str]:
    if not path.is_dir():
        return {str(path): storage.digest(path)}
    return {str(path / file.name): storage.digest(file) for file in list_shards(path)}


def _digest_frame(frame: pd.DataFrame) -> str:
    hashes = pd.util.hash_pandas_object(frame.filter(LABELS), index=False)
    return hashlib.sha256(hashes.to_numpy().tobytes()).hexdigest()
