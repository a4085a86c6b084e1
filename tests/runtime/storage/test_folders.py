import json

import pytest

import sayable
from sayable.errors import SayableError
from sayable.runtime import storage


@pytest.fixture
def folder(tmp_path):
    with storage.saving(tmp_path / "model", "model", 2, {"units": 16}) as draft:
        (draft / "lstm").mkdir()
        (draft / "empty").mkdir()
        (draft / "lstm/vectors").write_text("123")
    return tmp_path / "model"


def load(folder):
    with storage.loading(folder, "model", 2) as manifest:
        return manifest


def test_the_manifest_has_the_content_and_the_version(folder):
    manifest = load(folder)
    assert (manifest["units"], manifest["sayable"]) == (16, sayable.__version__)


def test_a_changed_or_missing_file_is_refused_by_name(folder):
    (folder / "lstm/vectors").write_text("100")
    with pytest.raises(SayableError, match=r"damaged \(lstm/vectors has changed"):
        load(folder)
    (folder / "lstm/vectors").unlink()
    with pytest.raises(SayableError, match=r"damaged \(lstm/vectors is missing"):
        load(folder)


def test_a_users_notes_do_not_stop_loading(folder):
    (folder / "notes.txt").touch()
    assert load(folder)["units"] == 16


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "holds no sayable model"),
        ("{", "damaged"),
        ("[]", "another program"),
        ('{"format": "layers-model"}', "another program"),
        ('{"format": 2}', "damaged"),
        ('{"format": 3}', "Upgrade sayable"),
    ],
)
def test_an_unusable_manifest_is_explained(tmp_path, content, message):
    if content:
        (tmp_path / "model.json").write_text(content)
    with pytest.raises(SayableError, match=message):
        load(tmp_path)


def test_an_untouched_folder_is_replaced(folder):
    with storage.saving(folder, "model", 2):
        pass
    assert [path.name for path in folder.iterdir()] == ["model.json"]


def test_a_file_that_is_added_while_saving_is_kept(folder):
    with pytest.raises(SayableError, match="also holds notes"), storage.saving(folder, "model", 2):
        (folder / "notes").write_text("mine")
    assert (folder / "notes").read_text() == "mine"
    assert json.loads((folder / "model.json").read_text())["units"] == 16


def test_a_subfolder_can_be_left_for_the_caller_to_check(folder):
    (folder / "lstm/vectors").write_text("100")
    with storage.loading(folder, "model", 2, unchecked="lstm") as manifest:
        assert storage.find_damage(folder, manifest["checksums"]) == "lstm/vectors has changed"


@pytest.mark.parametrize("error", [KeyError("rules"), EOFError(), FileNotFoundError()])
def test_a_folder_whose_checksums_match_is_never_called_damaged(folder, error):
    with pytest.raises(SayableError, match="intact") as raised, storage.loading(folder, "model", 2):
        raise error
    assert "damaged" not in str(raised.value)


def test_without_checksums_only_a_malformed_file_is_called_damaged(tmp_path):
    with pytest.raises(SayableError, match="is damaged"), storage.reading(tmp_path, "run"):
        json.loads("{")
    with pytest.raises(SayableError, match="cannot read the run"), storage.reading(tmp_path, "run"):
        raise TypeError


def test_a_run_given_as_a_model_points_to_its_model(folder):
    storage.write_manifest(folder.parent, "run", 2, {})
    with pytest.raises(SayableError, match=f"holds a sayable run.* Its model is {folder}"):
        load(folder.parent)


def test_a_speech_model_of_any_format_is_named_as_such(tmp_path):
    storage.write_manifest(tmp_path, "model", 99, {"type": "speech"})
    with pytest.raises(SayableError, match=r"holds a speech model.* sayable say --model"):
        storage.check_model_type(tmp_path, "competition")
