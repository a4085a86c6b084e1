from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayable import competition
from sayable.competition.training.corpora import to_tokens
from sayable.errors import SayableError
from sayable.features.tokens import Tokens
from sayable.models import pipeline
from sayable.models.grammars import says_number
from sayable.models.pipeline import Pipeline


def accuracy(spoken, labelled):
    return (spoken == labelled["after"].to_numpy()).mean()


def test_the_blend_beats_the_baseline_on_unseen_sentences(demo_pipeline, demo_unseen):
    tokens = to_tokens(demo_unseen)
    baseline = accuracy(demo_pipeline.generator.frequency.predict(tokens), demo_unseen)
    assert accuracy(demo_pipeline.read(tokens), demo_unseen) > max(0.98, baseline + 0.03)


def test_a_saved_pipeline_gives_the_same_scores(demo_pipeline, demo_unseen, tmp_path):
    demo_pipeline.save(tmp_path / "model")
    tokens = to_tokens(demo_unseen)
    before, after = (p.predict(tokens) for p in (demo_pipeline, Pipeline.load(tmp_path / "model")))
    assert list(after.scores) == ["contexts", "gate", "lstm", "blend"]
    np.testing.assert_equal(after.scores, before.scores)


@pytest.mark.parametrize("name", ["frequency", "contexts", "lstm"])
def test_a_model_trains_saves_loads_and_reads_alone(name, demo_train, demo_unseen, quick, tmp_path):
    competition.train(demo_train, settings=replace(quick, only=name)).save(tmp_path / "model")
    assert not (tmp_path / "model/blend").exists()
    spoken = Pipeline.load(tmp_path / "model").read(to_tokens(demo_unseen))
    assert accuracy(spoken, demo_unseen) > accuracy(demo_unseen["before"].to_numpy(), demo_unseen)


def test_the_gate_alone_is_scored_but_gives_no_reading(demo_train, quick):
    alone = replace(quick, only="gate")
    table = competition.score_table(competition.validate(demo_train, settings=alone, only_fold=0))
    assert table.loc["gate", "f1"] > 0.95
    with pytest.raises(SayableError, match="not how it is read"):
        competition.train(demo_train, settings=alone).read(Tokens.of([["5"]]))


def test_shapes_that_training_lacks_come_through_unchanged(demo_pipeline):
    sentence = ["full-time", "X-Men", "NASA-led", "colour-blind", "₂"]
    assert demo_pipeline.read(Tokens.of([sentence])).tolist() == sentence


def test_a_large_file_is_read_in_parts_to_the_same_end(demo_pipeline, demo_unseen, monkeypatch):
    tokens = to_tokens(demo_unseen)
    whole = demo_pipeline.read(tokens)
    monkeypatch.setattr(pipeline, "PART_ROWS", 500)
    assert demo_pipeline.read(tokens).tolist() == whole.tolist()


def test_the_models_score_side_by_side_to_the_same_end(demo_pipeline, demo_unseen, monkeypatch):
    tokens = to_tokens(demo_unseen)
    in_turn = demo_pipeline.predict(tokens).scores
    monkeypatch.setattr(pipeline, "_TOKENS_FOR_THREADS", 0)
    np.testing.assert_equal(demo_pipeline.predict(tokens).scores, in_turn)


def test_chosen_tokens_get_the_probability_of_each_reading(demo_pipeline):
    sentences = [["the", "end"], ["born", "in", "1984", "."]]
    year, word = demo_pipeline.probabilities(sentences, [(1, 2), (0, 0)])
    confidence = demo_pipeline.predict(Tokens.of(sentences)).confidences()[4]
    assert year["nineteen eighty four"] == pytest.approx(confidence)
    assert sum(year.values()) == pytest.approx(1)
    assert word == {"the": 1}
    assert demo_pipeline.probabilities(sentences, []) == []


def test_no_sentences_give_no_readings(demo_pipeline):
    assert demo_pipeline.read(Tokens.of([])).tolist() == []


@settings(max_examples=60)
@given(st.lists(st.text(min_size=1) | st.text("0123456789$.,:/-sm ", min_size=1), min_size=1))
def test_any_tokens_are_read_and_numbers_are_said(demo_pipeline, sentence):
    spoken = demo_pipeline.read(Tokens.of([sentence]))
    assert all(map(says_number, sentence, spoken))


@pytest.mark.parametrize("sentence", [["Hello"], ["In", ("1990", "nineteen ninety", "DATE")]])
def test_too_little_data_is_refused(sentence, labelled_frame, quick):
    with pytest.raises(SayableError, match="too few"):
        competition.train(labelled_frame([sentence]), settings=quick)


@pytest.mark.parametrize("change", [{"only": "svm"}, {"without": ("svm",)}])
def test_an_unknown_name_is_refused(change, demo_train, quick):
    with pytest.raises(SayableError, match="svm"):
        competition.train(demo_train, settings=replace(quick, **change))
