"""The encoder as a Keras model, for training. `export` writes the same computation for ONNX.

A span's vector is an MLP over its first, last and mean states and those of its two neighbours.
A candidate's vector is the sum of its names' embeddings and a projection of the words that it
would say. Its score is their dot product.
"""

from collections.abc import Mapping
from typing import Any

import keras
import numpy as np
from keras import ops

from sayable.models.spans.encoder.inputs import MOST_PIECES, Vocabulary
from sayable.models.spans.encoder.pretrained import Arrays

_HIDDEN, _WIDTH = 256, 128  # Of the span's MLP, and of the two vectors.
_NEVER = -1e9
# New weights are stored divided by this. Adam then moves them as if at that times the rate.
_NEW_RATE = 5.0


def initial_weights(pretrained: Arrays, vocabulary: Vocabulary, layers: int, seed: int) -> Arrays:
    """Return the first layers of a pretrained encoder, and a new head."""
    words = pretrained["embeddings.word_embeddings.weight"].copy()
    words[0] = 0
    positions = pretrained["embeddings.position_embeddings.weight"][:MOST_PIECES]
    weights = {
        "pieces": words,
        "positions": positions + pretrained["embeddings.token_type_embeddings.weight"][0],
    }
    sources = {"norm": ["embeddings.LayerNorm"]}
    for layer in range(layers):
        parts = {
            "qkv": ["attention.self.query", "attention.self.key", "attention.self.value"],
            "mix": ["attention.output.dense"],
            "mix_norm": ["attention.output.LayerNorm"],
            "up": ["intermediate.dense"],
            "down": ["output.dense"],
            "down_norm": ["output.LayerNorm"],
        }
        for name, found in parts.items():
            sources[f"{layer}.{name}"] = [f"encoder.layer.{layer}.{part}" for part in found]
    for name, found in sources.items():
        for kind in ("weight", "bias"):
            joined = np.concatenate([pretrained[f"{part}.{kind}"] for part in found], axis=-1)
            weights[f"{name}.{kind}"] = joined
    width, random = words.shape[1], np.random.default_rng(seed)
    new = {
        "new.tags": np.zeros((len(vocabulary.tags) + 1, width)),
        "new.hidden.weight": random.normal(0, (5 * width) ** -0.5, (5 * width, _HIDDEN)),
        "new.hidden.bias": np.zeros(_HIDDEN),
        "new.span.weight": random.normal(0, _HIDDEN**-0.5, (_HIDDEN, _WIDTH)),
        "new.span.bias": np.zeros(_WIDTH),
        "new.names": random.normal(0, 0.05, (len(vocabulary.names) + 1, _WIDTH)),
        "new.words": random.normal(0, 0.02, (width, _WIDTH)),
    }
    return weights | {name: array.astype(np.float32) for name, array in new.items()}


class Network(keras.Model):  # type: ignore[misc]
    """Returns the loss of each choice in a batch from `training`.

    Args:
        weights: From `initial_weights`. The embeddings of word pieces stay frozen, and the batch
            supplies them.
        heads: The number of attention heads.
        choices: The number of choices in a batch.
        dropout: The dropout rate, after the embeddings and after each layer's two blocks.
    """

    def __init__(self, weights: Arrays, heads: int, choices: int, dropout: float) -> None:
        super().__init__()
        self._heads, self._depth = heads, sum(name.endswith("qkv.bias") for name in weights)
        self._arrays = {
            name: self.add_weight(shape=array.shape, initializer="zeros")
            for name, array in weights.items()
            if name != "pieces"
        }
        for name, variable in self._arrays.items():
            variable.assign(weights[name] / _scale(name))
        self._dropout = keras.layers.Dropout(dropout)
        self.latest_losses = self.add_weight(shape=(choices,), initializer="zeros", trainable=False)
        self.built = True

    def arrays(self) -> Arrays:
        """Return the trained weights, by the names that `initial_weights` gives them."""
        weights = {name: v.numpy() * _scale(name) for name, v in self._arrays.items()}
        weights["new.tags"][0] = weights["new.names"][0] = 0
        return weights

    def call(self, batch: Mapping[str, Any], training: bool = False) -> Any:
        """Return each choice's negative log-probability of its right paths."""
        paths = ops.matmul(batch["steps"], self.scores(batch, training))
        every = ops.logsumexp(ops.where(batch["paths"], paths, _NEVER), axis=1)
        losses = every - ops.logsumexp(ops.where(batch["right"], paths, _NEVER), axis=1)
        self.latest_losses.assign(losses)
        return losses

    def scores(self, batch: Mapping[str, Any], training: bool = False) -> Any:
        """Return the score of each candidate."""
        states = self._encode(batch, training)
        edges = ops.reshape(ops.take(states, batch["edges"], axis=0), (-1, 4 * states.shape[1]))
        pooled = ops.concatenate([edges, ops.matmul(batch["means"], states)], axis=1)
        spans = self._dense("new.span", ops.relu(self._dense("new.hidden", pooled)))
        words = ops.matmul(batch["words"], self._get("new.words"))
        candidates = self._sum_rows("new.names", batch["names"]) + words
        return ops.sum(ops.take(spans, batch["span_of"], axis=0) * candidates, axis=1)

    def _encode(self, batch: Mapping[str, Any], training: bool) -> Any:
        """Return the state of each piece. Windows are packed into rows, and do not interact."""
        windows = batch["windows"]
        mask = ops.where(windows[:, None, :, None] == windows[:, None, None, :], 0.0, _NEVER)
        positions = ops.take(self._get("positions"), batch["positions"], axis=0)
        states = batch["pieces"] + positions + self._sum_rows("new.tags", batch["tags"])
        states = self._dropout(self._norm("norm", states), training=training)
        for layer in range(self._depth):
            joined = self._dense(f"{layer}.qkv", states)
            joined = ops.reshape(joined, (*windows.shape, 3, self._heads, -1))
            query, key, value = ops.unstack(ops.transpose(joined, (2, 0, 3, 1, 4)))
            logits = ops.matmul(query, ops.swapaxes(key, 2, 3)) * query.shape[-1] ** -0.5
            mixed = ops.swapaxes(ops.matmul(ops.softmax(logits + mask), value), 1, 2)
            mixed = self._dense(f"{layer}.mix", ops.reshape(mixed, states.shape))
            states += self._dropout(mixed, training=training)
            states = self._norm(f"{layer}.mix_norm", states)
            inner = ops.gelu(self._dense(f"{layer}.up", states), approximate=True)
            states += self._dropout(self._dense(f"{layer}.down", inner), training=training)
            states = self._norm(f"{layer}.down_norm", states)
        return states

    def _get(self, name: str) -> Any:
        return self._arrays[name] * _scale(name)

    def _sum_rows(self, name: str, indices: Any) -> Any:
        rows = ops.take(self._get(name), indices, axis=0)
        return ops.sum(ops.where(indices[..., None] > 0, rows, 0.0), axis=1)

    def _dense(self, name: str, inputs: Any) -> Any:
        return ops.matmul(inputs, self._get(f"{name}.weight")) + self._get(f"{name}.bias")

    def _norm(self, name: str, inputs: Any) -> Any:
        centred = inputs - ops.mean(inputs, axis=1, keepdims=True)
        scaled = centred * ops.rsqrt(ops.mean(centred * centred, axis=1, keepdims=True) + 1e-12)
        return scaled * self._get(f"{name}.weight") + self._get(f"{name}.bias")


def _scale(name: str) -> float:
    return _NEW_RATE if name.startswith("new.") else 1.0
