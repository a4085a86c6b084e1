import json
import subprocess
import sys

COMMAND = [sys.executable, "-m", "sayable", "say"]


def run(*arguments, given=b""):
    return subprocess.run([*COMMAND, *arguments], input=given, capture_output=True)


def test_a_line_is_answered_before_the_next_is_sent():
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write("\ufeffIt costs €5.\r\n".encode())
        process.stdin.flush()
        assert process.stdout.readline() == b"It costs five euros.\r\n"
        assert process.communicate(b"2 more")[0] == b"two more"


def test_json_has_a_line_for_each_line_and_follows_the_options(tmp_path):
    lexicon = tmp_path / "lexicon.tsv"
    lexicon.write_text("\ufeffSQL\tsequel\r\n\r\n", encoding="utf-8")
    options = ["--json", "--lexicon", lexicon, "--skip", "MONEY", "--day-first"]
    done = run(*options, given=b"SQL costs $5\nIt is due on 3/4")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [line["spoken"] for line in lines] == [
        "sequel costs $5",
        "It is due on the third of April",
    ]
    (span,) = lines[1]["spans"]
    assert (span["start"], span["kind"]) == (13, "DATE")


def test_explain_shows_the_candidates():
    shown = run("--explain", "Ask Dr. Wu.").stdout.decode()
    assert shown.startswith("Ask Doctor Wu.\n")
    assert "Drive" in shown
    assert "The model chose it" in shown


def test_a_text_may_start_with_a_minus_and_a_mistyped_option_is_no_text():
    assert run("-5 is cold", "--day-first").stdout == b"minus five is cold\n"
    assert b"No such option: --explian" in run("--explian").stderr


def test_a_file_is_one_text_and_a_pipe_is_answered_by_the_line(tmp_path):
    wrapped = b"It cost $2.5\nmillion.\n"
    (tmp_path / "story.txt").write_bytes(wrapped)
    with (tmp_path / "story.txt").open() as file:
        done = subprocess.run(COMMAND, stdin=file, capture_output=True)
    assert done.stdout == b"It cost two point five million\ndollars.\n"
    assert run(given=wrapped).stdout == b"It cost two dollars and fifty cents\nmillion.\n"


def test_markup_on_a_pipe_is_one_text():
    given = b"- **105** APIs\n```\nx = 1\n```\n"
    done = run("--format", "markdown", "--locale", "en-GB", "--letters", "typed", given=given)
    assert done.stdout == b"one hundred and five API's.\n"


def test_the_speech_of_markup_ends_its_line():
    assert run("--format", "html", "<b>5</b>").stdout == b"five\n"


def test_a_bad_line_is_reported_and_the_others_are_answered():
    done = run(given=b"Take 1\ncaf\xe9 2\nTake 3\n")
    assert done.stdout.decode() == "Take one\ncaf\ufffd two\nTake three\n"
    assert (done.returncode, done.stderr[:26]) == (1, b"error: line 2 is not UTF-8")


def test_input_that_is_not_utf_8_is_refused():
    done = run(given="café 5".encode("utf-16"))
    assert done.returncode == 1
    assert done.stderr.startswith(b"error: Standard input is not UTF-8")
