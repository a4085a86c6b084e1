import subprocess
import sys

import pytest

import sayable


def python(script, *arguments):
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def without(*modules):
    """Return a script that runs the command as if some modules were not installed."""
    hide = f"import sys; sys.modules.update(dict.fromkeys({modules!r}))"
    return f"{hide}; from sayable.cli import main; main()"


def test_the_version_is_known_to_python_and_the_command(sayable_command):
    assert sayable_command("--version").stdout == f"sayable {sayable.__version__}\n"
    assert {"normalize", "Normalizer", "__version__"} <= set(dir(sayable))


def test_help_lists_every_modules_commands(sayable_command):
    listed = {line.split()[0] for line in sayable_command("--help").stdout.splitlines() if line}
    assert {"say", "run", "compare", "submit", "oov"} <= listed


def test_say_needs_no_other_commands_module():
    done = python(without("sayable.cli.harness", "sayable.cli.oov"), "say", "--help")
    assert (done.returncode, done.stderr) == (0, "")


def test_say_without_options_needs_no_parser_and_reads_as_with_them():
    quick = python(without("pydantic"), "say", "It is 5.")
    assert quick.stdout == python(without(), "say", "--", "It is 5.").stdout == "It is five.\n"


@pytest.mark.parametrize("missing", ["pyarrow", "sayable.cli.harness"])
def test_a_light_install_says_what_to_install(missing):
    done = python(without(missing), "score", "a.csv", "b.csv")
    assert done.stderr.startswith(f"error: This command needs {missing}")
    assert done.stderr.endswith("from its clone: pip install .\n")
    assert " say " in python(without(missing), "--help").stdout


def test_what_running_text_shares_with_the_harness_imports_no_library():
    script = (
        "import sys; before = set(sys.modules);"
        "from sayable import delimited, errors, progress; import sayable.runtime.storage;"
        "print(*{m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert python(script).stdout == "sayable\n"


@pytest.mark.parametrize(
    "content", ["id,after\n\x1b[2J,a\n\x1b[2J,b\n", "id,before,\x1b[2J\n", "id,after\n\x1b[2J,a\n"]
)
def test_a_control_character_in_a_file_never_reaches_the_terminal(
    sayable_command, tmp_path, content
):
    (tmp_path / "a.csv").write_text(content)
    (tmp_path / "b.csv").write_text("sentence_id,token_id,class,before,after\n0,0,PLAIN,a,a\n")
    error = sayable_command("score", "a.csv", "b.csv").stderr
    assert "\\x1b[2" in error
    assert "\x1b" not in error


def test_a_control_character_in_a_warning_is_spelled_out():
    script = "from sayable.progress import *; show_progress(); log.warning('%s', 'a\\x1b')"
    assert python(script).stderr == "a\\x1b\n"
