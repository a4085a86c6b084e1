import pytest

from sayable.text.tokenizer import split


@pytest.mark.parametrize(
    "tokens",
    [
        "On| |May 5, 1990|,| |or| |5th of Sept. 1991|.",
        "$2.5 million| |or| |US$3bn| |or| |40 EUR",
        "60 km/h|,| |3 sq mi|,| |12.5%|,| |2 in| |x| |3| |in| |all",
        "10|-|25°C| |or| |-4",
        "2031-06-19| |at| |7:45PM|,| |then| |1 1/2| |hours",
        "(|see| |www.example.org/a|)|.",
        "Dr.| |J.| |Li|,| |Ph.D.|,| |isn't| |at| |AT&T",
        "x|86| |on| |I-95| |by| |CH-|47",
        "5| |TV| |sets| |in| |May|.| |3| |may| |stay",
    ],
)
def test_tokens_end_where_the_corpus_ends_them(tokens):
    assert split(tokens.replace("|", ""))[1::2] == [t for t in tokens.split("|") if t != " "]
