"""A program that follows a release's docs must keep working."""

import asyncio
import doctest
import re
import shutil
import sys
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import pytest

import sayable
from sayable import competition, progress
from sayable.competition.runs import list_runs
from sayable.features import table
from sayable.models import pipeline

HERE = Path(__file__).parent

each_release = pytest.mark.parametrize("release", [1, 2])


def examples(release, page):
    text = (HERE / f"examples-{release}.txt").read_text("utf-8")
    section = text.split(f"## {page}\n")[1].split("\n## ")[0]
    return re.findall("```python\n(.*?)```", section, re.DOTALL)


def run(code, **names):
    if code.startswith(">>>"):
        test = doctest.DocTestParser().get_doctest(code, names, "example", None, 0)
        assert not doctest.DocTestRunner().run(test).failed
    else:
        exec(code, names)
    return names


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("release", "added"),
    [
        (1, {"doubled_letter", "styles"}),
        (2, {"after_isbn", "doubled_letter", "forest", "rule_wins"}),
    ],
)
def test_the_steps_with_features_and_models_of_ones_own(release, added, demo_folder, monkeypatch):
    for name in ("TOKEN_FEATURES", "SENTENCE_FEATURES", "CANDIDATE_FEATURES"):
        monkeypatch.setattr(table, name, [*getattr(table, name)])
    monkeypatch.setattr(pipeline, "MODELS", [*pipeline.MODELS])
    monkeypatch.setattr(progress, "show_progress", lambda: None)  # It would outlast the test.
    shutil.copytree(demo_folder, "data")
    steps, *additions = examples(release, "extending")
    run("\n".join(additions), __name__="__main__")
    names = run(steps)

    assert pipeline.MODELS[-1].name in competition.score_table(names["out_of_fold"]).index
    assert len(Path("mine.csv").read_text("utf-8").splitlines()) == len(names["test"]) + 1
    names["model"].save("model")
    assert added <= {*pipeline.Pipeline.load("model").blend.columns}


def test_saving_results_from_python(demo_folder, trees_only, monkeypatch):
    shutil.copytree(demo_folder, "data")
    monkeypatch.setattr(competition, "validate", partial(competition.validate, settings=trees_only))
    run(*examples(2, "runs"))
    assert [run.label for run in list_runs()] == ["plain", "cautious"]


@each_release
def test_comparing_runs(release, capsys):
    for name in ("first", "second"):
        shutil.copytree(HERE / f"run-{release}", f"submissions/{name}")
    run(*examples(release, "report"))
    assert float(capsys.readouterr().out.splitlines()[0]) == 1


@each_release
def test_grammars(release):
    run(examples(release, "grammars")[0])


def test_a_grammar_class_of_ones_own():
    names = run(examples(2, "grammars")[1], __name__="dice")
    assert [rule.name for rule in names["grammar"].rules] == ["dice.throw"]


def test_speech_1():
    plain, options = examples(1, "speech")
    run(plain)
    assert run(options, sayable=sayable)["say"]("SQL") == "sequel"


def test_speech_2(monkeypatch):
    class Agent:
        """The one part of LiveKit's class that the example uses."""

        default = SimpleNamespace(tts_node=lambda agent, text, settings: text)

    async def pieces():
        yield "It is **$5**."

    async def heard(assistant):
        return "".join([text async for text in assistant.tts_node(pieces(), None)])

    monkeypatch.setitem(sys.modules, "livekit.agents", SimpleNamespace(Agent=Agent))
    plain, stream, livekit, pipecat = examples(2, "speech")
    run(plain)
    run(stream, sayable=sayable)
    assert asyncio.run(heard(run(livekit)["Assistant"]())) == "It is five dollars."
    assert asyncio.run(run(pipecat)["speak"]("It is **$5**.", "sentence")) == "It is five dollars."


@each_release
@pytest.mark.skipif(not find_spec("tantivy"), reason="needs the oov extra")
def test_term_translation(release):
    shutil.copytree(HERE.parents[1] / "docs/examples", "docs/examples")
    assert run(*examples(release, "oov"))["best"].text.lower() == "oort cloud"
