"""Runs jobs that wait for a network's process, and tells the trees which cores are left."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")

_THREAD_NAME = "sayable-background"


def in_background(job: Callable[[], T]) -> "Future[T]":
    """Start a job in a thread that, unlike an executor's, does not delay Ctrl-C."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(job())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, name=_THREAD_NAME, daemon=True).start()
    return future


def spare_threads() -> int:
    """Return how many threads trees may use now. Background jobs keep one core busy in all."""
    import loky

    limit = os.environ.get("OMP_NUM_THREADS", "")
    is_busy = any(thread.name == _THREAD_NAME for thread in threading.enumerate())
    return max(1, (int(limit) if limit.isdigit() else int(loky.cpu_count())) - is_busy)
