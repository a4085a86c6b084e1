"""Commands that list, blend and tune runs, and rewrite their reports."""

from dataclasses import asdict
from typing import Annotated

import typer

from sayable.cli import comparison, mistakes, options
from sayable.cli.listing import print_recipe, print_runs
from sayable.cli.output import AsJson, print_json
from sayable.cli.results import print_run
from sayable.errors import SayableError
from sayable.progress import log
from sayable.runtime.backend import Device, use_device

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
        print_recipe(find_run(out, run), as_json)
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
        print_runs(summaries)
    else:
        log.info("There are no runs in %s. Make one with: sayable run", out)


@app.command()
def blend(
    parts: Annotated[
        list[str], typer.Argument(metavar="RUN", help="Two or more runs that share their folds.")
    ],
    weight: Annotated[
        list[float] | None,
        typer.Option(metavar="W", help="Give one for each run, in order.  [default: equal]"),
    ] = None,
    name: options.Name = None,
    out: options.Out = options.RUNS,
    as_json: AsJson = False,
) -> None:
    """Average runs into a new one.

    Each candidate's probability is averaged, and the result is scored out of fold.
    """
    from sayable.competition.runs import find_run
    from sayable.competition.runs.blending import blend_runs

    found = [find_run(out, part) for part in parts]
    print_run(blend_runs(found, weight, name=name, out=out), as_json)


@app.command()
def tune(
    file: options.TrainingFile = None,
    trials: Annotated[
        int,
        typer.Option(min=1, metavar="N", help="Trials in all, those of earlier calls included."),
    ] = 30,
    search: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=RANGE",
            help="A setting to search: blend.leaves=15..255 or lstm.units=64,128. May be "
            "repeated.  [default: the blend's]",
        ),
    ] = None,
    name: Annotated[
        str,
        typer.Option("--name", metavar="NAME", help="Names OUT/NAME.toml and the winner's run."),
    ] = "tuned",
    data: options.Data = None,
    extra: options.Extra = None,
    folds: options.Folds = 3,
    only_fold: options.OnlyFold = None,
    config: options.Config = None,
    assignments: options.Set = None,
    seed: options.Seed = None,
    fold_seed: options.FoldSeed = None,
    device: options.OnDevice = Device.AUTO,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    blind: options.Blind = False,
    out: options.Out = options.RUNS,
    as_json: AsJson = False,
) -> None:
    """Search settings for the lowest log loss.

    The winner is written as a config, and scored on sentences that the search never saw.
    """
    import optuna

    from sayable.competition.training import tuning
    from sayable.competition.training.run import Experiment
    from sayable.competition.training.search_space import DEFAULT_SPACE
    from sayable.runtime.workers import Workers

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    settings = options.settings_from(config, assignments, seed=seed, fold_seed=fold_seed)
    workers = Workers(jobs, scheduler)
    experiment = Experiment(extra or (), settings, folds, only_fold, blind, out, name, workers)
    use_device(device)
    path = options.training_file(file, data)
    comparison.print_tuned(tuning.tune(path, experiment, trials, search or DEFAULT_SPACE), as_json)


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
