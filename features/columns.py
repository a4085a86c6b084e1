"""Turns feature functions into named columns."""

import inspect
import struct
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from sayable.errors import SayableError
from sayable.features.lexicon import Lexicon

# A feature returns a number or a fixed-length tuple. A `lexicon` parameter gets the word tables.
Feature = Callable[..., float | tuple[float, ...]]
F = TypeVar("F", bound=Feature)


def named(*parts: str) -> Callable[[F], F]:
    """Decorate a feature that returns a tuple with names for its values, instead of numbers."""

    def attach(feature: F) -> F:
        vars(feature)["parts"] = parts
        return feature

    return attach


def positions(wanted: Sequence[str], available: Sequence[str]) -> list[int]:
    """Return the index in `available` of each column that a stored model wants."""
    found = {name: position for position, name in enumerate(available)}
    if missing := [name for name in wanted if name not in found]:
        raise SayableError(
            f'The model reads the column "{missing[0]}", which no feature produces any more. '
            "Restore that feature, or train a new model."
        )
    return [found[name] for name in wanted]


class FeatureGroup:
    """Features that take the same arguments, computed together.

    Args:
        features: The functions.
        example: Arguments for a trial call, which shows how many columns each function returns.
        lexicon: The word tables, for the functions that ask for them.
        columns: The names of the columns to return. By default, all of them.
    """

    def __init__(
        self,
        features: Sequence[Feature],
        example: tuple[Any, ...],
        lexicon: Lexicon,
        columns: list[str] | None = None,
    ) -> None:
        self.features = tuple(features)
        self._bound = [_bind(feature, lexicon) for feature in features]
        self._columns = {
            feature.__name__: _column_names(feature, bound(*example))
            for feature, bound in zip(features, self._bound, strict=True)
        }
        available = [column for names in self._columns.values() for column in names]
        self.columns = available if columns is None else columns
        self._order = None if self.columns == available else positions(self.columns, available)
        self._pack = struct.Struct(f"{len(self.columns)}f").pack

    def __call__(self, *arguments: Any) -> bytes:
        """Return a value for each of `columns`, as 32-bit floats."""
        values: list[float] = []
        for feature in self._bound:
            found = feature(*arguments)
            values += found if isinstance(found, tuple) else (found,)
        try:
            return self._pack(
                *(values if self._order is None else [values[i] for i in self._order])
            )
        except struct.error:
            raise self._explain(arguments) from None

    def _explain(self, arguments: tuple[Any, ...]) -> SayableError:
        found = {name: f(*arguments) for name, f in zip(self._columns, self._bound, strict=True)}
        name = next(n for n, value in found.items() if not _fits(value, len(self._columns[n])))
        return SayableError(
            f"The feature {name} returns {found[name]!r} for {arguments[0]!r}. "
            "It must return a number, or a tuple of numbers that always has the same length."
        )


def _bind(feature: Feature, lexicon: Lexicon) -> Feature:
    asks = "lexicon" in inspect.signature(feature).parameters
    return partial(feature, lexicon=lexicon) if asks else feature


def _column_names(feature: Feature, value: object) -> list[str]:
    if not isinstance(value, tuple):
        return [feature.__name__]
    return [f"{feature.__name__}: {part}" for part in getattr(feature, "parts", range(len(value)))]


def _fits(value: object, length: int) -> bool:
    values = value if isinstance(value, tuple) else (value,)
    return len(values) == length and all(hasattr(part, "__float__") for part in values)
