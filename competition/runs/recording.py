"""Fills a run's folder. Training, blending and saving from Python all go through these steps."""

import hashlib
import shutil
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import pandas as pd

from sayable.competition.analysis.metrics import summarize
from sayable.competition.predictions import CANDIDATE_COLUMNS, IDS, LABELS, write_predictions
from sayable.competition.report import write_report
from sayable.competition.runs import Recipe, Run, list_runs
from sayable.competition.runs.code import code_hash, current_commit, record_code
from sayable.competition.runs.folder import check_name
from sayable.competition.submission import write_submission
from sayable.competition.training.shards import Source, list_shards
from sayable.errors import SayableError
from sayable.models.settings import Settings
from sayable.progress import log, stage
from sayable.runtime import plugins, storage

TEST_COLUMNS = [*IDS, "before", "after", "class", "confidence", *CANDIDATE_COLUMNS]


def check_destination(out: Path, name: str | None, *, submission: bool) -> None:
    """Refuse, before any work, a bad name or an `OUT/submission.csv` that would be lost."""
    check_name(name)
    if out.exists() and not out.is_dir():
        raise SayableError(f"{out} is a file. --out names the folder that holds the runs.")
    if submission:
        storage.check_overwrite(out / "submission.csv", _submissions(out))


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
    """Make a run's folder under `out`, and record its code, plugins and settings."""
    recipe = replace(recipe, commit=current_commit(), code=code_hash())
    if recipe.command != "blend":  # A blend trains nothing, and its members keep their plugins.
        recipe = replace(recipe, plugins=plugins.hashes())
    if settings:
        recipe = replace(recipe, seed=settings.seed, fold_seed=settings.fold_seed)
    run = Run.create(out, recipe)
    record_code(run)
    if recipe.plugins:
        plugins.save_copies(run.folder)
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
        out = run.folder.parent
        try:
            with storage.overwriting(out / "submission.csv", _submissions(out)) as draft:
                shutil.copyfile(run.submission, draft)
        except SayableError as error:  # A file may have been put there while the run trained.
            log.warning("warning: the submission is only in %s. %s", run.folder, error)
    return run


def _submissions(out: Path) -> Iterator[Path]:
    yield from (run.submission for run in reversed(list_runs(out)))


def _digest_files(path: Path) -> dict[str, str]:
    if not path.is_dir():
        return {str(path): storage.digest(path)}
    return {str(path / file.name): storage.digest(file) for file in list_shards(path)}


def _digest_frame(frame: pd.DataFrame) -> str:
    hashes = pd.util.hash_pandas_object(
        frame.filter([*LABELS, "reading", "probability"]), index=False
    )
    return hashlib.sha256(hashes.to_numpy().tobytes()).hexdigest()
