import numpy as np

from sayable.models.stack.training.perceptron import fit_perceptron


def test_it_learns_a_rule_that_no_line_separates():
    table = np.random.default_rng(0).normal(size=(5000, 2)).astype(np.float32)
    targets = (table[:, 0] * table[:, 1] > 0).astype(int)
    hidden, hidden_bias, output, output_bias = fit_perceptron(table[:4000], targets[:4000], 0)
    scores = np.maximum(table[4000:] @ hidden + hidden_bias, 0) @ output + output_bias
    assert ((scores > 0) == targets[4000:]).mean() > 0.95
