import gzip
import json
import os
import pty
import subprocess
import sys

import pytest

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
    shown = run("--explain", "See 3/4 now.").stdout.decode()
    assert shown.startswith("See ")
    assert "three quarters" in shown
    assert "March fourth" in shown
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


def test_compressed_input_is_refused():
    done = run("--field", "text", given=gzip.compress(b'{"text": "5"}\n'))
    assert (done.returncode, done.stdout) == (1, b"")
    assert b"gunzip" in done.stderr


def test_say_as_and_urls():
    options = "--say-as", r"digits=(?<=n=)\d+", "--urls", "host"
    spoken = run(*options, "Use n=42 at https://tulip.org/a").stdout
    assert spoken.endswith(b"four two at tulip dot org\n")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--say-as", "digits"], b"KIND=REGEX"),
        (["--say-as", "colour=a"], b"no say-as kind"),
        (["--jobs", "2", "--format", "html"], b"--field"),
        (["--field", "text", "--json"], b"Choose one"),
        (["--field", "text"], b"from standard input. Write: < 5"),
    ],
)
def test_a_wrong_option_is_explained(options, message):
    done = run(*options, "5")
    assert done.returncode
    assert message in done.stderr
    assert b"Traceback" not in done.stderr


def test_a_tag_may_span_the_lines_of_a_pipe():
    given = b'<speak version="1.0"\n  a="2">It is 5\n{id} 6</speak>\n'
    spoken = run("--markup", "--keep", "{id}", given=given).stdout
    assert spoken == given.replace(b"5", b"five").replace(b"6", b"six")


def test_only_the_field_of_a_record_changes_and_a_bad_record_is_kept():
    records = [
        '{"audio": "1.wav",  "text" :"$5 \\u00e9", "duration": 1.50, "a": {"text": "2"}}\r\n',
        "\n",
        '{"text":"é 3","n":1e3}\n',
        '{"transcript": "4"}\n',
        '{"text": null}\n',
        "not JSON 7",
    ]
    given = "".join(records)
    done = run("--field", "text", given=given.encode())
    assert done.stdout.decode() == given.replace("$5", "five dollars").replace("é 3", "é three")
    assert done.returncode == 1
    assert done.stderr.decode().splitlines() == [
        'error: line 4 is written unchanged: it has no field "text" (found: transcript).',
        'error: line 5 is written unchanged: its field "text" is not a string.',
        "error: line 6 is written unchanged: it is not a JSON object.",
    ]


@pytest.mark.parametrize(
    ("options", "line"),
    [
        ([], "It cost $5\nmillion, said {}. \n"),
        (["--field", "a", "--format", "markdown"], '{{"a": "**5** {}"}}\n'),
    ],
)
def test_two_jobs_write_what_one_does_and_show_progress_on_a_terminal(tmp_path, options, line):
    (tmp_path / "in").write_text(
        "".join(line.format(f"{'x' * 400}z" + "y" * n) for n in range(200))
    )
    terminal, stderr = pty.openpty()
    outputs = []
    for jobs in "12":
        with (tmp_path / "in").open() as file:
            done = subprocess.run(
                [*COMMAND, *options, "--jobs", jobs],
                stdin=file,
                stdout=subprocess.PIPE,
                stderr=stderr if jobs == "2" else None,
                check=True,
            )
        outputs.append(done.stdout)
    shown = os.read(terminal, 10_000)
    os.close(terminal)
    os.close(stderr)
    assert outputs[0] == outputs[1]
    assert outputs[0].count(b"five million\ndollars" if not options else b'"five x') == 200
    assert b"Normalizing" in shown
