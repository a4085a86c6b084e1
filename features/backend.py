"""Starts Keras, on the back end that `KERAS_BACKEND` names and the device that was asked for."""

import logging
import os
import random
from enum import StrEnum
from functools import cache
from typing import Any

from sayable.errors import SayableError

_DEFAULTS = {
    "TF_CPP_MIN_LOG_LEVEL": "3",
    # Sums that are split over threads round differently on another number of cores.
    "TF_ENABLE_ONEDNN_OPTS": "0",
    "TF_NUM_INTRAOP_THREADS": "1",
    # Folds that run side by side share the card.
    "TF_FORCE_GPU_ALLOW_GROWTH": "true",
    "XLA_PYTHON_CLIENT_PREALLOCATE": "false",
}


class Device(StrEnum):
    AUTO = "auto"
    CPU = "cpu"
    GPU = "gpu"


def use_device(device: Device) -> None:
    """Hold this process and its children to a device. Call it before Keras has been loaded."""
    if device is Device.CPU:
        os.environ.update(CUDA_VISIBLE_DEVICES="-1", JAX_PLATFORMS="cpu")
    elif device is Device.GPU:
        _check_gpu()


@cache
def load_keras() -> Any:
    """Import Keras, which takes seconds and so waits until a network is needed."""
    os.environ.update(_DEFAULTS | dict(os.environ))
    import keras

    # It warns of retracing whenever a few networks are built in a row, as folds must.
    logging.getLogger("tensorflow").setLevel(logging.ERROR)
    return keras


def seeded_keras(seed: int) -> Any:
    """Return Keras, ready to build a network that is the same for the same seed."""
    keras = load_keras()
    keras.utils.set_random_seed(seed)
    # Layers draw their seeds from Python's shared generator, as do other threads, such as Dask's.
    from keras.src.random import seed_generator

    seed_generator.python_random = random.Random(seed)
    return keras


@cache
def gpu_name() -> str | None:
    """Return the card that Keras will use, or None if it has only the CPU."""
    if load_keras().backend.backend() == "jax":
        import jax

        return next((str(d.device_kind) for d in jax.devices() if d.platform == "gpu"), None)
    import tensorflow as tf

    details = map(tf.config.experimental.get_device_details, tf.config.list_physical_devices("GPU"))
    return next((str(card.get("device_name", "unnamed")) for card in details), None)


def describe_device() -> str:
    """Say where networks train, as in "CPU (tensorflow)"."""
    name = gpu_name()
    return f"{f'GPU {name}' if name else 'CPU'} ({load_keras().backend.backend()})"


def _check_gpu() -> None:
    keras = load_keras()
    advice = "Check the driver with nvidia-smi, install the gpu extra, or use --device cpu."
    if gpu_name() is None:
        raise SayableError(f"--device gpu: {keras.backend.backend()} finds no GPU. {advice}")
    try:
        keras.layers.LSTM(8, use_cudnn=True)(keras.ops.zeros((2, 2, 2)))
    except Exception as error:  # Each back end has exceptions of its own.
        raise SayableError(f"--device gpu: cuDNN fails on the card ({error}). {advice}") from error
