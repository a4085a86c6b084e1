import sys
import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayable import Normalizer

quick = settings(max_examples=300, derandomize=True, database=None, deadline=None)

PIECES = [
    *"0123456789    ...,,:/-–$£%'\"#&@()+=x°½²⁻₂➁Ⅲ٣₲\n`<>IVkmMF?!",
    *(
        "Dr",
        "St",
        "May",
        " The ",
        " the ",
        "km",
        "pm",
        ".com",
        "http://",
        "USD",
        "```",
        "1990",
        "th",
        "€",
        ",50",
        " 10s",
        " 6d",
        "1e-",
        "×10^",
        " at 9:05:07",
    ),
]
texts = st.one_of(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.text())
options = st.sampled_from([{}, {"style": "kaggle"}, {"markup": True}, {"keep": ["1.*?2"]}])


def unsayable(text):
    return [c for c in text if unicodedata.category(c) in ("Nd", "No", "Nl", "Sc")]


@settings(quick, max_examples=1000)
@given(texts)
def test_no_digit_or_currency_sign_survives(say, text):
    assert not unsayable(say(text))


def test_every_numeric_character_and_currency_sign_is_said(say):
    characters = unsayable(map(chr, range(sys.maxunicode + 1)))
    for spoken in say.batch(f"a {character}" for character in characters):
        assert spoken.isascii()
        assert len(spoken) > 3
        assert not unsayable(spoken)


@quick
@given(texts, options)
def test_the_spans_are_all_that_changes(text, options):
    say = Normalizer(**options)
    spoken = rebuilt = say(text)
    for span in reversed(say.spans(text)):
        end = span.spoken_start + len(span.spoken)
        assert spoken[span.spoken_start : end] == span.spoken
        rebuilt = rebuilt[: span.spoken_start] + text[span.start : span.end] + rebuilt[end:]
    assert rebuilt == text


@quick
@given(
    texts,
    st.sampled_from([1, 1, 1, 150]),
    st.lists(st.integers(0, 4000) | st.integers(0, 40)),
    options,
)
def test_any_pieces_give_the_result_of_the_whole(text, repeats, cuts, options):
    say, text = Normalizer(**options), text * repeats
    stream = say.stream()
    said = [stream.feed(text[start:end]) for start, end in pairwise([0, *sorted(cuts), None])]
    assert "".join(said) + stream.close() == say(text)


@settings(quick, max_examples=50)
@given(st.lists(texts, max_size=8))
def test_a_batch_gives_what_single_calls_give(say, batch):
    assert say.batch(batch) == [say(text) for text in batch]
    assert say.batch_spans(batch) == [say.spans(text) for text in batch]


def test_a_number_of_100_000_digits_is_said_digit_by_digit(say):
    assert say("47" * 50_000).split() == ["four", "seven"] * 50_000


@pytest.mark.parametrize(
    "piece", ["a", "a.", "A.", "a-", "1,", "1-", "a@", "$", " ", "<", "\ud800"]
)
def test_a_long_run_finishes(say, piece):
    """A pattern that backtracked without bound would hang here."""
    assert "seven" in say(f"{piece * 10_000} and 7")[-10:]
