"""Plugins: a user's Python files that add features, models and grammar rules when they are run.

A plugin is kept as its source text, so worker processes run the same code even if the file is
edited meanwhile. It runs only when the user names it, never because a model or a run refers to it.
"""

import hashlib
import sys
import traceback
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from sayable.errors import SayableError
from sayable.runtime import storage

FOLDER = "plugins"  # The subfolder of a run or a model that holds copies of its plugins.
MODULE_PREFIX = "sayable_plugin_"


@dataclass(frozen=True)
class Plugin:
    """A plugin's absolute path, and its content when it was read."""

    path: Path
    source: bytes

    @property
    def module(self) -> str:
        """The name of its module in `sys.modules`."""
        return MODULE_PREFIX + self.path.name.replace(".", "_")


_loaded: dict[str, Plugin] = {}


def load_plugin(path: Path | str) -> None:
    """Run a plugin in this process, as `--plugin` does. Loading it a second time does nothing.

    Args:
        path: A Python file that adds features, models or grammar rules. If it reads data files or
            imports modules of your own, it should list their paths as `INPUTS`. Cached stages are
            then recomputed when those files change.
    """
    try:
        source = Path(path).read_bytes()
    except OSError as error:
        raise SayableError(f"Cannot read the plugin {path}: {error.strerror}.") from None
    activate([Plugin(Path(path).absolute(), source)])


def activate(plugins: Iterable[Plugin]) -> None:
    """Run those of the plugins that this process has not run yet."""
    for plugin in plugins:
        if (earlier := _loaded.get(plugin.path.name)) is None:
            _run(plugin)
            _loaded[plugin.path.name] = plugin
        elif earlier.source != plugin.source:
            raise SayableError(
                f"A different plugin named {plugin.path.name} is already loaded, from "
                f"{earlier.path}. Rename one of them or, if you edited the file, restart Python."
            )


def loaded() -> list[Plugin]:
    """Return this process's plugins, in the order in which they were loaded."""
    return list(_loaded.values())


def hashes() -> dict[str, str]:
    """Return the SHA-256 of each loaded plugin, by its file name."""
    return {name: hashlib.sha256(plugin.source).hexdigest() for name, plugin in _loaded.items()}


def cache_key() -> list[str]:
    """Return the hashes of the loaded plugins, and of the files that they list as `INPUTS`."""
    inputs = (path for p in loaded() for path in getattr(sys.modules[p.module], "INPUTS", ()))
    return [*hashes().values(), *(storage.digest(Path(path)) for path in inputs)]


def save_copies(folder: Path) -> None:
    """Copy the loaded plugins into the folder of a run or a model."""
    for name, plugin in _loaded.items():
        with storage.atomic(folder / FOLDER / name) as draft:
            draft.write_bytes(plugin.source)


def require(needed: Mapping[str, str], folder: Path) -> None:
    """Refuse a stored model unless the plugins that it was trained with are loaded.

    Args:
        needed: What `hashes` returned when the model was saved.
        folder: The model's folder.
    """
    for name, checksum in needed.items():
        if checksum not in hashes().values():
            state = "a different version is loaded" if name in _loaded else "it is not loaded"
            raise SayableError(
                f"The model in {folder} was trained with the plugin {name}, and {state}. "
                "sayable never runs a model's code by itself. If you trust the model's copy, pass "
                f"--plugin {folder / FOLDER / name} (in Python, sayable.competition.load_plugin)."
            )


def _run(plugin: Plugin) -> None:
    module = sys.modules[plugin.module] = ModuleType(plugin.module)
    module.__file__ = str(plugin.path)
    try:
        exec(compile(plugin.source, plugin.path, "exec"), vars(module))
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == module.__file__]
        where = f", line {lines[-1]}" if lines else ""
        raise SayableError(
            f"The plugin {plugin.path}{where} failed: {type(error).__name__}: {error}"
        ) from error
