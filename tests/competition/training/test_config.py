import json
from dataclasses import asdict
from pathlib import Path

import pytest

from sayable.competition import read_settings
from sayable.competition.training.config import as_toml, with_assignments
from sayable.errors import SayableError
from sayable.models.settings import Settings

CONFIGS = sorted(Path(__file__).parents[3].glob("configs/*.toml"))


def test_a_section_keeps_the_defaults_that_it_does_not_name(tmp_path):
    (tmp_path / "a.toml").write_text("[gate]\nleaves = 7")
    gate = read_settings(tmp_path / "a.toml").gate
    assert (gate.leaves, gate.trees) == (7, Settings().gate.trees)


def test_a_runs_settings_are_read_back(tmp_path, trees_only):
    (tmp_path / "settings.json").write_text(json.dumps(asdict(trees_only)))
    assert read_settings(tmp_path / "settings.json") == trees_only


@pytest.mark.parametrize("path", CONFIGS, ids=lambda path: path.name)
def test_the_shipped_configs_are_valid(path):
    assert read_settings(path) != Settings()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[blend]\ntress = 5", r"blend.tress: no such setting \(known here: trees"),
        ("[blend]\ntrees = 0", "trees = 0: .* greater than or equal to 1"),
        ('[lstm]\nnetwork = "gru"', "'default' or 'paper'"),
        ('seed = "one"', "seed = 'one'"),
        ("sead = 3", r"sead: no such setting \(known here: seed"),
        ("blend = 3", "blend = 3"),
        ("[blend", "cannot be read"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, text, message):
    (tmp_path / "a.toml").write_text(text)
    with pytest.raises(SayableError, match=message):
        read_settings(tmp_path / "a.toml")


@pytest.mark.parametrize(
    ("assignments", "expected"),
    [
        (["blend.trees=600", "blend.trees = 700"], Settings(blend={"trees": 700})),
        (["gate.learning_rate=1"], Settings(gate={"learning_rate": 1.0})),
        (["blend.learning_rate=.05"], Settings(blend={"learning_rate": 0.05})),
        (["without=lstm"], Settings(without=("lstm",))),
        (["without=[lstm, gate]"], Settings(without=("lstm", "gate"))),
        (['without=["lstm"]', "without="], Settings()),
        (["lstm.network=paper"], Settings(lstm={"network": "paper"})),
        (["only=gate", "only=none"], Settings()),
        (["blend.lightgbm.extra_trees=True"], Settings(blend={"lightgbm": {"extra_trees": True}})),
    ],
)
def test_set_overrides_a_setting(assignments, expected):
    assert with_assignments(Settings(), assignments) == expected


@pytest.mark.parametrize(
    ("assignment", "message"),
    [
        ("blend.trees", "takes NAME=VALUE"),
        ("=3", "takes NAME=VALUE"),
        ("blend.tress=5", "no such setting"),
        ("blend.trees=many", "valid integer"),
        ("blend=5", "blend = 5"),
        ("seed.x=1", "seed = "),
    ],
)
def test_a_bad_assignment_is_named(assignment, message):
    with pytest.raises(SayableError, match=message):
        with_assignments(Settings(), [assignment])


def test_a_written_config_is_read_back(tmp_path, trees_only):
    settings = with_assignments(trees_only, ["blend.l2=1e-5", "blend.lightgbm.extra_trees=true"])
    (tmp_path / "a.toml").write_text(as_toml(settings))
    assert read_settings(tmp_path / "a.toml") == settings
