"""A run's folder and recipe, and how runs are found by id, name or path."""

import json
import re
import shlex
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any, Self

from sayable.competition.runs.migration import FORMAT_1_FILES, migrate_recipe, migrate_settings
from sayable.errors import SayableError
from sayable.progress import log
from sayable.runtime import plugins, storage

LATEST = "latest"

_NAME = re.compile(r"\w[\w.+=-]{0,63}")
_ID = re.compile(r"\d{8}-\d{6}(-\d+)?")

FORMAT = 3


@dataclass(frozen=True)
class Recipe:
    """What a run was asked to do. With `settings.json` and `code.diff`, it repeats the run.

    Attributes:
        command: What made the run: "run", "validate", "blend", "python" (`save_run`) or
            "import" (a submission file from elsewhere).
        name: The user's name for it.
        demo: Whether its data was generated.
        folds: The number of folds, or 0 if it was not cross-validated.
        only_fold: The one fold that was validated, if not all were.
        seed: The models' seed.
        fold_seed: The folds' seed.
        blind: Whether every fifth sentence's errors are hidden.
        data: For `run`, the folder that had the competition's files or Kaggle's archive of them.
        inputs: The SHA-256 of each file that was read, by its path.
        roles: The files and folders that were named, by their role: "train", "test", "sample",
            "extra", "submission" or "probabilities".
        weights: For a blend, each member's weight, by its run id or its folder.
        commit: The git commit of sayable's checkout, with "-dirty" if it had edits.
        code: A hash of the harness's source files, which distinguishes uncommitted edits.
        plugins: The SHA-256 of each plugin, by its file name. The run keeps a copy in `plugins/`.
        additions: The features, models and grammar functions that plugins or a notebook added.
    """

    command: str = "run"
    name: str | None = None
    demo: bool = False
    folds: int = 10
    only_fold: int | None = None
    seed: int = 0
    fold_seed: int = 0
    blind: bool = False
    data: str | None = None
    inputs: dict[str, str] = field(default_factory=dict)
    roles: dict[str, list[str]] = field(default_factory=dict)
    weights: dict[str, float] = field(default_factory=dict)
    commit: str | None = None
    code: str | None = None
    plugins: dict[str, str] = field(default_factory=dict)
    additions: list[str] = field(default_factory=list)

    def files(self) -> list[tuple[str, str, str]]:
        """Return the role, path and SHA-256 of each input. A folder gives each of its files."""
        return [
            (role, path, digest)
            for role, named in self.roles.items()
            for path, digest in self.inputs.items()
            if path in named or str(Path(path).parent) in named
        ]

    def repeat(self, folder: Path, quote: Callable[[str], str] = shlex.quote) -> str | None:
        """Return the command that repeats the run, or None if no command made it.

        Args:
            folder: The run's folder.
            quote: Quotes a path for the shell.
        """
        words = ["sayable", self.command]
        if self.command == "blend":
            words += map(quote, self.weights)
            if len(set(self.weights.values())) > 1:
                words += (f"--weight {weight:g}" for weight in self.weights.values())
        elif self.command in ("run", "validate") and "train" in self.roles:
            words += self._training_arguments(quote)
            words += "--config", quote(str(folder / "settings.json"))
            copies = (folder / plugins.FOLDER / name for name in self.plugins)
            words += (f"--plugin {quote(str(path))}" for path in copies)
        else:
            return None
        return " ".join([*words, "--out", quote(str(folder.parent))])

    def _training_arguments(self, quote: Callable[[str], str]) -> list[str]:
        (train,) = self.roles["train"]
        if self.command == "validate":
            words = [quote(train)]
        else:
            data = self.data or str(Path(train).parent)  # Format 1 did not record the folder.
            words = ["--demo"] if self.demo else ["--data", quote(data)]
        words += (f"--extra {quote(path)}" for path in self.roles.get("extra", []))
        words.append(f"--folds {self.folds}")
        if self.only_fold is not None:
            words.append(f"--only-fold {self.only_fold}")
        return words + ["--blind"] * self.blind


def check_name(name: str | None) -> None:
    """Refuse a run's name that could be taken for an id, a path, an option or `latest`."""
    if name is not None and (name == LATEST or _ID.fullmatch(name) or not _NAME.fullmatch(name)):
        raise SayableError(
            f'"{name}" cannot name a run. Use up to 64 letters, digits and _ . + = -, such as '
            f'"more-trees". Ids and "{LATEST}" are taken.'
        )


@dataclass(frozen=True)
class Run:
    """A folder under `submissions/`, named for the time when it was started.

    Attributes:
        folder: Its path.
        recipe: What it was asked to do.
        finished: Whether all its files are written.
        seconds: How long it took, if that is known.
        format: The format that it is stored in. Earlier formats are migrated when they are read.
    """

    folder: Path
    recipe: Recipe
    finished: bool = False
    seconds: float | None = None
    format: int = FORMAT

    @classmethod
    def create(cls, out: Path, recipe: Recipe) -> Self:
        """Create a folder under `out` that is unique, even among runs of the same second."""
        check_name(recipe.name)
        out.mkdir(parents=True, exist_ok=True)
        for manifest in out.glob("*/run.json"):
            storage.remove_stale_drafts(manifest.parent)
        stamp = datetime.now(UTC).strftime("%Y%m%d-%H%M%S")
        for attempt in count(1):
            folder = out / (stamp if attempt == 1 else f"{stamp}-{attempt}")
            try:
                folder.mkdir()
            except FileExistsError:
                continue
            break
        return cls(folder, recipe)._saved()

    @classmethod
    def open(cls, folder: Path | str) -> Self:
        """Open the run that `folder` holds, in any released format."""
        folder = Path(folder)
        manifest = storage.read_manifest(folder, "run", FORMAT)
        with storage.reading(folder, "run"):
            version = manifest["format"]
            recipe = Recipe(**migrate_recipe(manifest["recipe"], version))
            return cls(folder, recipe, manifest["finished"], manifest.get("seconds"), version)

    def finish(self) -> Self:
        """Record that every file of the run is written."""
        return replace(self, finished=True)._saved()

    @property
    def id(self) -> str:
        """The folder's name."""
        return self.folder.absolute().name

    @property
    def label(self) -> str:
        """The run's name, or its id if it has no name."""
        return self.recipe.name or self.id

    @property
    def submission(self) -> Path:
        return self.folder / "submission.csv"

    @property
    def model(self) -> Path:
        return self.folder / "model"

    @property
    def out_of_fold(self) -> Path:
        return self.folder / "out_of_fold.parquet"

    @property
    def test_predictions(self) -> Path:
        return self.folder / "test_predictions.parquet"

    @property
    def diff(self) -> Path:
        return self.folder / "code.diff"

    @property
    def report(self) -> Path:
        return self.folder / "report.html"

    @property
    def repeat(self) -> str | None:
        """The shell command that repeats the run, or None if no command made it."""
        return self.recipe.repeat(self.folder.absolute())

    def submission_tag(self) -> str:
        """Return the tag that identifies this run's file in Kaggle's list of submissions."""
        return f"sayable {self.id} {storage.digest(self.submission)[:12]}"

    def read(self, name: str) -> Any:
        """Return the content of the run's `<name>.json`, or None if it has no such file."""
        stored_as = FORMAT_1_FILES.get(name, name) if self.format == 1 else name
        path = self.folder / f"{stored_as}.json"
        if not path.exists():
            return None
        with storage.reading(self.folder, "run"):
            content = json.loads(path.read_bytes())
            return migrate_settings(content) if name == "settings" else content

    def write(self, name: str, content: object) -> None:
        """Store `content` with the run, as `<name>.json`."""
        storage.write_json(self.folder / f"{name}.json", content)

    def _saved(self) -> Self:
        state = {"finished": self.finished, "seconds": self.seconds, "repeat": self.repeat}
        storage.write_manifest(self.folder, "run", FORMAT, {"recipe": asdict(self.recipe)} | state)
        return self


def list_runs(out: Path | str = "submissions") -> list[Run]:
    """Return the runs in the folder `out`, oldest first, with a warning for each unreadable one."""
    runs = []
    for folder in sorted((path.parent for path in Path(out).glob("*/run.json")), key=_age):
        try:
            runs.append(Run.open(folder))
        except SayableError as error:
            log.warning("warning: %s", error)
    return runs


def find_run(out: Path | str, name: str, *, submitting: bool = False) -> Run:
    """Open one run.

    Args:
        out: The folder of runs.
        name: A run's id, its folder, its name or "latest". The last two mean the newest such run
            that has finished or, if none has, the newest. "latest" skips imported submissions.
        submitting: Count a run as finished once it has written its submission.
    """
    out = Path(out)
    if (out / name / "run.json").is_file():
        return Run.open(out / name)
    runs = list_runs(out)
    own = [run for run in runs if run.recipe.command != "import"]
    if named := own if name == LATEST else [run for run in runs if run.recipe.name == name]:
        ready = [run for run in named if run.finished or (submitting and run.submission.exists())]
        found = (ready or named)[-1]
        if found is not named[-1]:
            log.warning(
                'warning: %s has not finished, so "%s" means %s.', named[-1].id, name, found.id
            )
        return found
    for folder in (out / name, Path(name)):
        if folder.is_dir():
            return Run.open(folder)
    newest = ", ".join(run.label for run in runs[-5:]) or "none"
    raise SayableError(f'There is no run "{name}" in {out} (newest: {newest}).')


def _age(folder: Path) -> list[str]:
    """Sort the tenth run of one second after the ninth."""
    return [part.zfill(8) for part in folder.name.split("-")]
