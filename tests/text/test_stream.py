import asyncio

import pytest

from sayable import Normalizer


@pytest.mark.parametrize(
    ("options", "fed", "released"),
    [
        ({}, "Great! ", "Great! "),
        ({}, "Great! 😊 Here", "Great! "),
        ({}, "Sure. 3", "Sure. "),
        ({}, "ok so that's 2. and", "ok so that's two. "),
        ({}, "Pay $3.", ""),
        ({}, "Ask Dr. ", ""),
        ({}, "It is on Elm St. Then ", "It is on Elm Street. "),
        ({"keep": [r"\{.*?\}"]}, "Take 2. Or", "Take two. "),
        ({"keep": [r"\{.*?\}"]}, "Take {2. Or", ""),
        ({"format": "markdown"}, "**Sure!** Here", "Sure! "),
        ({"format": "markdown"}, "## Top 3\n", "Top three.\n"),
        ({"format": "markdown"}, "- 2 eggs\n- ", "two eggs.\n"),
        ({"format": "markdown"}, "See [this. And", ""),
        ({"format": "html"}, "<p>It is <b>5</b>. Or", "It is five. "),
        ({"format": "ssml"}, "<speak><s>It is 5</s>", "It is five.\n"),
    ],
)
def test_a_sentence_goes_as_soon_as_nothing_could_change_it(options, fed, released):
    stream = Normalizer(**options).stream()
    assert "".join(map(stream.feed, fed)) == released


def test_flush_gives_what_is_held_and_the_stream_goes_on(say):
    stream = say.stream()
    assert (stream.feed("Wait 2 seconds"), stream.flush()) == ("", "Wait two seconds")
    assert stream.feed(" It is $5. ") == " It is five dollars. "
    [span] = stream.spans()
    assert (span.start, span.written, span.spoken_start) == (21, "$5", 23)


def test_the_async_form_yields_sentences(say):
    async def tokens():
        for token in ("It is $", "3", ".5 now", ". Or 2", "0."):
            yield token

    async def sentences():
        return [sentence async for sentence in say.astream(tokens())]

    assert asyncio.run(sentences()) == ["It is three dollars and fifty cents now. ", "Or twenty."]


@pytest.mark.parametrize("shift", range(12))
def test_a_number_is_not_cut_where_a_long_line_is(say, shift):
    spoken = say(f"{'x' * shift} {'la ' * 661}$1,234,567 and so on {'la ' * 40}")
    assert "one million two hundred thirty four thousand five hundred sixty seven dollars" in spoken


@pytest.mark.parametrize("name", ["markdown", "html"])
def test_the_first_sentence_after_long_reasoning_is_not_delayed(name):
    stream = Normalizer(format=name).stream()
    fed = f"<think>{'Let me see. ' * 500}</think>It is 5. "
    assert "".join(map(stream.feed, fed)) == "It is five. "
