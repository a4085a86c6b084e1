import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayable.models.grammars import GRAMMARS, offers, says_number
from sayable.models.grammars.common.scanner import Scanner

SCANNER = Scanner()
quick = settings(max_examples=400, derandomize=True, database=None, deadline=None)

SHAPES = [
    *("{}", "-{}", "{}.{}", "{},{}", "{} {}", "{}/{}", "{} {}/{}", "{}½", "{}th", "{}s", "{} BC"),
    *("{}:{}", "{}:{} pm", "{}:{}:{}", "{}:{}.{}", "{}.{} UTC", "{}-{}-{}", "{}/{}/{}", "{}.{}.{}"),
    *("May {}, {}", "{} June {}", "{}-Jan-{}", "${}", "${}.{}", "£{}.{}m", "{}.{} USD", "¥{}.{}"),
    *("{} km2", "{}.{} m/s", "{}/{} in", "{} cm3", "A{}", "I-{}", "({}) {}-{}", ".{}.{}", "x{}y{}"),
    *("http://a{}.com/{}", "b.org/{}_{}", "#a-{}", "May {}-{}", "${}-{}", "{}.{}k", "{}F", "{}x"),
]
runs = st.one_of(
    st.integers(0, 32).map(str),
    st.integers(0, 2100).map(str),
    st.text("0001259", min_size=1, max_size=4),
    st.text("0123456789", min_size=1, max_size=22),
)
shaped = st.builds(str.format, st.sampled_from(SHAPES), runs, runs, runs)
PIECES = [*"0123456789 .,:/-$£%'#&½²٣ſKİsmAIVX\n", "00", "th", "May", "km", " pm", "per ", ".com"]
scraps = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
tokens = st.one_of(shaped, scraps, st.text(max_size=30))


@quick
@given(tokens)
def test_offers_gathers_what_the_grammars_give_for_any_string(written):
    expected = {name: found for name, grammar in GRAMMARS.items() if (found := grammar(written))}
    assert offers(written) == expected
    assert all(all(found) and len(set(found)) == len(found) for found in expected.values())


@settings(quick, max_examples=1500)
@given(st.one_of(shaped, scraps).filter(re.compile("[0-9]").search))
def test_a_token_with_digits_has_readings_and_each_says_its_number(written):
    readings = set().union(*offers(written).values())
    assert readings
    for spoken in readings:
        assert not re.search("[0-9]", spoken)
        assert says_number(written, spoken), spoken


@quick
@given(st.integers(0, 10**18 - 1), st.integers(0, 10**18 - 1))
def test_one_number_never_passes_for_another(number, other):
    [spoken] = GRAMMARS["CARDINAL"](str(number))
    for wrong in {other, number + 1, number * 10, number // 10} - {number}:
        assert not says_number(str(wrong), spoken)


@pytest.mark.parametrize(
    "piece", ["1", "0", "a", "A.", "a'", "a-", "1,", "1 ", "1.", "-", "/m", "½"]
)
@pytest.mark.parametrize("repeats", [12, 60, 600, 50_000])
def test_long_tokens_finish(piece, repeats):
    """A grammar that backtracked without bound would hang here."""
    found = offers(f"{piece * repeats}7\N{SNOWMAN}")
    assert any("seven" in spoken.replace(" ", "") for spoken in set().union(*found.values()))
    assert all(offers(f"{piece * repeats}\N{SNOWMAN}").values())


@quick
@given(st.text(" \t\x1c'.,$-aZ019", max_size=20))
def test_ascii_text_is_tokenized_as_any_other(text):
    assert SCANNER.scan(text).starts == SCANNER.scan(f"{text} é").starts[:-1]
