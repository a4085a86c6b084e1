"""Checks the table of abbreviations against the patterns that read it."""

import pytest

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


@pytest.mark.parametrize(
    "word", ["no.", "No.", "art.", "sat", "Sat", "Mar", "ST", "in", "may", "Bros", "Corp", "fig."]
)
def test_an_ordinary_word_may_stay_as_typed(word):
    assert not any(c.rule.required for c in SCANNER.scan(f"and {word} then").candidates)
