"""Reads a large file on several cores, for the `predict` command.

Most of the work is in Python, so threads would not help. Forked processes share the loaded model.
A library call must not fork its caller, so `Pipeline.read` does not do this itself.
"""

import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

import numpy as np
from threadpoolctl import threadpool_limits

from sayable.errors import SayableError
from sayable.features.arrays import Strings
from sayable.features.tokens import Tokens
from sayable.models.pipeline import Pipeline

PART_ROWS = 500_000  # Not a share of the cores, since no reading may depend on their number.
_MOST_PROCESSES = 4  # Each takes half a GiB.

_pipeline: Pipeline


def read_forked(pipeline: Pipeline, tokens: Tokens) -> Strings:
    """Return what `pipeline.read(tokens)` does."""
    if pipeline.is_baseline or len(tokens) <= PART_ROWS:
        return pipeline.read(tokens)
    parts = list(tokens.parts(PART_ROWS))
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    if (processes := min(cores, len(parts), _MOST_PROCESSES)) == 1:
        return np.concatenate(list(map(pipeline.read, parts)))
    context = multiprocessing.get_context("fork")
    try:
        with ProcessPoolExecutor(processes, context, _start, (pipeline,)) as pool:
            return np.concatenate(list(pool.map(_read, parts)))
    except BrokenExecutor:
        raise SayableError(
            "A process that was reading died, most likely for want of memory."
        ) from None


def _start(pipeline: Pipeline) -> None:
    """Keep the model, use one thread, and end quietly on Ctrl-C or with the parent."""
    global _pipeline
    _pipeline = pipeline
    threadpool_limits(1, "blas")
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _read(tokens: Tokens) -> Strings:
    return _pipeline.read(tokens)
