import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

from sayable.competition.analysis.metrics import clustered_interval, reweight, score_shapes


@pytest.mark.parametrize("errors", [0, 3, 100])
def test_sentences_of_one_token_give_the_exact_binomial_interval(errors):
    right = np.arange(100) >= errors
    expected = binomtest(100 - errors, 100).proportion_ci()
    assert clustered_interval(right, np.ones(100, int)) == pytest.approx(expected)


def test_a_sentence_that_is_wholly_wrong_counts_as_one_error():
    right = np.where(np.arange(100) < 3, 0, 10)
    expected = binomtest(97, 100).proportion_ci()
    assert clustered_interval(right, np.full(100, 10)) == pytest.approx(expected)


def shapes(**counts):
    return {name: {"tokens": n, "errors": errors} for name, (n, errors) in counts.items()}


def test_accuracy_is_reweighted_to_another_mix_of_shapes():
    scored = score_shapes(pd.Series(["a", "b", "c", "NBA"]), np.array([True, True, True, False]))
    mix = {"word in small letters": 10, "word in capitals": 10, "hyphenated word": 99}
    assert reweight(scored, mix)["reweighted"] == pytest.approx(0.5)


def test_one_shapes_interval_is_clopper_and_pearsons():
    found = reweight(shapes(words=(10, 1)), {"words": 1})
    assert found["reweighted_interval"] == pytest.approx([0.5550, 0.9975], abs=1e-4)


@pytest.mark.parametrize("tokens", [0, 1])
def test_a_shape_that_training_lacks_could_be_all_wrong(tokens):
    found = reweight(shapes(words=(300_000, 450), rare=(tokens, 0)), {"words": 996, "rare": 4})
    assert found["reweighted"] == pytest.approx(0.9985, abs=1e-5)
    assert found["reweighted_interval"][0] == pytest.approx(0.9985 - 0.004, abs=2e-4)


def test_the_interval_covers_the_truth():
    random, sizes, rates = np.random.default_rng(0), (5000, 200, 3), (0.002, 0.05, 0.4)
    mix = {"a": 90, "b": 8, "c": 2}
    truth = 1 - np.dot(rates, [*mix.values()]) / 100
    covered = 0
    for errors in random.binomial(sizes, rates, (300, 3)).tolist():
        counts = dict(zip(mix, zip(sizes, errors, strict=True), strict=True))
        low, high = reweight(shapes(**counts), mix)["reweighted_interval"]
        covered += low <= truth <= high
    assert covered >= 285
