"""What each released format stored must open whole. These folders are never made again."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

from sayable import competition
from sayable.competition import read_settings
from sayable.competition.analysis.audit import find_rare_shapes
from sayable.competition.comparison import compare_runs
from sayable.competition.mistakes import find_mistakes
from sayable.competition.outcomes import Outcomes
from sayable.competition.report import write_report
from sayable.competition.runs import Run, migration
from sayable.competition.runs.blending import blend
from sayable.competition.runs.summary import RunSummary
from sayable.models.pipeline import Pipeline

FORMAT_1 = Path(__file__).with_name("run-1")
FORMAT_2 = Path(__file__).with_name("run-2")
RUNS = sorted(Path(__file__).parent.glob("run-*"))


@pytest.fixture(params=RUNS, ids=lambda path: path.name)
def run(request, tmp_path):
    return Run.open(shutil.copytree(request.param, tmp_path / request.param.name))


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FORMAT_1, tmp_path / "run-1")


def edit(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_a_stored_run_is_listed_reported_and_compared_without_being_rewritten(run):
    stored = {path: path.read_bytes() for path in run.folder.rglob("*") if path.is_file()}
    accuracy = json.loads((run.folder / "metrics.json").read_text())["models"]["blend"]["accuracy"]
    assert RunSummary.of(run).accuracy == accuracy
    write_report(run)
    page = run.report.read_text("utf-8")
    assert all(text in page for text in (f"{accuracy:.5f}", "gate-gains", "Reweighted to test"))
    found = compare_runs(run, run)
    assert (found.overall.p_value, found.recipes) == (1, [])
    assert read_settings(run.folder / "settings.json").lstm.units == 16
    assert stored == {path: path.read_bytes() for path in stored}


def test_format_1_gets_its_inputs_roles_and_a_command(folder):
    run = Run.open(folder)
    assert run.recipe.roles == {"train": ["data/en_train.csv"], "test": ["data/en_test_2.csv"]}
    assert run.repeat.startswith(f"sayable run --data data --folds 2 --config {folder}/settings")


def test_format_1_keeps_the_folds_of_its_seed(folder, tmp_path):
    edit(folder / "settings.json", seed=5)
    edit(
        folder / "run.json",
        recipe=json.loads((folder / "run.json").read_text())["recipe"] | {"seed": 5},
    )
    assert Run.open(folder).recipe.fold_seed == 5
    assert read_settings(shutil.copy(folder / "settings.json", tmp_path)).fold_seed == 5


def test_a_renamed_or_dropped_setting_needs_one_row(folder, monkeypatch):
    edit(folder / "settings.json", lstm={"cells": 24}, gone=1)
    assert RunSummary.of(Run.open(folder)).settings["lstm.cells"] == 24
    monkeypatch.setattr(migration, "RENAMED_SETTINGS", {"lstm.cells": "lstm.units", "gone": None})
    assert read_settings(folder / "settings.json").lstm.units == 24


def test_format_1s_fault_has_todays_name(folder):
    rows = pd.read_parquet(folder / "out_of_fold.parquet")
    rows.loc[rows["fault"].notna(), "fault"] = "taken as routine"
    rows.to_parquet(folder / "out_of_fold.parquet")
    assert list(find_mistakes(Outcomes.of(Run.open(folder))).faults) == ["prefiltered"]


def test_format_1_has_no_probabilities_and_is_blended_by_its_readings(folder, tmp_path):
    (folder / "submission.csv").unlink()
    runs = Run.open(folder), Run.open(shutil.copytree(folder, tmp_path / "copy"))
    assert RunSummary.of(blend(runs, out=tmp_path)).errors == RunSummary.of(runs[0]).errors


def test_format_2_is_audited_although_it_stored_no_word_shapes():
    written = pd.read_parquet(FORMAT_2 / "out_of_fold.parquet")["before"]
    shapes = {row.shape: row for row in find_rare_shapes(Run.open(FORMAT_2), top=99).shapes}
    assert shapes["d:d"].training == written.str.fullmatch(r"[0-9]+:[0-9]+").sum()


def test_format_2s_model_gives_the_same_submission(tmp_path):
    test = pd.read_parquet(FORMAT_2 / "test_predictions.parquet")
    test = test[["sentence_id", "token_id", "before"]]
    predicted = competition.predict(Pipeline.load(FORMAT_2 / "model"), test)
    competition.write_submission(test, predicted["after"], tmp_path / "again.csv")
    assert (tmp_path / "again.csv").read_bytes() == (FORMAT_2 / "submission.csv").read_bytes()


def test_a_blend_of_format_2_with_itself_gives_its_submission(tmp_path):
    runs = [Run.open(shutil.copytree(FORMAT_2, tmp_path / name)) for name in "ab"]
    assert blend(runs, out=tmp_path).submission.read_bytes() == runs[0].submission.read_bytes()
