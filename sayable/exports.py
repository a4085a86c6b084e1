"""Lazy exports: a package imports a name's module only when the name is first used."""

from collections.abc import Callable, Sequence
from importlib import import_module


def lazily(package: str, names: Sequence[str], modules: Sequence[str]) -> Callable[[str], object]:
    """Return a module-level `__getattr__` that finds each name in the first module that has it."""

    def find(name: str) -> object:
        for module in modules if name in names else ():
            found = vars(import_module(f"{package}.{module}"))
            if name in found:
                setattr(import_module(package), name, found[name])
                return found[name]
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return find
