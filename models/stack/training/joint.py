"""Fits the weights of the CRF that decodes related numbers jointly."""

import numpy as np
from scipy import optimize, sparse

from sayable.features.arrays import Bools, Floats, softmax, to_offsets
from sayable.models.stack.joint import Combinations

_L2 = 3


def fit_joint(combinations: Combinations, right: Bools, weights: Floats) -> dict[str, float]:
    """Return the weights that maximize the likelihood of the right combinations, by feature name.

    Args:
        combinations: Built from probabilities that the blend gave out of fold.
        right: Whether each candidate is its token's right one.
        weights: The sample weight of each candidate's token.
    """
    names = sorted({name for row in combinations.features for name, _ in row})
    if not names:
        return {}
    columns = {name: column for column, name in enumerate(names)}
    indices, values = zip(
        *((columns[n], x) for row in combinations.features for n, x in row), strict=True
    )
    starts = to_offsets(np.array(list(map(len, combinations.features))))
    table = sparse.csr_array((values, indices, starts))

    offsets = combinations.offsets
    is_right = np.array([all(map(right.item, taken)) for taken in combinations.candidates])
    # A group whose right combination was too unlikely to be listed gets no weight.
    listed = np.add.reduceat(is_right, offsets[:-1]).repeat(np.diff(offsets))
    weight = weights[[taken[0] for taken in combinations.candidates]] * listed

    def loss(theta: Floats) -> tuple[float, Floats]:
        joint = softmax(combinations.log_probabilities + table @ theta, offsets)
        total = (_L2 * theta**2 / 2).sum() - (weight * is_right * np.log(joint + 1e-300)).sum()
        return float(total), table.T @ (weight * (joint - is_right)) + _L2 * theta

    best = optimize.minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B")
    return {
        name: rounded
        for name, x in zip(names, best.x, strict=True)
        if (rounded := round(float(x), 2))
    }
