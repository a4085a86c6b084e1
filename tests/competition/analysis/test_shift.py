import pytest

from sayable.competition.analysis.shift import measure_shift, word_shapes
from sayable.competition.training.corpora import to_corpus, to_tokens


@pytest.mark.parametrize(
    ("word", "shape"),
    [
        ("café", "x"),
        ("X-Men", "X-Xx"),
        ("H2O", "XdX"),
        ("Fe2O3", "[Xdx]+"),
        ("5 km ", "d x "),
        ("αβγ-5", "<greek>-d"),
        ("１２３", "<fullwidth digit>"),
        ("m²", "x<superscript digit>"),
        ("...", "."),
        ("a." * 400, "[.x]+"),
    ],
)
def test_a_word_has_one_shape_whatever_words_come_with_it(word, shape):
    assert word_shapes([word]) == word_shapes(["Zq9", "ω", word])[2:] == [shape]


def test_extra_data_counts_in_no_figure(labelled_frame):
    train, test = labelled_frame([["a", "a", "b"]]), to_tokens(labelled_frame([["a", "z"]]))
    shift = measure_shift(to_corpus(train, [labelled_frame([["z", "b"]])]), test, None)
    assert shift == measure_shift(to_corpus(train), test, None)
    assert (shift["test"]["unseen"], shift["training"]["expected_unseen"]) == (1, 1)
    assert shift["training"]["word_shapes"] == {"x": 3}
