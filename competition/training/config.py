"""Settings from outside Python: a TOML file, a run's `settings.json`, or `--set NAME=VALUE`."""

import json
import re
import tomllib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

from sayable.competition.runs.migration import flatten, migrate_settings, nest
from sayable.competition.runs.summary import changed_settings
from sayable.delimited import read_text
from sayable.errors import SayableError
from sayable.models.settings import Settings


def read_settings(path: Path | str) -> Settings:
    """Read settings from a file. Those that it does not name keep their defaults.

    Args:
        path: A TOML file, or the `settings.json` of a run from any release.
    """
    path = Path(path)
    is_json = path.suffix.lower() == ".json"
    try:
        values = (json.loads if is_json else tomllib.loads)(read_text(path))
        if not isinstance(values, dict):
            raise ValueError("it holds no names and values")
    except (ValueError, RecursionError) as error:
        raise SayableError(f"{path} cannot be read as settings: {error}") from None
    return make_settings(migrate_settings(values) if is_json else values, str(path))


def make_settings(values: Mapping[str, Any], source: str) -> Settings:
    """Return settings from nested `values`. `source` is what an error says they came from."""
    known = [field.name for field in fields(Settings)]
    try:
        if unknown := [name for name in values if name not in known]:
            raise SayableError(f"{unknown[0]}: no such setting (known here: {', '.join(known)})")
        return Settings(**values)
    except SayableError as error:
        raise SayableError(f"{source} has a setting that cannot be used:\n  {error}") from None


def with_values(settings: Settings, values: Mapping[str, Any], source: str) -> Settings:
    """Return `settings` with some `values` replaced, by dotted name. Errors name the `source`."""
    kept = {name: value for name, value in flatten(asdict(settings)).items() if name not in values}
    return make_settings(nest(kept | dict(values)), source)


def with_assignments(settings: Settings, assignments: Sequence[str]) -> Settings:
    """Apply `--set` options in order.

    >>> settings = with_assignments(Settings(), ["blend.trees=600", "without=lstm,gate"])
    >>> settings.blend.trees, settings.without
    (600, ('lstm', 'gate'))
    """
    for text in assignments:
        name, given = split_assignment(text, "--set", "blend.trees=600")
        value = parse_value(given)
        if isinstance(getattr(settings, name, None), tuple) and isinstance(value, str):
            value = [item.strip(" \"'") for item in value.strip("[]").split(",") if item.strip()]
        settings = with_values(settings, {name: value}, f"--set {text}")
    return settings


def split_assignment(text: str, option: str, example: str) -> tuple[str, str]:
    """Return the two sides of `NAME=VALUE`. An error shows the `option` with an `example`."""
    name, equals, value = text.partition("=")
    if not (name.strip() and equals):
        raise SayableError(f'{option} takes NAME=VALUE, such as {example}, and got "{text}".')
    return name.strip(), value.strip()


def parse_value(text: str) -> Any:
    """Parse a value as TOML. Anything else is a string, because a shell removes quotes.

    >>> [parse_value(text) for text in (".5", "True", "none", "paper", '["a"]')]
    [0.5, True, None, 'paper', ['a']]
    """
    words = {"true": True, "false": False, "none": None, "null": None}
    with suppress(ValueError):
        return tomllib.loads(f"value = {text}")["value"]
    if re.fullmatch(r"\s*[-+]?(\d+\.|\.\d+)([eE][-+]?\d+)?\s*", text):  # TOML refuses .05 and 5.
        return float(text)
    return words.get(text.strip().lower(), text.strip())


def as_toml(settings: Settings) -> str:
    """Return a config file that holds what differs from the defaults."""
    changed = changed_settings(asdict(settings)).items()
    return "".join(f"{name} = {json.dumps(value, ensure_ascii=False)}\n" for name, value in changed)
