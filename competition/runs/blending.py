"""Blends runs that share their folds, by averaging each candidate's probability."""

import math
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq

from sayable.competition.analysis.confidence import read_test_predictions
from sayable.competition.outcomes import Outcomes
from sayable.competition.predictions import (
    CANDIDATE_COLUMNS,
    IDS,
    LABELS,
    READING,
    as_text,
    read_predictions,
)
from sayable.competition.runs import Recipe, Run, recording
from sayable.competition.runs.averaging import average, find_faults
from sayable.errors import SayableError
from sayable.progress import log, stage
from sayable.runtime import storage


def blend_runs(
    runs: Sequence[Run],
    weights: Sequence[float] | None = None,
    *,
    name: str | None = None,
    out: Path | str = "submissions",
) -> Run:
    """Average runs, score the average out of fold, and save it as a run.

    Args:
        runs: Two or more finished runs with the same folds, or all without folds.
        weights: A positive weight for each. By default they are equal.
        name: What to call the new run.
        out: The folder of runs.

    Returns:
        The new run. It has a submission if the given runs have.
    """
    started, out = time.monotonic(), Path(out)
    shares = _shares(runs, weights)
    validated = _all_or_none(runs, "out_of_fold", "out-of-fold predictions")
    submitted = _all_or_none(runs, "submission", "submission")
    if not (validated or submitted):
        raise SayableError("These runs have no predictions to blend.")
    recording.check_destination(out, name, submission=submitted and not runs[0].recipe.demo)
    with stage("blending"):
        rows = _blend_out_of_fold(runs, shares) if validated else None
        test = _blend_test(runs, shares) if submitted else None

    run = recording.start_run(out, _recipe(runs, weights, name, out), None)
    if test is not None:
        recording.store_test(run, test, sample=runs[0].submission)
        if shift := runs[0].read("shift"):
            shift["test"]["classes"] = test["class"].value_counts(sort=False).to_dict()
            run.write("shift", shift)
    else:
        log.info("These runs have no submission, so neither has their blend.")
    if rows is not None:
        recording.store_out_of_fold(run, rows)
    return recording.finish_run(run, started)


def _shares(runs: Sequence[Run], weights: Sequence[float] | None) -> list[float]:
    if len({run.folder.resolve() for run in runs}) < max(len(runs), 2):
        raise SayableError("A blend needs two or more runs, each named once.")
    if unfinished := [run for run in runs if not run.finished]:
        raise SayableError(f"Run {unfinished[0].label} has not finished, so it cannot be blended.")
    weights = weights or [1] * len(runs)
    if len(weights) != len(runs) or not all(0 < weight < math.inf for weight in weights):
        raise SayableError(f"Give one positive weight for each of the {len(runs)} runs, or none.")
    return [weight / sum(weights) for weight in weights]


def _all_or_none(runs: Sequence[Run], file: str, title: str) -> bool:
    lacking = [run for run in runs if not getattr(run, file).exists()]
    if 0 < len(lacking) < len(runs):
        raise SayableError(
            f"Run {lacking[0].label} has no {title}, unlike the others. "
            "Blend runs that were made by the same command, with the same --folds."
        )
    return not lacking


def _blend_out_of_fold(runs: Sequence[Run], shares: list[float]) -> pd.DataFrame:
    labels, parts = _read(runs[0], [*LABELS, "fold"]), []
    for run in runs:
        if run is not runs[0] and not _same(_read(run, [*LABELS, "fold"]), labels):
            raise SayableError(
                f"Runs {runs[0].label} and {run.label} do not share their folds. Make both from "
                "the same training file, with the same --folds, --only-fold and --fold-seed."
            )
        reading = Outcomes.of(run).reading
        part = _read(run, [reading, "predicted_class", "confidence", *CANDIDATE_COLUMNS], "fault")
        parts.append(part.rename(columns={reading: "after", "predicted_class": "class"}))

    blended = average(parts, shares)
    labels_given = [run.label for run in runs]
    unique = len({*labels_given, "copy", "blend"}) == len(runs) + 2
    names = labels_given if unique else [f"{n}. {label}" for n, label in enumerate(labels_given, 1)]
    own = {READING + name: part["after"] for name, part in zip(names, parts, strict=True)}
    faults = find_faults(blended, labels["after"], parts)
    blended = blended.rename(columns={"after": f"{READING}blend", "class": "predicted_class"})
    return labels.assign(**own).join(blended).assign(fault=faults)


def _blend_test(runs: Sequence[Run], shares: list[float]) -> pd.DataFrame:
    parts = [read_test_predictions(run) for run in runs]
    tokens = parts[0][[*IDS, "before"]]
    for run, part in zip(runs, parts, strict=True):
        if not _same(part[tokens.columns], tokens):
            raise SayableError(f"Runs {runs[0].label} and {run.label} read different test files.")
    return tokens.join(average(parts, shares))


def _read(run: Run, needed: list[str], *optional: str) -> pd.DataFrame:
    with storage.reading(run.folder, "run"):
        present = pq.read_schema(run.out_of_fold).names
        if not {*needed} <= {*present}:
            advice = f" Repeat it with the blend: {run.repeat}" if run.repeat else ""
            raise SayableError(f"Run {run.label} keeps no probabilities to average.{advice}")
        return read_predictions(run.out_of_fold, needed + [c for c in optional if c in present])


def _same(first: pd.DataFrame, second: pd.DataFrame) -> bool:
    return all(
        np.array_equal(first[name], second[name])
        if name in (*IDS, "fold")
        else as_text(first[name]).equals(as_text(second[name]))
        for name in first.columns
    )


def _recipe(
    runs: Sequence[Run], weights: Sequence[float] | None, name: str | None, out: Path
) -> Recipe:
    recipes = [run.recipe for run in runs]
    roles: dict[str, list[str]] = {}
    for role, paths in (item for recipe in recipes for item in recipe.roles.items()):
        roles[role] = list(dict.fromkeys([*roles.get(role, []), *paths]))
    folders = [run.folder.resolve() for run in runs]
    names = [f.name if f.parent == out.resolve() else str(f) for f in folders]
    return replace(
        recipes[0],
        command="blend",
        name=name,
        demo=any(recipe.demo for recipe in recipes),
        blind=any(recipe.blind for recipe in recipes),
        inputs={path: digest for recipe in recipes for path, digest in recipe.inputs.items()},
        roles=roles,
        weights=dict(zip(names, weights or [1] * len(runs), strict=True)),
    )
