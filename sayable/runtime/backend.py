"""Runs Keras in a child process, on the chosen device and the backend that `KERAS_BACKEND` names.

Keras's seeds and TensorFlow's thread counts are global to a process. A child process leaves the
caller's unchanged, and lets a network train while the caller fits trees.
"""

import logging
import os
import shutil
import socket
import tempfile
import threading
import traceback
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, partial
from typing import Any, TypeVar

from sayable.errors import SayableError
from sayable.progress import heading, headings, log
from sayable.runtime import storage

T = TypeVar("T")

DEVICE_VARIABLE = "SAYABLE_DEVICE"


class Device(StrEnum):
    """Where networks train. AUTO uses a GPU if one passes a test, and otherwise the CPU."""

    AUTO = "auto"
    CPU = "cpu"
    GPU = "gpu"


_VARIABLES = {
    "TF_CPP_MIN_LOG_LEVEL": "2",
    # A sum that is split over threads would round differently on another number of cores.
    "TF_ENABLE_ONEDNN_OPTS": "0",
    "TF_NUM_INTRAOP_THREADS": "1",
    "TF_NUM_INTEROP_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    # Folds that run in parallel share the GPU.
    "TF_FORCE_GPU_ALLOW_GROWTH": "true",
    "XLA_PYTHON_CLIENT_PREALLOCATE": "false",
}
_NO_GPU = {"CUDA_VISIBLE_DEVICES": "-1", "JAX_PLATFORMS": "cpu"}
_IDLE_SECONDS = {Device.CPU: 60, Device.GPU: 10}  # Other processes may be waiting for the GPU.


@dataclass(frozen=True)
class Hardware:
    """What Keras found.

    Args:
        backend: "tensorflow" or "jax".
        gpu: The GPU's name, if there is one.
        problem: Why a GPU that seems to be present cannot be used.
    """

    backend: str
    gpu: str | None = None
    problem: str | None = None

    def __str__(self) -> str:
        return f"{f'GPU {self.gpu}' if self.gpu else 'CPU'} ({self.backend})"


class Child:
    """One worker process, which is restarted after it has been idle or has died.

    Args:
        variables: Its environment variables.
        idle_seconds: After this long without a job it exits, which frees its memory.
    """

    def __init__(self, variables: Mapping[str, str], idle_seconds: float) -> None:
        from sayable.runtime.workers import process_pool

        self._output = tempfile.NamedTemporaryFile()  # noqa: SIM115 (It lasts as long as `self`.)
        start = partial(_redirect_output, self._output.name)
        self._new_pool = partial(process_pool, 1, start, variables, timeout=idle_seconds)
        self._pool, self._owner = self._new_pool(), os.getpid()
        # loky waits for a running job in a hook of this kind, which would delay Ctrl-C by a whole
        # training. Hooks run in reverse order, so this one is registered after loky's.
        self.run(int)
        threading._register_atexit(self.stop)  # type: ignore[attr-defined]

    def run(self, function: Callable[..., T], *arguments: Any) -> T:
        """Return `function(*arguments)`, computed in the child."""
        pool, logging_state = self._pool, (log.getEffectiveLevel(), headings())
        try:
            result: T = pool.submit(_call, *logging_state, function, arguments).result()
        except BrokenExecutor:
            self._pool = self._new_pool()
            last_line = self._output.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise SayableError(
                f"The process that runs Keras crashed, or ran out of memory. {last_line}".strip()
            ) from None
        except KeyboardInterrupt:
            self.stop()
            self._pool = self._new_pool()
            raise
        return result

    def stop(self) -> None:
        """Kill the child, unless this process is only a fork of its parent."""
        if os.getpid() == self._owner:
            self._pool.shutdown(kill_workers=True)


_children: dict[tuple[int, str], tuple[Child, Hardware]] = {}
_starting = threading.Lock()


def current_device() -> Device:
    """Return the device that was requested."""
    return Device(os.environ.get(DEVICE_VARIABLE, Device.AUTO))


def use_device(device: Device) -> None:
    """Train on a device, here and in worker processes. A GPU is tested at once, and may fail."""
    os.environ[DEVICE_VARIABLE] = device
    if device is Device.GPU:
        _child()


def requested() -> str:
    """Name the requested device and backend, without starting Keras."""
    return f"{current_device()} {os.environ.get('KERAS_BACKEND', 'tensorflow')}"


def describe_device() -> str:
    """Start Keras and say where networks train, as in "CPU (tensorflow)"."""
    return str(_child()[1])


def run_keras(function: Callable[..., T], *arguments: Any) -> T:
    """Return `function(*arguments)`, computed on one thread in the process that runs Keras."""
    child, hardware = _child()
    return child.run(partial(_with_gpu, function) if hardware.gpu else function, *arguments)


def seeded_keras(seed: int) -> Any:
    """Return Keras with all its generators seeded. Call this only inside `run_keras`."""
    import keras

    keras.utils.clear_session()
    keras.utils.set_random_seed(seed)
    return keras


@contextmanager
def gpu_lock() -> Iterator[None]:
    """Wait until no other sayable process is using the GPU, and reserve it for the block.

    Folds still run in parallel. Only their networks take turns, so the GPU needs memory for one.
    """
    from filelock import FileLock, Timeout

    gpu = os.environ.get("CUDA_VISIBLE_DEVICES", "0").split(",")[0].replace("/", "-")
    folder = storage.cache_folder() / "locks"
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / f"gpu-{gpu}-{socket.gethostname()}.lock")  # Hosts may share a cache.
    try:
        lock.acquire(blocking=False)
    except Timeout:
        log.info("Waiting for the GPU")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _child() -> tuple[Child, Hardware]:
    key = os.getpid(), requested()  # A forked process must not share its parent's child.
    with _starting:
        if key not in _children:
            _children[key] = _start(current_device())
            log.info("Training on the %s", _children[key][1])
        return _children[key]


def _start(device: Device) -> tuple[Child, Hardware]:
    if device is Device.CPU or (device is Device.AUTO and not shutil.which("nvidia-smi")):
        child = Child(_VARIABLES | _NO_GPU, _IDLE_SECONDS[Device.CPU])
        return child, child.run(_examine, Device.CPU)
    child = Child(_VARIABLES, _IDLE_SECONDS[Device.GPU])
    try:
        found = child.run(_with_gpu, _examine, Device.GPU)
        if not (problem := found.problem):
            return child, found
    except SayableError as error:  # An incompatible driver can crash the process.
        problem = str(error)
    child.stop()
    if device is Device.GPU:
        raise SayableError(f"--device gpu: {problem}\nOr use --device cpu.")
    log.warning("Falling back to the CPU: %s", problem)
    return _start(Device.CPU)


# The functions below run in the child.


def _redirect_output(path: str) -> None:
    """Send whatever the libraries print to a file. Only sayable's log still reaches stderr."""
    (handler,) = log.handlers
    assert isinstance(handler, logging.StreamHandler)
    handler.setStream(os.fdopen(os.dup(2), "w"))
    output = os.open(path, os.O_WRONLY | os.O_APPEND)
    os.dup2(output, 1)
    os.dup2(output, 2)


def _call(level: int, names: list[str], function: Callable[..., T], arguments: Any) -> T:
    log.setLevel(level)
    try:
        with heading(*names):
            return function(*arguments)
    except SayableError:
        raise
    except Exception:  # Sent as text: unpickling TensorFlow's errors would import it in the parent.
        raise RuntimeError(traceback.format_exc()) from None


def _with_gpu(function: Callable[..., T], *arguments: Any) -> T:
    _reserve_gpu()
    return function(*arguments)


@cache
def _reserve_gpu() -> ExitStack:
    """Hold the GPU's lock until this process exits, since only that frees the GPU's memory."""
    held = ExitStack()
    held.enter_context(gpu_lock())
    return held


def _examine(device: Device) -> Hardware:
    """Import Keras and, unless `device` is the CPU, test the GPU."""
    import keras

    backend = keras.backend.backend()
    if device is Device.CPU:
        return Hardware(backend)
    if gpu := _gpu_name(backend):
        return Hardware(backend, gpu, cudnn_problem(keras))
    extra = "gpu-jax" if backend == "jax" else "gpu"
    advice = f'Check the driver with nvidia-smi, and install the extra: pip install ".[{extra}]"'
    return Hardware(backend, problem=f"{backend} finds no GPU. {advice}")


def cudnn_problem(keras: Any) -> str | None:
    """Train an LSTM for one step with cuDNN. Return why that failed, or None if it worked."""
    try:
        # Keras 3.13 has no cuDNN LSTM for JAX. It trains on the GPU anyway, unless cuDNN is forced.
        use_cudnn = "auto" if keras.backend.backend() == "jax" else True
        network = keras.Sequential([keras.layers.LSTM(8, use_cudnn=use_cudnn)])
        network.compile("sgd", "mse")
        network.train_on_batch(keras.ops.zeros((2, 2, 2)), keras.ops.zeros((2, 8)))
    except Exception as error:  # Each backend has its own exceptions.
        return f"cuDNN fails on the GPU: {' '.join(str(error).split())[:400]}"
    return None


def _gpu_name(backend: str) -> str | None:
    if backend == "jax":
        import jax

        return next((str(d.device_kind) for d in jax.devices() if d.platform == "gpu"), None)
    import tensorflow as tf

    details = map(tf.config.experimental.get_device_details, tf.config.list_physical_devices("GPU"))
    return next((str(gpu.get("device_name", "unnamed")) for gpu in details), None)
