import json
from dataclasses import asdict
from pathlib import Path

import pytest

from sayable.competition import read_settings
from sayable.errors import SayableError
from sayable.models.settings import Settings

CONFIGS = sorted(Path(__file__).parents[2].glob("configs/*.toml"))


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
        ("[blend]\ntrees = 0", "blend.trees = 0: .* greater than or equal to 1"),
        ('[lstm]\nnetwork = "gru"', "'default' or 'paper'"),
        ('seed = "one"', "seed = 'one'"),
        ("blend = 3", "blend = 3"),
        ("[blend", "cannot be read"),
    ],
)
def test_a_fault_is_named(tmp_path, text, message):
    (tmp_path / "a.toml").write_text(text)
    with pytest.raises(SayableError, match=message):
        read_settings(tmp_path / "a.toml")
