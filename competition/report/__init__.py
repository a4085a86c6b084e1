"""A run's report: one page that holds all that it needs and opens offline."""

import json
from pathlib import PurePath
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from sayable import storage
from sayable.competition.kaggle import stored_scores
from sayable.competition.mistakes import find_mistakes
from sayable.competition.outcomes import Outcomes
from sayable.competition.report import charts, tables
from sayable.competition.report.word_map import word_map
from sayable.competition.runs import Run

MOST_MISTAKES = 3000  # About 2 MB of the page.


def write_report(run: Run, *, blind: bool = False) -> None:
    """Write the run's `report.html` from what its folder holds. A blind run's is always blind."""
    environment = Environment(
        loader=PackageLoader(__name__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"commas": "{:,}".format, "form": format}
    with storage.reading(run.folder, "run"):
        content = _about(run) | _validation(run, blind) | _insights(run) | _leaderboard(run)
        page = environment.get_template("page.html").render(content)
    with storage.atomic(run.report) as draft:
        draft.write_text(page, "utf-8")


def _about(run: Run) -> dict[str, Any]:
    shift = run.read("shift")
    return {
        "run": run,
        # A report gets passed around, so it names the files but not where they lie.
        "inputs": [(PurePath(path).name, digest) for path, digest in run.recipe.inputs.items()],
        "settings": json.dumps(run.read("settings"), indent=2, ensure_ascii=False),
        "shift": shift,
        "census": shift and tables.training_census(shift["training"]),
    }


def _validation(run: Run, blind: bool) -> dict[str, Any]:
    metrics = run.read("metrics")
    if metrics is None:
        return {"metrics": None, "blind": False, "gate_chart": None}
    outcomes = Outcomes.of(run, blind)
    marks = tables.mark(outcomes)
    shown = outcomes.shown(marks)
    score = metrics["models"][outcomes.model]
    chances = {name: shown[column] for name, column in outcomes.gates.items()}
    return {
        "metrics": metrics,
        "model": outcomes.model,
        "score": score,
        "blind": outcomes.blind,
        "fifth": outcomes.blind_score(),
        "census": tables.census(marks),
        "classes": tables.accuracy_by_class(shown, outcomes.readers),
        "confusion": tables.confusion(shown),
        "mistakes": find_mistakes(outcomes, top=MOST_MISTAKES),
        "fold_chart": charts.folds(metrics["folds"], score["by_fold"]["accuracy"]),
        "gate_chart": charts.precision_recall(shown["changes"], chances),
    }


def _insights(run: Run) -> dict[str, Any]:
    insights = run.read("insights") or {}
    return {
        "gains": tables.main_features(insights.get("gate_gains", {})),
        "lstm_chart": charts.learning_curves(insights.get("lstm_curve", [])),
        "word_map": word_map(insights.get("embeddings", {})),
    }


def _leaderboard(run: Run) -> dict[str, Any]:
    scores = stored_scores(run.folder.resolve().parent)
    scored = [score for score in scores if score.status == "complete"]
    return {"scored": scored, "leaderboard_chart": charts.leaderboard(scored, run.id)}
