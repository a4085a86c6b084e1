import csv
import json
import re
import shlex
import shutil
import signal
from pathlib import Path

import pandas as pd
import pytest
import typer

from sayable.cli import app
from sayable.competition import kaggle
from sayable.competition.runs import list_runs
from sayable.errors import SayableError
from sayable.models.pipeline import Pipeline


@pytest.fixture
def trees_config(quick_config, tmp_path):
    path = tmp_path / "trees.toml"
    path.write_text('without = ["lstm"]\n' + quick_config.read_text())
    return path


def test_without_data_or_credentials_the_demo_runs_and_says_so(
    sayable_command, trees_config, tmp_path
):
    result = sayable_command("run", "--folds", 2, "--only-fold", 0, "--config", trees_config)
    assert all(text in result.stdout for text in ("Errors by class", "95% interval", "F1"))
    assert " TP " not in result.stdout
    assert "scores mean nothing" in result.stdout
    assert "kaggle competitions submit" not in result.stdout
    (run,) = list_runs(tmp_path / "submissions")
    assert run.finished
    assert run.recipe.demo
    assert not (tmp_path / "submissions/submission.csv").exists()

    saved = pd.read_parquet(run.out_of_fold)
    accuracy = run.read("metrics")["models"]["blend"]["accuracy"]
    assert accuracy == (saved["reading:blend"] == saved["after"]).mean()
    assert f"{accuracy:.5f}" in result.stdout
    assert saved["class"].nunique() == 16


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_goes_on_and_gives_the_same_submission(
    stop, sayable_command, demo_folder, trees_config, empty_cache, tmp_path
):
    command = ["run", "--data", demo_folder, "--folds", 4, "--jobs", 1, "--config", trees_config]
    with sayable_command(*command, wait=False) as process:
        next(line for line in process.stderr if line.startswith("fold 0:"))
        process.send_signal(stop)
        assert "Traceback" not in process.stderr.read()
    assert not (tmp_path / "submissions/submission.csv").exists()

    result = sayable_command(*command)
    assert "fold 0, blend" not in result.stderr
    assert "fold 3, blend" in result.stderr
    stopped, finished = list_runs(tmp_path / "submissions")
    assert (stopped.finished, finished.finished) == (False, True)
    newest = (tmp_path / "submissions/submission.csv").read_bytes()
    assert stopped.submission.read_bytes() == finished.submission.read_bytes() == newest
    assert f"-f {finished.submission} -m 'sayable {finished.id} " in result.stdout


def test_train_predict_and_score(sayable_command, demo_folder, trees_config, tmp_path):
    train = demo_folder / "en_train.csv"
    sayable_command("train", train, "--model", "model", "--config", trees_config)
    sayable_command("predict", train, "--model", "model", "--out", "out.csv")
    scores = json.loads(sayable_command("score", "out.csv", train, "--json").stdout)
    with (
        train.open(encoding="utf-8") as labels,
        (tmp_path / "out.csv").open(encoding="utf-8") as out,
    ):
        rows = zip(csv.DictReader(labels), csv.DictReader(out), strict=True)
        wrong = sum(label["after"] != row["after"] for label, row in rows)
    assert scores["errors"] == wrong
    assert scores["accuracy"] > 0.99


def test_the_stored_command_repeats_a_run(sayable_command, demo_folder, trees_config):
    flags = ["--only-fold", 3, "--seed", 5, "--fold-seed", 2, "--set", "blend.trees=20", "--json"]
    command = ["validate", demo_folder / "en_train.csv", "--config", trees_config, *flags]
    first = json.loads(sayable_command(*command).stdout)
    assert first["metrics"]["folds"] == [3]
    repeat = json.loads(sayable_command("runs", "latest", "--json").stdout)["repeat"]
    again = sayable_command(*shlex.split(repeat)[1:], "--json", SAYABLE_CACHE="another-cache")
    assert json.loads(again.stdout)["metrics"] == first["metrics"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("train {data}/en_test_2.csv --model model", '"after"'),
        ("train {data}/en_train.csv --model {data}", "is not a sayable model"),
        ("predict {data}/en_test_2.csv --model {data} --out out.csv", "holds no sayable model"),
        ("predict {data}/en_test_2.csv --model m --out {data}/en_test_2.csv", "not written by"),
        ("predict {data}/en_test_2.csv --model m --out {data}/en_train.csv", "not written by"),
        ("predict {data}/en_test_2.csv --model {speech} --out out.csv", "holds a speech model"),
        ("train {data}/en_train.csv --model {speech}", "holds a speech model"),
        ("train {data}/en_train.csv --model .", "Name a folder inside it"),
        ("validate {data}/en_train.csv --only frequency --folds 9999", "en_train.csv has"),
        ("run --data nowhere", "does not exist"),
        ("train --model model", "no training data in ./data"),
        ("run --data {data} --name latest", "cannot name a run"),
        ("run --folds 0 --only-fold 0", "--only-fold needs folds"),
        ("run --folds 1", "at least 2"),
        ("run --demo --submit", "--demo goes with neither"),
        ("validate {data}/en_train.csv --config nothing.toml", "nothing.toml"),
    ],
)
def test_bad_input_gets_a_message(arguments, message, demo_folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(kaggle, "has_credentials", lambda: False)
    speech = shutil.copytree(Path(__file__).parents[1] / "compat/speech-2", "speech")
    command = [part.format(data=demo_folder, speech=speech) for part in arguments.split()]
    with pytest.raises((SayableError, typer.BadParameter), match=re.escape(message)):
        app(command, standalone_mode=False)


def test_answers_in_a_submissions_format_are_scored(tmp_path, capsys):
    (tmp_path / "mine.csv").write_text("id,after\n0_0,a\n0_1,NA\n1_0,b\n1_1,007\n")
    (tmp_path / "answers.csv").write_text('id,after\n1_1,7\n1_0,b\n0_1,"NA"\n0_0,a\n')
    app(["score", str(tmp_path / "mine.csv"), str(tmp_path / "answers.csv")], standalone_mode=False)
    assert "On 4 tokens: accuracy 0.75000 (95% interval" in capsys.readouterr().out


def test_asking_for_a_gpu_fails_without_one(sayable_command, demo_folder):
    flags = ["--model", "model", "--device", "gpu"]
    result = sayable_command(
        "train", demo_folder / "en_train.csv", *flags, CUDA_VISIBLE_DEVICES="-1"
    )
    assert (result.returncode, "finds no GPU" in result.stderr) == (1, True)


@pytest.mark.parametrize("way", [[], ["--data", "data"], ["data"]])
def test_validate_finds_the_data_as_run_does(way, demo_folder, tmp_path, monkeypatch, capsys):
    shutil.copytree(demo_folder, tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    app(["validate", *way, "--only", "frequency", "--folds", "2"], standalone_mode=False)
    (run,) = list_runs("submissions")
    assert run.recipe.roles == {"train": [str(tmp_path / "data/en_train.csv")]}


def test_seeds_share_their_folds_and_fold_seeds_do_not(demo_folder, tmp_path):
    def folds(*flags):
        command = ["validate", str(demo_folder), "--only", "frequency", "--out", str(tmp_path)]
        app([*command, *flags], standalone_mode=False)
        return pd.read_parquet(list_runs(tmp_path)[-1].out_of_fold)["fold"].tolist()

    assert folds() == folds("--seed", "1") != folds("--fold-seed", "1")


def test_a_users_submission_csv_is_never_replaced(sayable_command, demo_folder, tmp_path):
    (tmp_path / "submission.csv").write_text("my notes")
    result = sayable_command("run", "--data", demo_folder, "--out", ".")
    assert "submission.csv was not written by sayable" in result.stderr
    assert (tmp_path / "submission.csv").read_text() == "my notes"
    assert list_runs(tmp_path) == []


def test_a_runs_test_predictions_become_pseudo_labels(demo_folder, trees_config, tmp_path):
    flags = ["--data", demo_folder, "--folds", 0, "--out", tmp_path]
    first = ["--name", "teacher", "--config", trees_config, "--blind"]
    for more in (first, ["--pseudo-labels", "teacher", "--seed", 4]):
        app(["run", *map(str, flags + more)], standalone_mode=False)
    teacher, taught = list_runs(tmp_path)
    assert taught.read("settings") == teacher.read("settings") | {"seed": 4}
    assert taught.recipe.blind
    assert f"--extra {teacher.test_predictions}" in taught.repeat
    known = [set(Pipeline.load(r.model).generator.frequency.words) for r in (teacher, taught)]
    assert known[0] < known[1]
