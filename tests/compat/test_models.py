"""Models that a release stored must read as they did. These folders are never made again.

readings-1.tsv has what release 0.1 made of each token: the reading, if it changed, and its score.
speech-1 is the model that it shipped for running text. readings-2.tsv continues those rows for
format 2. The word tables of model-2 are cut short, so it also shows that a model reads its own.
"""

import csv
import shutil
from itertools import groupby
from pathlib import Path

import numpy as np
import pytest

from sayable.errors import SayableError
from sayable.features.tokens import Tokens
from sayable.models.pipeline import Pipeline

HERE = Path(__file__).parent


def read(name):
    lines = (HERE / name).read_text("utf-8").split("\n")
    return csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)


ROWS = [a | b for a, b in zip(read("readings-1.tsv"), read("readings-2.tsv"), strict=True)]
TOKENS = Tokens.of(
    [[row["written"] for row in rows] for _, rows in groupby(ROWS, lambda row: row["sentence"])]
)

each_model = pytest.mark.parametrize("name", ["run-1/model", "speech-1", "paper-1", "model-2"])


def check(pipeline, name):
    prediction = pipeline.predict(TOKENS)
    assert prediction.spoken().tolist() == [row[name] or row["written"] for row in ROWS]
    scores = list(prediction.scores.values())[-1][prediction.choices()]
    stored = np.array([float(row[f"{name} score"]) for row in ROWS])[prediction.batch.rows]
    np.testing.assert_allclose(scores, stored, atol=1e-4)


@each_model
def test_a_stored_model_reads_as_it_did_and_is_not_rewritten(name):
    def listing():
        return {path: path.stat().st_mtime_ns for path in (HERE / name).rglob("*")}

    before = listing()
    check(Pipeline.load(HERE / name), name)
    assert listing() == before


@each_model
def test_it_does_so_after_rules_cues_templates_and_features_are_edited(name, edit_everything):
    edit_everything()
    check(Pipeline.load(HERE / name), name)


@each_model
def test_it_does_so_when_saved_in_todays_format(name, tmp_path):
    Pipeline.load(HERE / name).save(tmp_path / "model")
    check(Pipeline.load(tmp_path / "model"), name)


def test_it_is_refused_if_two_rules_swap_their_words(swap_dr):
    swap_dr()
    with pytest.raises(SayableError, match=r"The rule .plain\..*expansion. has changed"):
        Pipeline.load(HERE / "speech-1")


@pytest.mark.parametrize(
    "part",
    ["frequency/counts.json.gz", "contexts/counts.npz", "lstm/network.keras", "blend/trees.txt.gz"],
)
def test_a_truncated_file_is_explained(part, tmp_path):
    path = shutil.copytree(HERE / "run-1/model", tmp_path / "model") / part
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(SayableError, match="is damaged"):
        Pipeline.load(tmp_path / "model")


@pytest.mark.parametrize("name", ["speech-2", "speech-2-shipped"])
def test_a_speech_model_is_named_as_such_and_not_as_damaged(name):
    with pytest.raises(SayableError, match="holds a speech model"):
        Pipeline.load(HERE / name)
