"""The shipped model's readings."""

from pathlib import Path

import pytest

import sayable

LINES = (Path(__file__).parent / "cases/natural.tsv").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize(
    ("typed", "spoken"), [line.split("\t") for line in LINES if not line.startswith("# ")]
)
def test_natural_style(typed, spoken):
    assert sayable.normalize(typed) == spoken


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
    typed = "  “Wait…”\tshe said —  it’s\u00a0{}!\r\n\r\n* Привет, 世界 🙂 C++ a/b\x00\n"
    assert say(typed.format(7)) == typed.format("seven")
