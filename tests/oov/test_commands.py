import json
import socket
import subprocess
import sys

import pytest

from sayable.oov.ranking.rankers import NAMES


def test_a_folder_is_indexed_and_translated_with_no_network(oov, examples, tmp_path, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("went online"))
    index, terms = tmp_path / "index", tmp_path / "terms.txt"
    terms.write_text("缓步动物\nplatypus\n", "utf-8")
    assert json.loads(oov("index", examples, "--index", index, "--json"))["passages"] == 10
    printed = oov(
        "translate", "Oort cloud", "--terms", terms, "--index", index, "--json", "--top", 1
    )
    results = map(json.loads, printed.splitlines())
    assert [
        (r["term"], r["direction"], [t["text"] for t in r["translations"]]) for r in results
    ] == [
        ("Oort cloud", "en-zh", ["奥尔特云"]),
        ("缓步动物", "zh-en", ["tardigrade"]),
        ("platypus", "en-zh", []),
    ]


def test_people_are_shown_the_evidence_or_told_why_there_is_none(oov, small_index, examples):
    lines = oov("translate", "platypus", "Debian", "缓步动物", "--index", small_index).splitlines()
    assert lines[:2] == ["platypus: not found", "Debian: no translation in 1 snippet"]
    assert lines[-2].startswith("缓步动物: tardigrade (")
    assert "缓步动物（英语：tardigrade）" in lines[-1]
    assert lines[-1].endswith(f"[读书笔记, {examples / 'science.md'}]")


def test_rankers_are_trained_and_scored(oov, lessons, tmp_path):
    table, index = lessons
    options = [table, "--index", index, "--model", tmp_path / "model"]
    assert oov("train", *options).startswith("Saved")
    scores = json.loads(oov("evaluate", *options, "--json"))["scores"]
    assert {score["ranker"] for score in scores} == set(NAMES)
    by_group = {
        score["group"]: (score["terms"], score["top"]["1"], score["declined"])
        for score in scores
        if (score["ranker"], score["direction"]) == ("lightgbm", "zh-en")
    }
    assert by_group == {
        "other": (6, 1, 0),
        "answerable": (6, 1, 0),
        "unanswerable": (1, 0, 1),
        "all": (7, 6 / 7, 1 / 7),
    }
    assert "R-precision" in oov("evaluate", *options)


def test_training_needs_terms_that_the_corpus_holds(oov, lessons, small_index, tmp_path):
    message = oov("train", lessons[0], "--index", small_index, "--model", tmp_path / "model")
    assert "found a listed translation for 0 terms" in message


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("translate queue", "Name one place to search"),
        ("translate queue --index {index} --wiki wiki", "Name one place to search"),
        ("translate --index {index}", "nothing to translate"),
        ("translate queue --index nowhere", "holds no sayable index"),
        ("translate queue --wiki wiki", "not a web address"),
        ("translate queue --index {index} --ranker best", "no ranker 'best'"),
        ("translate queue --index {index} --snippets 201", "Ask for 1 to 200"),
        ("translate --terms nowhere --index {index}", "Cannot read nowhere"),
        ("index nowhere --index {index}", "nowhere does not exist"),
    ],
)
def test_mistakes_get_a_message(oov, small_index, arguments, message):
    assert message in oov(*(each.format(index=small_index) for each in arguments.split()))


def test_a_missing_extra_is_named():
    code = "import sys; sys.modules['opencc'] = None; from sayable.cli import main; main()"
    command = [sys.executable, "-c", code, "oov", "translate", "queue"]
    error = subprocess.run(command, capture_output=True, text=True).stderr
    assert error.startswith("error: Term translation needs the oov extra")


def test_every_index_is_searched_and_a_termbase_comes_first(oov, small_index, tmp_path):
    (tmp_path / "own.csv").write_text("Oort cloud,欧特云\nqueue,队列\n", "utf-8")
    printed = oov("index", tmp_path / "own.csv", "--index", tmp_path / "own")
    assert printed.startswith("Indexed 0 passages and 2 known pairs")
    indexes = "--index", small_index, "--index", tmp_path / "own"
    lines = oov("translate", "Oort cloud", "queues", "缓步动物", *indexes).splitlines()
    assert [line.split(" (")[0] for line in lines if line[0] != " "] == [
        "Oort cloud: 欧特云",
        "queues",
        "缓步动物: tardigrade",
    ]
    assert "queues (as queue): 队列 (1.00, known pair)" in lines


def test_a_document_becomes_a_glossary(oov, examples, small_index, tmp_path):
    document, out = examples.with_name("newsletter.md"), tmp_path / "glossary.csv"
    assert oov("glossary", document, "--index", small_index, "--out", out).startswith("Found ")
    rows = [line.split(",")[:2] for line in out.read_text("utf-8-sig").splitlines()]
    assert ["Ada Lovelace", "埃达·洛夫莱斯"] in rows
    assert ["Grace Hopper", ""] in rows


def test_one_bad_term_does_not_stop_the_others(oov, small_index):
    assert oov("translate", "1970s", "--index", small_index) == "1970s: not found\n"
    message = oov("translate", "1984", "缓步动物", "--index", small_index)
    assert "Skipped 1 of 2 terms" in message
