"""Runs a trained network in NumPy, so that predicting does not wait for TensorFlow to load.

It mirrors `network.build`, and a test checks that the two give the same probabilities.
"""

import numpy as np

from sayable.features.arrays import Floats
from sayable.features.classes import CLASSES
from sayable.models.stack.lstm.windows import Inputs, Windows

# "<layer>_<n>" is a layer's nth array in Keras. "<input>_mean" and "_variance" scale an input.
Weights = dict[str, Floats]

_CHUNK = 512  # The rows in a batch. Its arrays fit in the processor's cache.


def classify(weights: Weights, windows: Windows) -> Floats:
    """Return each row's probability of each class."""
    vectors = _scale(weights, "window", windows.vectors)
    token = _token_branch(weights, windows.own) if windows.own else None
    probabilities = np.empty((len(windows), len(CLASSES)), np.float32)
    gates = _gate_matrix(weights)
    for start in range(0, len(windows), _CHUNK):
        part = slice(start, start + _CHUNK)
        state = _lstm(gates, vectors[windows.ids[part].T])
        if token is not None:
            state = np.hstack([state, token[windows.own_ids[part]]])
        logits = _dense(weights, "classes", np.maximum(_dense(weights, "hidden", state), 0))
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        probabilities[part] = odds / odds.sum(axis=1, keepdims=True)
    return probabilities


def _scale(weights: Weights, name: str, inputs: Floats) -> Floats:
    if f"{name}_mean" not in weights:
        return inputs
    return (inputs - weights[f"{name}_mean"]) / np.sqrt(weights[f"{name}_variance"])


def _dense(weights: Weights, name: str, inputs: Floats) -> Floats:
    return inputs @ weights[f"{name}_0"] + weights[f"{name}_1"]


def _token_branch(weights: Weights, own: Inputs) -> Floats:
    characters = own["characters"].astype(np.intp)
    taps = weights["letters_0"] @ weights["convolution_0"]  # What each character adds at each tap.
    peaks = np.full((len(characters), taps.shape[2]), -np.inf, np.float32)
    for start in range(characters.shape[1] - len(taps) + 1):
        total = sum(tap[characters[:, start + step]] for step, tap in enumerate(taps))
        np.maximum(peaks, total, out=peaks)
    pooled = np.maximum(peaks + weights["convolution_1"], 0)
    features = _scale(weights, "features", own["features"].astype(np.float32))
    return np.maximum(_dense(weights, "token", np.hstack([pooled, features])), 0)


def _gate_matrix(weights: Weights) -> Floats:
    """Stack the weights of [input, 1, state], halving the gates' so that one tanh serves all.

    This uses sigmoid(x) = (1 + tanh(x / 2)) / 2.
    """
    matrix = np.vstack([weights["lstm_0"], weights["lstm_2"], weights["lstm_1"]]).T
    halves = np.array([0.5, 0.5, 1, 0.5], np.float32).repeat(len(matrix) // 4)
    return np.ascontiguousarray(matrix * halves[:, None])


def _lstm(gates: Floats, sequence: Floats) -> Floats:
    """Return the final hidden state, for inputs of shape (steps, rows, features)."""
    units, (_, rows, width) = len(gates) // 4, sequence.shape
    inputs = np.zeros((width + 1 + units, rows), np.float32)
    inputs[width] = 1
    state, cell = inputs[width + 1 :], np.zeros((units, rows), np.float32)
    for step, vectors in enumerate(sequence):
        inputs[:width] = vectors.T
        used = len(inputs) if step else width + 1  # The first state is zero.
        activated = gates[:, :used] @ inputs[:used]
        np.tanh(activated, out=activated)
        input_gate, forget_gate, update, output_gate = activated.reshape(4, units, rows)
        for gate in (input_gate, forget_gate, output_gate):
            gate += 1
            gate *= 0.5
        cell *= forget_gate
        update *= input_gate
        cell += update
        np.tanh(cell, out=state)
        state *= output_gate
    return state.T
