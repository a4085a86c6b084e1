"""Checks the table of abbreviations against the patterns that read it."""

import pytest

from sayable.models.grammars import tables
from sayable.models.grammars.common import abbreviations
from sayable.models.grammars.common.scanner import Scanner

SCANNER = Scanner()


def test_every_typed_form_is_offered_with_each_of_its_readings():
    missing = []
    for form, entries in abbreviations.as_typed().items():
        lattice = SCANNER.scan(f"and {form} then")
        whole = [c for c in lattice.candidates if lattice.typed(c) == form]
        offered = {(c.rule.name, c.value.full) for c in whole if c.rule.kind == "PLAIN"}
        missing += [(form, e.full) for e in entries if (f"plain.{e.rule}", e.full) not in offered]
    assert not missing


def rules(text, typed):
    lattice = SCANNER.scan(text)
    return {c.rule.name for c in lattice.candidates if lattice.typed(c) == typed}


def test_every_phrase_is_offered_with_its_spaces_and_without_them():
    missing = []
    for full, *forms in tables.rows("phrases"):
        for form in {*forms, *(form.replace(" ", "") for form in forms)}:
            lattice = SCANNER.scan(f"and {form} then")
            if full not in [c.value for c in lattice.candidates if lattice.typed(c) == form]:
                missing.append(form)
    assert not missing


@pytest.mark.parametrize(
    ("form", "is_offered"), [("Ppl", True), ("APPT", True), ("PPL", False), ("Tho", False)]
)
def test_a_form_that_is_rarely_a_word_may_have_capitals(form, is_offered):
    assert ("plain.common" in rules(f"and {form} then", form)) == is_offered


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("Ask John D. Washington.", "D. Washington."),
        ("Winds W/NW today", "W/"),
        ("Let c be the cost.", "c"),
        ("It s late.", "s"),
    ],
)
def test_a_lookalike_is_not_offered_as_an_abbreviation(text, typed):
    assert not any(name.startswith("plain.") for name in rules(text, typed))


@pytest.mark.parametrize(
    "word", ["no.", "No.", "art.", "sat", "Sat", "Mar", "ST", "in", "may", "Bros", "Corp", "fig."]
)
def test_an_ordinary_word_may_stay_as_typed(word):
    assert not any(c.rule.required for c in SCANNER.scan(f"and {word} then").candidates)
