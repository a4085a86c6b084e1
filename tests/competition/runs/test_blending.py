import json
import math
import shlex

import pandas as pd
import pytest

from sayable.competition import read_submission, save_run
from sayable.competition.runs import Recipe, Run, find_run
from sayable.competition.runs.blending import blend
from sayable.errors import SayableError

RIGHT, WRONG = ("CARDINAL", "12", "twelve", "twelve"), ("CARDINAL", "12", "twelve", "one two")


@pytest.fixture
def pair(make_run):
    """Each run is sure where it is right, and gives the right reading 0.25 where it is wrong."""
    return make_run({1: [RIGHT], 2: [WRONG]}, name="a"), make_run(
        {1: [WRONG], 2: [RIGHT]}, name="b"
    )


def test_a_blend_is_scored_out_of_fold_and_can_be_submitted(pair, sayable, tmp_path):
    models = json.loads(sayable("blend", "a", "b", "--name", "both", "--json"))["metrics"]["models"]
    assert [models[name]["accuracy"] for name in ("a", "b", "blend")] == [0.5, 0.5, 1]
    assert models["blend"]["log_loss"] == pytest.approx(-math.log(0.625))
    run = find_run(tmp_path, "both")
    assert read_submission(run.submission)["after"].tolist() == ["twelve", "twelve"]
    assert (tmp_path / "submission.csv").read_bytes() == run.submission.read_bytes()
    assert "Blended run" in run.report.read_text("utf-8")
    assert "1 better, 0 worse" in sayable("compare", "a", "both")


def test_weights_count_and_the_stored_command_has_them(pair, sayable, tmp_path):
    run = blend(pair, [9, 1], out=tmp_path)
    assert read_submission(run.submission)["after"].tolist() == ["twelve", "one two"]
    assert "1 outranked" in sayable("errors", run.id)
    sayable(*shlex.split(run.repeat)[1:])
    assert find_run(tmp_path, "latest").read("metrics") == run.read("metrics")


def test_the_submission_keeps_the_first_runs_order(pair, tmp_path):
    pair[0].submission.write_text("id,after\n2_0,one two\n1_0,twelve\n")
    assert read_submission(blend(pair, out=tmp_path).submission)["id"].tolist() == [
        "2_0",
        "1_0",
    ]


@pytest.mark.parametrize("options", [{"folds": 0}, {"command": "validate"}])
def test_runs_may_all_lack_folds_or_submissions(make_run, sample, tmp_path, options):
    runs = [make_run(sample, name="twin", **options) for _ in range(2)]
    run = blend(runs, out=tmp_path)
    assert run.out_of_fold.exists() == runs[0].out_of_fold.exists() != run.submission.exists()


def test_a_blend_with_a_blind_or_demo_run_is_one_too(make_run, sample, tmp_path):
    run = blend([make_run(sample), make_run(sample, blind=True, demo=True)], out=tmp_path)
    assert (run.recipe.blind, run.recipe.demo) == (True, True)
    assert not (tmp_path / "submission.csv").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"only_fold": 1}, "do not share their folds"),
        ({"folds": 0}, "no out-of-fold predictions, unlike"),
        ({"command": "validate"}, "no submission, unlike"),
    ],
)
def test_runs_that_do_not_match_are_refused(make_run, sample, tmp_path, options, message):
    with pytest.raises(SayableError, match=message):
        blend([make_run(sample), make_run(sample, **options)], out=tmp_path)


def test_other_refusals(pair, tmp_path):
    cases = {
        "each named once": ([pair[0], pair[0]], None),
        "one positive weight": (pair, [1, math.nan]),
        "has not finished": ([pair[0], Run.create(tmp_path, Recipe())], None),
    }
    for message, (runs, weights) in cases.items():
        with pytest.raises(SayableError, match=message):
            blend(runs, weights, out=tmp_path)


def test_a_reading_column_of_ones_own_votes_with_probability_1(pair, tmp_path):
    rows, test = (pd.read_parquet(p) for p in (pair[0].out_of_fold, pair[0].test_predictions))
    rows["reading:ruled"] = test["after"] = "a dozen"
    save_run(rows, test, name="ruled", out=tmp_path)
    run = blend(["a", "ruled"], [1, 3], out=tmp_path)
    for blended in map(pd.read_parquet, (run.out_of_fold, run.test_predictions)):
        assert blended["confidence"].tolist() == [0.75, 0.75]
    assert read_submission(run.submission)["after"].tolist() == ["a dozen"] * 2


def test_a_run_with_only_a_submission_is_blended(make_run, sample, tmp_path):
    first, second = make_run(sample, folds=0), make_run(sample, folds=0)
    second.test_predictions.unlink()
    assert (
        blend([second, first], out=tmp_path).submission.read_text() == first.submission.read_text()
    )
