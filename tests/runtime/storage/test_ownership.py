import json
import shutil
from pathlib import Path

import pytest

from sayable.errors import SayableError
from sayable.runtime import storage

TESTS = Path(__file__).parents[2]


def stored_in_format_1(kind):
    manifests = sorted(TESTS.rglob(f"{kind}.json"))
    return next(p.parent for p in manifests if json.loads(p.read_text())["format"] == 1)


@pytest.fixture(params=["model", "index", "ranker", "format 2"])
def stored(request, tmp_path):
    """Return a stored folder and its kind."""
    folder = tmp_path / "stored"
    if request.param != "format 2":
        return shutil.copytree(stored_in_format_1(request.param), folder), request.param
    with storage.saving(folder, "model", 2) as draft:
        (draft / "a/b/empty").mkdir(parents=True)
        (draft / "a/b/weights").write_text("123")
    return folder, "model"


def test_an_untouched_folder_is_replaceable(stored):
    assert storage.check_replaceable(*stored) is None


@pytest.mark.parametrize("name", ["notes.txt", ".hidden"])
def test_a_users_file_at_any_depth_is_not_replaceable(stored, name):
    folder, kind = stored
    for place in [folder, *filter(Path.is_dir, folder.rglob("*"))]:
        (place / name).touch()
        with pytest.raises(SayableError, match=f"also holds .*{name}"):
            storage.check_replaceable(folder, kind)
        (place / name).unlink()


def test_a_users_folder_or_link_is_not_replaceable(stored):
    folder, kind = stored
    (folder / "plots").mkdir()
    with pytest.raises(SayableError, match="also holds plots"):
        storage.check_replaceable(folder, kind)
    (folder / "data").symlink_to("nowhere")
    with pytest.raises(SayableError, match="also holds data"):
        storage.check_replaceable(folder, kind)


def test_an_edited_file_is_not_replaceable_until_it_is_deleted(tmp_path):
    folder = shutil.copytree(stored_in_format_1("index"), tmp_path / "index")
    (folder / "glossary.json").write_text("my own terms")
    with pytest.raises(SayableError, match=r"glossary\.json has changed"):
        storage.check_replaceable(folder, "index")
    (folder / "glossary.json").unlink()
    storage.check_replaceable(folder, "index")


@pytest.mark.parametrize("kind", ["model", "index", "ranker"])
@pytest.mark.parametrize(
    "content",
    [
        "not JSON",
        ["page.html"],
        {"format": "layers-model"},
        {"entries": ["index.json", "page.html"]},
        {"format": 1, "entries": ["index.json", "page.html"]},
        {"format": 1, "entries": ["index.json", "page.html"], "checksums": {}},
        {"format": 2, "entries": ["index.json", "page.html"], "checksums": {}},
    ],
)
def test_another_programs_manifest_is_not_taken_for_sayables(tmp_path, kind, content):
    (tmp_path / f"{kind}.json").write_text(json.dumps(content))
    (tmp_path / "page.html").touch()
    with pytest.raises(SayableError, match=f"is not a sayable {kind}"):
        storage.check_replaceable(tmp_path, kind)
