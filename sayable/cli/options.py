"""The options that several commands share."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sayable.errors import SayableError
from sayable.runtime.backend.devices import Device

if TYPE_CHECKING:
    from sayable.competition.runs import Run
    from sayable.models.settings import Settings

Labelled = Annotated[
    Path, typer.Argument(metavar="FILE", help="Labelled tokens: Kaggle's CSV or Google's TSV.")
]
TrainingFile = Annotated[
    Path | None,
    typer.Argument(
        metavar="FILE",
        help="Labelled tokens: Kaggle's CSV or Google's TSV.  [default: the competition's]",
    ),
]
Data = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The folder with the competition's files.")
]
Extra = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="FILE",
        help="More training data: a file, a folder, or a run's test_predictions.parquet as "
        "pseudo-labels. May be repeated.",
    ),
]
PseudoLabels = Annotated[
    str | None,
    typer.Option(metavar="RUN", help="Also train on this run's confident test predictions."),
]
Config = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Settings in TOML, or a run's settings.json."),
]
Set = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="NAME=VALUE", help="A setting, such as blend.trees=600. May be repeated."
    ),
]
Seed = Annotated[
    int | None,
    typer.Option(min=0, max=2**31 - 1, metavar="N", help="The models' seed.  [default: 0]"),
]
FoldSeed = Annotated[
    int | None,
    typer.Option(min=0, max=2**31 - 1, metavar="N", help="The folds' seed.  [default: 0]"),
]
Folds = Annotated[int, typer.Option(min=2, metavar="N", help="How many folds.")]
OnlyFold = Annotated[
    int | None, typer.Option(min=0, metavar="K", help="Validate this fold alone, counted from 0.")
]
Only = Annotated[
    str | None,
    typer.Option(metavar="MODEL", help="Train one model: frequency, contexts, gate or lstm."),
]
Blind = Annotated[
    bool,
    typer.Option("--blind", help="Hide every fifth sentence's errors, and score that fifth apart."),
]
OnDevice = Annotated[Device, typer.Option(help="Where the networks train; gpu fails without one.")]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, metavar="N", help="Processes for folds and shards.  [default: what fits]"),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run folds and shards on this Dask cluster.")
]
Out = Annotated[Path, typer.Option(metavar="DIR", help="The folder that holds the runs.")]

Name = Annotated[
    str | None, typer.Option("--name", metavar="NAME", help="A name to find the run by.")
]
RunName = Annotated[
    str, typer.Argument(metavar="RUN", help="A run's name, id or folder, or latest.")
]
Top = Annotated[int, typer.Option(min=0, metavar="N", help="How many to list.")]

RUNS = Path("submissions")


def settings_from(
    config: Path | None, assignments: Sequence[str] | None, **options: object
) -> "Settings":
    """Return the defaults under `--config`, under `--set`, under such `options` as `--seed`."""
    from sayable.competition.training.config import read_settings, with_assignments, with_values
    from sayable.models.settings import Settings

    settings = with_assignments(read_settings(config) if config else Settings(), assignments or ())
    given = {name: value for name, value in options.items() if value is not None}
    return with_values(settings, given, "The command")


def training_file(file: Path | None, data: Path | None) -> Path:
    """Return the labelled file that was named, or else the one that `run` would find."""
    from sayable.competition.sources import locate_data

    if file and data:
        raise typer.BadParameter("Give FILE or --data, not both.")
    if file and not file.is_dir():
        return file
    if found := locate_data(file or data):
        return found.train
    raise SayableError(
        "There is no training data in ./data, and there are no Kaggle credentials to get it with. "
        "Name a labelled file, pass --data DIR, or sign in and run: sayable download"
    )


def extra_data(extra: Sequence[Path] | None, pseudo_labels: str | None, out: Path) -> list[Path]:
    """Return the `--extra` paths, followed by the test predictions of the `--pseudo-labels` run."""
    from sayable.competition.analysis.confidence import check_test_predictions
    from sayable.competition.runs import find_run

    if pseudo_labels is None:
        return [*(extra or ())]
    return [*(extra or ()), check_test_predictions(find_run(out, pseudo_labels))]


def find_run_or_file(out: Path, name: str) -> "Run | Path":
    """Return the run that `name` means, or its path if it is a file."""
    from sayable.competition.runs import find_run

    return Path(name) if Path(name).is_file() else find_run(out, name)


def run_or_file(out: Path, name: str) -> "Run":
    """Return the run that `name` means. A submission file gives a run that holds it."""
    from sayable.competition.runs.saving import import_submission

    found = find_run_or_file(out, name)
    return import_submission(found, out) if isinstance(found, Path) else found
