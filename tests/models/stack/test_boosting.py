from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit

from sayable.models.settings import Settings
from sayable.models.stack.boosting import TreeData, fit_trees

SETTINGS = replace(Settings().gate, trees=40, learning_rate=0.3, feature_share=1.0)


def large_table(grouped):
    """Return more tokens than are fitted whole, most of them easy, and their true probabilities."""
    random = np.random.default_rng(7)
    table = random.integers(0, 10, (110_000, 2)).astype(float)
    truth = expit(1.5 * table[:, 0] - 13)
    group_ids = np.arange(len(table)) * 2 if grouped else None
    right = random.random(len(table)) < truth
    return TreeData(table, ["signal", "noise"], right, np.ones(len(table)), group_ids), truth


@pytest.mark.parametrize("grouped", [False, True])
def test_trees_fitted_on_a_subsample_stay_calibrated(grouped):
    data, truth = large_table(grouped)
    trees = fit_trees(data, SETTINGS, seed=0, threads=1)
    predicted = expit(trees.scores(data.table))
    assert trees.booster.num_trees() == SETTINGS.trees
    assert predicted.mean() == pytest.approx(truth.mean(), rel=0.03)
    assert np.abs(predicted - truth).mean() < 0.01


def test_a_subsample_keeps_the_uncertain_tokens_and_the_total_weight():
    data, truth = large_table(grouped=True)
    sample = data.subsample(fit_trees(data, SETTINGS, seed=0, threads=1), 0.25, seed=0)
    assert len(sample.table) == pytest.approx(len(data.table) / 4, rel=0.03)
    assert sample.weights.sum() == pytest.approx(len(data.table), rel=0.05)
    assert (sample.table[:, 0] == 9).sum() > 0.9 * (truth == truth.max()).sum()


def test_subsampled_trees_are_the_same_on_any_number_of_threads():
    data, _ = large_table(grouped=False)
    one, two = (fit_trees(data, SETTINGS, 0, threads).scores(data.table) for threads in (1, 2))
    assert np.array_equal(one, two)


def test_dart_is_fitted_whole():
    data, _ = large_table(grouped=False)
    settings = replace(SETTINGS, trees=8, lightgbm={"boosting": "dart"})
    first, *_, last = fit_trees(data, settings, 0, 1).booster.dump_model()["tree_info"]
    assert first["tree_structure"]["internal_count"] == last["tree_structure"]["internal_count"]
