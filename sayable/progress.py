"""Progress messages for long stages. They are plain lines, so they also suit a log file."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from sayable.errors import printable_lines
from sayable.shell import pasteable

T = TypeVar("T")

log = logging.getLogger("sayable")

_QUIET_SECONDS = 10

_headings: list[str] = []


class _ForTerminal(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return pasteable(printable_lines(super().format(record)))


def show_progress(level: int = logging.INFO) -> None:
    """Send progress to stderr, as the commands do.

    Args:
        level: The lowest `logging` level that is shown.
    """
    handler = logging.StreamHandler()
    handler.setFormatter(_ForTerminal())
    log.handlers = [handler]
    log.setLevel(level)
    log.propagate = False


@contextmanager
def heading(*names: str) -> Iterator[None]:
    """Prefix the block's messages with names such as "fold 3", to tell parallel jobs apart."""

    def prefix(record: logging.LogRecord) -> bool:
        record.msg = ", ".join([*names, str(record.msg)])
        return True

    log.addFilter(prefix)
    _headings.extend(names)
    try:
        yield
    finally:
        log.removeFilter(prefix)
        for name in names:
            _headings.remove(name)


def headings() -> list[str]:
    """Return the current prefixes, so that a child process can use them too."""
    return list(_headings)


def duration(seconds: float) -> str:
    """Format a duration.

    >>> duration(4.26), duration(135)
    ('4.3 s', '2 min 15 s')
    """
    if seconds < 60:
        return f"{seconds:.1f} s"
    return "{} min {} s".format(*divmod(round(seconds), 60))


@contextmanager
def stage(name: str) -> Iterator[None]:
    """Log how long the block took, once it has succeeded."""
    start = time.monotonic()
    yield
    log.info("%s: %s", name, duration(time.monotonic() - start))


def meter(total: int, name: str) -> Callable[[int], None]:
    """Return a callback that takes the count of finished items, and logs the time left."""
    start = logged = time.monotonic()

    def report(done: int) -> None:
        nonlocal logged
        now = time.monotonic()
        if now - logged >= _QUIET_SECONDS and done < total:
            left = (now - start) / done * (total - done)
            log.info("%s: %d of %d, about %s left", name, done, total, duration(left))
            logged = now

    return report


def track(items: Sequence[T], name: str, parallel: int = 1) -> Iterator[T]:
    """Yield the items and log progress. `parallel` is how many are processed at the same time."""
    report = meter(len(items), name)
    for done, item in enumerate(items, 1):
        yield item
        if done % parallel == 0:
            report(done)
