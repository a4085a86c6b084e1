"""What the page says, for every kind of run."""

import base64
import json
import sys
import warnings
from xml.etree import ElementTree

import numpy as np
import pytest
import threadpoolctl
from selectolax.lexbor import LexborHTMLParser

from sayable import __version__
from sayable.competition import report
from sayable.competition.kaggle.scores import Submission, record
from sayable.competition.report.charts import _project
from sayable.errors import SayableError

BLEND_ONLY = ["reading:blend", "predicted_class", "confidence", "fault"]


def page_of(run):
    report.write_report(run)
    return LexborHTMLParser(run.report.read_text("utf-8"))


def table(page, name):
    rows = [[cell.text().strip() for cell in row.css("th, td")] for row in page.css(f"#{name} tr")]
    return {first: rest for first, *rest in rows}


def labels(page, title):
    _, data = page.css_first(f'img[alt="{title}"]').attributes["src"].split(",")
    return {
        node.text for node in ElementTree.fromstring(base64.b64decode(data)).iterfind(".//{*}text")
    }


def test_the_tables_hold_the_runs_figures(make_run, sample):
    page = page_of(make_run(sample))
    assert table(page, "class-counts")["DATE"] == ["4", "19.05%", "100.0%"]
    assert table(page, "class-counts")["All"] == ["21", "", "33.3%"]
    models = table(page, "by-model")
    assert list(models) == ["Model", "blend", "mine", "gate", "frequency", "copy"]
    assert models["blend"] == ["0.71429", "6", "0.9231"]
    assert table(page, "changed")["blend"][:7] == [
        "6",
        "0",
        "1",
        "14",
        "1.0000",
        "0.8571",
        "0.9231",
    ]
    assert table(page, "by-class")["Class"] == ["Errors", "Tokens", "blend", "mine", "frequency"]
    assert table(page, "by-class")["DATE"] == ["3", "4", "0.2500", "1.0000", "0.0000"]
    assert list(table(page, "by-class"))[1] == "DATE"
    assert table(page, "calibration")["0.5 to 0.9"] == ["6", "0.7500", "0.0000"]
    assert table(page, "by-fold")["1"][-1] == "0.81818 1.0000"
    confusion = table(page, "confusion")
    dates = dict(zip(confusion[""], confusion["DATE"], strict=True))
    assert {label: tokens for label, tokens in dates.items() if tokens} == {
        "DATE": "1",
        "DIGIT": "3",
    }
    assert table(page, "shapes")["hyphenated word"] == ["0.00%", "9.52%", "new", "2"]
    assert "demo" not in page.body.text().lower()


def test_the_models_insides_are_drawn_with_their_labels_as_text(make_run, sample, diagnostics):
    run = make_run(sample)
    words = dict(reversed(diagnostics["embeddings"].items()))
    for word in ["$x$", "$\\bad{$", "<script>", "東京"]:  # The first word always has its label.
        run.write("diagnostics", diagnostics | {"embeddings": {word: words[word]} | words})
        page = page_of(run)
        assert word in [node.text() for node in page.css("#word-map .word")]
    assert {"training", "held out"} <= labels(page, "The LSTM's learning curves")
    assert "gate" in labels(page, "The gate's precision and recall")
    assert table(page, "blend-gains")["lstm score"] == ["75.0%"]
    assert table(page, "gate-gains") == {
        "Feature": ["Gain"],
        "length": ["75.0%"],
        "<i>digits</i>": ["25.0%"],
        "unused": ["0.0%"],
    }


def test_the_word_map_keeps_years_numbers_and_words_apart(diagnostics):
    points = _project(np.array(list(diagnostics["embeddings"].values())))
    nearest = np.linalg.norm(points[:, None] - points, axis=2).argsort()[:, 1]
    assert (nearest // 15 == np.arange(45) // 15).all()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"demo": True}, "This is a demo on generated sentences"),
        ({"folds": 0}, "--folds 0 skipped cross-validation"),
        ({"command": "validate"}, "no analysis of a test file"),
        ({"only_fold": 1}, "only fold 1 of 2"),
        ({"drop": BLEND_ONLY}, "Accuracy of mine"),
        ({"drop": [*BLEND_ONLY, "reading:mine"]}, "The gate's precision and recall"),
        ({"drop": [*BLEND_ONLY, "reading:mine", "chance:gate"]}, "Accuracy of frequency"),
    ],
)
def test_every_kind_of_run_has_a_page(make_run, sample, options, words):
    assert words in page_of(make_run(sample, **options)).body.text()


def test_a_run_without_folds_still_counts_its_classes(make_run, sample):
    page = page_of(make_run(sample, folds=0))
    assert table(page, "class-counts")["All"] == ["21", "", "33.3%"]


@pytest.mark.parametrize("sentence_id", [1, 5])
def test_a_blind_run_of_one_word(make_run, sentence_id):
    run = make_run({sentence_id: ["word"]}, blind=True)
    run.write("diagnostics", {"embeddings": {}, "lstm_curve": [], "gate_gains": {"length": 0}})
    assert "There are no errors" in page_of(run).body.text()


@pytest.mark.parametrize(("recipe", "flags"), [({"blind": True}, []), ({}, ["--blind"])])
def test_the_blind_fifth_is_scored_and_not_shown(make_run, sample, sayable, recipe, flags):
    run = make_run(sample, command="validate", **recipe)
    assert sayable("report", run.id, *flags) == f"{run.report}\n"
    source = run.report.read_text("utf-8")
    page = LexborHTMLParser(source)
    assert not any(word in source for word in ["Hush", "$77", "seventy"])
    assert "On the blind fifth: 0.60000" in page.body.text()
    assert "MONEY" not in table(page, "confusion") | table(page, "by-class")
    assert table(page, "confusion")["DATE"][-1] == table(page, "by-class")["DATE"][0] == "2"


def test_the_page_says_when_the_errors_are_cut(make_run, sample, monkeypatch):
    run = make_run(sample)
    assert "holds only" not in page_of(run).body.text()
    monkeypatch.setattr(report, "MAX_MISTAKES", 2)
    page = page_of(run)
    assert "holds only the most frequent 2 of 4 rows" in page.body.text()
    assert len(page.css("#mistakes tbody tr")) == 2


def test_a_new_page_adds_newer_leaderboard_scores(make_run, sample):
    run, unvalidated = make_run(sample), make_run(sample, folds=0)
    assert "No run in this folder has a leaderboard score" in page_of(run).body.text()
    record(run, [Submission(1, "", "complete", public=0.71, private=0.7)])
    record(unvalidated, [Submission(2, "", "complete", public=0.9)])
    page = page_of(run)
    assert table(page, "scored")[run.id] == ["0.71429", "0.71000", "0.70000", "-0.01429"]
    assert table(page, "scored")[unvalidated.id] == ["–", "0.90000", "–", "–"]
    assert {"private", "public", "this run"} <= labels(page, "Across runs")


def test_a_damaged_run_keeps_its_page(make_run, sample):
    run = make_run(sample)
    report.write_report(run)
    before = run.report.read_text("utf-8")
    (run.folder / "metrics.json").write_text("{")
    with pytest.raises(SayableError, match="damaged"):
        report.write_report(run)
    assert run.report.read_text("utf-8") == before


def test_the_recipe_has_the_command_and_each_inputs_role_but_no_home(make_run, sample, tmp_path):
    train, extra = "/home/someone/my data/en_train.csv", str(tmp_path.parent / "more.tsv")
    roles, inputs = {"train": [train], "extra": [extra]}, {train: "0" * 64, extra: "1" * 64}
    run = make_run(sample, roles=roles, inputs=inputs, settings={"blend": {"trees": 7}})
    page = page_of(run)
    assert page.css_first("#repeat").text() == (
        "sayable run --data ~/'my data' --extra more.tsv --folds 2 "
        f"--config {tmp_path.name}/{run.id}/settings.json --out {tmp_path.name}"
    )
    facts = page.css_first(".facts").text()
    assert f"Extra datamore.tsvSHA-256 {'1' * 64}" in facts
    assert "blend.trees=7" in facts
    assert "someone" not in page.html


def test_the_reweighted_accuracy_shows_its_interval_and_counts(make_run, sample):
    page = page_of(make_run(sample))
    assert table(page, "reweighted")["hyphenated word"] == ["0", "0", "9.52%"]
    assert "95% interval" in page.css(".tile")[2].text()


def test_the_least_sure_test_rows_are_listed(make_run):
    page = page_of(make_run({1: ["in", ("DATE", "1905", "nineteen o five", "one nine o five")]}))
    (row,) = page.css(".unsure tbody tr")
    assert [p.text() for p in row.css("p")] == ["75% one nine o five", "25% nineteen o five"]


def test_sayable_changes_no_warning_filter_or_thread_count(
    make_run, sample, diagnostics, monkeypatch
):
    """Putting one back afterwards would not do: another thread sees the change."""
    callers = []

    def spy(owner, name):
        real = getattr(owner, name)

        def call(*arguments, **options):
            callers.append(sys._getframe(1).f_globals["__name__"])
            return real(*arguments, **options)

        monkeypatch.setattr(owner, name, call)

    for name in ("filterwarnings", "simplefilter"):
        spy(warnings, name)
    spy(warnings.catch_warnings, "__enter__")
    spy(threadpoolctl.threadpool_limits, "__init__")
    run = make_run(sample)
    run.write("diagnostics", diagnostics)
    report.write_report(run)
    assert callers
    assert [name for name in callers if name.startswith("sayable")] == []


@pytest.mark.parametrize("edit", [lambda page: page.replace("Scores", "Mine"), lambda _: "notes"])
def test_a_page_that_the_user_changed_is_not_replaced(make_run, sample, edit):
    run = make_run(sample)
    report.write_report(run)
    report.write_report(run)
    run.report.write_text(own := edit(run.report.read_text("utf-8")), "utf-8")
    with pytest.raises(SayableError, match="not as sayable wrote it"):
        report.write_report(run)
    assert run.report.read_text("utf-8") == own


def test_every_feature_is_listed_however_small_its_gain(make_run, sample):
    run = make_run(sample, folds=0)
    run.write("diagnostics", {"blend_gains": {f"feature {n}": n for n in range(20)}})
    names = [cell.text() for cell in page_of(run).css(".gains tbody th")]
    assert names == [f"feature {n}" for n in reversed(range(20))]


def test_the_recipe_of_an_installed_copy_has_its_version_code_hash_and_plugin(make_run, sample):
    run = make_run(sample, code="7ca42dcdf8cc", plugins={"dice.py": "2" * 64})
    facts = page_of(run).css_first(".facts").text()
    assert f"Versionsayable {__version__}" in facts
    assert "Code hash7ca42dcdf8cc" in facts
    assert f"Plugindice.pySHA-256 {'2' * 64}" in facts

    manifest = run.folder / "run.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"sayable": "0.0.7"}))
    assert "Versionsayable 0.0.7" in page_of(run).css_first(".facts").text()


def test_the_most_accurate_model_is_highlighted_and_the_blend_wins_a_tie(make_run, sample):
    page = page_of(make_run(sample))
    assert [cell.text() for cell in page.css(".highlighted th")] == ["mine"] * 3
    assert "mine is more accurate than blend: 1.00000 against 0.71429" in page.body.text()

    page = page_of(make_run({1: sample[3], 2: sample[3]}))
    assert [cell.text() for cell in page.css(".highlighted th")] == ["blend"] * 3
    assert "more accurate" not in page.body.text()


def test_a_prefiltered_error_shows_no_model_outputs(prefiltered_run):
    row = page_of(prefiltered_run).css_first('#mistakes tr[data-fault="prefiltered"]').text()
    assert "The prefilter decided this token" in row
    assert not any(word in row for word in ["gate", "lstm", "%"])


def test_the_test_file_leads_with_its_largest_difference(make_run, sample):
    run = make_run(sample)
    assert "similar mix" in page_of(run).css_first("#test h2 + *").text()

    shift = run.read("shift")
    names = ["word in small letters", "word in capitals", "hyphenated word"]
    for file, counts in {"training": [9000, 999, 1], "test": [8600, 1300, 100]}.items():
        shapes = dict.fromkeys(shift[file]["shapes"], 0) | dict(zip(names, counts, strict=True))
        shift[file] |= {"tokens": 10_000, "shapes": shapes}
    run.write("shift", shift)
    page = page_of(run)
    lead = page.css_first("#test h2 + *").text()
    assert "“hyphenated word”" in lead
    assert "100 of 10,000 test tokens and 1 of 10,000 training tokens (100×)" in lead
    assert list(table(page, "shapes"))[1:] == [*names[:0:-1], "lowercase word"]


def test_the_rare_shapes_are_listed(make_run):
    (row,) = page_of(make_run({1: ["In", *["a"] * 30]})).css(".rare tbody tr")
    assert [cell.text() for cell in row.css("td")] == [
        "x-x",
        "1 in test0 in training",
        "1 PLAIN1 unchanged, 1 prefiltered",
        "1× well-known unchanged",
    ]
