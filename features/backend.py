"""Starts Keras quietly, on whichever back end `KERAS_BACKEND` names."""

import os
from functools import cache
from typing import Any


@cache
def load_keras() -> Any:
    """Import Keras, which takes seconds and so waits until a network is needed."""
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")
    import keras

    return keras


def seeded_keras(seed: int) -> Any:
    """Return Keras, ready to build a network that is the same for the same seed."""
    keras = load_keras()
    keras.utils.set_random_seed(seed)
    return keras
