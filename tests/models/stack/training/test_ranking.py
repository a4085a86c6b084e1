from dataclasses import replace

import numpy as np
import pytest

from sayable.errors import SayableError
from sayable.models.settings import Settings
from sayable.models.stack.training import check_settings, ranking
from sayable.models.stack.training.ranking import RankingData, fit_blend


def noisy(seed, size=6000):
    """Tokens with one change each, which the last column tells nine times in ten."""
    random = np.random.default_rng(seed)
    table = np.hstack([np.zeros((size, 2)), random.random((size, 4))]).astype(np.float32)
    answers = (table[:, -1] > 0.5) ^ (random.random(size) < 0.1)
    offsets, held = np.arange(size + 1) * 2, np.arange(size) % 2 == 0
    columns = ["style", "rule", "offered", *"bcd"]
    links = np.empty((0, 5), int)
    return RankingData(table, columns, offsets, answers.astype(int), np.ones(size), held, links)


def test_the_temperature_lowers_an_overfitted_blends_log_loss_on_new_tokens():
    blend = fit_blend(
        noisy(0), Settings(blend={"feature_share": 1.0, "trees": 150, "learning_rate": 0.2})
    )
    unseen = noisy(1)
    scores = blend.trees.scores(unseen.table)
    assert blend.temperature > 1
    assert unseen.log_loss(scores / blend.temperature) < 0.98 * unseen.log_loss(scores)


def test_a_sample_of_the_tokens_gives_the_same_temperature_and_joint_decoder(monkeypatch):
    links = np.array([[left, left + 1, 1, 0, 1] for left in range(0, 600, 2)])
    data = replace(noisy(0), links=links)
    settings = Settings(blend={"feature_share": 1.0, "trees": 50, "learning_rate": 0.2})
    whole = fit_blend(data, settings)
    monkeypatch.setattr(ranking, "_TEMPERATURE_TOKENS", 2000)
    sampled = fit_blend(data, settings)
    assert sampled.temperature == pytest.approx(whole.temperature, rel=0.1)
    assert whole.joint
    assert sampled.joint == pytest.approx(whole.joint, abs=0.1)


def test_lightgbms_own_parameters_reach_it():
    settings = Settings(blend={"trees": 3, "feature_share": 1.0, "lightgbm": {"max_depth": 1}})
    trees = fit_blend(noisy(0), settings).trees.booster.dump_model()["tree_info"]
    assert [tree["num_leaves"] for tree in trees] == [2, 2, 2]


@pytest.mark.parametrize("constraints", [{"d": -1}, [0, 0, 0, 0, 0, -1]])
def test_monotone_constraints_are_given_by_name_or_position(constraints):
    lightgbm = {"monotone_constraints": constraints}
    settings = Settings(blend={"trees": 10, "feature_share": 1.0, "lightgbm": lightgbm})
    check_settings(settings)
    table = np.zeros((20, 6))
    table[:, -1] = np.linspace(0, 1, 20)  # Without the constraint, the score rises with this.
    assert (np.diff(fit_blend(noisy(0), settings).trees.scores(table)) <= 0).all()


@pytest.mark.parametrize(
    ("constraints", "message"),
    [({"e": 1}, '"e", which is not a column'), ([1], "list of 6 values")],
)
def test_constraints_that_fit_no_column_are_explained(constraints, message):
    with pytest.raises(SayableError, match=message):
        fit_blend(noisy(0), Settings(blend={"lightgbm": {"monotone_constraints": constraints}}))


def test_the_gate_can_be_a_random_forest():
    forest = {"boosting": "rf", "bagging_fraction": 0.5, "bagging_freq": 1}
    assert check_settings(Settings(gate={"lightgbm": forest})) is None


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"max_dept": 3}, r"blend\.lightgbm\.max_dept cannot be set"),
        ({"objective": "binary"}, "The objective is fixed"),
        ({"bagging_fraction": 7}, r"blend\.lightgbm cannot be used.*bagging_fraction"),
        ({"boosting": "rf", "bagging_fraction": 0.5, "bagging_freq": 1}, "cannot be rf"),
    ],
)
def test_those_that_it_would_ignore_or_reject_are_refused_at_once(parameters, message):
    with pytest.raises(SayableError, match=message):
        check_settings(Settings(blend={"lightgbm": parameters}))
