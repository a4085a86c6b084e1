"""One run's folder: its manifest, and the names of its files."""

import json
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any, Self

from sayable.competition.runs.migration import FORMAT_1_FILES, migrate_recipe, migrate_settings
from sayable.competition.runs.recipe import Recipe, check_name
from sayable.runtime import storage

FORMAT = 2


@dataclass(frozen=True)
class Run:
    """A folder under `submissions/`, named for the time when it was started.

    Attributes:
        folder: Where it lies.
        recipe: What it was asked to do.
        finished: Whether all its files are written.
        seconds: How long it took, if that is known.
        format: The format that it is stored in. Earlier ones are read as today's.
    """

    folder: Path
    recipe: Recipe
    finished: bool = False
    seconds: float | None = None
    format: int = FORMAT

    @classmethod
    def create(cls, out: Path, recipe: Recipe) -> Self:
        """Claim a new folder under `out`, even when another run starts in the same second."""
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
        """The run's name, or without one its id."""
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
        """Return the words by which Kaggle's list of submissions shows this run's file."""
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
