import json
import shutil
from pathlib import Path

import pytest

from sayable import Normalizer, SayableError
from sayable.models.grammars import ALL
from sayable.models.spans import shapes
from sayable.models.spans.crf import features
from sayable.models.spans.ranker import SpanRanker
from sayable.text.normalizer import SHIPPED_MODEL

COMPAT = Path(__file__).parents[2] / "compat"
TEXTS = ["Ask Dr. Wu on Elm Dr. in 1987.", "Seat 14F is 2m from gate 1204, on 3/4."]


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SHIPPED_MODEL, tmp_path / "model")


def test_a_saved_ranker_reads_the_same(tmp_path):
    SpanRanker.load(SHIPPED_MODEL).save(tmp_path / "copy")
    assert Normalizer(tmp_path / "copy").batch_spans(TEXTS) == Normalizer().batch_spans(TEXTS)


def test_rules_go_by_name_and_not_by_position(folder, monkeypatch):
    before = Normalizer(folder).batch(TEXTS)
    for grammar in ALL.values():
        monkeypatch.setattr(grammar, "rules", grammar.rules[::-1])
        monkeypatch.setattr(grammar, "patterns", grammar.patterns[::-1])
    assert Normalizer(folder).batch(TEXTS) == before


def test_a_feature_whose_meaning_changed_is_refused_by_name(folder, monkeypatch):
    monkeypatch.setattr(shapes, "_RANGES", (0, 5, 50))
    with pytest.raises(SayableError, match=r'feature "\w* ?sizes?", whose meaning has changed'):
        SpanRanker.load(folder)


@pytest.mark.parametrize("model", [SHIPPED_MODEL, COMPAT / "speech-2"])
def test_a_model_is_refused_if_a_feature_of_touching_tokens_is_gone(model, monkeypatch):
    of_span = features.FeatureExtractor.of_span

    def spaced(self, sentence, *span):
        return of_span(self, sentence._replace(gaps=[" "] * len(sentence.gaps)), *span)

    monkeypatch.setattr(features.FeatureExtractor, "of_span", spaced)
    with pytest.raises(SayableError, match=r'tight.*", whose meaning has changed'):
        SpanRanker.load(model)


def test_the_probes_cover_every_feature_template_that_has_weights(tmp_path):
    ranker = SpanRanker.load(SHIPPED_MODEL)
    ranker.save(tmp_path / "copy")
    probes = json.loads((tmp_path / "copy/model.json").read_text(encoding="utf-8"))["probes"]
    probed = {feature.partition("=")[0] for *_, found in probes for feature in found}
    assert {feature.partition("=")[0] for feature in ranker.weights.rows} <= probed


def test_a_damaged_file_is_refused(folder):
    (folder / "weights.tsv.gz").write_bytes(b"")
    with pytest.raises(SayableError, match=r"weights\.tsv\.gz has changed"):
        SpanRanker.load(folder)


def test_the_shipped_model_is_small_and_says_who_made_it():
    assert sum(path.stat().st_size for path in SHIPPED_MODEL.iterdir()) < 25e6
    assert json.loads((SHIPPED_MODEL / "model.json").read_text(encoding="utf-8"))["format"] == 3
