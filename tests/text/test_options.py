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
    assert 0.95 < sum(confidences) <= 1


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
        ({"lexicon": {"Wow! Inc.": "wow ink"}}, "At Wow! Inc.", "At wow ink."),
        ({"keep": [r"\{.*?\}"]}, "{Say 1. Then 2} 3", "{Say 1. Then 2} three"),
        ({"keep": "{id}"}, "Hi {id}. Pay 5", "Hi {id}. Pay five"),
        ({"keep": r"(?i)no\. \d"}, "See NO. 4 of 5", "See NO. 4 of five"),
        ({"keep": r"(?x) v \d  # a version"}, "v2. Or 2", "v2. Or two"),
        (
            {"say_as": {r"\d{4}-\d{4}": "digits"}},
            "Order 1998-2004 is here.",
            "Order one nine nine eight, two zero zero four is here.",
        ),
        ({"say_as": {r"\d\d": "digits"}}, "Gate 42 has 100", "Gate four two has one hundred"),
        ({"say_as": {r"(?<=seat )\w+": "characters"}}, "In seat 12F.", "In seat one two F."),
        ({"say_as": {r"\d+/\d+": "date:dm"}}, "Add 3/4 cup", "Add the third of April cup"),
        ({"say_as": {r"\d+": "ordinal"}, "lexicon": {"7": "lucky"}}, "2 or 7", "second or lucky"),
        ({"say_as": {"42": "digits"}, "format": "markdown"}, "**42** `42`", "four two four two"),
        ({"say_as": {r"B_\d+": "digits"}, "format": "markdown"}, "B_12", "B underscore one two"),
        ({"lexicon": {"a_id": "aid"}, "format": "markdown"}, "`a_id`, no_more", "aid, no more"),
        ({"keep": r"to_\w+", "format": "markdown"}, "**to_do** 2", "to_do two"),
        ({"urls": "host", "format": "markdown"}, "At tulip.org/a_b now", "At tulip dot org now"),
        ({"urls": "drop"}, 'It "www.a.org/b" is [https://a.org] here', "It is here"),
        ({}, "See https://tulip.org/ now", "See tulip dot org now"),
        ({"urls": "host"}, "See https://www.tulip.org:80/a/2?b=3.", "See tulip dot org."),
        ({"urls": "host"}, "(tulip.org/docs) is it", "(tulip dot org) is it"),
        ({"urls": "drop"}, "Look https://tulip.org/a_(b), then go.", "Look, then go."),
        ({"urls": "host"}, "At https://münchen.de/a", "At münchen dot de"),
        ({"urls": "drop"}, "The docs (www.tulip.org) say 2.", "The docs say two."),
        ({"urls": "drop"}, "http://a.org/1 has jo@tulip.org", "has jo at tulip dot org"),
        ({"urls": "drop", "format": "markdown"}, "At <https://a.org/b_c> now", "At now"),
        ({"keep": r"v\d"}, "v2 has 2 bugs", "v2 has two bugs"),
        ({"markup": True}, '<a href="/4">4 cats</a>', '<a href="/4">four cats</a>'),
        ({"markup": True}, "Run `a = 1. B` 2 times", "Run `a = 1. B` two times"),
        ({"markup": True}, "[2 cats](a.org/2) &amp; me", "[two cats](a.org/2) &amp; me"),
        ({"markup": True}, "1 cat\n```\nx = 1\n```\n2 cats", "one cat\n```\nx = 1\n```\ntwo cats"),
        ({"skip": ["money", "LETTERS"]}, "The BBC paid $5 for 2.", "The BBC paid $5 for two."),
        ({"skip": "DATE"}, "In 1990 I was 9.", "In 1990 I was nine."),
        ({"day_first": True}, "It is due on 3/4.", "It is due on the third of April."),
        ({"day_first": True}, "On 12/25/2030", "On December twenty fifth twenty thirty"),
        ({"lexicon": {"O'Brien": "oh bryan"}}, "Ask O’Brien.", "Ask oh bryan."),
        (
            {"lexicon": {"New York": "Gotham"}},
            "In New\u00a0York or New\nYork",
            "In Gotham or Gotham\n",
        ),
        ({"lexicon": {"café": "caff"}}, "A cafe\u0301", "A caff"),
        ({"lexicon": {"sql": "sequel"}, "ignore_case": True}, "SQL, Sql", "sequel, sequel"),
        ({"lexicon": {"mg": "migs"}}, "Take 5 mg/kg.", "Take five migs per kilogram."),
        ({"lexicon": {"org": "oh"}}, "The org at tulip.org", "The oh at tulip dot org"),
        ({"markup": True}, "It is &pound;5.", "It is five pounds."),
        ({"markup": True}, "It is $<b>5</b>.", "It is <b>five dollars</b>."),
        ({"markup": True}, "The 1<sup>st</sup> day", "The <sup>first</sup> day"),
        ({}, "The API at 9 AM", "The A.P.I at nine A.M"),
        ({"letters": "spaced"}, "The API at 9 AM", "The A P I at nine A M"),
        ({"letters": "typed"}, "The API at 9 AM", "The API at nine AM"),
        ({"locale": "en-GB"}, "We had 105 guests.", "We had one hundred and five guests."),
        ({"locale": "en-GB"}, "It is due on 3/4.", "It is due on the third of April."),
        ({"locale": "en-GB"}, "Leeds won 2-0.", "Leeds won two nil."),
        ({"locale": "en-GB"}, "It leaves at 17.45.", "It leaves at seventeen forty five."),
        (
            {"locale": "en-GB", "day_first": False},
            "On 3/4/2031",
            "On the fourth of March twenty thirty one",
        ),
        ({}, "It is due on 3/4.", "It is due on March fourth."),
    ],
)
def test_option(options, typed, spoken):
    assert Normalizer(**options)(typed) == spoken


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"style": "posh"}, "natural or kaggle"),
        ({"format": "pdf"}, "text, markdown, html or ssml"),
        ({"say_as": {"a": "colour"}}, "no say-as kind .* digits"),
        ({"say_as": {"(": "digits"}}, "no regular expression"),
        ({"urls": "short"}, "full, host or drop"),
        ({"lexicon": {"US": "a", "us": "b"}, "ignore_case": True}, "two readings"),
        ({"skip": ["CASH"]}, "no class CASH"),
        ({"keep": ["("]}, "no regular expression"),
        ({"lexicon": {"": "nothing"}}, "lexicon has an entry"),
        ({"lexicon": "words.tsv"}, "its type is str.*read_lexicon"),
        ({"lexicon": {"SQL": None}}, "maps 'SQL' to None"),
        ({"say_as": [("a", "digits")]}, "say_as must map strings"),
        ({"model": "nowhere"}, "holds no sayable model"),
    ],
)
def test_a_wrong_option_is_refused(options, message):
    with pytest.raises(SayableError, match=message):
        Normalizer(**options)


def test_an_option_cannot_be_changed_and_then_ignored(say):
    with pytest.raises(AttributeError):
        say.day_first = True


def test_a_reading_that_no_model_weighed_says_so(say):
    only, chosen = say.explain("On 5 May 1990 we met Dr. Wu.")
    assert (only.weighed, chosen.weighed) == (False, True)
    assert "no model weighed it" in only.reason
    assert only.confidence < 1
