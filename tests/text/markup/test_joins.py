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
SAY = {name: Normalizer(format=name) for name in BETWEEN_WORDS}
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


@pytest.mark.parametrize("name", ["text", *SAY])
@pytest.mark.parametrize("form", ["<emphasis>{}</emphasis>{}", "{} <prosody>{}", "{}<break/>{}"])
def test_a_kept_tag_does_not_join_two_numbers(name, form, request):
    if "<prosody>" in form and name in ("markdown", "html"):
        request.applymarker(pytest.mark.xfail(reason='The shipped ranker joins "5 100" here.'))
    spoken = Normalizer(format=name, markup=True)(f"We saw {form.format(5, 100)} cats")
    assert words(re.sub("<.*?>", " ", spoken))[2:] == ["five", "one", "hundred", "cats"]
