import json

import pandas as pd
import pytest

from sayable import competition
from sayable.cli.comparison import print_tuned
from sayable.competition import read_settings
from sayable.competition.comparison import compare_runs
from sayable.competition.training import tuning
from sayable.competition.training.corpora import to_tokens
from sayable.competition.training.tuning import DEFAULT_SPACE, parse_space
from sayable.errors import SayableError
from sayable.models.settings import Settings
from sayable.runtime.workers import Workers

SPACE = ["blend.trees=5..30", "blend.lightgbm.extra_trees=true,false"]


@pytest.fixture
def tune(demo_folder, trees_only, tmp_path):
    def search(trials, out=tmp_path, extra=(), labelled=demo_folder / "en_train.csv"):
        options = {"folds": 2, "only_fold": 0, "workers": Workers(jobs=1), "out": out}
        return competition.tune(labelled, extra, trees_only, trials=trials, search=SPACE, **options)

    return search


@pytest.fixture
def searched(monkeypatch):
    """Collect the data of each trial."""
    calls, real = [], tuning.out_of_fold

    def spy(labelled, training, *arguments):
        calls.append((labelled, training.corpus))
        return real(labelled, training, *arguments)

    monkeypatch.setattr(tuning, "out_of_fold", spy)
    return calls


def test_a_search_resumes_and_makes_the_same_trials(tune, searched, tmp_path):
    tune(1)
    resumed = tune(2)
    assert len(searched) == 3
    assert resumed.trials == tune(2, tmp_path / "at once").trials
    assert resumed.best.log_loss == min(trial.log_loss for trial in resumed.trials)
    chosen = resumed.winner if resumed.improved else resumed.start
    assert read_settings(resumed.config) == read_settings(chosen.folder / "settings.json")


def test_a_trial_that_changes_only_the_blend_refits_only_the_blend(tune, caplog):
    tune(2)
    with caplog.at_level("INFO", "sayable"):
        caplog.clear()
        tune(3)
    assert "fold 0, blend" in caplog.text
    assert "features" not in caplog.text
    assert "gate" not in caplog.text


def test_the_search_sees_no_copy_of_the_sentences_that_score_it(tune, searched, demo_folder):
    def sentences(rows):
        return set(rows["before"].astype(str).groupby(rows["sentence_id"]).agg(tuple))

    held_out = pd.read_parquet(tune(1, extra=[demo_folder / "en_train.csv"]).winner.out_of_fold)
    held_prints = to_tokens(held_out).fingerprints
    assert len(held_prints) > 100
    for labelled, corpus in searched:
        assert not sentences(labelled) & sentences(held_out)
        assert not set(corpus.tokens.fingerprints) & set(held_prints)


def test_the_command_prints_the_held_out_scores(demo_folder, quick_config, sayable, tmp_path):
    flags = ["--config", str(quick_config), "--set", "without=lstm", "--folds", "2", "--jobs", "1"]
    command = ["tune", str(demo_folder), "--trials", "1", "--only-fold", "0", *flags]
    command += [part for text in SPACE for part in ("--search", text)]
    assert "sentences that the search never saw" in sayable(*command)
    found = json.loads(sayable(*command, "--json"))
    assert (found["config"], len(found["trials"])) == (str(tmp_path / "tuned.toml"), 2)
    assert found["held_out"]["second"]["log_loss"] > 0


def test_a_users_config_is_not_replaced(tune, tmp_path):
    (tmp_path / "tuned.toml").write_text("seed = 1")
    with pytest.raises(SayableError, match="was not written by sayable"):
        tune(1)


def test_a_search_resumes_after_its_folder_has_moved(tune, tmp_path):
    tune(1, tmp_path / "here")
    moved = (tmp_path / "here").rename(tmp_path / "there")
    assert len(tune(2, moved).trials) == 3


def test_ranges_are_whole_or_logarithmic_by_their_ends():
    space = parse_space([*DEFAULT_SPACE, "gate.leaves=7,15"], Settings())
    assert (space["blend.trees"].step, space["blend.trees"].log) == (1, False)
    assert (space["blend.l2"].step, space["blend.l2"].log) == (None, True)
    assert space["gate.leaves"].choices == (7, 15)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("blend.trees", "takes NAME=VALUE"),
        ("blend.trees=9..3", "the lower first"),
        ("blend.trees=a..b", "two numbers"),
        ("blend.trees=5", "use --set"),
        ("blend.trees=0..5", "greater than or equal to 1"),
        ("blend.tress=1..5", "no such setting"),
        ("blend.lightgbm.foo=1..5", "foo cannot be set"),
        ("fold_seed=1..5", "the same in every trial"),
    ],
)
def test_a_bad_range_is_named(text, message):
    with pytest.raises(SayableError, match=message):
        parse_space([text], Settings())


@pytest.mark.parametrize(("reading", "improved"), [("twelve", True), ("one two", False)])
def test_a_winner_must_be_better_on_held_out_sentences(make_run, reading, improved):
    runs = (
        make_run({1: [("CARDINAL", "12", "twelve", spoken)]}) for spoken in ("one two", reading)
    )
    assert tuning.is_improvement(compare_runs(*runs)) == improved


def test_a_winner_that_is_no_better_is_not_recommended(
    tune, demo_train, trees_only, monkeypatch, capsys
):
    losses = iter([0.2, 0.1])
    monkeypatch.setattr(tuning, "_objective", lambda *_: lambda settings: next(losses))
    monkeypatch.setattr(tuning, "is_improvement", lambda _: False)
    tuned = tune(1, labelled=demo_train)
    assert tuned.best.values
    assert read_settings(tuned.config) == tuned.settings == trees_only
    print_tuned(tuned, as_json=False)
    printed = capsys.readouterr().out
    assert "keep the starting settings" in printed
    assert "To use it" not in printed


def test_other_seeds_share_no_random_trials(tmp_path):
    def trials(seed):
        settings = Settings(seed=seed)
        space = parse_space(["blend.l2=0.01..30"], settings)
        found = tuning._search(lambda _: 1.0, space, tmp_path / str(seed), 5, settings)
        return {trial.values["blend.l2"] for trial in found[1:]}

    assert trials(0).isdisjoint(trials(1))
