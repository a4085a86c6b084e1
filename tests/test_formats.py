"""What each released format stored must open whole. These folders are never made again."""

import shutil
from pathlib import Path

import pytest

from sayable.competition import read_settings
from sayable.competition.comparison import compare_runs
from sayable.competition.report import write_report
from sayable.competition.runs import Run
from sayable.features.tokens import Tokens
from sayable.models.pipeline import Pipeline

RUNS = sorted(Path(__file__).with_name("formats").iterdir())


@pytest.fixture(params=RUNS, ids=lambda path: path.name)
def run(request, tmp_path):
    return Run.open(shutil.copytree(request.param, tmp_path / request.param.name))


def test_a_stored_model_reads(run):
    pipeline = Pipeline.load(run.model)
    assert list(pipeline.models) == ["contexts", "gate", "lstm"]
    spoken = pipeline.read(Tokens.of([["He", "paid", "$12", "in", "1987", "."]]))
    assert " ".join(spoken) == "He paid twelve dollars in nineteen eighty seven ."


def test_a_stored_run_is_reported_compared_and_repeatable(run):
    write_report(run)
    assert f"{run.read('metrics')['models']['blend']['accuracy']:.5f}" in run.report.read_text(
        "utf-8"
    )
    assert compare_runs(run, run).overall.p_value == 1
    assert read_settings(run.folder / "settings.json").lstm.units == 16
