from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from sayable import competition
from sayable.competition.runs import find_run
from sayable.competition.training.corpora import to_corpus
from sayable.competition.training.folds import assign_folds, split
from sayable.errors import SayableError
from sayable.features import table
from sayable.features.tokens import Tokens
from sayable.models import pipeline


def opinions(frame):
    return frame.drop(columns=["class", "after", "fault"])


def test_a_folds_labels_cannot_change_its_predictions(demo_train, quick, tmp_path, monkeypatch):
    """The fold's sentences are among the extra data too, and no stage is reused."""

    def validate(frame, name):
        monkeypatch.setenv("SAYABLE_CACHE", str(tmp_path / name))
        return competition.validate(frame, [frame], quick, folds=3, only_fold=1)

    honest = validate(demo_train, "first")
    spoiled = demo_train.astype({"after": str})
    spoiled.loc[honest.index, ["class", "after"]] = "LETTERS", "nonsense"
    again = validate(spoiled, "second")
    assert (again["after"] == "nonsense").all()
    pd.testing.assert_frame_equal(opinions(again), opinions(honest), check_exact=True)


def test_identical_sentences_share_a_fold_and_leave_the_extra_data(labelled_frame):
    sentences = [[word] for word in "abcdefgh"] * 3
    corpus = to_corpus(labelled_frame(sentences), [labelled_frame([*sentences, ["z"]])])
    folds = assign_folds(corpus, 4, seed=0)
    assert folds[:24].tolist() == folds[:8].tolist() * 3
    training, held = split(corpus, folds == 2)
    assert set(training.tokens.words) == set("abcdefghz") - set(held.words)
    assert len(held) == 6


@pytest.mark.parametrize(
    ("options", "message"), [({"folds": 3}, "2 different sentences"), ({"only_fold": 2}, "0 to 1")]
)
def test_impossible_folds_are_refused(options, message, labelled_frame, trees_only):
    frame = labelled_frame([["a"], ["b"], ["a"]])
    with pytest.raises(SayableError, match=message):
        competition.validate(frame, settings=trees_only, **{"folds": 2} | options)


class Wordiest:
    """A competitor's own model: it takes the longest reading."""

    name = "wordiest"

    @classmethod
    def fit(cls, examples, settings):
        return cls()

    def predict(self, cases):
        return np.array([len(candidate.spoken) for candidate in cases.candidates])

    def save(self, folder):
        pass

    @classmethod
    def load(cls, folder):
        return cls()


def ends_in_zero(written):
    return written.endswith("0")


def test_a_new_feature_and_a_new_model_take_one_line_each(
    demo_train, trees_only, monkeypatch, tmp_path
):
    old = competition.train(demo_train, settings=trees_only)
    old.save(tmp_path / "old")
    monkeypatch.setattr(table, "TOKEN_FEATURES", [*table.TOKEN_FEATURES, ends_in_zero])
    monkeypatch.setattr(pipeline, "MODELS", [*pipeline.MODELS, Wordiest, Wordiest])

    rows = competition.validate(demo_train, [], trees_only, folds=2, name="mine", out=tmp_path)
    assert find_run(tmp_path, "mine").recipe.additions == ["feature ends_in_zero", "model wordiest"]
    scores = competition.score_table(rows)
    assert list(scores.index) == ["copy", "frequency", "contexts", "gate", "wordiest", "blend"]
    competition.train(demo_train, settings=trees_only).save(tmp_path / "new")
    new = pipeline.Pipeline.load(tmp_path / "new")
    assert "ends_in_zero" in new.blend.columns
    assert new.blend.trees.booster.num_feature() == old.blend.trees.booster.num_feature() + 2
    stored = pipeline.Pipeline.load(tmp_path / "old")
    assert stored.read(Tokens.of([["$5"]])).tolist() == ["five dollars"]


def test_another_seed_gives_other_folds(demo_train, trees_only):
    baseline = replace(trees_only, only="frequency")
    first, second = (
        competition.validate(demo_train, settings=replace(baseline, fold_seed=seed), only_fold=0)
        for seed in (0, 1)
    )
    assert set(first["sentence_id"]) != set(second["sentence_id"])
