"""Run folders: what one experiment was given and what it left."""

import json
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any, Self

from sayable import storage
from sayable.errors import SayableError
from sayable.progress import log

FORMAT = 1


@dataclass(frozen=True)
class Recipe:
    """With the run's `settings.json`, all that is needed to repeat it."""

    command: str = "run"
    demo: bool = False
    folds: int = 10
    only_fold: int | None = None
    seed: int = 0
    blind: bool = False
    inputs: dict[str, str] = field(default_factory=dict)  # The SHA-256 of each file, by path.
    commit: str | None = None


@dataclass(frozen=True)
class Run:
    """A folder under `submissions/`, named for the time when it was started."""

    folder: Path
    recipe: Recipe
    finished: bool = False

    @classmethod
    def create(cls, out: Path, recipe: Recipe) -> Self:
        """Claim a new folder, even when another run starts in the same second."""
        out.mkdir(parents=True, exist_ok=True)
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
    def open(cls, folder: Path) -> Self:
        """Open the run that a folder holds."""
        manifest = storage.read_manifest(folder, "run", FORMAT)
        with storage.reading(folder, "run"):
            return cls(folder, Recipe(**manifest["recipe"]), manifest["finished"])

    def finish(self) -> Self:
        """Record that every file of the run is written."""
        return replace(self, finished=True)._saved()

    @property
    def id(self) -> str:
        return self.folder.name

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
    def report(self) -> Path:
        return self.folder / "report.html"

    def submission_tag(self) -> str:
        """Return the words by which Kaggle's list of submissions shows this run's file."""
        return f"sayable {self.id} {storage.digest(self.submission)[:12]}"

    def read(self, name: str) -> Any:
        """Return the run's `<name>.json`, or None if it has none."""
        path = self.folder / f"{name}.json"
        with storage.reading(self.folder, "run"):
            return json.loads(path.read_bytes()) if path.exists() else None

    def write(self, name: str, content: object) -> None:
        """Store `<name>.json` with the run."""
        storage.write_json(self.folder / f"{name}.json", content)

    def _saved(self) -> Self:
        content = {"recipe": asdict(self.recipe), "finished": self.finished}
        storage.write_manifest(self.folder, "run", FORMAT, content)
        return self


def list_runs(out: Path) -> list[Run]:
    """Return the runs under a folder, oldest first, with a warning for each that is unreadable."""
    runs = []
    for folder in sorted(manifest.parent for manifest in out.glob("*/run.json")):
        try:
            runs.append(Run.open(folder))
        except SayableError as error:
            log.warning("warning: %s", error)
    return runs


def find_run(out: Path, name: str) -> Run:
    """Open a run by its id or by the path of its folder."""
    for folder in (out / name, Path(name)):
        if folder.is_dir():
            return Run.open(folder)
    newest = ", ".join(run.id for run in list_runs(out)[-5:]) or "none"
    raise SayableError(f'There is no run "{name}" in {out} (newest: {newest}).')
