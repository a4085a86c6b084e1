import json

from sayable.competition.runs.summary import RecipeDifference, recipe_differences


def data(path, digest):
    return {"roles": {"train": [path]}, "inputs": {path: digest * 64}}


def test_runs_lists_scores_folds_data_and_changed_settings(make_run, sample, sayable):
    settings = {"seed": 0, "without": ["lstm"], "blend": {"trees": 600}}
    make_run(sample, name="more-trees", settings=settings, only_fold=1, **data("/a/t.csv", "a"))
    make_run(sample, folds=0)
    first, second = json.loads(sayable("runs", "--json"))
    assert first["settings"] == {"without": ["lstm"], "blend.trees": 600}
    assert (first["data"], first["errors"], second["accuracy"]) == (["t.csv"], 2, None)
    (line,) = [line for line in sayable("runs").splitlines() if "more-trees" in line]
    assert all(text in line for text in ("blend.trees=600", "only 1 of 2", "0.81818"))


def test_a_damaged_run_does_not_end_the_list(make_run, sample, sayable):
    (make_run(sample).folder / "metrics.json").write_text("{")
    assert [run["name"] for run in json.loads(sayable("runs", "--json"))] == []
    make_run(sample, name="sound")
    assert "sound" in sayable("runs")


def test_compare_shows_the_settings_data_and_source_that_differed(make_run, sample, sayable):
    first = make_run(sample, **data("/a/t.csv", "a"))
    second = make_run(sample, settings={"seed": 3}, **data("/a/t.csv", "b"))
    first.write("code", {"models/grammars/date.py": "1", "features/cues.py": "1"})
    second.write("code", {"models/grammars/date.py": "2", "features/cues.py": "1"})
    assert recipe_differences(first, second) == [
        RecipeDifference("setting", "seed", 0, 3),
        RecipeDifference("data", "train", f"t.csv ({'a' * 12})", f"t.csv ({'b' * 12})"),
        RecipeDifference("code", "models/grammars/date.py", "1", "2"),
    ]
    assert "differed: models/grammars/date.py\n" in sayable("compare", first.id, second.id)


def test_a_moved_file_is_no_difference(make_run, sample):
    first, second = (make_run(sample, **data(path, "a")) for path in ("/a/t.csv", "/b/t.csv"))
    assert recipe_differences(first, second) == []


def test_runs_that_differ_only_in_their_code_are_told_apart(make_run, sample, sayable):
    make_run(sample, code="aaaaaaaaaaaa")
    assert "code" not in sayable("runs")
    make_run(sample, code="bbbbbbbbbbbb")
    assert "(code aaaaaa)" in sayable("runs")


def test_an_id_is_listed_where_the_name_is_not_enough(make_run, sample, sayable):
    runs = [make_run(sample, name=name) for name in ("twin", "twin", "single")]
    make_run(sample, name="all", command="blend", weights={run.id: 1 for run in runs})
    listing = sayable("runs")
    assert f"twin ({runs[0].id})" in listing
    assert f"blend {runs[0].id}=1 {runs[1].id}=1 single=1" in listing


def test_code_that_a_notebook_added_tells_runs_apart(make_run, sample, sayable):
    first, second = make_run(sample), make_run(sample, additions=["model mine"])
    assert "(model mine)" in sayable("runs")
    assert [d.second for d in recipe_differences(first, second)] == ["model mine"]
