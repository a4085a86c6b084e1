"""The Keras networks, and the arrays that they read."""

from functools import lru_cache
from typing import Any

import numpy as np

from sayable.features.arrays import Floats, Ints
from sayable.features.backend import seeded_keras
from sayable.features.classes import CLASSES
from sayable.features.embeddings import Embeddings
from sayable.features.table import FeatureSet
from sayable.features.tokens import EDGE, Tokens
from sayable.models.settings import LstmSettings

Inputs = dict[str, Floats | Ints]

_CHARACTERS = 12  # A longer token is read by its first eight and last four.
_ALPHABET = 256


def steps(settings: LstmSettings) -> Ints:
    """Return the order in which the LSTM reads a window, which ends on the token itself.

    The paper's network reads what precedes the token; the default closes in from both sides.

    >>> steps(LstmSettings(reach=2)).tolist()
    [-2, 2, -1, 1, 0]
    """
    if settings.network == "paper":
        return np.arange(-2 * settings.reach, 1)
    return np.array([side * far for far in range(settings.reach, 0, -1) for side in (-1, 1)] + [0])


class Windows:
    """The network's inputs for some rows, held once for each distinct token."""

    def __init__(
        self,
        tokens: Tokens,
        rows: Ints,
        embeddings: Embeddings,
        features: FeatureSet,
        settings: LstmSettings,
    ) -> None:
        order = steps(settings)
        ids, places = np.unique(tokens.ids_around(rows, order), return_inverse=True)
        words = np.array([*tokens.words, EDGE], object)[ids]
        self._places = places.reshape(len(rows), len(order))
        self._steps = embeddings.vectors[embeddings.find(words)] * (ids >= 0)[:, None]
        self._own: Inputs = {}
        if settings.network == "default":
            self._steps = np.hstack([self._steps, _squash(features.neighbour(words))])
            centres, self._centres = np.unique(self._places[:, -1], return_inverse=True)
            spelled = np.frombuffer(b"".join(map(_spell, words[centres])), np.uint8)
            self._own = {
                "characters": spelled.reshape(-1, _CHARACTERS).astype(np.int32),
                "features": _squash(features.token(words[centres])),
            }

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, batch: Ints | slice) -> Inputs:
        own = {name: table[self._centres[batch]] for name, table in self._own.items()}
        return {"window": self._steps[self._places[batch]], **own}


def build(sample: Inputs, settings: LstmSettings, seed: int, updates: int) -> Any:
    """Return a compiled network for inputs like the sample, to be trained for so many updates.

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
        scale = layers.Normalization(mean=array.mean(axes), variance=array.var(axes) + 0.01)
        return scale(inputs[name])

    if settings.network == "paper":
        state = layers.LSTM(settings.units)(inputs["window"])
    else:
        letters = layers.Embedding(_ALPHABET, 16)(inputs["characters"])
        runs = layers.GlobalMaxPooling1D()(layers.Conv1D(64, 3, activation="relu")(letters))
        token = layers.Dense(64, activation="relu")(layers.concatenate([runs, scaled("features")]))
        context = layers.LSTM(settings.units)(scaled("window"))
        state = layers.Dropout(0.15)(layers.concatenate([context, token]))
    hidden = layers.Dense(32, activation="relu")(state)
    network = keras.Model(inputs, layers.Dense(len(CLASSES), activation="softmax")(hidden))
    rate = keras.optimizers.schedules.CosineDecay(settings.learning_rate, updates)
    network.compile(keras.optimizers.Adam(rate), "sparse_categorical_crossentropy")
    return network


def _squash(table: Floats) -> Floats:
    """Bring counts and values that span many orders of magnitude into a network's range."""
    return np.arcsinh(np.nan_to_num(table))


@lru_cache(1 << 16)
def _spell(written: str) -> bytes:
    text = f"\2{written}\3".encode("latin-1", "replace")
    return (text if len(text) <= _CHARACTERS else text[:8] + text[-4:]).ljust(_CHARACTERS, b"\0")
