"""What this machine, or the container on it, lets a process use."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from sayable.progress import log
from sayable.runtime import storage

_MEMBERSHIPS = Path("/proc/self/cgroup")
_GROUPS = Path("/sys/fs/cgroup")


def memory_gib() -> float:
    """Return the machine's memory, or the limit of this process's container if that is lower."""
    physical = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    return min([physical, *_memory_limits()]) / 2**30


def _memory_limits() -> Iterator[int]:
    """Yield the limits of this process's control groups, and of those that contain them."""
    for line in _MEMBERSHIPS.read_text().splitlines() if _MEMBERSHIPS.exists() else ():
        _, controllers, name = line.split(":", 2)
        group = PurePosixPath(name.lstrip("/"))
        for folder in (group, *group.parents):
            with suppress(OSError, ValueError):  # The file is missing, or says "max".
                if not controllers:  # Version 2
                    yield int((_GROUPS / folder / "memory.max").read_text())
                elif "memory" in controllers.split(","):
                    yield int((_GROUPS / "memory" / folder / "memory.limit_in_bytes").read_text())


@contextmanager
def gpu_turn() -> Iterator[None]:
    """Wait until no other process of sayable's uses this card, and keep it for the block.

    Folds still run side by side, in local workers or Dask's. Only their networks take turns, so
    the card needs the memory of one.
    """
    from filelock import FileLock, Timeout

    card = os.environ.get("CUDA_VISIBLE_DEVICES", "0").split(",")[0].replace("/", "-")
    folder = storage.cache_folder() / "locks"
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / f"gpu-{card}-{socket.gethostname()}.lock")  # The cache may be shared.
    try:
        lock.acquire(blocking=False)
    except Timeout:
        log.info("Waiting for a turn on the GPU")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
