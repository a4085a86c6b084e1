from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit

from sayable.models.settings import Settings
from sayable.models.stack.boosting import TreeData, fit_trees

SETTINGS = replace(Settings().gate, trees=40, learning_rate=0.3, feature_share=1.0)


def toy_table(grouped):
    """Return tokens that are mostly easy, and their true probabilities."""
    random = np.random.default_rng(7)
    table = random.integers(0, 10, (110_000, 2)).astype(float)
    truth = expit(1.5 * table[:, 0] - 13)
    group_ids = np.arange(len(table)) * 2 if grouped else None
    right = random.random(len(table)) < truth
    return TreeData(table, ["signal", "noise"], right, np.ones(len(table)), group_ids), truth


@pytest.mark.parametrize("grouped", [False, True])
def test_trees_fitted_on_a_subsample_stay_calibrated(grouped):
    data, truth = toy_table(grouped)
    trees = fit_trees(data, SETTINGS, seed=0, threads=1, subsample=True)
    predicted = expit(trees.scores(data.table))
    assert trees.booster.num_trees() == SETTINGS.trees
    assert predicted.mean() == pytest.approx(truth.mean(), rel=0.03)
    assert np.abs(predicted - truth).mean() < 0.01


def test_a_subsample_keeps_the_uncertain_tokens_and_the_total_weight():
    data, truth = toy_table(grouped=True)
    sample = data.subsample(0.25, 0, fit_trees(data, SETTINGS, seed=0, threads=1))
    assert len(sample.table) == pytest.approx(len(data.table) / 4, rel=0.03)
    assert sample.weights.sum() == pytest.approx(len(data.table), rel=0.05)
    assert (sample.table[:, 0] == 9).sum() > 0.9 * (truth == truth.max()).sum()


def test_subsampled_trees_are_the_same_on_any_number_of_threads():
    data, _ = toy_table(grouped=False)
    one, two = (fit_trees(data, SETTINGS, 0, n, subsample=True).scores(data.table) for n in (1, 2))
    assert np.array_equal(one, two)


def test_dart_is_fitted_whole():
    data, _ = toy_table(grouped=False)
    settings = replace(SETTINGS, trees=8, lightgbm={"boosting": "dart"})
    asked, whole = (fit_trees(data, settings, 0, 1, subsample) for subsample in (True, False))
    assert np.array_equal(asked.scores(data.table), whole.scores(data.table))
