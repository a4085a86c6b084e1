import json
import re
import shutil
from functools import partial
from pathlib import Path

import pandas as pd
import pytest

from sayable import competition
from sayable.competition.comparison import compare_runs
from sayable.competition.runs import find_run, list_runs
from sayable.competition.runs.saving import import_submission
from sayable.errors import SayableError
from sayable.models.settings import Settings


@pytest.fixture
def rows(make_run, sample):
    return pd.read_parquet(make_run(sample, name="base").out_of_fold)


def test_a_named_validation_reaches_runs_errors_and_the_report(demo_train, sayable, tmp_path):
    settings = Settings(only="frequency", fold_seed=4)
    rows = competition.validate(demo_train, [], settings, only_fold=3, name="mine", out=tmp_path)
    wrong = (rows["reading:frequency"] != rows["after"]).sum()
    assert json.loads(sayable("errors", "mine", "--json"))["errors"] == wrong
    run = find_run(tmp_path, "mine")
    assert (run.recipe.folds, run.recipe.only_fold, run.recipe.fold_seed) == (10, 3, 4)
    assert competition.read_settings(run.folder / "settings.json") == settings
    assert "Accuracy of frequency" in run.report.read_text("utf-8")


def test_a_column_of_ones_own_is_what_counts(rows, sayable, tmp_path):
    mended = rows["reading:blend"].replace("one nine o five", "nineteen o five")
    rows = rows.assign(**{"reading:mended": mended, "notes": [[]] * len(rows)})
    competition.save_run(rows.sample(frac=1, random_state=0), name="mended", out=tmp_path)
    assert json.loads(sayable("compare", "base", "mended", "--json"))["overall"]["fixed"] == 3
    assert sayable("errors", "mended").endswith("Errors of mended: 3.\n")


def test_test_rows_become_the_submission(demo_folder, demo_train, trees_only, sayable, tmp_path):
    model = competition.train(demo_train, settings=trees_only)
    predicted = competition.predict(model, demo_folder / "en_test_2.csv")
    run = competition.save_run(None, predicted, model=model, out=tmp_path)
    submitted = competition.read_submission(tmp_path / "submission.csv")
    assert submitted["after"].tolist() == predicted["after"].tolist()
    least_sure = json.loads(sayable("errors", run.id, "--test", "--json"))["rows"][0]
    assert least_sure["confidence"] == predicted["confidence"].min()
    assert (run.model / "model.json").is_file()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda rows: rows.drop(columns="fold"), 'no "fold" column'),
        (lambda rows: rows.filter(regex="^(?!reading)"), '"reading:NAME"'),
        (lambda rows: rows.assign(**{"reading:x": None}), 'missing values in "reading:x"'),
        (lambda rows: rows.assign(**{"reading:x": 3}), '"reading:x" holds something other'),
        (lambda rows: pd.concat([rows, rows]), "twice"),
        (lambda rows: rows[:0], "empty"),
        (lambda rows: rows.assign(**{"class": "NOUN"}), "is not a class"),
        (lambda rows: None, "nothing to save"),
    ],
)
def test_rows_that_cannot_be_scored_leave_no_run(rows, tmp_path, spoil, message):
    with pytest.raises(SayableError, match=message):
        competition.save_run(spoil(rows), out=tmp_path / "new")
    assert list_runs(tmp_path / "new") == []


def test_a_teammates_file_is_imported_once_and_is_not_the_latest(make_run, sample, tmp_path):
    own, path = make_run(sample), tmp_path / "Ana's best.csv"
    path.write_text("id,after\n3_0,NA\n1_0,007\n")
    run = import_submission(path, tmp_path)
    assert run.submission.read_text() == '"id","after"\n"3_0","NA"\n"1_0","007"\n'
    assert import_submission(path, tmp_path) == run == find_run(tmp_path, "file-Ana-s-best.csv")
    assert find_run(tmp_path, "latest") == own == import_submission(own.submission, tmp_path)


def test_the_documented_example_runs(demo_folder, tmp_path, monkeypatch, trees_only):
    page = (Path(__file__).parents[3] / "docs" / "runs.md").read_text("utf-8")
    example = re.search(r"## Saving results.*?```python\n(.*?)```", page, re.DOTALL)[1]
    shutil.copytree(demo_folder, tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(competition, "validate", partial(competition.validate, settings=trees_only))
    exec(example, {})
    found = compare_runs(*list_runs("submissions"))
    assert (found.first.model, found.second.model) == ("blend", "cautious")
