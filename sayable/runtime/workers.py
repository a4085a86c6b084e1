"""Runs independent jobs, such as folds and shards: in this process, in several, or on Dask."""

import gc
import math
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar
from uuid import uuid4

import loky

from sayable.errors import SayableError
from sayable.progress import log, show_progress, track
from sayable.runtime.backend.devices import Device, current_device, request_device
from sayable.runtime.hardware import memory_gib

T = TypeVar("T")
_Submit = Callable[[Callable[[], Any]], Future[Any]]

_CONNECT_SECONDS = 20
_GIB_A_CORE = 3
_DASK_PAUSES_AT = 0.8  # Of a worker's memory limit. At 0.95 the worker is killed.


@dataclass(frozen=True)
class Workers:
    """Where jobs, such as folds and shards, run.

    Attributes:
        jobs: The number of local processes. By default there is one for each core, as far as
            3 GiB a core and the memory of the machine or its container allow.
        scheduler: The address of a Dask scheduler, whose workers then run the jobs.
    """

    jobs: int | None = None
    scheduler: str | None = None

    def run(self, jobs: Sequence[Callable[[], T]], name: str, gib: float = 1) -> Iterator[T]:
        """Yield the jobs' results in order, letting go of each.

        Args:
            jobs: Functions that can be pickled.
            name: What the lines of progress call them.
            gib: The memory that one needs.
        """
        processes = min(self.jobs or _room(gib), len(jobs))
        if processes <= 1 and not self.scheduler:
            yield from (job() for job in track(jobs, name))
            return
        pool = _cluster(self.scheduler, name, gib) if self.scheduler else _local(processes, gib)
        with pool as submit:
            futures = deque(map(submit, jobs))
            yield from (futures.popleft().result() for _ in track(jobs, name, processes))


def _room(gib: float) -> int:
    cores = int(loky.cpu_count())
    memory = min(memory_gib(), cores * _GIB_A_CORE)
    return max(1, min(cores, int(memory / gib) - 1))  # This process needs a share too.


@contextmanager
def _local(processes: int, gib: float) -> Iterator[_Submit]:
    threads = str(max(1, loky.cpu_count() // processes))
    executor = loky.ProcessPoolExecutor(
        processes,
        env={
            "OMP_NUM_THREADS": threads,
            "OPENBLAS_NUM_THREADS": threads,
            # By default loky takes a worker whose caches have grown by 300 MB for a leaking one.
            "LOKY_MAX_MEMORY_LEAK_SIZE": str(gib * 2**30),
        },
        initializer=_start_worker,
        initargs=(log.getEffectiveLevel(),),
    )
    try:
        yield executor.submit
    except BrokenExecutor as error:
        raise SayableError(
            "A worker process died, most likely for want of memory. Run the same command with "
            "--jobs 1: it goes on from what has finished."
        ) from error
    finally:
        executor.shutdown(kill_workers=True)


def _start_worker(level: int) -> None:
    """Report progress as the parent does, leave Ctrl-C to it, and do not outlive it."""
    show_progress(level)
    gc.set_threshold(100_000)  # As in the command: training keeps millions of small objects.
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch(parent: int) -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    threading.Thread(target=watch, args=(os.getppid(),), daemon=True).start()


@contextmanager
def _cluster(address: str, name: str, gib: float) -> Iterator[_Submit]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise SayableError('--scheduler needs Dask: pip install ".[cluster]"') from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SayableError(f"No Dask scheduler answers at {address}: {error}") from error
    with client:
        if not client.nthreads():
            log.info("Waiting for a worker to join %s", address)
            client.wait_for_workers(1)
        _check_workers(client.scheduler_info(n_workers=-1)["workers"].values(), gib)
        submit = partial(client.get_executor().submit, _on_device, current_device())
        try:
            yield lambda job: submit(job, key=f"{name}-{uuid4().hex}")
        except KilledWorker as error:
            raise SayableError(f"A job keeps killing Dask's workers: {error}") from error


def _on_device(device: Device, job: Callable[[], T]) -> T:
    """Run a job on the device that the caller asked for, which Dask's workers do not inherit."""
    request_device(device)
    return job()


def _check_workers(workers: Iterable[Mapping[str, Any]], gib: float) -> None:
    """Refuse, before any work is lost, Dask workers on which a job would not be safe."""
    needed = math.ceil(gib / _DASK_PAUSES_AT)
    advice = f"Start each with: dask worker ADDRESS --nthreads 1 --memory-limit {needed}GiB"
    for worker in workers:
        if worker["nthreads"] > 1:  # The device, and LightGBM's threads, are set for a process.
            raise SayableError(f"A Dask worker can run only one job at a time. {advice}")
        limit = (worker["memory_limit"] or math.inf) / 2**30
        if limit * _DASK_PAUSES_AT < gib:
            raise SayableError(
                f"A job needs {gib:.1f} GiB, and Dask would stop it on the worker at "
                f"{worker['host']}, whose limit is {limit:.1f} GiB. {advice}"
            )
