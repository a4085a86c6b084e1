"""A run's report: one page that holds all that it needs and opens offline."""

import json
import re
import shlex
from pathlib import Path, PurePath
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from sayable.competition.analysis.confidence import UNSURE, find_least_sure
from sayable.competition.kaggle import stored_scores
from sayable.competition.mistakes import find_mistakes
from sayable.competition.outcomes import Outcomes
from sayable.competition.report import charts, tables
from sayable.competition.report.checksum import check_unedited, with_checksum
from sayable.competition.report.word_map import word_map
from sayable.competition.runs import Run, list_runs
from sayable.competition.runs.summary import changed_settings
from sayable.progress import duration
from sayable.runtime import storage

MOST_MISTAKES = 3000  # About 3 MB of the page.
LEAST_SURE = 50

_HOME = re.compile(r"(/home/[^/]+|/Users/[^/]+|/root)(/|$)")


def write_report(run: Run, *, blind: bool = False) -> None:
    """Write a run's `report.html` from what its folder holds.

    Args:
        run: The run.
        blind: Hide every fifth sentence's errors. A run that was made blind stays so.
    """
    check_unedited(run)
    environment = Environment(
        loader=PackageLoader(__name__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"commas": "{:,}".format, "form": format, "duration": duration}
    with storage.reading(run.folder, "run"):
        content = _recipe(run) | _test(run) | _validation(run, blind)
        content |= _diagnostics(run) | _leaderboard(run)
        page = environment.get_template("page.html").render(content)
    with storage.atomic(run.report) as draft:
        draft.write_bytes(with_checksum(page.encode()))


def _recipe(run: Run) -> dict[str, Any]:
    folder, settings = run.folder.absolute(), run.read("settings")
    project = folder.parent.parent

    def quote(path: str) -> str:
        """A report gets passed around, so its paths leave out whose home they lie in."""
        if Path(path).is_relative_to(project) and project != project.parent:
            return shlex.quote(str(Path(path).relative_to(project)))
        home = _HOME.match(path)
        return "~/" + shlex.quote(path[home.end() :] or ".") if home else shlex.quote(path)

    return {
        "run": run,
        "repeat": run.recipe.repeat(folder, quote),
        "inputs": [(role, PurePath(path).name, sha) for role, path, sha in run.recipe.files()],
        "parts": [(PurePath(name).name, weight) for name, weight in run.recipe.weights.items()],
        "changed": {k: json.dumps(v) for k, v in changed_settings(settings or {}).items()},
        "settings": settings and json.dumps(settings, indent=2, ensure_ascii=False),
    }


def _test(run: Run) -> dict[str, Any]:
    shift = run.read("shift")
    return {
        "shift": shift,
        "class_counts": shift and tables.training_class_counts(shift["training"]),
        "least_sure": run.test_predictions.exists() and find_least_sure(run, top=LEAST_SURE),
        "unsure_below": UNSURE,
    }


def _validation(run: Run, blind: bool) -> dict[str, Any]:
    metrics = run.read("metrics")
    if metrics is None:
        return {"metrics": None, "score": {}, "blind": False, "fifth": None, "gate_chart": None}
    outcomes = Outcomes.of(run, blind)
    marks = tables.mark(outcomes)
    shown = outcomes.shown(marks)
    score = metrics["models"][outcomes.model]
    if "shapes" not in score and (shift := run.read("shift")):
        score |= tables.reweighted(outcomes, shift["test"]["shapes"])
    gates = {name: shown[column] for name, column in outcomes.gates.items()}
    return {
        "metrics": metrics,
        "model": outcomes.model,
        "score": score,
        "blind": outcomes.blind,
        "fifth": outcomes.blind_score(),
        "class_counts": tables.class_counts(marks),
        "classes": tables.errors_by_class(shown, outcomes),
        "confusion": tables.confusion(shown),
        "calibration": tables.calibration(shown, outcomes.reading),
        "mistakes": find_mistakes(outcomes, top=MOST_MISTAKES),
        "fold_chart": charts.folds(metrics["folds"], score["by_fold"]["accuracy"]),
        "gate_chart": charts.precision_recall(shown["changes"], gates),
    }


def _diagnostics(run: Run) -> dict[str, Any]:
    found = run.read("diagnostics") or {}
    gains = {m: tables.gain_shares(found.get(f"{m}_gains", {})) for m in ("blend", "gate")}
    return {
        "gains": {model: shares for model, shares in gains.items() if shares},
        "lstm_chart": charts.learning_curves(found.get("lstm_curve", [])),
        "word_map": word_map(found.get("embeddings", {})),
    }


def _leaderboard(run: Run) -> dict[str, Any]:
    out = run.folder.resolve().parent
    scored = [score for score in stored_scores(out) if score.status == "complete"]
    return {
        "scored": scored,
        "labels": {each.id: each.label for each in list_runs(out)} if scored else {},
        "leaderboard_chart": charts.leaderboard(scored, run.id),
    }
