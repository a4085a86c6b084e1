"""The commands, each in a process of its own, beside Kaggle's own."""

import json
import subprocess
from pathlib import Path

from sayable.competition.demo import write_demo
from sayable.competition.kaggle import newest_submittable
from sayable.competition.runs import list_runs
from sayable.competition.submission import submit_line
from sayable.runtime.storage import digest

NOTEBOOK = Path(__file__).parents[3] / "docs/examples/competition.ipynb"
QUICK = ["--config", Path(__file__).parents[2] / "quick.toml", "--set", "without=lstm"]


def test_the_notebooks_model_goes_as_a_plugin_from_download_to_scores(
    server, ship, command, monkeypatch, out
):
    cells = (cell["source"] for cell in json.loads(NOTEBOOK.read_bytes())["cells"])
    (source,) = (lines[1:] for lines in cells if lines[0] == "%%writefile mine.py\n")
    Path("mine.py").write_text("".join(source))
    plugin = ["--plugin", "mine.py", "--jobs", 1]
    monkeypatch.setenv("KAGGLE_API_TOKEN", server.token)
    write_demo(Path("source"), sentences=200)
    ship({path.name: path.read_bytes() for path in Path("source").iterdir()})

    done = [
        command("sayable", "download"),
        command("sayable", "run", "--out", out, "--folds", 2, *QUICK, *plugin, "--submit"),
        command("sayable", "scores", "--out", out, "--json"),
    ]

    [run], [score] = list_runs(out), json.loads(done[-1].stdout)
    assert len(server.requests["File"]) == 1
    assert server.uploads == [run.submission.read_bytes()]
    assert "0.99300" in done[1].stdout
    assert "mine" in run.read("metrics")["models"]
    assert (run.model / "mine").is_dir()
    assert score["accuracy"] == run.read("metrics")["models"]["blend"]["accuracy"]
    assert (score["public"], score["private"], score["rank"]) == (0.995, 0.993, 4)
    written = [path.read_bytes() for path in Path().rglob("*") if path.is_file()]
    written += [(process.stdout + process.stderr).encode() for process in done]
    for secret in (server.token, server.key, server.signature):
        assert not any(secret.encode() in content for content in written)


def test_run_with_submit_fails_before_training_without_credentials(signed_out, command, out):
    write_demo(Path("data"), sentences=100)
    done = command("sayable", "run", "--out", out, "--submit", status=1)
    assert "no Kaggle credentials" in done.stderr
    assert not out.exists()


def test_run_with_submit_fails_before_training_on_part_of_the_test_file(command, out):
    write_demo(Path("data"), sentences=100)
    done = command("sayable", "run", "--out", out, "--submit", status=1)
    assert "the competition needs 2" in done.stderr
    assert not out.exists()


def test_the_printed_line_submits_and_scores_finds_it(server, command, make_run, out):
    run = make_run()
    subprocess.run(submit_line(run), shell=True, check=True)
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


def test_a_teammates_file_is_sent_once_and_is_never_the_default(
    server, command, make_run, out, expect_rows
):
    expect_rows(1)
    own = make_run()
    Path("ann.csv").write_text("id,after\n0_0,a\n")
    for _ in range(2):
        assert "file-ann.csv" in command("sayable", "submit", "ann.csv", "--out", out).stdout
    assert server.uploads == [b'"id","after"\n"0_0","a"\n']
    assert newest_submittable(out).id == own.id


def test_scores_finds_teammates_files_by_hash_or_else_by_name_and_size(server, command, out):
    for name in "abcd":
        Path(f"{name}.csv").write_text(f'"id","after"\n"0_0","{name}"\n')
    size = Path("a.csv").stat().st_size
    server.add_submission(f"sayable 20240101-000000 {digest(Path('a.csv'))[:12]}")
    server.add_submission("by hand", fileName="b.csv", totalBytes=size)
    server.add_submission("by hand", fileName="c.csv", totalBytes=size + 1)
    server.add_submission(f"sayable 20240101-000000 {'0' * 12}", fileName="d.csv", totalBytes=size)
    done = command("sayable", "scores", *sorted(Path().glob("*.csv")), "--out", out, "--json")
    assert [score["private"] for score in json.loads(done.stdout)] == [0.993, 0.993, None, None]


def test_a_stale_token_is_one_line_on_stderr(signed_out, command, monkeypatch):
    monkeypatch.setenv("KAGGLE_API_TOKEN", "stale")
    done = command("sayable", "download", status=1)
    assert done.stdout == ""
    assert done.stderr.startswith("error: The Kaggle credentials in KAGGLE_API_TOKEN")
    assert done.stderr.count("\n") == 1
