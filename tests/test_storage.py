import pytest

from sayable import storage
from sayable.errors import SayableError


def write_then_fail(path):
    with storage.atomic(path) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt


def test_an_interrupted_write_keeps_the_old_file(tmp_path):
    path = tmp_path / "file"
    path.write_text("whole")
    with pytest.raises(KeyboardInterrupt):
        write_then_fail(path)
    assert path.read_text() == "whole"
    assert list(tmp_path.iterdir()) == [path]


def test_a_folder_is_replaced_whole(tmp_path):
    folder = tmp_path / "model"
    for name in ("first", "second"):
        with storage.atomic(folder) as draft:
            draft.mkdir()
            (draft / name).touch()
    assert [path.name for path in folder.iterdir()] == ["second"]


@pytest.mark.parametrize(
    ("content", "message"),
    [(None, "holds no sayable model"), ("{", "damaged"), ('{"format": 2}', "Upgrade sayable")],
)
def test_an_unusable_manifest_is_explained(tmp_path, content, message):
    if content:
        (tmp_path / "model.json").write_text(content)
    with pytest.raises(SayableError, match=message):
        storage.read_manifest(tmp_path, "model", 1)


def test_a_model_that_a_user_has_added_to_is_not_replaceable(tmp_path):
    storage.write_manifest(tmp_path, "model", 1, {})
    storage.check_replaceable(tmp_path, "model")
    (tmp_path / "notes.txt").touch()
    with pytest.raises(SayableError, match=r"also holds notes\.txt"):
        storage.check_replaceable(tmp_path, "model")


@pytest.mark.parametrize("name", ["thesis.txt", "model.json"])
def test_a_folder_of_other_files_is_not_replaceable(tmp_path, name):
    (tmp_path / name).write_text('{"format": "layers-model"}')
    with pytest.raises(SayableError, match="is no sayable model"):
        storage.check_replaceable(tmp_path, "model")


def test_writing_to_a_link_replaces_what_it_leads_to(tmp_path):
    (tmp_path / "link.json").symlink_to("real.json")
    storage.write_json(tmp_path / "link.json", 7)
    assert (tmp_path / "link.json").is_symlink()
    assert (tmp_path / "real.json").read_text() == "7\n"
