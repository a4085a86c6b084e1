"""The `sayable` command. Its modules import the library late, so that `--help` is quick."""

import gc
import io
import os
import sys

import typer

from sayable.cli import experiments, harness, kaggle, oov, say
from sayable.errors import SayableError
from sayable.progress import show_progress

app = typer.Typer(
    help="Turn written English into the words that are said.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(say.app)
app.add_typer(harness.app)
app.add_typer(experiments.app)
app.add_typer(kaggle.app)
app.add_typer(oov.app, name="oov")


def main() -> None:
    """Run a command, with progress on stderr and no traceback for a fault the user can mend."""
    show_progress()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    # Millions of small objects are made and kept, and the collector would keep walking them.
    gc.set_threshold(100_000)
    # Threads that spin while they wait make LightGBM four times slower on a busy machine.
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")
    try:
        app(prog_name="sayable")
    except (SayableError, OSError) as error:
        sys.exit(f"error: {error}")
    except MemoryError:
        sys.exit("error: There is not enough memory. Free some, or give the command less data.")
