import json

import pytest

from sayable.competition.runs import Recipe, Run, find_run, list_runs
from sayable.errors import SayableError


def test_a_run_is_found_by_id_name_folder_or_latest(tmp_path):
    first, second, third = (Run.create(tmp_path, Recipe(name=name)) for name in ("a", "a", None))
    Run.create(tmp_path, Recipe(command="import")).finish()
    assert find_run(tmp_path, first.id) == find_run("elsewhere", str(first.folder)) == first
    assert find_run(tmp_path, "a") == second
    assert find_run(tmp_path, "latest") == third


@pytest.mark.parametrize("name", ["a", "latest"])
def test_a_killed_run_does_not_hide_a_finished_one(tmp_path, name, caplog):
    finished = Run.create(tmp_path, Recipe(name="a")).finish()
    killed = Run.create(tmp_path, Recipe(name="a"))
    killed.submission.touch()
    assert find_run(tmp_path, name) == finished
    assert f"{killed.id} has not finished" in caplog.text
    assert find_run(tmp_path, name, submitting=True) == killed


def test_runs_of_one_second_stay_in_order(tmp_path):
    made = [Run.create(tmp_path, Recipe()) for _ in range(12)]
    assert list_runs(tmp_path) == made


@pytest.mark.parametrize("name", ["latest", "20270101-120000", "a/b", "-x", "", "a b", "x" * 65])
def test_a_name_that_could_mean_something_else_is_refused(tmp_path, name):
    with pytest.raises(SayableError, match="cannot name a run"):
        Run.create(tmp_path, Recipe(name=name))


def test_a_missing_run_lists_the_others(tmp_path):
    with pytest.raises(SayableError, match=r'no run "latest".*none'):
        find_run(tmp_path, "latest")
    Run.create(tmp_path, Recipe(name="base"))
    with pytest.raises(SayableError, match="newest: base"):
        find_run(tmp_path, "bass")


def test_a_newer_format_is_refused_and_hides_no_other_run(tmp_path):
    newer, other = Run.create(tmp_path, Recipe()), Run.create(tmp_path, Recipe())
    (newer.folder / "run.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(SayableError, match="Upgrade sayable"):
        find_run(tmp_path, newer.id)
    assert list_runs(tmp_path) == [other]
