"""Commands that train, predict, validate and score."""

from pathlib import Path
from typing import Annotated

import typer

from sayable.cli import options
from sayable.cli.output import AsJson, print_json
from sayable.cli.results import print_run, print_score
from sayable.progress import log
from sayable.runtime.backend import Device, use_device

app = typer.Typer()

ModelFolder = Annotated[Path, typer.Option(metavar="DIR", help="The model folder.")]


@app.command()
def run(
    data: options.Data = None,
    name: options.Name = None,
    extra: options.Extra = None,
    pseudo_labels: options.PseudoLabels = None,
    folds: Annotated[int, typer.Option(min=0, metavar="N", help="0 skips cross-validation.")] = 10,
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
    submit: Annotated[bool, typer.Option("--submit", help="Submit to Kaggle at the end.")] = False,
    demo: Annotated[bool, typer.Option("--demo", help="Use the generated demo data.")] = False,
    as_json: AsJson = False,
) -> None:
    """Train, write the submission and cross-validate."""
    if demo and (data or submit):
        raise typer.BadParameter("--demo goes with neither --data nor --submit.")
    if folds == 1:
        raise typer.BadParameter("--folds is 0, or at least 2.")
    if not folds and only_fold is not None:
        raise typer.BadParameter("--only-fold needs folds, and --folds is 0.")
    from sayable.cli.kaggle import submit_and_print
    from sayable.competition import kaggle
    from sayable.competition.sources import locate_data
    from sayable.competition.training.run import Experiment
    from sayable.runtime.workers import Workers

    settings = options.settings_from(config, assignments, seed=seed, fold_seed=fold_seed)
    extra, workers = options.extra_data(extra, pseudo_labels, out), Workers(jobs, scheduler)
    experiment = Experiment(extra, settings, folds, only_fold, blind, out, name, workers)
    use_device(device)
    if submit:
        kaggle.check_can_submit()
    files = None if demo else locate_data(data)
    finished = experiment.run(files) if files else experiment.demo()
    print_run(finished, as_json)
    if submit:
        submit_and_print(finished, as_json=as_json)


@app.command()
def train(
    model: ModelFolder,
    file: options.TrainingFile = None,
    data: options.Data = None,
    extra: options.Extra = None,
    only: options.Only = None,
    config: options.Config = None,
    assignments: options.Set = None,
    seed: options.Seed = None,
    device: options.OnDevice = Device.AUTO,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Train and save a model folder."""
    from sayable.competition import api
    from sayable.runtime import storage
    from sayable.runtime.workers import Workers

    storage.check_replaceable(model, "model")
    if (model / "model.json").exists():
        storage.check_model_type(model, "competition")
    settings = options.settings_from(config, assignments, seed=seed, only=only)
    use_device(device)
    labelled = options.training_file(file, data)
    api.train(labelled, extra or (), settings, workers=Workers(jobs, scheduler)).save(model)
    log.info("Wrote %s", model)


@app.command()
def predict(
    test: Annotated[Path, typer.Argument(metavar="TEST", help="The tokens to read.")],
    model: ModelFolder,
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the submission.")],
) -> None:
    """Write an id,after submission."""
    from sayable.competition.files import read_test
    from sayable.competition.submission import check_replaceable, write_submission
    from sayable.competition.training.corpora import to_tokens
    from sayable.competition.training.forking import read_forked
    from sayable.models.pipeline import Pipeline

    check_replaceable(out)
    rows = read_test(test)
    write_submission(rows, read_forked(Pipeline.load(model), to_tokens(rows)), out)
    log.info("Wrote %s (%s rows)", out, f"{len(rows):,}")


@app.command()
def validate(
    file: options.TrainingFile = None,
    data: options.Data = None,
    name: options.Name = None,
    extra: options.Extra = None,
    pseudo_labels: options.PseudoLabels = None,
    folds: options.Folds = 10,
    only_fold: options.OnlyFold = None,
    only: options.Only = None,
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
    """Cross-validate every model and the blend."""
    from sayable.competition.training.run import Experiment
    from sayable.runtime.workers import Workers

    settings = options.settings_from(config, assignments, seed=seed, fold_seed=fold_seed, only=only)
    extra, workers = options.extra_data(extra, pseudo_labels, out), Workers(jobs, scheduler)
    experiment = Experiment(extra, settings, folds, only_fold, blind, out, name, workers)
    use_device(device)
    print_run(experiment.validate(options.training_file(file, data)), as_json)


@app.command()
def score(
    submission: Annotated[Path, typer.Argument(metavar="SUBMISSION", help="An id,after file.")],
    labelled: Annotated[Path, typer.Argument(metavar="LABELLED", help="The right readings.")],
    as_json: AsJson = False,
) -> None:
    """Score a submission against labels, by class."""
    from sayable.competition.analysis.metrics import score_readings
    from sayable.competition.files import read_labelled, read_submission
    from sayable.competition.submission import match_submission

    truth = read_labelled(labelled)
    spoken = match_submission(read_submission(submission), truth, (str(submission), str(labelled)))
    (print_json if as_json else print_score)(score_readings(truth, spoken))
