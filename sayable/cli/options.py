"""The options that several commands share."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, is_dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sayable.cli.output import AsJson
from sayable.errors import SayableError
from sayable.runtime.backend import Device, use_device
from sayable.runtime.plugins import load_plugin

if TYPE_CHECKING:
    from sayable.competition.runs import Run
    from sayable.models.settings import Settings
    from sayable.runtime.workers import Workers

RUNS = Path("submissions")


def _load_plugins(paths: list[Path] | None) -> list[Path] | None:
    for path in paths or ():
        load_plugin(path)
    return paths


def _seed(what: str) -> Any:
    return typer.Option(min=0, max=2**31 - 1, metavar="N", help=f"The {what} seed.  [default: 0]")


_FORMATS = "Labelled tokens: Kaggle's CSV or Google's TSV."

Labelled = Annotated[Path, typer.Argument(metavar="FILE", help=_FORMATS)]
TrainingFile = Annotated[
    Path | None, typer.Argument(metavar="FILE", help=f"{_FORMATS}  [default: the competition's]")
]
Extra = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="FILE",
        help="More training data: a file, a folder, or a run's test_predictions.parquet as "
        "pseudo-labels. May be repeated.",
    ),
]
# Parsing this option loads the plugins, so a command only has to declare it.
Plugins = Annotated[
    list[Path] | None,
    typer.Option(
        "--plugin",
        metavar="FILE",
        callback=_load_plugins,
        help="Run this Python file, which adds features, models or grammar rules. May be repeated.",
    ),
]
PseudoLabels = Annotated[
    str | None,
    typer.Option(
        metavar="RUN",
        help="Also train on this run's confident test predictions, starting from its settings.",
    ),
]
Config = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Settings in TOML, or a run's settings.json.")
]
Folds = Annotated[int, typer.Option(min=2, metavar="N", help="The number of folds.")]
Only = Annotated[
    str | None,
    typer.Option(metavar="MODEL", help="Train one model: frequency, contexts, gate or lstm."),
]
Blind = Annotated[
    bool,
    typer.Option("--blind", help="Hide every fifth sentence's errors, and score that fifth apart."),
]
Out = Annotated[Path, typer.Option(metavar="DIR", help="The folder that holds the runs.")]
Name = Annotated[str | None, typer.Option("--name", metavar="NAME", help="A name for the run.")]
RunName = Annotated[
    str, typer.Argument(metavar="RUN", help="A run's name, id or folder, or latest.")
]
Top = Annotated[int, typer.Option(min=0, metavar="N", help="How many to list.")]


@dataclass(frozen=True)
class TrainingOptions:
    """The options of every command that trains. Each field becomes one, through `with_groups`."""

    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The folder with the competition's files.")
    ] = None
    extra: Extra = None
    plugins: Plugins = None
    config: Config = None
    assignments: Annotated[
        list[str] | None,
        typer.Option(
            "--set",
            metavar="NAME=VALUE",
            help="A setting, such as blend.trees=600. May be repeated.",
        ),
    ] = None
    seed: Annotated[int | None, _seed("models'")] = None
    device: Annotated[
        Device, typer.Option(help="Where the networks train; gpu fails without one.")
    ] = Device.AUTO
    jobs: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help="Processes for folds and shards.  [default: what fits]"
        ),
    ] = None
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Run folds and shards on this Dask cluster."),
    ] = None

    def settings(self, base: "Settings | None" = None, **options: object) -> "Settings":
        """Return the settings: `--config` or else `base`, then `--set`, then single options."""
        from sayable.competition.training.config import read_settings, with_assignments, with_values
        from sayable.models.settings import Settings

        settings = read_settings(self.config) if self.config else base or Settings()
        settings = with_assignments(settings, self.assignments or ())
        options["seed"] = self.seed
        given = {name: value for name, value in options.items() if value is not None}
        return with_values(settings, given, "The command")

    def start_workers(self) -> "Workers":
        """Select the device, which tests a requested GPU, and return where the jobs run."""
        from sayable.runtime.workers import Workers

        use_device(self.device)
        return Workers(self.jobs, self.scheduler)

    def training_file(self, file: Path | None) -> Path:
        """Return the labelled file that was named, or else the one that `run` would find."""
        from sayable.competition.sources import locate_data

        if file and self.data:
            raise typer.BadParameter("Give FILE or --data, not both.")
        if file and not file.is_dir():
            return file
        if found := locate_data(file or self.data):
            return found.train
        raise SayableError(
            "There is no training data in ./data, and no Kaggle credentials to download it with. "
            "Name a labelled file, pass --data DIR, or sign in and run: sayable download"
        )


@dataclass(frozen=True)
class ValidationOptions(TrainingOptions):
    """The options of every command that also cross-validates."""

    only_fold: Annotated[
        int | None,
        typer.Option(min=0, metavar="K", help="Validate this fold alone, counted from 0."),
    ] = None
    fold_seed: Annotated[int | None, _seed("folds'")] = None
    blind: Blind = False
    out: Out = RUNS
    as_json: AsJson = False


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the fields of a command's first parameter, a dataclass, as separate options."""
    first, *own = inspect.signature(command).parameters.values()
    assert is_dataclass(first.annotation)
    group: Any = first.annotation
    shared = inspect.signature(group).parameters

    @wraps(command)
    def run(**arguments: Any) -> None:
        command(group(**{name: arguments.pop(name) for name in shared}), **arguments)

    parameters = [*own, *shared.values()]
    vars(run)["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def find_run_or_file(out: Path, name: str, *, submitting: bool = False) -> "Run | Path":
    """Return the run that `name` means, or its path if it is a file."""
    from sayable.competition.runs import find_run

    return Path(name) if Path(name).is_file() else find_run(out, name, submitting=submitting)
