"""Runs a function of a normalizer over batches of work, in several processes and in order."""

import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

from sayable.errors import SayableError
from sayable.runtime import plugins

if TYPE_CHECKING:
    from sayable.text.normalizer import Normalizer

Batch = TypeVar("Batch")
Result = TypeVar("Result")

_QUEUED = 4  # Batches in flight per process. This limits how far ahead the input is read.

_normalizer: "Normalizer"  # Set in each worker process.


def map_batches(
    work: Callable[["Normalizer", Batch], Result],
    normalizer: "Normalizer",
    batches: Iterable[Batch],
    jobs: int,
) -> Iterator[Result]:
    """Yield `work(normalizer, batch)` for each batch.

    Args:
        work: A function that can be pickled.
        normalizer: Sent to each process once.
        batches: Consumed lazily, so memory does not grow with their number.
        jobs: The number of processes. With 1, the work is done in this one.
    """
    if jobs == 1:
        yield from (work(normalizer, batch) for batch in batches)
        return
    # Imported here, so that a command with one job starts sooner.
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    setup = plugins.loaded(), pickle.dumps(normalizer)
    pending: deque[Future[Result]] = deque()
    with ProcessPoolExecutor(jobs, initializer=_start, initargs=setup) as pool:
        try:
            for batch in batches:
                pending.append(pool.submit(_run, work, batch))
                if len(pending) > _QUEUED * jobs:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BrokenExecutor:
            raise SayableError(
                "A worker process was killed, perhaps for lack of memory. Use fewer --jobs."
            ) from None
        finally:
            pool.shutdown(cancel_futures=True)


def _start(needed: list[plugins.Plugin], normalizer: bytes) -> None:
    """Set up a worker. Plugins may add grammar rules, so they run before the normalizer is made."""
    global _normalizer
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl-C.
    plugins.activate(needed)
    _normalizer = pickle.loads(normalizer)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _run(work: Callable[["Normalizer", Batch], Result], batch: Batch) -> Result:
    return work(_normalizer, batch)
