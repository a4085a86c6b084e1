import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import pytest

import sayable
from sayable.runtime import cache


@dataclass
class Note:
    text: str

    def save(self, folder):
        (folder / "note").write_text(self.text)

    @classmethod
    def load(cls, folder):
        return cls((folder / "note").read_text())


def reuse(text, inputs=(1,), code=("features",)):
    return cache.reuse(Note, lambda: Note(text), list(inputs), list(code)).text


@pytest.mark.usefixtures("empty_cache")
def test_a_stage_is_made_once_for_the_same_inputs():
    assert [reuse("first"), reuse("second"), reuse("third", [2])] == ["first", "first", "third"]


@pytest.mark.usefixtures("empty_cache")
def test_code_from_outside_is_never_trusted_to_be_the_same():
    assert [reuse(text, code=[reuse]) for text in ("first", "second")] == ["first", "second"]


@pytest.mark.usefixtures("empty_cache")
def test_runs_at_once_agree():
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(reuse, "abcdefgh"))) == 1


def test_a_damaged_stage_is_made_again(empty_cache):
    reuse("first")
    next(empty_cache.rglob("note")).unlink()
    assert [reuse("second"), reuse("third")] == ["second", "second"]


@pytest.mark.usefixtures("empty_cache")
def test_a_stage_that_met_a_full_disk_leaves_nothing_to_trust(monkeypatch):
    def save(self, folder):
        (folder / "note").write_text("half")
        Path("/dev/full").write_text("rest")

    with monkeypatch.context() as patch:
        patch.setattr(Note, "save", save)
        with pytest.raises(sayable.SayableError, match="No space"):
            reuse("first")
    assert reuse("second") == "second"


@pytest.mark.usefixtures("empty_cache")
def test_the_stages_used_longest_ago_make_room(monkeypatch):
    monkeypatch.setattr(cache, "_MAX_BYTES", 150_000)
    reuse("a" * 100_000, [1])
    reuse("b" * 100_000, [2])
    assert [reuse("c", [2])[0], reuse("c", [1])[0]] == ["b", "c"]


def test_a_grammar_edit_keeps_the_networks_and_nothing_else(
    demo_folder, quick_config, empty_cache, tmp_path
):
    shutil.copytree(Path(sayable.__file__).parent, tmp_path / "sayable")
    script = (
        "import sys; sys.meta_path[:] = [f for f in sys.meta_path if 'editable' not in repr(f)];"
        "from sayable.cli import main; main()"
    )
    flags = ["--config", quick_config, "--model", "model"]
    train = [sys.executable, "-c", script, "train", demo_folder / "en_train.csv", *flags]

    def stages():
        subprocess.run(train, cwd=tmp_path, check=True)
        return {path.name for path in empty_cache.iterdir()}

    before = stages()
    with (tmp_path / "sayable/models/grammars/money.py").open("a") as grammar:
        grammar.write("\ngrammar.token(lambda written: [])\n")
    assert sorted(name.split("-")[0] for name in stages() - before) == ["basestage", "blend"]


def test_a_stage_whose_file_has_changed_is_made_again(empty_cache):
    reuse("first")
    next(empty_cache.rglob("note")).write_text("zeros")
    assert [reuse("second"), reuse("third")] == ["second", "second"]


def test_a_stage_is_private(empty_cache):
    reuse("first")
    assert [path.stat().st_mode & 0o777 for path in empty_cache.iterdir()] == [0o700]


@pytest.mark.parametrize("place", ["stages/x", "{stage}", "{stage}/result/content"])
def test_a_users_files_in_the_cache_are_never_pruned(empty_cache, monkeypatch, place):
    reuse("first")
    notes = empty_cache.parent / place.format(stage=next(empty_cache.iterdir())) / "notes"
    notes.parent.mkdir(exist_ok=True)
    notes.write_text("mine")
    next(empty_cache.rglob("note")).unlink()
    monkeypatch.setattr(cache, "_MAX_BYTES", 0)
    assert [reuse("second"), reuse("third", [2])] == ["second", "third"]
    assert notes.read_text() == "mine"


def test_the_draft_of_a_killed_stage_goes_when_another_is_made(empty_cache):
    reuse("first")
    draft = next(empty_cache.iterdir()) / ".sayable-draft-killed"
    (draft / "new").mkdir(parents=True)
    reuse("second", [2])
    assert not draft.exists()
