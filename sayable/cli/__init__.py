"""The `sayable` command. It imports only what the chosen command needs, so it starts quickly."""

import gc
import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from sayable import __version__
from sayable.errors import SayableError, printable_lines
from sayable.progress import show_progress
from sayable.shell import pasteable, program

_MODULES = ("say", "harness", "runs", "train_speech", "kaggle", "oov")


class _LazyCommands(TyperGroup):
    """Imports the command modules one by one, until it finds the requested command."""

    def list_commands(self, ctx: Any) -> list[str]:
        for module in _MODULES:
            with suppress(ModuleNotFoundError):  # The light install lists what it can.
                self._load(module)
        return list(self.commands)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        for module in _MODULES:
            if cmd_name not in self.commands:
                self._load(module)
        return self.commands.get(cmd_name)

    def _load(self, module: str) -> None:
        holder = typer.Typer(rich_markup_mode=None, add_completion=False)
        commands = import_module(f"sayable.cli.{module}").app
        holder.add_typer(commands, name="oov" if module == "oov" else None)
        self.commands.update(typer.main.get_group(holder).commands)


app = typer.Typer(
    cls=_LazyCommands,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"sayable {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Turn written English into the words that are said."""


def main() -> None:
    """Run a command, with progress on stderr and no traceback for a SayableError."""
    show_progress()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    # Millions of small objects are made and kept, and the garbage collector would rescan them.
    gc.set_threshold(100_000)
    # Threads that spin while they wait make LightGBM four times slower on a busy machine.
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")
    try:
        _run(sys.argv[1:])
    except (SayableError, OSError) as error:
        sys.exit(f"error: {pasteable(printable_lines(str(error)))}")
    except ModuleNotFoundError as error:
        sys.exit(f"error: This command needs {error.name}, which is missing. {_how_to_install()}")
    except MemoryError:
        sys.exit("error: There is not enough memory. Free some, or give the command less data.")


def _run(arguments: list[str]) -> None:
    match arguments:
        # With no options there is nothing to parse, and building the parser takes 0.1 s.
        case ["say", text] if not text.startswith("-"):
            import_module("sayable.cli.say").say(text)
        case _:
            app(arguments, prog_name=program("sayable"))


def _how_to_install() -> str:
    from importlib.metadata import distributions

    is_light = any(distributions(name="sayable-speech"))
    if is_light and sys.argv[1:2] == ["say"]:
        return 'For --model, run in sayable\'s clone: pip install "./packaging/speech[models]"'
    install = 'pip install ".[oov]"' if sys.argv[1:2] == ["oov"] else "pip install ."
    if is_light:  # The two would own the same files.
        install = f"pip uninstall sayable-speech && {install}"
    return f"Install the full sayable, from its clone: {install}"
