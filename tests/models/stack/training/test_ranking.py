import numpy as np
import pytest

from sayable.errors import SayableError
from sayable.models.settings import Settings
from sayable.models.stack.training import check_settings
from sayable.models.stack.training.ranking import RankingData, fit_blend


def noisy(seed, size=6000):
    """Tokens with one change each, which the last column tells nine times in ten."""
    random = np.random.default_rng(seed)
    table = np.hstack([np.zeros((size, 2)), random.random((size, 4))]).astype(np.float32)
    answers = (table[:, -1] > 0.5) ^ (random.random(size) < 0.1)
    offsets, held = np.arange(size + 1) * 2, np.arange(size) % 2 == 0
    columns = ["style", "rule", *"abcd"]
    return RankingData(table, columns, offsets, answers.astype(int), np.ones(size), held)


def test_the_temperature_lowers_an_overfitted_blends_log_loss_on_new_tokens():
    blend = fit_blend(
        noisy(0), Settings(blend={"feature_share": 1.0, "trees": 150, "learning_rate": 0.2})
    )
    unseen = noisy(1)
    scores = blend.trees.scores(unseen.table)
    assert blend.temperature > 1
    assert unseen.log_loss(scores / blend.temperature) < 0.98 * unseen.log_loss(scores)


def test_lightgbms_own_parameters_reach_it():
    settings = Settings(blend={"trees": 3, "feature_share": 1.0, "lightgbm": {"max_depth": 1}})
    trees = fit_blend(noisy(0), settings).trees.booster.dump_model()["tree_info"]
    assert [tree["num_leaves"] for tree in trees] == [2, 2, 2]


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"max_dept": 3}, r"blend\.lightgbm\.max_dept cannot be set"),
        ({"objective": "binary"}, "The objective is fixed"),
        ({"bagging_fraction": 7}, r"LightGBM refuses blend\.lightgbm.*bagging_fraction"),
    ],
)
def test_those_that_it_would_ignore_or_reject_are_refused_at_once(parameters, message):
    with pytest.raises(SayableError, match=message):
        check_settings(Settings(blend={"lightgbm": parameters}))
