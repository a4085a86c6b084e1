import gzip
import json
import resource
import signal
import stat
import subprocess
import sys
import time

import pytest

from sayable.errors import SayableError
from sayable.oov import Index, Passage, read_passages
from sayable.oov.retrieval import engine
from sayable.oov.terms import Term
from sayable.runtime import storage

PASSAGES = [Passage("先说队列（queue）。", "结构", "a.md"), Passage.known("stack", "栈", "b.csv:1")]


@pytest.fixture
def folder(tmp_path):
    Index.build(PASSAGES, tmp_path / "index")
    return tmp_path / "index"


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_the_passages_are_plain_json_lines(folder):
    lines = gzip.decompress((folder / "passages.jsonl.gz").read_bytes()).splitlines()
    assert list(map(json.loads, lines)) == [
        {"text": "先说队列（queue）。", "title": "结构", "source": "a.md"},
        {"text": "栈（stack）", "source": "b.csv:1", "pair": ["stack", "栈"]},
    ]


def drop_a_file(folder, _):
    next(folder.rglob("*.term")).unlink()


def change_tantivy_format(folder, _):
    """Leave sound checksums on files that this tantivy cannot open."""
    manifest = json.loads((folder / "index.json").read_bytes())
    name = "engine/tantivy/meta.json"
    (folder / name).write_text('{"segments": "of another version"}')
    manifest["checksums"][name] = storage.digest(folder / name)
    (folder / "index.json").write_text(json.dumps(manifest))


def change_our_fields(_, monkeypatch):
    monkeypatch.setattr(engine, "VERSION", engine.VERSION + 1)


@pytest.mark.parametrize("change", [drop_a_file, change_tantivy_format, change_our_fields])
def test_an_engine_that_cannot_be_used_is_rebuilt_once_in_private(
    folder, cache, monkeypatch, change
):
    change(folder, monkeypatch)
    before = contents(folder)
    assert Index.load(folder).search(Term.parse("queue"), 5) == PASSAGES[:1]
    monkeypatch.setattr(engine.Engine, "write", lambda *_: pytest.fail("rebuilt again"))
    assert list(Index.load(folder).known_pairs("stack")) == PASSAGES[1:]
    assert contents(folder) == before
    assert [stat.S_IMODE(path.stat().st_mode) for path in cache.iterdir()] == [0o700]


def test_damaged_passages_are_refused(folder):
    (folder / "passages.jsonl.gz").write_bytes(gzip.compress(b'{"text": "other"}'))
    with pytest.raises(SayableError, match=r"is damaged \(passages.jsonl.gz has changed"):
        Index.load(folder)


def test_a_newer_format_is_reported(folder):
    (folder / "index.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(SayableError, match="Upgrade sayable"):
        Index.load(folder)


def test_an_index_is_a_source_when_named_but_not_inside_a_folder(folder):
    assert list(read_passages(folder)) == PASSAGES
    assert list(read_passages(folder.parent)) == []


def test_a_searched_index_is_replaced_and_keeps_its_permissions(folder):
    folder.chmod(0o700)
    assert Index.load(folder).search(Term.parse("队列"), 1)
    assert len(Index.build([Passage("堆")], folder)) == 1
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700


def test_a_failed_build_leaves_the_earlier_index(folder):
    before = contents(folder.parent)
    with pytest.raises(SayableError, match="no text to index"):
        Index.build([], folder)
    assert contents(folder.parent) == before


@pytest.mark.parametrize("name", ["notes.txt", "engine/notes.txt", "engine/tantivy/.notes"])
def test_a_file_added_at_any_depth_is_not_lost(folder, name):
    (folder / name).write_text("mine")
    with pytest.raises(SayableError, match=f"also holds {name}"):
        Index.build(PASSAGES, folder)
    assert (folder / name).read_text() == "mine"


@pytest.mark.parametrize(
    "content", ["mine", '{"format": 1, "entries": ["index.json", "thesis.txt"]}']
)
def test_a_folder_with_an_index_json_of_the_users_is_not_replaced(tmp_path, content):
    (tmp_path / "index.json").write_text(content)
    (tmp_path / "thesis.txt").write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(SayableError, match="is not a sayable index"):
        Index.build(PASSAGES, tmp_path)
    assert contents(tmp_path) == before


def test_a_full_disk_is_reported_by_path_and_leaves_nothing(tmp_path, examples):
    def limit_file_size():  # The passages fit, and tantivy's files do not.
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    command = [sys.executable, "-B", "-m", "sayable", "oov", "index", examples, "--index", "out"]
    ended = subprocess.run(
        command, cwd=tmp_path, preexec_fn=limit_file_size, capture_output=True, text=True
    )
    assert ended.stderr.startswith("error: Cannot write out: ")
    assert list(tmp_path.iterdir()) == []


def test_the_next_build_removes_what_a_killed_one_left(tmp_path):
    code = "import sys; from sayable.oov import *; Index.build(map(Passage, sys.stdin), 'out')"
    with subprocess.Popen([sys.executable, "-c", code], cwd=tmp_path, stdin=-1) as writer:
        while not list(tmp_path.rglob("meta.json")):
            assert writer.poll() is None
            time.sleep(0.02)
        writer.send_signal(signal.SIGKILL)
    Index.build(PASSAGES, tmp_path / "out")
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
