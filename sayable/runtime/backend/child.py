"""A child process that runs the functions it is sent, one at a time.

Unlike `multiprocessing`, it can be started from a worker of Dask's, and it never imports the
user's script.
"""

import logging
import os
import pickle
import queue
import signal
import subprocess
import sys
import tempfile
import threading
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import IO, Any, TypeVar

from sayable.errors import SayableError
from sayable.progress import log

T = TypeVar("T")


class Child:
    """Starts its process when it is needed, and again after the process has ended.

    Args:
        variables: Environment variables for the process.
        idle_seconds: Without a job for so long it ends, and gives back its memory.
    """

    def __init__(self, variables: Mapping[str, str], idle_seconds: float) -> None:
        self._variables = variables
        self._command = f"from {__name__} import serve; serve({idle_seconds})"
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._errors: IO[bytes]

    def run(self, function: Callable[..., T], *arguments: Any) -> T:
        """Return `function(*arguments)`. What the function logs is logged here."""
        with self._lock:
            while True:
                process = self._process = self._process or self._start()
                try:
                    kind, content = _exchange(process, (function, arguments))
                    break
                except (EOFError, BrokenPipeError, pickle.UnpicklingError):
                    status, last_words = process.wait(), self.stop()
                    if status:  # Otherwise it had been idle for too long.
                        raise SayableError(
                            f"The process that runs Keras ended with status {status}. "
                            f"Status -9 means that memory ran out. {last_words}".strip()
                        ) from None
                except BaseException:
                    self.stop()
                    raise
        if kind == "error":
            raise content
        result: T = content
        return result

    def stop(self) -> str:
        """End the process, and return the last line that it printed."""
        process, self._process = self._process, None
        if process is None:
            return ""
        with suppress(BrokenPipeError), process, self._errors as errors:
            process.kill()
            errors.seek(0)
            last_line = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
        return last_line

    def _start(self) -> "subprocess.Popen[bytes]":
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 (`stop` closes it.)
        return subprocess.Popen(
            [sys.executable, "-P", "-c", self._command],
            env={**os.environ, **self._variables, "PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
        )


def _exchange(process: "subprocess.Popen[Any]", job: object) -> tuple[str, Any]:
    assert process.stdin
    assert process.stdout
    _send(process.stdin, job)
    while True:
        kind, content = pickle.load(process.stdout)
        if kind != "log":
            return kind, content
        log.info("%s", content)


def _send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def serve(idle_seconds: float) -> None:
    """Be the child: answer the jobs on standard input until it closes, or none comes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C does.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What libraries print must not mix with the answers.
    jobs: queue.SimpleQueue[tuple[Callable[..., object], tuple[Any, ...]]] = queue.SimpleQueue()

    class Forward(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            _send(answers, ("log", record.getMessage()))

    def listen() -> None:
        try:
            while True:
                jobs.put(pickle.load(sys.stdin.buffer))
        except Exception:  # The parent has gone, or sent something that cannot be imported.
            traceback.print_exc()
            os._exit(1)

    log.handlers, log.propagate = [Forward()], False
    log.setLevel(logging.INFO)
    threading.Thread(target=listen, daemon=True).start()
    with suppress(queue.Empty):
        while True:
            _send(answers, _answer(*jobs.get(timeout=idle_seconds)))
    os._exit(0)


def _answer(function: Callable[..., object], arguments: tuple[Any, ...]) -> tuple[str, object]:
    try:
        return "result", function(*arguments)
    except SayableError as error:
        return "error", error
    except Exception:  # As text: rebuilding TensorFlow's exceptions would import it in the parent.
        return "error", RuntimeError(traceback.format_exc())
