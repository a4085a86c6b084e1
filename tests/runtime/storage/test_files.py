import resource
import signal
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from sayable.errors import SayableError
from sayable.runtime import storage


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def write_folder(path, *names):
    with storage.atomic(path) as draft:
        draft.mkdir()
        for name in names:
            (draft / name).touch()


def python(script, folder, **options):
    start = "import os; from pathlib import Path; from sayable.runtime import storage\n"
    command = [sys.executable, "-c", start + script]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, **options)


def test_an_interrupted_write_keeps_the_old_file(tmp_path):
    def write_then_fail():
        with storage.atomic(path) as draft:
            draft.write_text("half")
            raise KeyboardInterrupt

    path = tmp_path / "file"
    path.write_text("whole")
    with pytest.raises(KeyboardInterrupt):
        write_then_fail()
    assert path.read_text() == "whole"
    assert list(tmp_path.iterdir()) == [path]


def test_a_folder_is_replaced_whole(tmp_path):
    write_folder(tmp_path / "model", "first")
    write_folder(tmp_path / "model", "second")
    assert [path.name for path in tmp_path.rglob("*")] == ["model", "second"]


def test_writing_to_a_link_replaces_what_it_leads_to(tmp_path):
    (tmp_path / "link.json").symlink_to("real.json")
    storage.write_json(tmp_path / "link.json", 7)
    assert (tmp_path / "link.json").is_symlink()
    assert (tmp_path / "real.json").read_text() == "7\n"


def test_a_replaced_file_keeps_its_permissions(tmp_path):
    (tmp_path / "file").touch(0o600)
    storage.write_json(tmp_path / "file", 7)
    assert mode(tmp_path / "file") == 0o600


def test_a_replaced_folder_keeps_its_permissions_at_any_depth(tmp_path):
    folder = tmp_path / "model"
    write_folder(folder, "weights")
    folder.chmod(0o700)
    (folder / "weights").chmod(0o640)
    write_folder(folder, "weights")
    assert (mode(folder), mode(folder / "weights")) == (0o700, 0o640)


def test_a_private_file_and_its_new_folder_are_closed_to_others(tmp_path):
    with storage.atomic(tmp_path / "cache" / "reply", private=True) as draft:
        draft.touch()
    assert (mode(tmp_path / "cache"), mode(tmp_path / "cache" / "reply")) == (0o700, 0o600)


def test_a_failed_write_names_its_path_and_leaves_nothing(tmp_path):
    script = "with storage.saving(Path('model'), 'model', 2) as draft:\n"
    script += "    storage.write_json(draft / 'big.json', 'a' * 9999)"
    result = python(
        script, tmp_path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999))
    )
    assert f"Cannot write {tmp_path / 'model/big.json'}: File too large" in result.stderr
    assert not any(tmp_path.iterdir())


def test_a_path_through_a_file_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SayableError, match=r"Cannot write .*file/a/b\.json: Not a directory"):
        storage.write_json(tmp_path / "file/a/b.json", 7)


def test_a_missing_input_is_not_blamed_on_the_output(tmp_path):
    with pytest.raises(FileNotFoundError, match="input"), storage.atomic(tmp_path / "output"):
        (tmp_path / "input").read_text()


def test_the_next_write_removes_a_killed_writers_draft(tmp_path):
    script = "with storage.atomic(Path('a')) as draft: draft.touch(); os.kill(os.getpid(), 9)"
    assert python(script, tmp_path).returncode == -signal.SIGKILL
    assert any(tmp_path.iterdir())
    storage.write_json(tmp_path / "b", 7)
    assert list(tmp_path.iterdir()) == [tmp_path / "b"]


def test_a_folder_that_was_moved_aside_by_a_killed_writer_comes_back(tmp_path):
    write_folder(tmp_path / "model", "old")
    script = (
        "Path.replace = lambda self, to: (os.replace(self, to), os.kill(os.getpid(), 9))\n"
        "with storage.atomic(Path('model')) as draft: draft.mkdir()"
    )
    assert python(script, tmp_path).returncode == -signal.SIGKILL
    storage.remove_stale_drafts(tmp_path)
    assert [path.name for path in tmp_path.rglob("*")] == ["model", "old"]


def test_writers_in_one_folder_leave_each_others_drafts_alone(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: storage.write_json(tmp_path / str(n), n), range(200)))
    assert sorted(int(path.read_text()) for path in tmp_path.iterdir()) == list(range(200))


def overwrite(path, text, *copies):
    with storage.overwriting(path, copies) as draft:
        draft.write_text(text)


def test_our_own_file_is_replaced_until_it_is_edited(tmp_path):
    path = tmp_path / "submission.csv"
    for text in ("first", "second"):
        overwrite(path, text)
        assert path.read_text() == text
    path.write_text("second, corrected by hand")
    with pytest.raises(SayableError, match="has been edited"):
        overwrite(path, "third")
    assert path.read_text() == "second, corrected by hand"


def test_an_unknown_file_is_replaced_only_if_a_copy_stays(tmp_path):
    path, copy = tmp_path / "submission.csv", tmp_path / "copy.csv"
    path.write_text("notes")
    copy.write_text("other")
    with pytest.raises(SayableError, match="was not written by sayable"):
        overwrite(path, "new", copy)
    copy.write_text("notes")
    overwrite(path, "new", copy)
    assert path.read_text() == "new"
