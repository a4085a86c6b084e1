import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayable.oov import english
from sayable.oov.terms import Term


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("Random Forests", "Random Forest"),
        ("policies", "policy"),
        ("cookies", "cookie"),
        ("classes", "class"),
        ("databases", "database"),
        ("hypotheses", "hypothesis"),
        ("leaves", "leaf"),
        ("vertex", "vertices"),
        ("hash", "hashes"),
        ("secondary index", "secondary indexes"),
        ("secondary index", "secondary indices"),
        ("APIs", "API"),
        ("over-fitting", "overfitting"),
        ("data sets", "dataset"),
        ("backpropagation", "back propagation"),
        ("coroutine", "co routine"),
    ],
)
def test_the_written_form_is_among_the_first_variants(typed, written):
    assert written in english.variants(typed)[:3]


@pytest.mark.parametrize(
    ("term", "other"),
    [
        ("news", "new"),
        ("Windows", "Window"),
        ("AIDS", "AID"),
        ("1970s", "1970"),
        ("data", "daton"),
        ("therapist", "the rapist"),
    ],
)
def test_another_word_is_no_variant(term, other):
    assert other not in english.variants(term)


@pytest.mark.parametrize(
    ("acronym", "phrase", "expected"),
    [
        ("who", "world health organization", True),
        ("iaas", "infrastructure as a service", True),
        ("fda", "food and drug administration", True),
        ("dfs", "depth-first search", True),
        ("who", "world health", False),
        ("who", "who health organization", False),
        ("cpu", "central processing unit design", False),
    ],
)
def test_abbreviations(acronym, phrase, expected):
    assert english.abbreviates(acronym, phrase) is expected


@settings(derandomize=True, deadline=None)
@given(st.text("aeisyS -+.2é", max_size=12), st.text("aeisyS -+.2é", max_size=12))
def test_every_variant_is_an_english_term(before, after):
    for variant in english.variants(Term.parse(f"{before}x{after}").text):
        assert Term.parse(variant).is_english
