"""The commands, each in a process of its own, beside Kaggle's own."""

import json
import shlex
from pathlib import Path

from sayable.competition.submission import submit_line


def test_the_printed_line_submits_and_scores_finds_it(server, command, make_run, out):
    run = make_run()
    command(*shlex.split(submit_line(run)))
    assert server.uploads == [run.submission.read_bytes()]
    [score] = json.loads(command("sayable", "scores", "--out", out, "--json").stdout)
    assert (score["id"], score["private"], score["rank"]) == (run.id, 0.993, 4)

    server.fail("ListSubmissions", (429, b"", {"Retry-After": "3600"}))
    done = command("sayable", "scores", "--out", out)
    assert "these are the stored scores" in done.stderr
    row = f"{run.id} 0.99600 0.9800 0.99500 0.99300 -0.00300 4 silver"
    assert row in " ".join(done.stdout.split())


def test_submit_with_a_key_file_and_scores_offline(server, signed_out, command, make_run, out):
    run = make_run()
    key = {"username": server.user, "key": server.key}
    Path.home().joinpath(".kaggle", "kaggle.json").write_text(json.dumps(key))
    done = command("sayable", "submit", run.id, "-m", "first try", "--out", out, "--json")
    assert json.loads(done.stdout)["medal"] == "silver"
    assert server.submissions[0]["description"].endswith("first try")
    assert server.key not in done.stderr

    server.requests.clear()
    assert "0.99300" in command("sayable", "scores", "--out", out, "--offline").stdout
    assert not server.requests


def test_a_stale_token_is_one_line_on_stderr(signed_out, command, monkeypatch):
    monkeypatch.setenv("KAGGLE_API_TOKEN", "stale")
    done = command("sayable", "download", status=1)
    assert done.stdout == ""
    assert done.stderr.startswith("error: The Kaggle credentials in KAGGLE_API_TOKEN")
    assert done.stderr.count("\n") == 1
