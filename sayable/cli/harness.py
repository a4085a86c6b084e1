"""Commands that train, validate, tune, predict and score."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sayable.cli import options
from sayable.cli.options import TrainingOptions, ValidationOptions, with_groups
from sayable.cli.output import AsJson, print_json
from sayable.cli.results import print_run, print_score
from sayable.progress import log
from sayable.runtime import plugins, storage

if TYPE_CHECKING:
    from sayable.competition.training.run import Experiment

app = typer.Typer()

ModelFolder = Annotated[Path, typer.Option(metavar="DIR", help="The model folder.")]


@app.command()
@with_groups
def run(
    shared: ValidationOptions,
    name: options.Name = None,
    folds: Annotated[int, typer.Option(min=0, metavar="N", help="0 skips cross-validation.")] = 10,
    pseudo_labels: options.PseudoLabels = None,
    submit: Annotated[bool, typer.Option("--submit", help="Submit to Kaggle at the end.")] = False,
    demo: Annotated[bool, typer.Option("--demo", help="Use the generated demo data.")] = False,
) -> None:
    """Train, write the submission and cross-validate."""
    if demo and (shared.data or submit):
        raise typer.BadParameter("--demo goes with neither --data nor --submit.")
    if folds == 1:
        raise typer.BadParameter("--folds is 0, or at least 2.")
    if not folds and shared.only_fold is not None:
        raise typer.BadParameter("--only-fold needs folds, and --folds is 0.")
    from sayable.cli.kaggle import submit_and_print
    from sayable.competition import kaggle
    from sayable.competition.files import read_test
    from sayable.competition.sources import locate_data

    experiment = _experiment(shared, name, folds, pseudo_labels)
    if submit:
        kaggle.check_can_submit()
    files = None if demo else locate_data(shared.data)
    if submit and files:
        kaggle.check_row_count(len(read_test(files.test)), files.test)
    finished = experiment.run(files) if files else experiment.demo()
    print_run(finished, shared.as_json)
    if submit:
        submit_and_print(finished, as_json=shared.as_json)


@app.command()
@with_groups
def train(
    shared: TrainingOptions,
    model: ModelFolder,
    file: options.TrainingFile = None,
    only: options.Only = None,
) -> None:
    """Train and save a model folder."""
    from sayable.competition import api

    storage.check_replaceable(model, "model")
    if (model / "model.json").exists():
        storage.check_model_type(model, "competition")
    settings, workers = shared.settings(only=only), shared.start_workers()
    api.train(shared.training_file(file), shared.extra or (), settings, workers=workers).save(model)
    log.info("Wrote %s", model)


@app.command()
def predict(
    test: Annotated[Path, typer.Argument(metavar="TEST", help="The tokens to read.")],
    model: ModelFolder,
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the submission.")],
    plugin: options.Plugins = None,
) -> None:
    """Write an id,after submission."""
    from sayable.competition.files import read_test
    from sayable.competition.submission import check_replaceable, write_submission
    from sayable.competition.training.corpora import to_tokens
    from sayable.competition.training.predicting import read_forked
    from sayable.models.pipeline import Pipeline

    check_replaceable(out)
    rows = read_test(test)
    write_submission(rows, read_forked(Pipeline.load(model), to_tokens(rows)), out)
    log.info("Wrote %s (%s rows)", out, f"{len(rows):,}")


@app.command()
@with_groups
def validate(
    shared: ValidationOptions,
    file: options.TrainingFile = None,
    name: options.Name = None,
    folds: options.Folds = 10,
    pseudo_labels: options.PseudoLabels = None,
    only: options.Only = None,
) -> None:
    """Cross-validate every model and the blend."""
    experiment = _experiment(shared, name, folds, pseudo_labels, only)
    print_run(experiment.validate(shared.training_file(file)), shared.as_json)


@app.command()
@with_groups
def tune(
    shared: ValidationOptions,
    file: options.TrainingFile = None,
    trials: Annotated[
        int,
        typer.Option(
            min=1, metavar="N", help="The total number of trials, counting earlier calls."
        ),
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
    folds: options.Folds = 3,
) -> None:
    """Search settings for the lowest log loss.

    The best trial is written as a config if it also wins on sentences that the search never saw.
    """
    import optuna

    from sayable.cli.comparison import print_tuned
    from sayable.competition.training import tuning

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    settings, workers = shared.settings(fold_seed=shared.fold_seed), shared.start_workers()
    tuned = tuning.tune(
        shared.training_file(file),
        shared.extra or (),
        settings,
        trials=trials,
        search=search or tuning.DEFAULT_SPACE,
        folds=folds,
        only_fold=shared.only_fold,
        workers=workers,
        name=name,
        out=shared.out,
        blind=shared.blind,
    )
    print_tuned(tuned, shared.as_json)


@app.command()
def score(
    submission: Annotated[Path, typer.Argument(metavar="SUBMISSION", help="An id,after file.")],
    labelled: Annotated[
        Path, typer.Argument(metavar="LABELLED", help="Labelled tokens, or id,after answers.")
    ],
    as_json: AsJson = False,
) -> None:
    """Score a submission against labels, by class."""
    from sayable.competition.api import score_submission
    from sayable.competition.files import read_submission

    figures = score_submission(read_submission(submission), labelled, str(submission))
    (print_json if as_json else print_score)(figures)


def _experiment(
    shared: ValidationOptions,
    name: str | None,
    folds: int,
    pseudo_labels: str | None,
    only: str | None = None,
) -> "Experiment":
    """Build the experiment. With pseudo-labels, it inherits their run's settings and `--blind`."""
    from sayable.competition.analysis.audit import check_test_predictions
    from sayable.competition.runs import find_run
    from sayable.competition.training.config import make_settings
    from sayable.competition.training.run import Experiment

    extra, blind, base = [*(shared.extra or ())], shared.blind, None
    if pseudo_labels is not None:
        teacher = find_run(shared.out, pseudo_labels)
        recipe = teacher.recipe
        dropped = [f"--plugin {file}" for file in recipe.plugins if file not in plugins.hashes()]
        dropped += (f"--extra {path}" for path in recipe.roles.get("extra", ()) if not extra)
        if dropped:
            log.warning("warning: unlike this run, %s had %s.", teacher.label, " ".join(dropped))
        extra.append(check_test_predictions(teacher))
        blind |= recipe.blind
        base = make_settings(teacher.read("settings") or {}, f"Run {teacher.label}")
    settings = shared.settings(base, fold_seed=shared.fold_seed, only=only)
    workers = shared.start_workers()
    return Experiment(extra, settings, folds, shared.only_fold, blind, shared.out, name, workers)
