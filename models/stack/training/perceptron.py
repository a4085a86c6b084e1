"""Trains the speller's network, with Adam and cosine decay.

scikit-learn's `MLPClassifier` cannot decay Adam's rate, so its final weights are noisier.
"""

import math

import numpy as np
from scipy.special import expit
from threadpoolctl import threadpool_limits

from sayable.features.arrays import Floats, Ints

_UNITS, _EPOCHS, _BATCH = 64, 20, 256
_LEARNING_RATE, _L2 = 0.01, 1e-4
_BETA_1, _BETA_2 = 0.9, 0.999


def fit_perceptron(table: Floats, targets: Ints, seed: int) -> list[Floats]:
    """Return the weights and the bias of a hidden ReLU layer, and then of a logistic output.

    Args:
        table: Standardized features.
        targets: 0 or 1 for each row.
        seed: Seeds the initial weights and the order of the rows.
    """
    random, (rows, width) = np.random.default_rng(seed), table.shape
    hidden = random.normal(0, width**-0.5, (width, _UNITS))
    output = random.normal(0, _UNITS**-0.5, _UNITS)
    arrays = [array.astype(np.float32) for array in (hidden, np.zeros(_UNITS), output, np.zeros(1))]
    means, squares = ([np.zeros_like(array) for array in arrays] for _ in range(2))
    order = np.concatenate([random.permutation(rows) for _ in range(_EPOCHS)])
    batches = np.array_split(order, -(-len(order) // _BATCH))
    with threadpool_limits(1, "blas"):  # More threads would round differently.
        for step, batch in enumerate(batches, 1):
            rate = _LEARNING_RATE * (1 + math.cos(math.pi * step / len(batches))) / 2
            rate *= math.sqrt(1 - _BETA_2**step) / (1 - _BETA_1**step)
            gradients = _gradients(arrays, table[batch], targets[batch].astype(np.float32))
            for array, mean, square, slope in zip(arrays, means, squares, gradients, strict=True):
                mean += (1 - _BETA_1) * (slope - mean)
                square += (1 - _BETA_2) * (slope**2 - square)
                array -= rate * mean / (np.sqrt(square) + 1e-8)
    return arrays


def _gradients(arrays: list[Floats], table: Floats, targets: Floats) -> list[Floats]:
    """Return the gradient of the mean cross-entropy and the L2 penalty, for each array."""
    hidden, hidden_bias, output, output_bias = arrays
    units = np.maximum(table @ hidden + hidden_bias, 0)
    errors = (expit(units @ output + output_bias) - targets) / len(table)
    unit_errors = errors[:, None] * output * (units > 0)
    return [
        table.T @ unit_errors + _L2 * hidden,
        unit_errors.sum(axis=0),
        units.T @ errors + _L2 * output,
        errors.sum(keepdims=True),
    ]
