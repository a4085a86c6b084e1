"""Commands that list and blend runs, and rewrite their reports."""

import json
from collections import Counter
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sayable.cli import comparison, mistakes, options
from sayable.cli.output import AsJson, print_json, print_table
from sayable.cli.results import print_run, titled
from sayable.errors import SayableError, printable
from sayable.progress import duration, log
from sayable.shell import pasteable

if TYPE_CHECKING:
    from sayable.competition.runs import Run
    from sayable.competition.runs.summary import RunSummary

app = typer.Typer()
app.add_typer(mistakes.app)
app.add_typer(comparison.app)


@app.command()
def runs(
    run: Annotated[
        str | None, typer.Argument(metavar="RUN", help="Show this run's recipe instead.")
    ] = None,
    out: options.Out = options.RUNS,
    as_json: AsJson = False,
) -> None:
    """List the runs with their scores, data and settings."""
    from sayable.competition.runs import find_run, list_runs
    from sayable.competition.runs.summary import RunSummary

    if run is not None:
        _print_recipe(find_run(out, run), as_json)
        return
    summaries = []
    for each in list_runs(out):
        try:
            summaries.append(RunSummary.of(each))
        except SayableError as error:
            log.warning("warning: %s", error)
    if as_json:
        print_json([asdict(summary) for summary in summaries])
    elif summaries:
        _print_runs(summaries)
    else:
        log.info("There are no runs in %s. Make one with: sayable run", out)


@app.command()
def blend(
    members: Annotated[
        list[str],
        typer.Argument(
            metavar="RUN",
            help="Runs that share their folds, or folders of probabilities made elsewhere.",
        ),
    ],
    weight: Annotated[
        list[float] | None,
        typer.Option(metavar="W", help="One for each RUN, in order.  [default: equal]"),
    ] = None,
    name: options.Name = None,
    out: options.Out = options.RUNS,
    as_json: AsJson = False,
) -> None:
    """Average runs into a new one.

    Each candidate's probability is averaged, and the result is scored out of fold.
    """
    from sayable.competition.runs import blending

    print_run(blending.blend(members, weight, name=name, out=out), as_json)


@app.command()
def report(
    run: options.RunName, blind: options.Blind = False, out: options.Out = options.RUNS
) -> None:
    """Write a run's report.html again.

    The new page has the newest leaderboard scores.
    """
    from sayable.competition.report import write_report
    from sayable.competition.runs import find_run

    found = find_run(out, run)
    write_report(found, blind=blind)
    print(found.report)


def _print_runs(runs: list["RunSummary"]) -> None:
    """Print a line for each run. The code's hash is shown only where the runs differ in it."""
    uses = Counter(run.name for run in runs)
    labels = {run.id: run.name for run in runs if run.name and uses[run.name] == 1}
    show_code = len({run.code for run in runs} - {None}) > 1
    rows = []
    for run in runs:
        parts = {labels.get(part, part): weight for part, weight in run.weights.items()}
        given = _assignments(parts) or [*run.data, *_assignments(run.settings)]
        notes = ["demo"] * run.demo + ["unfinished"] * (not run.finished)
        notes += [f"code {run.code[:6]}"] if show_code and run.code else []
        notes += (f"plugin {name} {checksum[:6]}" for name, checksum in run.plugins.items())
        notes += [", ".join(run.additions)] * bool(run.additions)
        if run.model not in (None, "blend", run.settings.get("only")):
            notes.append(f"scores of {run.model}")
        made_by = " ".join([run.command, *given, *(f"({note})" for note in notes)])
        rows.append([labels.get(run.id) or titled(run.id, run.name), made_by, *_figures(run)])
    print_table(["run", "made by", "folds", "time", "accuracy", "log loss"], rows, left=2)


def _print_recipe(run: "Run", as_json: bool) -> None:
    """Print what one run was given, and the command that repeats it."""
    from sayable.competition.runs.summary import RunSummary

    summary, diff = RunSummary.of(run), str(run.diff) if run.diff.exists() else None
    if as_json:
        more = {"folder": str(run.folder), "diff": diff, "repeat": run.repeat}
        print_json(asdict(run.recipe) | asdict(summary) | more)
        return
    lines = [
        ("run", titled(run.id, run.recipe.name)),
        ("folder", str(run.folder)),
        ("commit", run.recipe.commit),
        ("edits", diff),
        *((role, f"{path}  {digest}") for role, path, digest in run.recipe.files()),
        *(("plugin", f"{name}  {checksum}") for name, checksum in run.recipe.plugins.items()),
        ("added", ", ".join(run.recipe.additions)),
        ("settings", " ".join(_assignments(summary.settings))),
        ("repeat", run.repeat and pasteable(run.repeat)),
    ]
    for title, value in lines:
        if value:
            print(printable(f"{title:10} {value}"))


def _figures(run: "RunSummary") -> list[str]:
    folds = f"{run.folds}" if run.only_fold is None else f"only {run.only_fold} of {run.folds}"
    return [
        folds if run.folds else "-",
        "-" if run.seconds is None else duration(run.seconds),
        "-" if run.accuracy is None else f"{run.accuracy:.5f}",
        "-" if run.log_loss is None else f"{run.log_loss:.6f}",
    ]


def _assignments(values: dict[str, Any]) -> list[str]:
    return [f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in values.items()]
