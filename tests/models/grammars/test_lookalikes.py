"""Checks that marks which only look like a unit or a symbol get no candidate."""

import pytest

from sayable.models.grammars.common.scanner import Scanner

SCANNER = Scanner()


@pytest.mark.parametrize(
    ("text", "is_inches"),
    [
        ("See note 12“If you leave.”", False),
        ("See note 12“I left.”", False),
        ("It is 12“ wide.", True),
        ("It is 12“Wx8“H.", True),
        ("It is 12“x 8“.", True),
    ],
)
def test_an_opening_quotation_mark_before_a_word_is_no_inch_mark(text, is_inches):
    lattice = SCANNER.scan(text)
    assert ("12“" in map(lattice.typed, lattice.candidates)) == is_inches


@pytest.mark.parametrize(
    "emoji",
    [
        "\N{SHRUG}\N{ZWJ}\N{MALE SIGN}\N{VS16}",
        "\N{RUNNER}\N{EMOJI MODIFIER FITZPATRICK TYPE-4}\N{ZWJ}\N{FEMALE SIGN}\N{VS16}",
        "\N{FACE PALM}\N{ZWJ}\N{FEMALE SIGN}",
    ],
)
def test_a_gender_sign_in_an_emoji_stays_as_typed(emoji):
    assert not SCANNER.scan(f"oh well {emoji} never mind").candidates
