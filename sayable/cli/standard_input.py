"""Reads the input of `sayable say` in batches of whole lines."""

import codecs
import io
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from sayable.errors import SayableError, printable

if TYPE_CHECKING:
    from rich.progress import Progress

_CHUNK = 1 << 15
_SHOWN_ERRORS = 20
_GZIP = b"\x1f\x8b"


class Lines(NamedTuple):
    """Some lines with their line breaks, and the number of the first."""

    first: int
    lines: list[str]


class StandardInput:
    """The lines of standard input, or of a text that was given as an argument.

    Args:
        text: The argument, if there is one.

    Attributes:
        is_pipe: Whether the input is a pipe or a terminal, rather than a file.
        errors: How many lines have been reported.
    """

    def __init__(self, text: str | None) -> None:
        if text is None and sys.stdin is None:
            raise SayableError("Standard input is closed. Give the text as an argument.")
        status = os.fstat(sys.stdin.fileno()) if text is None else None
        self.is_pipe = bool(status and not stat.S_ISREG(status.st_mode))
        self.errors = 0
        self._text = text
        self._size = status.st_size if status and not self.is_pipe else 0
        self._bytes_read = 0

    def report(self, error: str) -> None:
        """Print an error about one line. After the first few, they are only counted."""
        self.errors += 1
        if self.errors <= _SHOWN_ERRORS:
            print(f"error: {printable(error)}", file=sys.stderr)

    @contextmanager
    def batches(self) -> Iterator[Iterator[Lines]]:
        """Provide the lines, with a progress bar if they go from a file to a file or a pipe."""
        if self._text is not None:
            yield iter([Lines(1, [f"{self._text}\n"])])
        elif self._size > _CHUNK and sys.stderr.isatty() and not sys.stdout.isatty():
            from rich.console import Console
            from rich.progress import Progress

            # No thread refreshes it, because the workers may be forked.
            bar = Progress(console=Console(stderr=True), auto_refresh=False, redirect_stdout=False)
            with bar:
                yield self._tracked(bar)
        else:
            yield self._read()
        if self.errors > _SHOWN_ERRORS:
            print(f"error: {self.errors:,} lines had errors.", file=sys.stderr)

    def _tracked(self, bar: "Progress") -> Iterator[Lines]:
        task = bar.add_task("Normalizing", total=self._size)
        for lines in self._read():
            yield lines
            bar.update(task, completed=self._bytes_read, refresh=True)

    def _read(self) -> Iterator[Lines]:
        """Yield the whole lines of standard input, as many at a time as have arrived."""
        first, pending = 1, bytearray()
        while True:
            arrived = os.read(sys.stdin.fileno(), _CHUNK)
            self._bytes_read += len(arrived)
            pending += arrived
            end = pending.rfind(b"\n", len(pending) - len(arrived)) + 1 if arrived else len(pending)
            whole = pending[:end].removeprefix(codecs.BOM_UTF8 if first == 1 else b"")
            del pending[:end]
            if first == 1 and whole.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                raise SayableError(
                    "Standard input is not UTF-8 but UTF-16. Convert it, as with iconv."
                )
            if first == 1 and whole.startswith(_GZIP):
                raise SayableError("Standard input is compressed. Pipe it through gunzip.")
            lines = [line.decode(errors="replace") for line in io.BytesIO(whole)]
            for number, line in enumerate(lines, first):
                if "\ufffd" in line and line.encode() not in whole:
                    self.report(f"line {number} is not UTF-8; \ufffd marks what was lost.")
            yield Lines(first, lines)
            first += len(lines)
            if not arrived:
                return
