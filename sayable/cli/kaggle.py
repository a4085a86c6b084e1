"""Commands that talk to Kaggle."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sayable.cli.options import RUNS, Out, find_run_or_file
from sayable.cli.output import AsJson, print_json, print_table
from sayable.cli.results import titled
from sayable.errors import SayableError
from sayable.progress import log

if TYPE_CHECKING:
    from sayable.competition.kaggle import RunScore
    from sayable.competition.runs import Run

app = typer.Typer()

_HEADER = ("run", "CV accuracy", "CV F1", "public", "private", "private - CV", "rank", "medal", "")


@app.command()
def download(
    data: Annotated[Path, typer.Option(metavar="DIR", help="Where to put them.")] = Path("data"),
) -> None:
    """Get the competition's files from Kaggle."""
    from sayable.competition import kaggle, sources

    archive = kaggle.download(data)
    sources.find_data(data)  # Fails now, and not in a run, if the archive lacks a file.
    print(archive)


@app.command()
def submit(
    run: Annotated[
        str | None,
        typer.Argument(
            help="A run's name, id or folder, or a submission file.  [default: your newest]"
        ),
    ] = None,
    message: Annotated[
        str | None, typer.Option("--message", "-m", help="Shown in Kaggle's list.")
    ] = None,
    out: Out = RUNS,
    as_json: AsJson = False,
) -> None:
    """Submit a run to Kaggle and wait for its score."""
    from sayable.competition.kaggle import newest_submittable

    chosen = newest_submittable(out) if run is None else _run_to_submit(out, run)
    submit_and_print(chosen, message, as_json=as_json)


@app.command()
def scores(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE]...", help="Teammates' submissions, to keep as runs."),
    ] = None,
    out: Out = RUNS,
    offline: Annotated[bool, typer.Option("--offline", help="Do not ask Kaggle.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show cross-validation beside the leaderboard, run by run."""
    from sayable.competition.kaggle import refresh_scores, stored_scores
    from sayable.competition.runs import list_runs

    for file in files or ():
        _run_to_submit(out, str(file))
    if not list_runs(out):
        log.info("There are no runs in %s. Make one with: sayable run", out)
    elif not offline:
        try:
            refresh_scores(out)
        except SayableError as error:
            log.warning("warning: these are the stored scores. %s", error)
    found = stored_scores(out)
    if as_json:
        print_json([asdict(score) for score in found])
    elif found:
        _print_scores(found)


def submit_and_print(run: "Run", message: str | None = None, *, as_json: bool = False) -> None:
    """Submit a run, and print its scores once Kaggle has them."""
    from sayable.competition import kaggle
    from sayable.competition.report import write_report

    kaggle.submit(run, message)
    try:
        write_report(run)  # It can now show this run's leaderboard score.
    except SayableError as error:  # The run may still be cross-validating.
        log.warning("warning: the report was not written again. %s", error)
    score = kaggle.stored_score(run)
    if as_json:
        print_json(asdict(score))
    else:
        _print_scores([score])


def _run_to_submit(out: Path, name: str) -> "Run":
    """Return the run that `name` means. A submission file is first copied into a run."""
    from sayable.competition.runs.saving import import_submission

    found = find_run_or_file(out, name, submitting=True)
    return import_submission(found, out) if isinstance(found, Path) else found


def _print_scores(found: Sequence["RunScore"]) -> None:
    """Print a table for each set of folds, because only scores on the same folds are comparable."""
    for validation in dict.fromkeys(score.validation for score in found):
        rows = (_row(score) for score in found if score.validation == validation)
        print_table(_HEADER, rows, title=validation or "Not cross-validated")


def _row(score: "RunScore") -> list[str]:
    def figure(value: float | None, form: str = ".5f") -> str:
        return "-" if value is None else format(value, form)

    notes = {"pending": "being scored", "error": "scoring failed"}
    model = "" if score.model in (None, "blend") else f", {score.model}"
    return [
        titled(score.id, score.name) + model,
        figure(score.accuracy),
        figure(score.f1, ".4f"),
        figure(score.public),
        figure(score.private),
        figure(score.difference, "+.5f"),
        "-" if score.private is None else str(score.rank or "unknown"),
        score.medal or "-",
        "demo" if score.demo else notes.get(score.status or "", ""),
    ]
