"""Writes a run's report, a self-contained HTML page that opens offline."""

import hashlib
import json
import re
import shlex
from pathlib import Path, PurePath
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from sayable.competition.analysis import audit
from sayable.competition.kaggle import stored_scores
from sayable.competition.mistakes import find_mistakes
from sayable.competition.outcomes import Outcomes
from sayable.competition.report import charts, tables
from sayable.competition.runs import Run, list_runs
from sayable.competition.runs.summary import changed_settings
from sayable.errors import SayableError
from sayable.progress import duration
from sayable.runtime import storage

MAX_MISTAKES = 3000  # About 3 MB of the page.
_MAX_UNSURE_ROWS = 50
_MAX_RARE_SHAPES = 30

# A page ends with its own checksum, so that a page that the user has edited is not overwritten.
_CHECKSUM = b"\n<!-- SHA-256 of the above: "
_FORMAT_1_TITLE = " · sayable</title>".encode()  # Identifies format 1, which has no checksum.

_HOME = re.compile(r"(/home/[^/]+|/Users/[^/]+|/root)(/|$)")


def write_report(run: Run, *, blind: bool = False) -> None:
    """Write a run's `report.html` from the files in its folder.

    Args:
        run: The run.
        blind: Hide every fifth sentence's errors. A run made with `--blind` always hides them.
    """
    _check_unedited(run)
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
        draft.write_bytes(_with_checksum(page.encode()))


def _with_checksum(page: bytes) -> bytes:
    return page + _CHECKSUM + hashlib.sha256(page).hexdigest().encode() + b" -->\n"


def _check_unedited(run: Run) -> None:
    if not run.report.exists():
        return
    stored = run.report.read_bytes()
    page, has_checksum, _ = stored.rpartition(_CHECKSUM)
    is_format_1 = run.format == 1 and _FORMAT_1_TITLE in stored
    if not (stored == _with_checksum(page) if has_checksum else is_format_1):
        raise SayableError(
            f"{run.report} is not as sayable wrote it, and would be replaced. Move it first."
        )


def _recipe(run: Run) -> dict[str, Any]:
    folder, settings = run.folder.absolute(), run.read("settings")
    project = folder.parent.parent

    def quote(path: str) -> str:
        """Quote a path without the user's home folder, because reports get shared."""
        if Path(path).is_relative_to(project) and project != project.parent:
            return shlex.quote(str(Path(path).relative_to(project)))
        home = _HOME.match(path)
        return "~/" + shlex.quote(path[home.end() :] or ".") if home else shlex.quote(path)

    return {
        "run": run,
        "version": run.read("run").get("sayable"),  # Format 1 did not record it.
        "repeat": run.recipe.repeat(folder, quote),
        "inputs": [(role, PurePath(path).name, sha) for role, path, sha in run.recipe.files()],
        "parts": [(PurePath(name).name, weight) for name, weight in run.recipe.weights.items()],
        "changed": {k: json.dumps(v) for k, v in changed_settings(settings or {}).items()},
        "settings": settings and json.dumps(settings, indent=2, ensure_ascii=False),
    }


def _test(run: Run) -> dict[str, Any]:
    shift, predicted = run.read("shift"), run.test_predictions.exists()
    return {
        "shift": shift,
        "shape_shifts": tables.shifts(shift, "shapes"),
        "class_shifts": tables.shifts(shift, "classes"),
        "class_counts": shift and tables.training_class_counts(shift["training"]),
        "least_sure": predicted and audit.find_least_sure(run, top=_MAX_UNSURE_ROWS),
        "rare": predicted and audit.find_rare_shapes(run, top=_MAX_RARE_SHAPES, examples=3),
        "audit": audit,
    }


def _validation(run: Run, blind: bool) -> dict[str, Any]:
    metrics = run.read("metrics")
    if metrics is None:
        return {"metrics": None, "score": {}, "blind": False, "fifth": None, "gate_chart": None}
    outcomes = Outcomes.of(run, blind)
    graded = tables.grade(outcomes)
    shown = outcomes.shown(graded)
    score = metrics["models"][outcomes.model]
    if "shapes" not in score and (shift := run.read("shift")):
        score |= tables.reweighted(outcomes, shift["test"]["shapes"])
    gates = {name: shown[column] for name, column in outcomes.gates.items()}
    return {
        "metrics": metrics,
        "model": outcomes.model,
        "score": score,
        "best": {
            key: tables.best_model(metrics, key, outcomes.model) for key in ("accuracy", "f1")
        },
        "blind": outcomes.blind,
        "fifth": outcomes.blind_score(),
        "class_counts": tables.class_counts(graded),
        "classes": tables.errors_by_class(shown, outcomes),
        "error_totals": tables.error_totals(shown, outcomes.reading),
        "confusion": tables.confusion(shown),
        "calibration": tables.calibration(shown, outcomes.reading),
        "mistakes": find_mistakes(outcomes, top=MAX_MISTAKES),
        "fold_chart": charts.folds(metrics["folds"], score["by_fold"]["accuracy"]),
        "gate_chart": charts.precision_recall(shown["changes"], gates),
    }


def _diagnostics(run: Run) -> dict[str, Any]:
    found = run.read("diagnostics") or {}
    gains = {m: tables.gain_shares(found.get(f"{m}_gains", {})) for m in ("blend", "gate")}
    return {
        "gains": {model: shares for model, shares in gains.items() if shares},
        "lstm_chart": charts.learning_curves(found.get("lstm_curve", [])),
        "word_map": charts.word_map(found.get("embeddings", {})),
    }


def _leaderboard(run: Run) -> dict[str, Any]:
    out = run.folder.resolve().parent
    scored = [score for score in stored_scores(out) if score.status == "complete"]
    return {
        "scored": scored,
        "labels": {each.id: each.label for each in list_runs(out)} if scored else {},
        "leaderboard_chart": charts.leaderboard(scored, run.id),
    }
