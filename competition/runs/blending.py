"""Blends runs that share their folds, and outside models, by averaging their probabilities."""

import math
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq

from sayable.competition.analysis.audit import read_test_predictions
from sayable.competition.files import read_submission
from sayable.competition.outcomes import Outcomes
from sayable.competition.predictions import (
    CANDIDATE_COLUMNS,
    IDS,
    LABELS,
    READING,
    as_text,
    read_predictions,
)
from sayable.competition.runs import Recipe, Run, find_run, recording
from sayable.competition.runs.averaging import average, find_faults
from sayable.competition.runs.external import Probabilities, align
from sayable.competition.submission import match_submission
from sayable.errors import SayableError
from sayable.progress import log, stage
from sayable.runtime import storage

Member = Run | Probabilities


def blend(
    members: Sequence[Run | Probabilities | Path | str],
    weights: Sequence[float] | None = None,
    *,
    name: str | None = None,
    out: Path | str = "submissions",
) -> Run:
    """Average the members' probabilities, score the result out of fold, and save it as a run.

    Args:
        members: Two or more, of which at least one is a run. Each is a run or its name, or
            `Probabilities` made elsewhere or their folder. The runs must share their folds. A run
            without probabilities gives its own reading a probability of 1.
        weights: A positive weight for each member. By default they are equal.
        name: The new run's name.
        out: The folder of runs.

    Returns:
        The new run. It has a submission if the members have test predictions.
    """
    started, out = time.monotonic(), Path(out)
    found = [_find(member, out) for member in members]
    weights = [1] * len(found) if weights is None else [float(weight) for weight in weights]
    runs = _check(found, weights)
    validated = _all_or_none(found, "out_of_fold", "out_of_fold", "out-of-fold predictions")
    submitted = _all_or_none(found, "submission", "test", "submission")
    if not (validated or submitted):
        raise SayableError("These runs have no predictions to blend.")
    recording.check_destination(out, name, submission=submitted and not runs[0].recipe.demo)
    with stage("blending"):
        rows = _blend_out_of_fold(found, runs[0], weights) if validated else None
        test = _blend_test(found, runs, weights) if submitted else None

    run = recording.start_run(out, _recipe(found, weights, name, out), None)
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


def _find(member: Member | Path | str, out: Path) -> Member:
    if isinstance(member, Run | Probabilities):
        return member
    return Probabilities.find(Path(member)) or find_run(out, str(member))


def _label(member: Member) -> str:
    return member.label if isinstance(member, Run) else member.name


def _check(members: Sequence[Member], weights: Sequence[float]) -> list[Run]:
    """Validate the arguments, and return the members that are runs."""
    runs = [member for member in members if isinstance(member, Run)]
    distinct = {m.folder.resolve() if isinstance(m, Run) else m.name for m in members}
    if len(distinct) < max(len(members), 2):
        raise SayableError("A blend needs two or more members, each named once.")
    if not runs:
        raise SayableError("A blend needs at least one run, which gives the labels and the folds.")
    if unfinished := [run for run in runs if not run.finished]:
        raise SayableError(f"Run {unfinished[0].label} has not finished, so it cannot be blended.")
    if len(weights) != len(members) or not all(0 < weight < math.inf for weight in weights):
        raise SayableError(f"Give one positive weight for each of the {len(members)}, or none.")
    return runs


def _all_or_none(members: Sequence[Member], file: str, table: str, title: str) -> bool:
    """Return whether the runs have a `file`. If one has, all must, and outside models a `table`."""
    runs = [member for member in members if isinstance(member, Run)]
    lacking: list[Member] = [run for run in runs if not getattr(run, file).exists()]
    if len(lacking) == len(runs):
        return False
    lacking += (m for m in members if not isinstance(m, Run) and getattr(m, table) is None)
    if lacking:
        raise SayableError(
            f"{_label(lacking[0])} has no {title}, unlike the others. Blend runs that were made by "
            "the same command with the same --folds, and give outside models both of their tables."
        )
    return True


def _blend_out_of_fold(
    members: Sequence[Member], first: Run, weights: Sequence[float]
) -> pd.DataFrame:
    labels, stored = _read(first, [*LABELS, "fold"]), {}
    for run in (member for member in members if isinstance(member, Run)):
        if run is not first and not _same(_read(run, [*LABELS, "fold"]), labels):
            raise SayableError(
                f"Runs {first.label} and {run.label} do not share their folds. Make both from "
                "the same training file, with the same --folds, --only-fold and --fold-seed."
            )
        reading = Outcomes.of(run).reading
        columns = [*IDS, reading, "predicted_class", "confidence", *CANDIDATE_COLUMNS, "fault"]
        part = _read(run, columns)
        stored[run.folder] = part.rename(columns={reading: "after", "predicted_class": "class"})
    parts = _parts(members, stored, "out_of_fold", partial=first.recipe.only_fold is not None)

    blended = average(parts, weights)
    names = list(map(_label, members))
    if len({*names, "copy", "blend"}) < len(members) + 2:
        names = [f"{number}. {name}" for number, name in enumerate(names, 1)]
    own = {READING + name: part["after"] for name, part in zip(names, parts, strict=True)}
    faults = find_faults(blended, labels["after"], parts)
    blended = blended.rename(columns={"after": f"{READING}blend", "class": "predicted_class"})
    return labels.assign(**own).join(blended).assign(fault=faults)


def _blend_test(
    members: Sequence[Member], runs: Sequence[Run], weights: Sequence[float]
) -> pd.DataFrame:
    # Some runs have only a submission, so the tokens come from one that has more.
    source = next((run for run in runs if run.test_predictions.exists()), runs[0])
    tokens, stored = read_test_predictions(source, [*IDS, "before"]), {}
    for run in runs:
        if run.test_predictions.exists():
            part = read_test_predictions(run)
            if not _same(part[tokens.columns], tokens):
                raise SayableError(
                    f"Runs {source.label} and {run.label} read different test files."
                )
        else:
            names = str(run.submission), f"run {source.label}"
            after = match_submission(read_submission(run.submission), tokens, names)
            part = tokens.assign(after=after)
        if run.out_of_fold.exists() and "probabilities" not in _columns(run):
            part = part.filter([*IDS, "after", "class"])  # As out of fold, so that the score holds.
        stored[run.folder] = part
    return tokens.join(average(_parts(members, stored, "test", partial=False), weights))


def _parts(
    members: Sequence[Member], stored: dict[Path, pd.DataFrame], table: str, *, partial: bool
) -> list[pd.DataFrame]:
    """Return each member's predictions in the form that `average` takes."""
    reference = max(stored.values(), key=lambda part: ("probabilities" in part, "class" in part))
    if "class" not in reference:
        reference = reference.assign(**{"class": "PLAIN"})
    parts = []
    for member in members:
        if isinstance(member, Probabilities):
            part = align(getattr(member, table), member.name, reference, partial=partial)
        elif "probabilities" not in (part := stored[member.folder]):
            classes = (part if "class" in part else reference)["class"]
            part = part.assign(confidence=1.0, **{"class": classes})
        parts.append(part)
    return parts


def _columns(run: Run) -> list[str]:
    with storage.reading(run.folder, "run"):
        return list(pq.read_schema(run.out_of_fold).names)


def _read(run: Run, wanted: list[str]) -> pd.DataFrame:
    """Read those of the wanted out-of-fold columns that the run has."""
    present = _columns(run)
    with storage.reading(run.folder, "run"):
        return read_predictions(run.out_of_fold, [name for name in wanted if name in present])


def _same(first: pd.DataFrame, second: pd.DataFrame) -> bool:
    return all(
        np.array_equal(first[name], second[name])
        if name in (*IDS, "fold")
        else as_text(first[name]).equals(as_text(second[name]))
        for name in first.columns
    )


def _recipe(
    members: Sequence[Member], weights: Sequence[float], name: str | None, out: Path
) -> Recipe:
    recipes = [member.recipe for member in members if isinstance(member, Run)]
    outside = [member for member in members if isinstance(member, Probabilities)]
    tables = [table for member in outside for table in (member.out_of_fold, member.test)]
    described = recording.describe_inputs({"probabilities": tables})
    roles = described["roles"]
    for role, paths in (item for recipe in recipes for item in recipe.roles.items()):
        roles[role] = list(dict.fromkeys([*roles.get(role, []), *paths]))
    return replace(
        recipes[0],
        command="blend",
        name=name,
        demo=any(recipe.demo for recipe in recipes),
        blind=any(recipe.blind for recipe in recipes),
        inputs={path: sha for r in recipes for path, sha in r.inputs.items()} | described["inputs"],
        roles=roles,
        weights={_argument(m, out): weight for m, weight in zip(members, weights, strict=True)},
        plugins={},
        additions=[],
    )


def _argument(member: Member, out: Path) -> str:
    """Return what names a member on the command line."""
    if isinstance(member, Run):
        folder = member.folder.resolve()
        return folder.name if folder.parent == out.resolve() else str(folder)
    files = [table for table in (member.out_of_fold, member.test) if isinstance(table, Path)]
    in_folder = files and files[0].resolve().parent.name == member.name
    return str(files[0].resolve().parent) if in_folder else member.name
