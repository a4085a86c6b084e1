"""Prints a run's scores and says what to do next."""

import shlex
from typing import TYPE_CHECKING, Any

from sayable.cli.output import print_json, print_table

if TYPE_CHECKING:
    from sayable.competition.runs import Run

Figures = dict[str, Any]

_RATES = {
    "sentence_accuracy": "sentences",
    "precision": "precision",
    "recall": "recall",
    "f1": "F1",
    "exact_f1": "exact F1",
}
_COUNTS = ("tp", "fp", "fn", "tn")


def print_run(run: "Run", as_json: bool) -> None:
    """Print the score tables, the run's files and the line that submits it."""
    from sayable.competition.demo import NOTICE
    from sayable.competition.submission import submit_line

    metrics = run.read("metrics")
    submit = submit_line(run) if run.submission.exists() and not run.recipe.demo else None
    if as_json:
        where = {"run": run.id, "folder": str(run.folder), "demo": run.recipe.demo}
        print_json(where | {"metrics": metrics, "submit": submit})
        return
    if metrics:
        _print_classes(metrics["models"])
        _print_models(metrics)
    print(f"Run {run.id}. Report: {run.report}")
    if run.recipe.demo:
        print(NOTICE)
    if submit:
        print(f"To submit it: sayable submit {shlex.quote(str(run.folder))}, or\n{submit}")


def print_score(figures: Figures) -> None:
    """Print one submission's accuracy, by class and in all."""
    tokens = sum(figures[name] for name in _COUNTS)
    classes = figures["classes"] | {"all": figures | {"tokens": tokens}}
    rows = [
        [name, f"{part['tokens']:,}", f"{part['errors']:,}", f"{part['accuracy']:.5f}"]
        for name, part in classes.items()
    ]
    print_table(["class", "tokens", "errors", "accuracy"], rows)
    print(", ".join(f"{title} {figures[name]:.4f}" for name, title in _RATES.items()))


def _print_classes(models: dict[str, Figures]) -> None:
    readers = {name: part["classes"] for name, part in models.items() if "classes" in part}
    rows = [
        [name, f"{part['tokens']:,}", *(f"{r[name]['accuracy']:.4f}" for r in readers.values())]
        for name, part in readers["copy"].items()
    ]
    print_table(["class", "tokens", *readers], rows, title="Accuracy by class")


def _print_models(metrics: Figures) -> None:
    models = metrics["models"]
    counts = [
        [name, *(f"{part[count]:,}" for count in _COUNTS), *_cells(part, "precision", "recall")]
        for name, part in models.items()
    ]
    header = ["model", *map(str.upper, _COUNTS), "precision", "recall"]
    print_table(header, counts, title="Changed or not")
    rows = [
        [
            name,
            _with_spread(part, "accuracy", 5),
            *_cells(part, "sentence_accuracy"),
            _with_spread(part, "f1", 4),
            *_cells(part, "exact_f1"),
        ]
        for name, part in models.items()
    ]
    folds = len(metrics["folds"])
    title = f"Mean ± standard deviation over {folds} folds" if folds > 1 else "One fold"
    print_table(["model", "accuracy", "sentences", "F1", "exact F1"], rows, title=title)
    name, last = next(item for item in reversed(models.items()) if "accuracy" in item[1])
    print(f"{name}, on {metrics['tokens']:,} tokens: {_accuracy(last)}")
    if "blind" in last:
        print(f"{name}, on the blind fifth: {_accuracy(last['blind'])}")
    if "reweighted" in last:
        print(f"{name}, reweighted to the test file's shapes: {last['reweighted']:.5f}")


def _cells(figures: Figures, *names: str) -> list[str]:
    return [f"{figures[name]:.4f}" if name in figures else "" for name in names]


def _with_spread(figures: Figures, name: str, digits: int) -> str:
    if name not in figures:
        return ""
    mean, spread = figures["mean"][name], figures["spread"][name]
    several = len(figures["by_fold"][name]) > 1
    return f"{mean:.{digits}f}" + (f" ± {spread:.{digits}f}" if several else "")


def _accuracy(figures: Figures) -> str:
    low, high = figures["interval"]
    errors = f"{figures['errors']:,} wrong"
    return f"{figures['accuracy']:.5f} (95% interval {low:.5f} to {high:.5f}; {errors})"
