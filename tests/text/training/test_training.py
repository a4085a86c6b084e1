import gzip
import re

import pytest

from sayable import Normalizer, SayableError
from sayable.models.spans.crf.fitting import CrfSettings
from sayable.text.training import examples
from sayable.text.training.alignment import parse
from sayable.text.training.scratch import TrainingData, train_crf

PAIRS = [
    "The {trench→trench} is {2m→two meters} deep.",
    "It was posted {2m→two minutes} ago.",
    "The fund holds {2m→two million} shares.",
]


@pytest.mark.parametrize(
    ("labelled", "steps"),
    [
        ("In {1987→nineteen eighty seven}.", [(3, 7, "date.year"), (3, 7, "digit.pairs")]),
        ("Add {1/2→one half}.", [(4, 7, "fraction.parts")]),
        ("Seat {14F→fourteen F}.", [(5, 7, "cardinal.number"), (7, 8, "=")]),
        ("The BBC won.", [(4, 7, "="), (4, 7, "letters.spelled")]),
        ("The ST segment.", [(4, 6, "="), (4, 6, "letters.spelled")]),
        ("Take {5→?}.", [(5, 6, "?")]),
        ("Take {5→a handful}.", [(5, 6, "!")]),
    ],
)
def test_a_label_becomes_the_steps_that_say_it(labelled, steps):
    assert examples.from_labelled(labelled).steps == steps


def test_a_ranker_learns_from_context_and_offers_no_rule_that_it_never_met(tmp_path):
    data = TrainingData(written=[examples.from_labelled(line) for line in PAIRS * 5])
    train_crf(data, {}, CrfSettings()).save(tmp_path / "model")
    say = Normalizer(tmp_path / "model")
    assert say.batch(["A pit is 7m deep.", "It came 7m ago.", "We own 7m shares."]) == [
        "A pit is seven meters deep.",
        "It came seven minutes ago.",
        "We own seven million shares.",
    ]
    assert (
        say("Born in 1987 for $5.")
        == "Born in one thousand nine hundred eighty seven for five dollars."
    )


def test_real_labels_are_matched_by_hash_and_accept_any_rule_with_their_words(
    tmp_path, monkeypatch
):
    row = examples.to_row(*parse("In {1987→nineteen eighty seven} too."))
    assert re.fullmatch(r"[0-9a-f]{16}\t3 7 nineteen eighty seven", row)
    monkeypatch.setattr(examples, "REAL_LABELS", tmp_path / "labels.gz")
    examples.REAL_LABELS.write_bytes(gzip.compress(row.encode()))
    (tmp_path / "raw.txt.gz").write_bytes(gzip.compress(b"Other text.\nIn 1987 too.\n"))
    [example] = examples.real(tmp_path)
    assert example.lattice.text == "In 1987 too."
    assert example.steps == [(3, 7, "date.year"), (3, 7, "digit.pairs")]


def test_the_shipped_labels_hold_only_hashes_offsets_and_readings():
    rows = gzip.decompress(examples.REAL_LABELS.read_bytes()).decode().split("\n")[:-1]
    assert len(rows) >= 6000
    assert all(re.fullmatch(r"[0-9a-f]{16}(?:\t\d+ \d+ [^\t]*)*", row) for row in rows)


@pytest.mark.parametrize("line", ["Take {5→five.", "Take {5->five}."])
def test_a_broken_label_is_refused_by_its_line(tmp_path, line):
    (tmp_path / "own.txt").write_text(f"Take {{5→five}}.\n{line}\n", encoding="utf-8")
    with pytest.raises(SayableError, match="line 2: a label is broken"):
        examples.read_lines(tmp_path / "own.txt")
