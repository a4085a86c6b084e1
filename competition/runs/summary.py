"""Summarizes a run for `sayable runs`, and finds what differed between two runs."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import PurePath
from typing import Any, Self

from sayable.competition.runs.folder import Run
from sayable.competition.runs.migration import flatten
from sayable.models.settings import Settings
from sayable.runtime import storage


@dataclass(frozen=True)
class RunSummary:
    """A run's main facts. A figure is None if the run lacks it.

    Attributes:
        model: The model whose out-of-fold `accuracy`, `errors` and `log_loss` these are.
        code: A hash of the source files that made it.
        data: The names of the training files and folders.
        settings: Those that differ from the defaults, by their dotted names.
        weights: For a blend, the weight of each member.
        plugins: The SHA-256 of each plugin, by its file name.
        additions: The features, models and grammar functions that the user added.
    """

    id: str
    name: str | None
    command: str
    demo: bool
    finished: bool
    seconds: float | None
    folds: int
    only_fold: int | None
    model: str | None
    accuracy: float | None
    errors: int | None
    log_loss: float | None
    code: str | None
    data: list[str]
    settings: dict[str, Any]
    weights: dict[str, float]
    plugins: dict[str, str]
    additions: list[str]

    @classmethod
    def of(cls, run: Run) -> Self:
        """Summarize `run` from its small files."""
        recipe = run.recipe
        model, score = deciding_score(run)
        data = [path for role in ("train", "extra") for path in recipe.roles.get(role, [])]
        return cls(
            id=run.id,
            name=recipe.name,
            command=recipe.command,
            demo=recipe.demo,
            finished=run.finished,
            seconds=run.seconds,
            folds=recipe.folds,
            only_fold=recipe.only_fold,
            model=model,
            accuracy=score.get("accuracy"),
            errors=score.get("errors"),
            log_loss=score.get("log_loss"),
            code=recipe.code,
            data=[PurePath(path).name for path in data or recipe.roles.get("submission", [])],
            settings=changed_settings(run.read("settings") or {}),
            weights=recipe.weights,
            plugins=recipe.plugins,
            additions=recipe.additions,
        )


@dataclass(frozen=True)
class RecipeDifference:
    """One difference between two runs' recipes. A run that lacks the item has None.

    Attributes:
        part: "option", "setting", "data" or "code".
        name: The option, the setting, the data's role, or the source file.
    """

    part: str
    name: str
    first: Any
    second: Any


def changed_settings(values: Mapping[str, Any]) -> dict[str, Any]:
    """Return those of the nested `values` that differ from the defaults, by their dotted names."""
    defaults = _as_stored(asdict(Settings()))
    return {k: v for k, v in _as_stored(values).items() if v != defaults.get(k)}


def deciding_score(run: Run) -> tuple[str | None, dict[str, Any]]:
    """Return the run's final model and its figures, or (None, {}) without folds."""
    metrics = run.read("metrics")
    if metrics is None:
        return None, {}
    with storage.reading(run.folder, "run"):
        name = [name for name, figures in metrics["models"].items() if "accuracy" in figures][-1]
        return name, metrics["models"][name]


def recipe_differences(first: Run, second: Run) -> list[RecipeDifference]:
    """Return the options, settings, data and code that differ, as far as both runs record them."""
    parts = {"option": _options, "setting": _settings, "data": _data, "code": _code}
    found = []
    for part, describe in parts.items():
        old, new = describe(first), describe(second)
        if part == "code" and min(len(old), len(new)) == 1:  # Format 1 has only its commit.
            old, new = {"commit": old["commit"]}, {"commit": new["commit"]}
        found += [
            RecipeDifference(part, name, old.get(name), new.get(name))
            for name in (old | new if old and new else ())
            if old.get(name) != new.get(name)
        ]
    return found


def _as_stored(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Pass settings through JSON, so that a tuple equals the list that a run stores for it."""
    return flatten(json.loads(json.dumps(settings)))


def _options(run: Run) -> dict[str, Any]:
    recipe = run.recipe
    return {
        "command": recipe.command,
        "folds": recipe.folds,
        "only_fold": recipe.only_fold,
        "weights": recipe.weights or None,
        "additions": ", ".join(recipe.additions) or None,
        **{f"plugin {name}": checksum[:12] for name, checksum in recipe.plugins.items()},
    }


def _settings(run: Run) -> dict[str, Any]:
    """Return the run's settings. One that was added in a later release gets its default."""
    stored = run.read("settings")
    return _as_stored(asdict(Settings())) | flatten(stored) if stored else {}


def _data(run: Run) -> dict[str, str]:
    """Describe each role's files by name and content, so that moving a file changes nothing."""
    files: dict[str, list[str]] = {}
    for role, path, digest in run.recipe.files():
        short = digest[:12] if digest.isalnum() else digest  # Format 1 gave a folder's size.
        files.setdefault(role, []).append(f"{PurePath(path).name} ({short})")
    return {role: ", ".join(names) for role, names in files.items()}


def _code(run: Run) -> dict[str, Any]:
    return {"commit": run.recipe.commit} | (run.read("code") or {})
