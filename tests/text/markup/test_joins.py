"""Removing markup never joins two numbers or two words."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayable import Normalizer

# Each has a place for two numbers or two words.
INSIDE_A_WORD = {
    "markdown": ["**{}**{}", "{}**{}**", "*{}*{}", "`{}`{}", "[{}](a){}", "**{}** **{}**"],
    "html": ["<b>{}</b>{}", "{}<span>{}</span>", "<i>{}</i> <i>{}</i>", "{}<!---->{}"],
    "ssml": [],
}
BETWEEN_WORDS = {
    "markdown": [
        *("{}~~x~~{}", "{} ~~x~~ {}", "{}<del>x</del>{}", "{}<br>{}", "{}<x/>{}", "{}<!-- c -->{}"),
        *(
            "{}|{}",
            "{}\\|{}",
            "{}`{}",
            "{}\\_{}",
            "{}😊{}",
            "{} :smile: {}",
            "{}[^1]{}",
            "{}{{{}}}",
        ),
        *("{}![](a){}", "[{}](a)[{}](b)", "- {}\n- {}", "# {}\n{}", "{}<think>x</think>{}"),
        *("{}\n```\nx\n```\n{}", "`{}|{}`", "\\({} \\; {}\\)", "\\({} & {}\\)", "{}\\({}\\)"),
    ],
    "html": [
        *("{}<br>{}", "<p>{}<p>{}", "<td>{}<td>{}", "{}<img>{}", "{}<s>x</s>{}", "{}<input>{}"),
        *("{}<b hidden>x</b>{}", "<a>{}</a><a>{}</a>", "{}<script>x</script>{}", "{}<x-y>{}"),
        *("{}<!-- c -->{}", "{}&#128512;{}", "{}<sup class=note>1</sup>{}", "<label>{}</label>{}"),
        *("{}<figure>{}", "<legend>{}</legend>{}", "<center>{}</center>{}", "{} [1] {}"),
    ],
    "ssml": [
        *("{}<break/>{}", "{}<mark name='a'/>{}", "<voice>{}</voice><voice>{}</voice>"),
        *("<emphasis>{}</emphasis>{}", "{}<desc>x</desc>{}", "{}<break strength='none'/>{}"),
    ],
}
KEPT = [
    *("<emphasis>{}</emphasis>{}", "{} <prosody>{}", "{}<prosody> {}", "{} <prosody> {}"),
    *("<emphasis>{}</emphasis> <emphasis>{}</emphasis>", "{}<break/>{}"),
]
SAY = {name: Normalizer(format=name) for name in BETWEEN_WORDS}
KEEP = {name: Normalizer(format=name, markup=True) for name in ("text", *SAY)}
numbers = st.one_of(st.integers(2, 99), st.integers(100, 999)).map(str)


def each(*tables):
    return [(name, form) for table in tables for name, forms in table.items() for form in forms]


def words(text):
    return re.findall("[a-z]+", text.lower())


@pytest.mark.parametrize(("name", "form"), each(INSIDE_A_WORD, BETWEEN_WORDS))
@settings(max_examples=12, derandomize=True, database=None, deadline=None)
@given(numbers, numbers)
def test_two_numbers_stay_two(name, form, first, second):
    spans = SAY[name].spans(typed := f"We saw {form.format(first, second)} cats")
    read = [re.sub(r"\D", "", span.written) for span in spans if span.kind != "MARKUP"]
    assert [digits for digits in read if digits] == [first, second], SAY[name](typed)


@pytest.mark.parametrize(("name", "form"), each(BETWEEN_WORDS))
def test_two_words_stay_two(name, form):
    assert words(SAY[name](form.format("green", "tea"))) == ["green", "tea"]


@pytest.mark.parametrize("name", KEEP)
@pytest.mark.parametrize("form", KEPT)
@pytest.mark.parametrize(("first", "second"), [("5", "100"), ("5", "000"), ("555", "1234")])
def test_a_kept_tag_does_not_join_two_numbers(name, form, first, second):
    typed = f"We saw {form.format(first, second)} cats"
    read = [span.written for span in KEEP[name].spans(typed) if span.kind != "MARKUP"]
    assert read == [first, second]
    assert re.findall("<.*?>", KEEP[name](typed)) == re.findall("<.*?>", typed)


@pytest.mark.parametrize("name", KEEP)
@pytest.mark.parametrize("form", KEPT)
def test_the_words_of_two_numbers_stay_apart_at_a_kept_tag(name, form):
    spoken = KEEP[name](f"We saw {form.format(5, 100)} cats")
    assert words(re.sub("<.*?>", " ", spoken))[2:] == ["five", "one", "hundred", "cats"]


@pytest.mark.parametrize("name", KEEP)
def test_an_amount_runs_across_a_kept_tag(name):
    spoken = KEEP[name]("It cost <emphasis>$8</emphasis> million")
    assert spoken == "It cost <emphasis>eight million dollars</emphasis>"
