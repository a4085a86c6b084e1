"""The shipped model's readings."""

from pathlib import Path
from random import Random

import pytest

import sayable
from sayable.text.training.alignment import parse, says_labels
from sayable.text.training.filling import read_templates

CASES = Path(__file__).parent / "cases"
SPACED = sayable.Normalizer(letters="spaced")
LINES = (CASES / "natural.tsv").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize(
    ("typed", "spoken"), [line.split("\t") for line in LINES if not line.startswith("# ")]
)
def test_natural_style(typed, spoken):
    assert SPACED(typed.replace("⏎", "\n")) == spoken.replace("⏎", "\n")


def test_accuracy_on_sentences_that_were_not_trained_on(say):
    rows = (CASES / "sentences.tsv").read_text(encoding="utf-8").splitlines()[1:]
    labelled = [row.split("\t")[1] for row in rows]
    assert sum(says_labels(line, say(parse(line)[0])) for line in labelled) >= 0.96 * len(rows)


def test_accuracy_on_everyday_templates_that_were_not_trained_on(say):
    random = Random(0)
    templates = read_templates(CASES / "everyday.txt")
    labelled = [t.fill(random).removesuffix(stop) for t in templates for stop in ("", ".")]
    assert sum(says_labels(line, say(parse(line)[0])) for line in labelled) >= 0.98 * len(labelled)


@pytest.mark.parametrize("line", (CASES / "ranked.txt").read_text(encoding="utf-8").splitlines())
def test_the_ranker_chooses_the_right_candidate(say, line):
    assert says_labels(line, spoken := say(parse(line)[0])), spoken


def test_a_terminals_colours_are_no_numbers(say):
    assert say("\x1b[31m5\x1b[0m cats") == "\x1b[31mfive\x1b[0m cats"


@pytest.mark.parametrize(
    ("typed", "spoken"),
    [
        ("Dr. Wu likes the colour.", "doctor Wu likes the color."),
        ("The BBC met on 5 May 1905.", "The b b c met on the fifth of may nineteen o five."),
        ("ISBN 0-19-85", "i s b n o sil one nine sil eight five"),
        ("See tulip.org today", "See t u l i p dot o r g today"),
    ],
)
def test_kaggle_style_is_the_labels(typed, spoken):
    assert sayable.normalize(typed, style="kaggle") == spoken


def test_all_else_comes_through_untouched(say):
    typed = "  “Wait…”\tshe said —  it’s\u00a0{}!\r\n\r\n* Привет, 世界 🙂 \x00\n"
    assert say(typed.format(7)) == typed.format("seven")


def test_required_candidates_that_cross_are_still_read(say):
    assert "fourth to the seventh of June" in say("The fair runs from June 4th to 7th of June.")
