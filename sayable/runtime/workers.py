"""Runs independent jobs, such as folds and shards, in this process, in a local pool or on Dask."""

import gc
import math
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar
from uuid import uuid4

import loky
from threadpoolctl import threadpool_limits

from sayable.errors import SayableError
from sayable.progress import log, show_progress, track
from sayable.runtime import plugins
from sayable.runtime.backend import DEVICE_VARIABLE

T = TypeVar("T")
_Submit = Callable[..., Future[Any]]

_CONNECT_SECONDS = 20
_GIB_PER_CORE = 3
_DASK_PAUSES_AT = 0.8  # A fraction of a worker's memory limit. At 0.95 Dask kills the worker.
_MEMBERSHIPS = Path("/proc/self/cgroup")
_GROUPS = Path("/sys/fs/cgroup")

_forked_jobs: Sequence[Callable[[], Any]] = ()


@dataclass(frozen=True)
class Workers:
    """Where jobs, such as folds and shards, run. Every worker loads the caller's plugins.

    Args:
        jobs: The number of local processes. The default is one for each core, limited by the
            memory of the machine or its container, and to 3 GiB for each core.
        scheduler: The address of a Dask scheduler, whose workers then run the jobs.
    """

    jobs: int | None = None
    scheduler: str | None = None

    def run(self, jobs: Sequence[Callable[[], T]], name: str, gib: float = 1) -> Iterator[T]:
        """Yield the jobs' results in order, without keeping a reference to them.

        Args:
            jobs: Functions that can be pickled.
            name: What the progress messages call them.
            gib: The memory that one job needs.
        """
        processes = min(self.jobs or _processes_that_fit(gib), len(jobs))
        if processes <= 1 and not self.scheduler:
            yield from (job() for job in track(jobs, name))
            return
        pool = _cluster(self.scheduler, name, gib) if self.scheduler else _local(processes)
        with pool as submit:
            futures = deque(map(submit, jobs))
            yield from (futures.popleft().result() for _ in track(jobs, name, processes))


def run_forked(jobs: Sequence[Callable[[], T]], gib: float) -> list[T]:
    """Return the jobs' results, computed in forked processes that share this one's memory.

    Only a command may call this, because a library must not fork its caller. Forking is safe only
    on Linux, so elsewhere the jobs run in this process.

    Args:
        jobs: Functions, which need not be picklable.
        gib: The memory that one job needs.
    """
    processes = min(_processes_that_fit(gib), len(jobs)) if sys.platform == "linux" else 1
    if processes <= 1:
        return [job() for job in jobs]
    fork = multiprocessing.get_context("fork")
    with _submitting(process_pool(processes, partial(_keep_jobs, jobs), context=fork)) as submit:
        return [future.result() for future in [submit(_run_kept, n) for n in range(len(jobs))]]


def process_pool(
    processes: int, start: Callable[[], None], env: Mapping[str, str] | None = None, **options: Any
) -> Any:
    """Return a loky executor whose workers log as this process does, and exit when it does.

    Args:
        processes: The number of workers.
        start: Called in each worker when it starts.
        env: More environment variables for the workers.
        options: More arguments for `loky.ProcessPoolExecutor`.
    """
    # A daemon, such as a Dask worker, may not have children, since they could outlive it.
    multiprocessing.current_process().daemon = False
    return loky.ProcessPoolExecutor(
        processes,
        # By default loky restarts a worker whose caches have grown by 300 MB, as if it leaked.
        env={"LOKY_MAX_MEMORY_LEAK_SIZE": "1e15", **(env or {})},
        initializer=_start_worker,
        initargs=(log.getEffectiveLevel(), os.getpid(), start),
        **options,
    )


def memory_gib() -> float:
    """Return the machine's memory, or the limit of this process's container if that is lower."""
    physical = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    return min([physical, *_memory_limits()]) / 2**30


def _memory_limits() -> Iterator[int]:
    """Yield the memory limits of this process's cgroups and of their ancestors."""
    for line in _MEMBERSHIPS.read_text().splitlines() if _MEMBERSHIPS.exists() else ():
        _, controllers, name = line.split(":", 2)
        group = PurePosixPath(name.lstrip("/"))
        for folder in (group, *group.parents):
            with suppress(OSError, ValueError):  # The file is missing, or says "max".
                if not controllers:  # cgroup v2
                    yield int((_GROUPS / folder / "memory.max").read_text())
                elif "memory" in controllers.split(","):
                    yield int((_GROUPS / "memory" / folder / "memory.limit_in_bytes").read_text())


def _processes_that_fit(gib: float) -> int:
    cores = int(loky.cpu_count())  # It respects CPU affinity and a container's quota.
    memory = min(memory_gib(), cores * _GIB_PER_CORE)
    return max(1, min(cores, int(memory / gib) - 1))  # This process needs as much as a worker.


def _start_worker(level: int, parent: int, start: Callable[[], None]) -> None:
    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl-C.
    gc.set_threshold(100_000)  # As in the CLI: training keeps millions of small objects alive.
    show_progress(level)
    start()


def _keep_jobs(jobs: Sequence[Callable[[], Any]]) -> None:
    global _forked_jobs
    _forked_jobs = jobs
    threadpool_limits(1, "blas")


def _run_kept(number: int) -> Any:
    return _forked_jobs[number]()


def _local(processes: int) -> AbstractContextManager[_Submit]:
    threads = str(max(1, loky.cpu_count() // processes))
    env = {"OMP_NUM_THREADS": threads, "OPENBLAS_NUM_THREADS": threads}
    return _submitting(process_pool(processes, partial(plugins.activate, plugins.loaded()), env))


@contextmanager
def _submitting(executor: Any) -> Iterator[_Submit]:
    """Yield an executor's `submit`, then shut it down. After a failure, running jobs are killed."""
    failed = True
    try:
        yield executor.submit
        failed = False
    except BrokenExecutor as error:
        raise SayableError(
            "A worker process died, probably because memory ran out. Free some, or train with "
            "--jobs 1. Stages that have finished are reused."
        ) from error
    finally:
        executor.shutdown(kill_workers=failed)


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
        device = os.environ.get(DEVICE_VARIABLE, "auto")
        submit = partial(client.get_executor().submit, _on_cluster, device, plugins.loaded())
        try:
            yield lambda job: submit(job, key=f"{name}-{uuid4().hex}")
        except KilledWorker as error:
            raise SayableError(f"A job keeps killing Dask's workers: {error}") from error


def _on_cluster(device: str, needed: list[plugins.Plugin], job: Callable[[], T]) -> T:
    """Run a job on a Dask worker, with the caller's device and plugins."""
    os.environ[DEVICE_VARIABLE] = device
    if not needed:
        return job()
    # A plugin cannot be unloaded, and the worker will serve other runs, so it uses a subprocess.
    with _submitting(process_pool(1, partial(plugins.activate, needed))) as submit:
        result: T = submit(job).result()
    return result


def _check_workers(workers: Iterable[Mapping[str, Any]], gib: float) -> None:
    """Refuse Dask workers that have several threads or too little memory, before any work."""
    needed = math.ceil(gib / _DASK_PAUSES_AT)
    advice = f"Start each with: dask worker ADDRESS --nthreads 1 --memory-limit {needed}GiB"
    for worker in workers:
        if worker["nthreads"] > 1:  # The device and LightGBM's threads are set per process.
            raise SayableError(f"A Dask worker can run only one job at a time. {advice}")
        limit = (worker["memory_limit"] or math.inf) / 2**30
        if limit * _DASK_PAUSES_AT < gib:
            raise SayableError(
                f"A job needs {gib:.1f} GiB, and Dask would stop it on the worker at "
                f"{worker['host']}, whose limit is {limit:.1f} GiB. {advice}"
            )
