"""What each released format stored must open whole. These folders are never made again."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

from sayable.competition import read_settings
from sayable.competition.comparison import compare_runs
from sayable.competition.mistakes import find_mistakes
from sayable.competition.outcomes import Outcomes
from sayable.competition.report import write_report
from sayable.competition.runs import Run, migration
from sayable.competition.runs.blending import blend_runs
from sayable.competition.runs.summary import RunSummary
from sayable.errors import SayableError

FORMAT_1 = Path(__file__).with_name("run-1")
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


def test_blending_format_1_says_how_to_get_its_probabilities(folder, tmp_path):
    runs = Run.open(folder), Run.open(shutil.copytree(folder, tmp_path / "copy"))
    with pytest.raises(SayableError, match=r"keeps no probabilities.* sayable run --data"):
        blend_runs(runs, out=tmp_path)
