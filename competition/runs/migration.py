"""Converts runs of earlier formats to the current one, in memory. Nothing here writes to a run."""

from collections.abc import Mapping
from typing import Any

# A setting that gets a new dotted name, or None if it is dropped, needs a row here.
RENAMED_SETTINGS: dict[str, str | None] = {}

FORMAT_1_FILES = {"diagnostics": "insights"}
FORMAT_1_FAULTS = {"taken as routine": "prefiltered"}


def migrate_recipe(recipe: dict[str, Any], version: int) -> dict[str, Any]:
    """Return the recipe that a `run.json` of format `version` holds, with the current fields."""
    if version > 1:
        return recipe
    # Format 1 had one seed, and gave its inputs' roles only by their order.
    paths, own = list(recipe["inputs"]), 2 if recipe["command"] == "run" else 1
    roles = {"train": paths[:1], "test": paths[1:own], "extra": paths[own:]}
    named = {role: paths for role, paths in roles.items() if paths}
    return recipe | {"fold_seed": recipe["seed"], "roles": named}


def migrate_settings(stored: Mapping[str, Any]) -> dict[str, Any]:
    """Return the content of a run's `settings.json` with the current names.

    The file may have been copied out of its run, so its format is inferred from its content.
    """
    values = flatten(stored)
    if "shard_sample" in values and "seed" in values:  # A run's file names every setting.
        values.setdefault("fold_seed", values["seed"])
    renamed = {RENAMED_SETTINGS.get(name, name): value for name, value in values.items()}
    return nest({name: value for name, value in renamed.items() if name})


def flatten(sections: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Return nested settings by their dotted names.

    >>> flatten({"seed": 1, "blend": {"trees": 600}})
    {'seed': 1, 'blend.trees': 600}
    """
    values: dict[str, Any] = {}
    for name, value in sections.items():
        if isinstance(value, Mapping):
            values |= flatten(value, f"{prefix}{name}.")
        else:
            values[prefix + name] = value
    return values


def nest(values: Mapping[str, Any]) -> dict[str, Any]:
    """Undo `flatten`. Where two names clash, the later one wins."""
    sections: dict[str, Any] = {}
    for name, value in values.items():
        *path, last = name.split(".")
        section = sections
        for part in path:
            if not isinstance(section.get(part), dict):
                section[part] = {}
            section = section[part]
        section[last] = value
    return sections
