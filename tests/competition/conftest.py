"""Run folders made from a few rows by the real recording steps, with no training."""

import numpy as np
import pandas as pd
import pytest

from sayable.cli import app
from sayable.competition.analysis.shift import measure_shift
from sayable.competition.predictions import CANDIDATE_COLUMNS, FAULTS
from sayable.competition.runs import Recipe, Run, recording
from sayable.competition.training.corpora import to_corpus, to_tokens
from sayable.features.classes import CLASSES


def candidates(runner_up, chosen):
    """Give each `chosen` reading 0.75, and the rest to its runner-up or else to "other"."""
    pairs = [
        None if pd.isna(first) else [first, "other" if pd.isna(second) else second]
        for first, second in zip(chosen, runner_up, strict=True)
    ]
    return {
        "candidates": pairs,
        "candidate_classes": [pair and ["DIGIT", "DATE"] for pair in pairs],
        "probabilities": [pair and [0.75, 0.25] for pair in pairs],
    }


def predictions(sentences):
    """Return out-of-fold rows for {id: tokens}.

    A token is a plain word, or (class, written, expected, the blend's reading). The baseline
    changes nothing, and `mine`, a user's model, is always right. The blend is sure where it is
    right. The test file holds the same sentences.
    """
    rows = [
        (sentence_id, token_id, *(("PLAIN", *[token] * 3) if isinstance(token, str) else token))
        for sentence_id, tokens in sorted(sentences.items())
        for token_id, token in enumerate(tokens)
    ]
    frame = pd.DataFrame(rows, columns=["sentence_id", "token_id", "class", "before", "after", "_"])
    blend = frame.pop("_")
    wrong, changed = blend != frame["after"], blend != frame["before"]
    faults = pd.Series(np.where(changed, "outranked", "never offered")).where(wrong)
    return frame.assign(
        **{
            "class": pd.Categorical(frame["class"], CLASSES),
            "fold": frame["sentence_id"] % 2,
            "reading:frequency": frame["before"],
            "chance:gate": np.where(changed, 0.75, 0.25).astype(np.float32),
            "reading:mine": frame["after"],
            "reading:blend": blend,
            "predicted_class": pd.Categorical(frame["class"].mask(wrong, "DIGIT"), CLASSES),
            "confidence": np.where(wrong, 0.75, 1).astype(np.float32),
            "fault": pd.Categorical(faults, FAULTS),
            **candidates(frame["after"].where(wrong & changed), blend.where(wrong)),
        }
    )


def write_run(out, sentences, *, drop=(), settings=None, **recipe):
    frame = predictions(sentences)
    run = Run.create(out, Recipe(**{"folds": 2} | recipe))
    run.write("settings", settings or {"seed": 0})
    if run.recipe.command == "run":
        test = frame.replace({name: {"In": "well-known"} for name in ("before", "reading:blend")})
        classes = frame["class"].cat.codes
        run.write("shift", measure_shift(to_corpus(frame), to_tokens(test), classes))
        test = test.drop(columns=["after", "class"])
        test = test.rename(columns={"reading:blend": "after", "predicted_class": "class"})
        recording.store_test(run, test)
    if run.recipe.only_fold is not None:
        frame = frame[frame["fold"] == run.recipe.only_fold]
    if run.recipe.folds:
        if "confidence" in drop:
            drop = [*drop, *CANDIDATE_COLUMNS]
        recording.store_out_of_fold(run, frame.drop(columns=list(drop)))
    return run.finish()


@pytest.fixture(scope="session")
def sample():
    """Sentences with six errors, of which those in sentences 5 and 10 are in the blind fifth."""
    year = ("DATE", "1905", "nineteen o five", "one nine o five")
    return {
        1: ["In", year, "it", "rained"],
        2: ["Until", year],
        3: ["In", ("DATE", "1850", "eighteen fifty", "eighteen fifty"), "it", "snowed"],
        4: ["Type", ("VERBATIM", "<script>alert(1)</script>", "script", "<b>bold</b>"), "$x$"],
        5: ["Hush", ("MONEY", "$77", "seventy seven dollars", "seven seven"), "secret"],
        6: ["[red]", ("LETTERS", "QZX", "q z x", "QZX"), "</table>"],
        10: ["Hush", year],
    }


@pytest.fixture(scope="session")
def run_in():
    return write_run


@pytest.fixture
def make_run(tmp_path):
    """Write a run of {id: tokens} under tmp_path, without the `drop` columns."""
    return lambda sentences, **options: write_run(tmp_path, sentences, **options)


@pytest.fixture
def prefiltered_run(make_run):
    """A run whose errors on ABC and QZX were decided by the prefilter, unlike that on 1905."""
    year = ("DATE", "1905", "nineteen o five", "one nine o five")
    run = make_run(
        {1: [("LETTERS", "ABC", "a b c", "ABC"), ("LETTERS", "QZX", "q z x", "QZX"), year]}
    )
    rows = pd.read_parquet(run.out_of_fold).copy()
    rows.insert(7, "reading:lstm", rows["reading:blend"])
    rows.loc[:1, ["confidence", "chance:gate", *CANDIDATE_COLUMNS]] = [1, 0, None, None, None]
    rows.loc[0, "fault"] = "prefiltered"
    recording.store_out_of_fold(run, rows)
    return run


@pytest.fixture
def sayable(tmp_path, capsys):
    """Run a command on the runs under tmp_path, and return what it printed."""

    def command(*arguments):
        app([*arguments, "--out", str(tmp_path)], standalone_mode=False)
        return capsys.readouterr().out

    return command


@pytest.fixture(scope="session")
def diagnostics():
    """What a pipeline shows of itself. Years, other numbers and words have vectors apart."""
    groups = [
        [str(year) for year in range(1990, 2005)],
        [str(number) for number in range(15)],
        ["$x$", "$\\bad{$", "<script>", "東京", *"abcdefghijk"],
    ]
    random = np.random.default_rng(0)
    return {
        "gate_gains": {"length": 30.0, "<i>digits</i>": 10.0, "unused": 0.0},
        "blend_gains": {"lstm score": 3.0, "rule": 1.0},
        "lstm_curve": [{"training": 0.9, "held out": 0.7}, {"training": 0.3, "held out": 0.4}],
        "embeddings": {
            word: random.normal(np.eye(8)[place], 0.1).tolist()
            for place, words in enumerate(groups)
            for word in words
        },
    }


@pytest.fixture(scope="session")
def shards(demo_unseen, tmp_path_factory):
    """Return a folder that holds the unseen demo sentences as three shards in Google's format."""
    folder = tmp_path_factory.mktemp("shards")
    for number, sentence in demo_unseen.groupby("sentence_id"):
        lines = [
            f"{name}\t{written}\t{'<self>' if spoken == written else spoken}\n"
            for name, written, spoken in sentence[["class", "before", "after"]].to_numpy()
        ]
        with (folder / f"output-0000{number % 3}-of-00003").open("a", encoding="utf-8") as file:
            file.writelines([*lines, "<eos>\t<eos>\n"])
    return folder
