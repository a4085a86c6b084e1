import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayable.errors import SayableError
from sayable.features import characters
from sayable.features.table import FeatureSet
from sayable.features.tokens import Tokens, WordCache

FEATURES = FeatureSet.current()


def describe(sentences):
    tokens, features = Tokens.of(sentences), FEATURES
    rows = np.arange(len(tokens))
    table = features.table(WordCache(tokens), rows)
    return [dict(zip(features.columns, line, strict=True)) for line in table.tolist()]


@pytest.mark.parametrize(
    ("feature", "written", "expected"),
    [
        (characters.shape, "Café-2", "Aaé-9"),
        (characters.case, "NASA's", 4),
        (characters.case, "iPod", 3),
        (characters.case, "1990", 0),
        (characters.counts, "No. 12", (1, 1, 0, 2, 1, 1)),
        (characters.value, "$1,250.75", 1250),
        (characters.roman, "XIV", True),
        (characters.roman, "IIX", False),
        (characters.syllables, "strength", (1, 0.125, 3, 4, 4, 1, 22212)),
    ],
)
def test_feature(feature, written, expected):
    assert feature(written) == expected


def test_neighbours_stop_at_the_end_of_the_sentence():
    _, last, first, _ = describe([["in", "1990"], ["1995", "came"]])
    assert (last["length: token at -1"], last["length: token at +1"]) == (2, 0)
    assert (first["value at -1"], first["tokens before"]) == (-1, 0)


@given(st.lists(st.text(min_size=1), min_size=1, max_size=4))
def test_any_token_has_features(sentence):
    assert [line["length: token"] for line in describe([sentence])] == list(map(len, sentence))


@pytest.mark.parametrize(
    ("pair", "difference"), [("1998 - 1999", 1), ("1998 / 99", 1), ("3 : 1", -2), ("5 and 12", 7)]
)
def test_both_numbers_of_a_pair_and_their_separator_know_the_difference(pair, difference):
    other, *lines = describe([["in", *pair.split()]])
    assert [line["pair: difference"] for line in lines] == [difference] * 3
    assert [line["pair: side"] for line in lines] == [-1, 0, 1]
    assert np.isnan(other["pair: difference"])


def test_a_number_in_two_pairs_gets_the_tighter_one():
    lines = describe([["1913", "-", "1921", ",", "1923", "-", "1924"]])
    assert [line["pair: difference"] for line in lines] == [8, 8, 8, 2, 1, 1, 1]


def test_a_stored_feature_that_is_gone_is_named():
    with pytest.raises(SayableError, match="feature 'mine'"):
        FeatureSet.named({"token": ["mine"], "neighbour": []}, FEATURES.lexicon)
