"""Which device networks train on, and the test that a GPU must pass."""

import os
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

_VARIABLE = "SAYABLE_DEVICE"


class Device(StrEnum):
    """Where networks train. AUTO takes a GPU if one passes the test, and else the CPU."""

    AUTO = "auto"
    CPU = "cpu"
    GPU = "gpu"


@dataclass(frozen=True)
class Hardware:
    """What Keras found.

    Args:
        backend: "tensorflow" or "jax".
        gpu: The card's name, if there is one.
        problem: Why a card that seems to be there cannot be used.
    """

    backend: str
    gpu: str | None = None
    problem: str | None = None

    def __str__(self) -> str:
        return f"{f'GPU {self.gpu}' if self.gpu else 'CPU'} ({self.backend})"


def current_device() -> Device:
    """Return the device that was asked for."""
    return Device(os.environ.get(_VARIABLE, Device.AUTO))


def request_device(device: Device) -> None:
    """Ask for a device, for this process and those that it starts."""
    os.environ[_VARIABLE] = device


def examine(device: Device) -> Hardware:
    """Import Keras and, unless `device` is the CPU, train an LSTM for a step on any card."""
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
    """Return why cuDNN cannot train an LSTM, or None if it can."""
    try:
        network = keras.Sequential([keras.layers.LSTM(8, use_cudnn=True)])
        network.compile("sgd", "mse")
        network.train_on_batch(keras.ops.zeros((2, 2, 2)), keras.ops.zeros((2, 8)))
    except Exception as error:  # Each back end has exceptions of its own.
        return f"cuDNN fails on the card: {' '.join(str(error).split())[:400]}"
    return None


def _gpu_name(backend: str) -> str | None:
    if backend == "jax":
        import jax

        return next((str(d.device_kind) for d in jax.devices() if d.platform == "gpu"), None)
    import tensorflow as tf

    details = map(tf.config.experimental.get_device_details, tf.config.list_physical_devices("GPU"))
    return next((str(card.get("device_name", "unnamed")) for card in details), None)
