import pytest

from sayable import Normalizer, SayableError


def test_spans_point_into_both_texts(say):
    typed = "Hello. Dr. Wu paid $5."
    assert [
        (s.start, s.end, s.written, s.spoken, s.spoken_start, s.kind) for s in say.spans(typed)
    ] == [
        (7, 10, "Dr.", "Doctor", 7, "PLAIN"),
        (19, 21, "$5", "five dollars", 22, "MONEY"),
    ]


def test_alternatives_are_ranked_with_confidences(say):
    [span] = say.spans("She was born in 1984.")
    confidences = [alternative.confidence for alternative in span.alternatives]
    assert span.spoken == span.alternatives[0].spoken == "nineteen eighty four"
    assert "one nine eight four" in [alternative.spoken for alternative in span.alternatives]
    assert confidences == sorted(confidences, reverse=True)
    assert sum(confidences) == pytest.approx(1)


def test_an_explanation_names_the_word_that_decided(say):
    [span] = say.explain("We read Chapter IV together.")
    assert span.spoken == "four"
    assert '"Chapter"' in span.reason


@pytest.mark.parametrize(
    ("options", "typed", "spoken"),
    [
        (
            {"lexicon": {"SQL": "sequel"}},
            "SQL, not SQLite, 2 times",
            "sequel, not SQLite, two times",
        ),
        ({"lexicon": {"C": "sea", "C++": "C plus plus"}}, "C or C++", "sea or C plus plus"),
        ({"lexicon": {"5": "fünf"}}, "5 or 2.5", "fünf or two point five"),
        ({"lexicon": {"Wow! Inc.": "wow ink"}}, "At Wow! Inc.", "At wow ink"),
        ({"keep": [r"\{.*?\}"]}, "{Say 1. Then 2} 3", "{Say 1. Then 2} three"),
        ({"keep": r"v\d"}, "v2 has 2 bugs", "v2 has two bugs"),
        ({"markup": True}, '<a href="/4">4 cats</a>', '<a href="/4">four cats</a>'),
        ({"markup": True}, "Run `a = 1. B` 2 times", "Run `a = 1. B` two times"),
        ({"markup": True}, "[2 cats](a.org/2) &amp; me", "[two cats](a.org/2) &amp; me"),
        ({"markup": True}, "1 cat\n```\nx = 1\n```\n2 cats", "one cat\n```\nx = 1\n```\ntwo cats"),
        ({"skip": ["money", "LETTERS"]}, "The BBC paid $5 for 2.", "The BBC paid $5 for two."),
        ({"skip": "DATE"}, "In 1990 I was 9.", "In 1990 I was nine."),
        ({"day_first": True}, "It is due on 3/4.", "It is due on the third of April."),
        ({"day_first": True}, "On 12/25/2030", "On December twenty fifth twenty thirty"),
        ({}, "It is due on 3/4.", "It is due on March fourth."),
    ],
)
def test_option(options, typed, spoken):
    assert Normalizer(**options)(typed) == spoken


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"style": "posh"}, "natural or kaggle"),
        ({"skip": ["CASH"]}, "no class CASH"),
        ({"keep": ["("]}, "no regular expression"),
        ({"lexicon": {"": "nothing"}}, "lexicon has an entry"),
        ({"model": "nowhere"}, "holds no sayable model"),
    ],
)
def test_a_wrong_option_is_refused(options, message):
    with pytest.raises(SayableError, match=message):
        Normalizer(**options)


def test_a_stream_gives_each_sentence_once_the_next_word_is_whole(say):
    stream = say.stream()
    pieces = ["Pay $3", ".", "5 to Dr", ". Wu", ". Th", "en go", "."]
    assert [*map(stream.feed, pieces), stream.close()] == [
        *[""] * 5,
        "Pay three dollars and fifty cents to Doctor Wu. ",
        "",
        "Then go.",
    ]
