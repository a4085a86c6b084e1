import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sayable.competition.training.corpora import to_corpus
from sayable.features.tokens import Corpus, Tokens

sentences = st.lists(st.lists(st.sampled_from("abcd"), min_size=1, max_size=4), min_size=1)


def as_lists(tokens):
    return [part.tolist() for part in np.split(tokens.written(), tokens.offsets[1:-1])]


@given(sentences, sentences)
def test_joining_then_selecting_gives_back_each_part(first, second):
    joined = Tokens.join([Tokens.of(first), Tokens.of(second)])
    is_first = np.arange(len(first) + len(second)) < len(first)
    assert as_lists(joined.select(is_first)) == first
    assert as_lists(joined.select(~is_first)) == second


@given(sentences)
def test_neighbours_never_cross_a_sentence(given):
    tokens = Tokens.of(given)
    padded = [["", *sentence, ""] for sentence in given]
    expected = [row[at - 1 : at + 2] for row in padded for at in range(1, len(row) - 1)]
    assert tokens.around(np.arange(len(tokens)), np.array([-1, 0, 1])).tolist() == expected


@given(sentences)
def test_only_identical_sentences_share_a_fingerprint(given):
    prints = Tokens.of(given).fingerprints.tolist()
    pairs = set(zip(prints, map(tuple, given), strict=True))
    assert len(pairs) == len(set(prints)) == len(set(map(tuple, given)))


def test_a_fingerprint_does_not_depend_on_the_file():
    alone = Tokens.of([["b", "a"]]).fingerprints[0]
    assert Tokens.of([["a"], ["b", "a"]]).fingerprints[1] == alone


def test_a_corpus_is_stored_whole(demo_train, tmp_path):
    to_corpus(demo_train).save(tmp_path)
    assert Corpus.load(tmp_path).said().tolist() == demo_train["after"].tolist()
