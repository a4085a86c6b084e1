"""The examples in the docs on running text and on grammars."""

import doctest
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import sayable

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["speech.md", "voice-agents.md", "grammars.md"])
def test_the_examples_hold(page):
    result = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert result.attempted > 0
    assert not result.failed


def test_a_unit_a_currency_and_a_class_each_take_one_file(tmp_path):
    page = (DOCS / "grammars.md").read_text(encoding="utf-8")
    unit, currency = re.findall("```text\n(.*?)```", page, re.DOTALL)[0].splitlines(keepends=True)
    ignored = shutil.ignore_patterns("oov", "competition", "__pycache__")
    shutil.copytree(Path(sayable.__file__).parent, tmp_path / "sayable", ignore=ignored)
    grammars = tmp_path / "sayable/models/grammars"
    (grammars / "dice.py").write_text(re.findall('```python\n(""".*?)```', page, re.DOTALL)[0])
    for table, row in (("units", unit), ("typed_currencies", currency)):
        with (grammars / f"tables/{table}.tsv").open("a", encoding="utf-8") as file:
            file.write(row)
    command = [sys.executable, "-m", "sayable", "say", "Roll 2d6 at 3 ftm, for FJ$5."]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout == "Roll two six sided dice at three fathoms, for five Fijian dollars.\n"
