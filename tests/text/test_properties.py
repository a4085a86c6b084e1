import sys
import unicodedata

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from sayable import Normalizer
from sayable.models.grammars import verify
from sayable.models.grammars.common.scanner import Scanner
from sayable.models.verbalizers.kaggle import KaggleVerbalizer
from sayable.models.verbalizers.natural import NaturalVerbalizer
from sayable.text.typography import plain

SCANNER = Scanner()
VERBALIZERS = (KaggleVerbalizer(), NaturalVerbalizer(), NaturalVerbalizer(locale="en-GB"))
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
        *(
            "**",
            "~~",
            "\n\n",
            "\n- ",
            "\n1. ",
            "\n# ",
            "\n| ",
            "\n> ",
            "\n    ",
            "[",
            "](",
            "$$",
            "\\(",
        ),
        *(
            "\\)",
            "\\frac",
            "{",
            "}",
            "^",
            "<p>",
            "<b>",
            "</b>",
            "&amp;",
            "&pound;",
            "<!--",
            "-->",
            "😊",
        ),
        *(
            "<sub alias='a. b'>",
            "</sub>",
            "<say-as interpret-as='date'>",
            "</say-as>",
            ". ",
            "\r\n",
        ),
    ),
]
PIECES += ["<think>", "</think>", "<break/>", "<emphasis>", "</emphasis>", "<s>", "</s>", "<sup>"]
PIECES += [
    "</sup>",
    "<ol><li>",
    "<![CDATA[",
    "]]>",
    "[1]",
    "][a]",
    "\n[a]: b",
    "---\n",
    "a: ",
    "\t",
]
texts = st.one_of(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.text())
OPTIONS = [{}, {"style": "kaggle"}, {"markup": True}, {"keep": ["1.*?2"]}, {"locale": "en-GB"}]
OPTIONS += [{"lexicon": {"5. The": "x", "km": "y"}}]
OPTIONS += [{"format": name} for name in ("markdown", "markdown", "html", "ssml")]
OPTIONS += [{"format": name, "markup": True} for name in ("markdown", "html", "ssml")]
OPTIONS += [{"say_as": {r"\d\. \w|\d+": "digits"}, "urls": urls} for urls in ("host", "drop")]
normalizers = st.sampled_from([Normalizer(**options) for options in OPTIONS])


def unsayable(text):
    return [c for c in text if unicodedata.category(c) in ("Nd", "No", "Nl", "Sc")]


@settings(quick, max_examples=1000)
@given(texts)
def test_no_digit_or_currency_sign_survives(say, text):
    assert not unsayable(say(text))


@quick
@given(
    st.sampled_from(["", "Tom & Jo's ", "lol ", "See page "]),
    st.from_regex(r"[1-9] ?[<>] ?[1-9]", fullmatch=True),
    st.sampled_from(["", ".", " again"]),
)
def test_a_comparison_of_two_numbers_is_always_said(say, before, comparison, after):
    words = {"less", "under"} if "<" in comparison else {"greater", "over"}
    assert words & set(say(before + comparison + after).split())


def test_every_numeric_character_and_currency_sign_is_said(say):
    characters = unsayable(map(chr, range(sys.maxunicode + 1)))
    for spoken in say.batch(f"a {character}" for character in characters):
        assert spoken.isascii()
        assert len(spoken) > 3
        assert not unsayable(spoken)


@settings(quick, max_examples=1000)
@given(texts, normalizers)
def test_the_spans_are_all_that_changes(text, say):
    spoken = rebuilt = say(text)
    for span in reversed(say.spans(text)):
        end = span.spoken_start + len(span.spoken)
        assert spoken[span.spoken_start : end] == span.spoken
        rebuilt = rebuilt[: span.spoken_start] + text[span.start : span.end] + rebuilt[end:]
    assert rebuilt == text


@settings(quick, max_examples=1000)
@given(texts, normalizers)
def test_a_character_at_a_time_gives_the_result_of_the_whole(in_pieces, text, say):
    assert in_pieces(say, text, range(len(text))) == (say(text), say.spans(text))


@settings(quick, max_examples=25)
@given(texts, st.lists(st.integers(0, 6000)), normalizers)
def test_any_pieces_of_a_long_text_give_the_result_of_the_whole(in_pieces, text, cuts, say):
    assert in_pieces(say, text * 100, cuts)[0] == say(text * 100)


@settings(quick, max_examples=1000)
@given(texts)
@example("½'")
@example("0-1")
def test_every_candidate_says_the_numbers_of_its_value_in_both_styles(text):
    for candidate in SCANNER.scan(plain(text)).candidates:
        for verbalizer in VERBALIZERS:
            assert verify(candidate.value, verbalizer(candidate.value)), candidate


def test_a_number_of_100_000_digits_is_said_digit_by_digit(say):
    assert say("47" * 50_000).split() == ["four", "seven"] * 50_000


@pytest.mark.parametrize(
    "piece", ["a", "a.", "A.", "a-", "1,", "1-", "a@", "$", " ", "<", "\ud800"]
)
def test_a_long_run_finishes(say, piece):
    """A pattern that backtracked without bound would hang here."""
    assert "seven" in say(f"{piece * 10_000} and 7")[-10:]
