import shutil
import subprocess
from pathlib import Path

import pytest

from sayable.competition.runs import Recipe, Run, code

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not on PATH")


@pytest.fixture
def git(tmp_path, monkeypatch):
    checkout = tmp_path / "checkout"
    (checkout / "models").mkdir(parents=True)
    (checkout / "models/old.py").write_text("one\n")
    (checkout / "run.sh").write_text("sayable run\n")
    monkeypatch.setattr(code, "CHECKOUT", checkout)

    def run(*arguments):
        who = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        subprocess.run(["git", *who, *arguments], cwd=checkout, check=True, capture_output=True)

    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Start"]):
        run(*command)
    return run


def write(files):
    for name, text in files.items():
        (code.CHECKOUT / name).parent.mkdir(parents=True, exist_ok=True)
        (code.CHECKOUT / name).write_text(text)


def test_the_stored_diff_restores_edits_and_new_source_files(git, tmp_path):
    assert len(code.current_commit()) == 40
    files = {
        "models/old.py": "from sayable.models import (\n    staged,\n)\n",
        "models/staged.py": "from sayable.features.néw import thing\n",
        "features/néw.py": "thing = 1\n",
        "models/grammars/dice.py": "grammar = 1\n",
        "models/grammars/tables/dice.tsv": "d6\n",
    }
    write(files)
    git("add", "models/staged.py")
    assert code.current_commit().endswith("-dirty")
    run = Run.create(tmp_path / "runs", Recipe())
    code.record_code(run)
    git("reset", "--hard")
    git("clean", "-fd")
    git("apply", run.diff)
    assert {name: (code.CHECKOUT / name).read_text() for name in files} == files


@pytest.mark.parametrize("staged", [False, True])
def test_credentials_are_never_in_the_diff(git, staged):
    names = ["sayable/.env", "competition/kaggle/kaggle.json", "creds.json", "models/creds.json"]
    names += "run.sh", "features/access_token.txt", "competition/my_keys.py", "models/keys.tsv"
    write(dict.fromkeys(names, "KAGGLE_KEY='secret'\n") | {"models/old.py": "two\n"})
    if staged:
        git("add", "--force", ".")
    assert b"+two" in code.uncommitted_diff()
    assert b"secret" not in code.uncommitted_diff()


@pytest.mark.parametrize("name", ["sayable/.env", "competition/kaggle/kaggle.json", "creds.json"])
def test_git_ignores_the_usual_credential_files(git, name):
    shutil.copy(Path(__file__).parents[3] / ".gitignore", code.CHECKOUT)
    git("check-ignore", name)  # It fails for a file that is not ignored.


@pytest.mark.parametrize("name", ["sayable/trees.py", "sayable/runtime/cache.py", "models/old.py"])
def test_an_edit_changes_the_code_hash(git, name):
    write({name: "one"})
    before = code.code_hash()
    write({name: "two"})
    assert code.code_hash() != before


def test_without_git_the_source_is_still_hashed(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    run = Run.create(tmp_path, Recipe())
    code.record_code(run)
    assert (code.current_commit(), run.diff.exists()) == (None, False)
    assert "sayable/trees.py" in run.read("code")
    assert "models/settings.py" in run.read("code")
    assert "competition/report/charts.py" not in run.read("code")
