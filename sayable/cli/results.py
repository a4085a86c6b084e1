"""Prints a run's scores and says what to do next."""

import shlex
from typing import TYPE_CHECKING, Any

from sayable.cli.output import print_json, print_table
from sayable.shell import program

if TYPE_CHECKING:
    from sayable.competition.runs import Run

Figures = dict[str, Any]

DEMO = "This is a DEMO on generated sentences. Its scores mean nothing."
BLIND = "The errors of every fifth sentence are hidden."


def print_run(run: "Run", as_json: bool) -> None:
    """Print the score tables, the run's files and the line that submits it."""
    from sayable.competition.demo import NOTICE
    from sayable.competition.submission import submit_line

    metrics = run.read("metrics")
    submit = submit_line(run) if run.submission.exists() and not run.recipe.demo else None
    if as_json:
        where = {"run": run.id, "name": run.recipe.name, "folder": str(run.folder)}
        print_json(where | {"demo": run.recipe.demo, "metrics": metrics, "submit": submit})
        return
    if metrics:
        _print_classes(metrics["models"])
        _print_models(metrics)
    print(f"Run {titled(run.id, run.recipe.name)}. Report: {run.report}")
    if run.recipe.demo:
        print(NOTICE)
    if submit:
        folder = shlex.quote(str(run.folder))
        print(f"To submit it: {program('sayable')} submit {folder}, or\n{submit}")


def titled(run_id: str, name: str | None) -> str:
    """Return a run's id, after its name if it has one."""
    return f"{name} ({run_id})" if name else run_id


def print_score(figures: Figures) -> None:
    """Print one submission's errors by class, if the labels have classes, and its accuracy."""
    if "classes" in figures:
        rows = [
            [name, f"{part['tokens']:,}", f"{part['errors']:,}", f"{part['accuracy']:.5f}"]
            for name, part in figures["classes"].items()
        ]
        print_table(["class", "tokens", "errors", "accuracy"], rows)
    f1 = f", F1 {figures['f1']:.4f}" if "f1" in figures else ""
    print(f"On {figures['tokens']:,} tokens: accuracy {_accuracy(figures)}{f1}")


def _print_classes(models: dict[str, Figures]) -> None:
    readers = {name: part["classes"] for name, part in models.items() if "classes" in part}
    final = [*readers.values()][-1]
    rows = [
        [
            name,
            f"{part['tokens']:,}",
            *(f"{reader[name]['errors']:,}" for reader in readers.values()),
            f"{part['accuracy']:.4f}",
        ]
        for name, part in sorted(final.items(), key=lambda item: -item[1]["errors"])
    ]
    print_table(["class", "tokens", *readers, "accuracy"], rows, title="Errors by class")


def _print_models(metrics: Figures) -> None:
    models, folds = metrics["models"], len(metrics["folds"])
    rows = []
    for name, part in models.items():
        cells = ["", "", ""]  # The gate predicts only whether a token changes.
        if "accuracy" in part:
            cells = [f"{part['accuracy']:.5f}", _range(part["interval"]), f"{part['errors']:,}"]
        rows.append([name, *cells, f"{part['f1']:.4f}"])
    title = f"{metrics['tokens']:,} tokens in {folds} fold{'s' * (folds > 1)}"
    print_table(["model", "accuracy", "95% interval", "errors", "F1"], rows, title=title)
    name, last = next(item for item in reversed(models.items()) if "accuracy" in item[1])
    if "blind" in last:
        print(f"{name}, on the blind fifth: {_accuracy(last['blind'])}")
    if "reweighted_interval" in last:
        figure = f"{last['reweighted']:.5f} (95% interval {_range(last['reweighted_interval'])})"
        print(f"{name}, reweighted to the test file's shapes: {figure}")
    if "log_loss" in last:
        print(f"{name}, log loss: {last['log_loss']:.6f}")


def _accuracy(figures: Figures) -> str:
    interval = f"95% interval {_range(figures['interval'])}"
    return f"{figures['accuracy']:.5f} ({interval}; {figures['errors']:,} wrong)"


def _range(ends: list[float]) -> str:
    return f"{ends[0]:.5f} to {ends[1]:.5f}"
