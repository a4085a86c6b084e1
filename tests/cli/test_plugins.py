"""A plugin cannot be unloaded, so these tests use other processes."""

import hashlib
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from sayable.competition import load_plugin
from sayable.competition.runs import find_run
from sayable.competition.training.training import additions
from sayable.errors import SayableError

PAGE = (Path(__file__).parents[2] / "docs/extending.md").read_text("utf-8")
DOCUMENTED = re.search(r"## Plugins\n.*?```python\n(.*?)```", PAGE, re.DOTALL)[1]
# It leaves a file for each process that runs it.
TRACE = "\nimport os, pathlib\npathlib.Path(f'ran-{os.getpid()}').touch()\n"


def test_a_plugin_reaches_workers_the_run_the_cache_and_the_stored_model(
    sayable_command, demo_folder, quick_config, tmp_path
):
    def sayable(*arguments):
        done = sayable_command(*arguments)
        assert done.returncode == 0, done.stderr
        return done

    plugin = tmp_path / "mine.py"
    plugin.write_text(DOCUMENTED + TRACE)
    digest = hashlib.sha256(plugin.read_bytes()).hexdigest()
    flags = ["--config", quick_config, "--set", "without=lstm,gate", "--folds", 2]
    sayable("run", "--data", demo_folder, *flags, "--jobs", 2, "--plugin", plugin, "--name", "a")
    assert len(list(tmp_path.glob("ran-*"))) == 3

    run = find_run(tmp_path / "submissions", "a")
    assert "forest" in run.read("metrics")["models"]
    assert (run.folder / "plugins/mine.py").read_bytes() == plugin.read_bytes()
    assert run.recipe.plugins == {"mine.py": digest}
    assert run.recipe.additions == ["feature doubled_letter", "model forest", "grammar DICE.throw"]
    assert digest in run.report.read_text("utf-8")

    # The stored command needs only the run's copy, and finds every stage in the cache.
    plugin.write_text(DOCUMENTED.replace("a == b", "a != b"))
    assert "features" not in sayable(*shlex.split(run.repeat)[1:], "--jobs", 1).stderr
    edited = sayable("validate", demo_folder, *flags, "--only-fold", 0, "--plugin", plugin)
    assert "features" in edited.stderr
    assert f"plugin mine.py {digest[:6]}" in sayable("runs").stdout
    differences = json.loads(sayable("compare", "a", "latest", "--json").stdout)["recipes"]
    assert "plugin mine.py" in [difference["name"] for difference in differences]

    (tmp_path / "dice.csv").write_text("sentence_id,token_id,before\n0,0,2d6\n")
    predict = ["predict", "dice.csv", "--model", run.model, "--out", "out.csv"]
    ran = set(tmp_path.glob("ran-*"))
    refusal = sayable_command(*predict).stderr
    assert "trained with the plugin mine.py, and it is not loaded" in refusal
    assert set(tmp_path.glob("ran-*")) == ran
    assert "a different version" in sayable_command(*predict, "--plugin", plugin).stderr
    sayable(*predict, "--plugin", re.search(r"--plugin (\S+)", refusal)[1])
    assert '"two six sided dice"' in (tmp_path / "out.csv").read_text()
    said = sayable("say", "$5", "--model", run.model, "--plugin", run.folder / "plugins/mine.py")
    assert said.stdout == "five dollars\n"


def test_the_inputs_that_a_plugin_lists_are_part_of_the_cache_key(tmp_path):
    (tmp_path / "mine.py").write_text("INPUTS = ['names.txt']")
    script = """
from pathlib import Path
from sayable.runtime import plugins
plugins.load_plugin("mine.py")
plugins.load_plugin("mine.py")
print(len({str(plugins.cache_key()) for text in "aba" if Path("names.txt").write_text(text)}))
Path("mine.py").write_text("")
plugins.load_plugin("mine.py")
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.stdout == b"2\n"
    assert b"restart Python" in done.stderr


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (None, r"Cannot read the plugin .*mine\.py"),
        ("x = 1\ndef", r"SyntaxError.*line 2"),
        ("x = 1\nimport absent_library", r"mine\.py, line 2 failed: ModuleNotFoundError"),
    ],
)
def test_a_broken_plugin_is_explained(tmp_path, source, message):
    if source:
        (tmp_path / "mine.py").write_text(source)
    with pytest.raises(SayableError, match=message):
        load_plugin(tmp_path / "mine.py")


def test_nothing_of_sayables_own_counts_as_an_addition():
    assert additions() == {}
