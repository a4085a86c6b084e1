"""Runs the docs' example of a competition rule, in a process of its own."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from sayable.models.grammars import ALL, Grammar, register

PAGE = Path(__file__).parents[3] / "docs/grammars.md"
PROGRAM = """
import json, sys
from dataclasses import replace
import pandas as pd
from sayable import competition
from sayable.models.grammars import offers

before = offers("Nf3")
import plugin

words = "one two three four five six seven eight".split()
moves = [(f"N{f}{r + 1}", f"knight to {f} {words[r]}") for f in "abcdegh" for r in range(8)]
rows = [(10_000 + n, 0, "PLAIN", *move) for n, move in enumerate(moves)]
train = competition.read_labelled(sys.argv[2])
added = pd.DataFrame(rows, columns=["sentence_id", "token_id", "class", "before", "after"])
train = pd.concat([train[added.columns], added], ignore_index=True)
settings = replace(competition.read_settings(sys.argv[1]), without=("lstm",))
test = pd.DataFrame({"sentence_id": [0, 1], "token_id": 0, "before": ["word", "Nf3"]})
predicted = competition.predict(competition.train(train, settings=settings), test)["after"]
print(json.dumps([before, offers("Nf3"), offers("A4"), offers("st"), list(predicted)]))
"""


def test_a_plugin_adds_a_class_and_a_rule_that_a_new_model_learns(
    tmp_path, quick_config, demo_folder
):
    [code] = re.findall('```python\n("""plugin.py.*?)```', PAGE.read_text("utf-8"), re.DOTALL)
    (tmp_path / "plugin.py").write_text(code)
    (tmp_path / "main.py").write_text(PROGRAM)
    command = [sys.executable, tmp_path / "main.py", quick_config, demo_folder / "en_train.csv"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    before, after, paper, saint, predicted = json.loads(done.stdout)
    assert list(before) == ["PLAIN"]
    assert after == {"CHESS": ["knight to f three"]}
    assert paper == {"PLAIN": ["letter size"], "ADDRESS": ["a four"]}
    assert saint["PLAIN"] == ["saint", "street", "st"]
    assert predicted == ["word", "knight to f three"]


def test_a_name_that_is_taken_is_refused():
    with pytest.raises(ValueError, match="already a class MONEY"):
        register(Grammar("MONEY"))
    with pytest.raises(ValueError, match=r'already a rule "date\.year"'):
        ALL["DATE"].rule("year")


def test_an_unknown_shape_is_refused():
    with pytest.raises(ValueError, match='no shape "digits"'):
        Grammar("DICE").token("[0-9]d", shapes="digits")(lambda _: ())
