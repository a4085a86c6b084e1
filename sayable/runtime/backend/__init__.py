"""Runs Keras in a child process, on the back end that `KERAS_BACKEND` names.

Keras seeds, and TensorFlow sets its threads, for a whole process. In a child they leave the
caller's alone, and a network trains while the caller fits trees.
"""

import os
import shutil
import threading
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache, partial
from typing import Any, TypeVar

from sayable.errors import SayableError
from sayable.progress import log
from sayable.runtime.backend.child import Child
from sayable.runtime.backend.devices import (
    Device,
    Hardware,
    current_device,
    examine,
    request_device,
)
from sayable.runtime.hardware import gpu_turn

__all__ = [
    "Device",
    "current_device",
    "describe_device",
    "requested",
    "run_keras",
    "seeded_keras",
    "use_device",
]

T = TypeVar("T")

_VARIABLES = {
    "TF_CPP_MIN_LOG_LEVEL": "2",
    # Sums that are split over threads round differently on another number of cores.
    "TF_ENABLE_ONEDNN_OPTS": "0",
    "TF_NUM_INTRAOP_THREADS": "1",
    "TF_NUM_INTEROP_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    # Folds that run side by side share the card.
    "TF_FORCE_GPU_ALLOW_GROWTH": "true",
    "XLA_PYTHON_CLIENT_PREALLOCATE": "false",
}
_NO_GPU = {"CUDA_VISIBLE_DEVICES": "-1", "JAX_PLATFORMS": "cpu"}
_IDLE_SECONDS = {Device.CPU: 60, Device.GPU: 10}  # Others may be waiting for the card.

_children: dict[tuple[int, str], tuple[Child, Hardware]] = {}
_starting = threading.Lock()


def use_device(device: Device) -> None:
    """Train on a device from now on. A GPU is tested at once, and refused if it fails."""
    request_device(device)
    if device is Device.GPU:
        _child()


def requested() -> str:
    """Name the device and the back end that were asked for, without starting Keras."""
    return f"{current_device()} {os.environ.get('KERAS_BACKEND', 'tensorflow')}"


def describe_device() -> str:
    """Start Keras and say where networks train, as in "CPU (tensorflow)"."""
    return str(_child()[1])


def run_keras(function: Callable[..., T], *arguments: Any) -> T:
    """Return `function(*arguments)`, computed on one thread in the process that has Keras."""
    child, hardware = _child()
    if hardware.gpu:
        return child.run(partial(_in_turn, function), *arguments)
    return child.run(function, *arguments)


def seeded_keras(seed: int) -> Any:
    """Return Keras with all its generators seeded. Only for functions given to `run_keras`."""
    import keras

    keras.utils.clear_session()
    keras.utils.set_random_seed(seed)
    return keras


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
        return child, child.run(examine, Device.CPU)
    child = Child(_VARIABLES, _IDLE_SECONDS[Device.GPU])
    try:
        found = child.run(_in_turn, examine, Device.GPU)
        if not (problem := found.problem):
            return child, found
    except SayableError as error:  # A driver that does not fit can end the process outright.
        problem = str(error)
    child.stop()
    if device is Device.GPU:
        raise SayableError(f"--device gpu: {problem}\nOr use --device cpu.")
    log.warning("Falling back to the CPU: %s", problem)
    return _start(Device.CPU)


def _in_turn(function: Callable[..., T], *arguments: Any) -> T:
    _take_turn()
    return function(*arguments)


@cache
def _take_turn() -> ExitStack:
    """Wait until no other process of sayable's has the card, and keep it until this one ends."""
    turn = ExitStack()
    turn.enter_context(gpu_turn())
    return turn
