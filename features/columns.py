"""Names for the figures of a feature that gives several."""

from collections.abc import Callable
from typing import TypeVar

Feature = Callable[[str], float | tuple[float, ...]]
F = TypeVar("F", bound=Feature)


def named(*parts: str) -> Callable[[F], F]:
    """Name a feature's figures, for the report. Without this they are numbered."""

    def attach(feature: F) -> F:
        vars(feature)["parts"] = parts
        return feature

    return attach


def column_names(feature: Feature) -> list[str]:
    """Return a name for each figure that the feature gives."""
    found = feature("")
    if not isinstance(found, tuple):
        return [feature.__name__]
    return [f"{feature.__name__}: {part}" for part in getattr(feature, "parts", range(len(found)))]
