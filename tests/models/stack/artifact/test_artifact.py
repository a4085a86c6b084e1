import json
import shutil
import subprocess
import sys

import numpy as np
import pytest

from sayable import __version__
from sayable.competition.training.corpora import to_tokens
from sayable.errors import SayableError
from sayable.features import characters, context, table
from sayable.features.columns import named
from sayable.features.tokens import Tokens
from sayable.models import grammars
from sayable.models.pipeline import Pipeline


@pytest.fixture(scope="module")
def saved(demo_pipeline, tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved") / "model"
    demo_pipeline.save(folder)
    return folder


def replace_feature(monkeypatch, feature):
    kept = [f for f in table.TOKEN_FEATURES if f.__name__ != feature.__name__]
    monkeypatch.setattr(table, "TOKEN_FEATURES", [*kept, feature])


def test_the_manifest_has_the_version_and_every_name(saved):
    manifest = json.loads((saved / "model.json").read_bytes())
    assert __version__ in manifest.values()
    assert manifest["rules"]["date.year"] == "DATE"
    assert "pronounceability" in manifest["features"]["token"]
    assert "cue at -1" in manifest["token_columns"]


def test_loading_depends_on_no_setting_that_only_training_needs(saved):
    stored = "".join(path.read_text("utf-8") for path in saved.rglob("*.json"))
    assert not any(f'"{name}":' in stored for name in ("units", "epochs", "routine_after", "trees"))


def test_edits_to_rules_cues_templates_and_features_change_no_score(
    saved, demo_pipeline, demo_unseen, edit_everything
):
    tokens = to_tokens(demo_unseen)
    before = demo_pipeline.predict(tokens)
    edit_everything()
    after = Pipeline.load(saved).predict(tokens)
    assert after.spoken().tolist() == before.spoken().tolist()
    np.testing.assert_equal(after.scores, before.scores)


def test_a_new_rule_is_offered_only_for_a_number_that_nothing_else_reads(saved, monkeypatch):
    pipeline, readings = Pipeline.load(saved), grammars.readings
    new = {
        "$5": [*readings("$5"), ("money.new", "five bucks")],
        "5¤": [("money.new", "five coins")],
    }
    monkeypatch.setattr(grammars, "RULES", grammars.RULES | {"money.new": "MONEY"})
    monkeypatch.setattr(grammars, "readings", new.get)
    assert pipeline.read(Tokens.of([["$5", "5¤"]])).tolist() == ["five dollars", "five coins"]


def test_rules_that_swap_their_words_are_refused_by_name(saved, swap_dr):
    swap_dr()
    with pytest.raises(SayableError, match=r"The rule .plain\..*expansion. has changed"):
        Pipeline.load(saved)


def test_a_feature_with_a_new_meaning_is_refused_by_name(saved, monkeypatch):
    def roundness(written):
        return written.count("0")

    replace_feature(monkeypatch, roundness)
    with pytest.raises(SayableError, match='The feature "roundness" has changed'):
        Pipeline.load(saved)


def test_a_features_columns_may_be_reordered_and_added_to(saved, demo_pipeline, monkeypatch):
    @named("new", "stem", "token")
    def length(written):
        return 0, *characters.length(written)[::-1]

    tokens = Tokens.of([["the", "FBI's", "1990"]])
    replace_feature(monkeypatch, length)
    np.testing.assert_equal(
        Pipeline.load(saved).predict(tokens).scores, demo_pipeline.predict(tokens).scores
    )


def test_an_attribute_that_is_changed_or_renamed_is_refused_by_name(saved, monkeypatch):
    monkeypatch.setitem(context.ATTRIBUTES, "suffix", lambda written, _: written[-3:])
    with pytest.raises(SayableError, match='"attribute suffix" has changed'):
        Pipeline.load(saved)
    monkeypatch.delitem(context.ATTRIBUTES, "suffix")
    with pytest.raises(SayableError, match="attribute 'suffix'"):
        Pipeline.load(saved)


@pytest.mark.parametrize(
    "part", ["lstm/vectors.npy", "lstm/weights.npz", "tables/cues.tsv", "blend/trees.txt.gz"]
)
def test_a_damaged_file_is_refused_by_name(part, saved, tmp_path):
    path = shutil.copytree(saved, tmp_path / "model") / part
    content = path.read_bytes()
    path.write_bytes(content[:200].ljust(len(content), b"\0"))
    with pytest.raises(SayableError, match=f"damaged.*{part}"):
        Pipeline.load(tmp_path / "model")


def test_a_users_file_inside_a_model_is_never_deleted(saved, demo_pipeline, tmp_path):
    notes = shutil.copytree(saved, tmp_path / "model") / "frequency/notes.txt"
    notes.write_text("mine")
    with pytest.raises(SayableError, match=r"notes\.txt"):
        demo_pipeline.save(tmp_path / "model")
    assert notes.read_text() == "mine"


def test_reading_imports_no_training_code_and_no_dictionary(saved):
    script = f"""
import sys
from sayable.models.pipeline import Pipeline
print(Pipeline.load({str(saved)!r}).probabilities([["in", "1990"]], [(0, 1)]))
print(*sys.modules)
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    probabilities, modules = done.stdout.splitlines()
    assert "nineteen ninety" in probabilities
    assert not set(modules.split()) & {
        *("keras", "tensorflow", "pocketsphinx", "sayable.competition"),
        *(
            "sayable.models.stack.training",
            "sayable.models.stack.lstm.network",
            "sayable.features.embeddings.skipgram",
        ),
    }
