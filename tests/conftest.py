"""A small demo competition and real models trained on it, shared by all the tests."""

import os
import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import settings as hypothesis_settings

from sayable import competition
from sayable.competition.demo import write_demo

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SAYABLE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SAYABLE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "stages"


@pytest.fixture(scope="session")
def quick_config():
    return Path(__file__).with_name("quick.toml")


@pytest.fixture(scope="session")
def quick(quick_config):
    return competition.read_settings(quick_config)


@pytest.fixture(scope="session")
def trees_only(quick):
    """Settings for tests that have no need of the network, which is the slow part."""
    return replace(quick, without=("lstm",))


@pytest.fixture(scope="session")
def demo_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    write_demo(folder, sentences=600)
    return folder


@pytest.fixture(scope="session")
def demo_train(demo_folder):
    return competition.read_labelled(demo_folder / "en_train.csv")


@pytest.fixture(scope="session")
def demo_unseen(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unseen")
    write_demo(folder, sentences=200, seed=7)
    return competition.read_labelled(folder / "en_train.csv")


@pytest.fixture(scope="session")
def demo_pipeline(demo_train, quick, private_cache):
    return competition.train(demo_train, settings=quick)


@pytest.fixture(scope="session")
def labelled_frame():
    """Return a function from sentences to a frame. One is `["in", ("5", "five", "DIGIT")]`."""
    import pandas as pd

    def make(sentences):
        rows = [
            (sentence_id, token_id, *((token, token, "PLAIN") if isinstance(token, str) else token))
            for sentence_id, sentence in enumerate(sentences)
            for token_id, token in enumerate(sentence)
        ]
        return pd.DataFrame(rows, columns=["sentence_id", "token_id", "before", "after", "class"])

    return make


@pytest.fixture
def sayable_command(tmp_path):
    """Return a function that runs the command in a new folder, as a user without Kaggle would."""

    def run(*arguments, wait=True, **variables):
        kept = {k: v for k, v in os.environ.items() if not k.startswith(("KAGGLE_", "XDG_"))}
        options = {
            "args": [sys.executable, "-m", "sayable", *map(str, arguments)],
            "env": kept | {"HOME": str(tmp_path)} | variables,
            "cwd": tmp_path,
            "text": True,
            # A shell's background jobs inherit a deafness to Ctrl-C.
            "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
        }
        return subprocess.run(**options, check=False) if wait else subprocess.Popen(**options)

    return run


@pytest.fixture
def edit_everything(monkeypatch, tmp_path):
    """Return a function that reorders, inserts and appends all that has a position."""
    from sayable.features import lexicon, table
    from sayable.models import grammars
    from sayable.models.stack import contexts

    def first(*_):
        return 7

    def last(*_):
        return 1, 2

    def edit():
        readings, rules = grammars.readings, dict(reversed(grammars.RULES.items()))
        new = [("plain.first", "first"), ("date.last", "last")]
        monkeypatch.setattr(grammars, "readings", lambda w: [new[0], *readings(w)[::-1], new[1]])
        monkeypatch.setattr(grammars, "RULES", {new[0][0]: "PLAIN", **rules, new[1][0]: "DATE"})

        templates = [[("word", 3)], *contexts.TEMPLATES[::-1], [("suffix", -1)]]
        monkeypatch.setattr(contexts, "TEMPLATES", templates)
        for group in ("TOKEN", "NEIGHBOUR", "SENTENCE", "CANDIDATE"):
            features = getattr(table, f"{group}_FEATURES")
            monkeypatch.setattr(table, f"{group}_FEATURES", [first, *features[::-1], last])

        cues = shutil.copytree(lexicon.TABLES, tmp_path / "tables") / "cues.tsv"
        header, *lines = cues.read_text("utf-8").splitlines()
        cues.write_text("\n".join([header, "first\thenry in", *lines[::-1], "last\tthe"]), "utf-8")
        monkeypatch.setattr(lexicon, "TABLES", cues.parent)

    return edit


@pytest.fixture
def swap_dr(monkeypatch):
    """Return a function that makes the rules for "doctor" and "drive" say each other's word."""
    from sayable.models import grammars

    readings, other = grammars.readings, {"doctor": "drive", "drive": "doctor"}
    return lambda: monkeypatch.setattr(
        grammars, "readings", lambda w: [(rule, other.get(s, s)) for rule, s in readings(w)]
    )
