"""The base class of the settings, which validates values from files and from Python alike."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cache
from typing import Any

import numpy as np
from pydantic import TypeAdapter, ValidationError

from sayable.errors import SayableError


@dataclass(frozen=True)
class Checked:
    """Raises `SayableError` if a value does not match its field's annotation.

    A field that is itself a group of settings also accepts a dict. Keys that the dict omits, and
    fields that a given group leaves as None, keep their defaults.
    """

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if is_dataclass(field.default):
                value = _merge(field.name, field.default, value)
            else:
                value = _validate(field.name, field.type, value)
            object.__setattr__(self, field.name, value)


def _merge(name: str, default: Any, given: object) -> Any:
    if isinstance(given, type(default)):
        given = {key: value for key, value in vars(given).items() if value is not None}
    if not isinstance(given, Mapping):
        raise SayableError(f"{name} = {given!r}: give a {type(default).__name__} or a dict.")
    if unknown := [key for key in given if key not in vars(default)]:
        known = ", ".join(vars(default))
        raise SayableError(f"{name}.{unknown[0]}: no such setting (known here: {known})")
    try:
        return replace(default, **given)
    except SayableError as error:
        raise SayableError(f"{name}.{error}") from None


def _validate(name: str, annotation: Any, value: object) -> object:
    if isinstance(value, np.generic):  # For example, from a search over np.arange.
        value = value.item()
    try:
        plain = tuple(value) if isinstance(value, list) else value
        return _adapter(annotation).validate_python(plain, strict=True)
    except ValidationError as error:
        raise SayableError(f"{name} = {value!r}: {error.errors()[0]['msg']}") from None


@cache
def _adapter(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation)
