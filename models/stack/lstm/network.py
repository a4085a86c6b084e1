"""The Keras networks and their training loop. They run in the process of `run_keras`."""

from typing import Any

import numpy as np

from sayable.features.arrays import Ints
from sayable.features.classes import CLASSES
from sayable.models.settings import LstmSettings
from sayable.models.stack.lstm.forward import Weights, classify
from sayable.models.stack.lstm.windows import Inputs, Windows
from sayable.progress import track
from sayable.runtime.backend import seeded_keras

Curve = list[dict[str, float]]  # The loss after each epoch, on training and held-out rows.

MIN_EPOCHS = 3  # A network trained for one epoch adds nothing to the blend.

_ALPHABET = 256
_SCALING_ROWS = 8192
_CHECK_ROWS = 1024
_MIN_UPDATES = 12  # Per epoch. A small corpus gets smaller batches.


def build(sample: Inputs, settings: LstmSettings, seed: int, updates: int) -> Any:
    """Return a compiled network for inputs like `sample`, with a schedule of `updates` steps.

    The LSTM has no mask, no recurrent dropout and the stock activations, so cuDNN can run it.
    """
    keras = seeded_keras(seed)
    layers = keras.layers
    inputs = {
        name: keras.Input(array.shape[1:], dtype=array.dtype.name, name=name)
        for name, array in sample.items()
    }

    def scaled(name: str) -> Any:
        array = sample[name]
        axes = tuple(range(array.ndim - 1))
        moments = {"mean": array.mean(axes), "variance": array.var(axes) + 0.01}
        return layers.Normalization(**moments, name=f"scale_{name}")(inputs[name])

    lstm = layers.LSTM(settings.units, name="lstm")
    if settings.network == "paper":
        state = lstm(inputs["window"])
    else:
        letters = layers.Embedding(_ALPHABET, 16, name="letters")(inputs["characters"])
        ngrams = layers.Conv1D(64, 3, activation="relu", name="convolution")(letters)
        own = layers.concatenate([layers.GlobalMaxPooling1D()(ngrams), scaled("features")])
        token = layers.Dense(64, activation="relu", name="token")(own)
        state = layers.Dropout(0.15)(layers.concatenate([lstm(scaled("window")), token]))
    hidden = layers.Dense(32, activation="relu", name="hidden")(state)
    classes = layers.Dense(len(CLASSES), activation="softmax", name="classes")(hidden)
    network = keras.Model(inputs, classes)
    rate = keras.optimizers.schedules.CosineDecay(settings.learning_rate, updates)
    network.compile(keras.optimizers.Adam(rate), "sparse_categorical_crossentropy")
    return network


def weights_of(network: Any) -> Weights:
    """Return a network's arrays, as `forward.classify` reads them."""
    weights = {}
    for layer in network.layers:
        if layer.name.startswith("scale_"):
            for moment in ("mean", "variance"):
                name = f"{layer.name.removeprefix('scale_')}_{moment}"
                weights[name] = np.array(layer.get_config()[moment], np.float32)
        else:
            weights |= {f"{layer.name}_{n}": array for n, array in enumerate(layer.get_weights())}
    return weights


def train(
    windows: Windows, labels: Ints, settings: LstmSettings, seed: int
) -> tuple[Weights, Curve]:
    """Train a network on shuffled rows, holding out the first few for the learning curve."""
    random = np.random.default_rng(seed)
    held = min(_CHECK_ROWS, len(windows) // 20)
    rows = np.arange(held, len(windows))
    batch = min(settings.batch, -(-len(rows) // _MIN_UPDATES))
    epochs = min(settings.epochs, max(MIN_EPOCHS, round(settings.samples / len(rows))))
    updates = len(rows) // batch
    network = build(windows[:_SCALING_ROWS], settings, seed, epochs * updates)
    checked = {"training": rows[:_CHECK_ROWS], "held out": np.arange(held)}
    curve = []
    for _ in track(range(epochs), "LSTM epochs"):
        for part in random.permutation(rows)[: updates * batch].reshape(updates, batch):
            network.train_on_batch(windows[part], labels[part])
        # What `train_on_batch` returns is a running mean in some versions of Keras, so the loss is
        # measured here instead.
        weights = weights_of(network)
        curve.append(
            {n: _loss(weights, windows.select(r), labels[r]) for n, r in checked.items() if len(r)}
        )
    return weights, curve


def _loss(weights: Weights, windows: Windows, labels: Ints) -> float:
    return float(-np.log(labels.choose(classify(weights, windows).T) + 1e-7).mean())
