import math
from itertools import product

import pytest

from sayable.competition.training.corpora import to_corpus
from sayable.features.lexicon import Lexicon
from sayable.features.spelling import spelling_odds
from sayable.models.stack.frequency import Frequency
from sayable.models.stack.training.spelling import with_spelling_weights

SAID = [f"{a}{b}{c}" for a, b, c in product("BDKM", "AEO", "LNRT")]
SPELLED = [f"{a}{b}{c}" for a, b, c in product("BDKM", "CFG", "LNRT")]


@pytest.fixture(scope="module")
def fit(labelled_frame):
    tables = Lexicon.load()

    def lexicon(said, spelled):
        rows = [*said, *((word, " ".join(word.lower()), "LETTERS") for word in spelled)]
        return with_spelling_weights(tables, Frequency.fit(to_corpus(labelled_frame([rows]))))

    return lexicon


def test_unseen_words_go_as_those_with_the_same_ngrams(fit, tmp_path):
    fit(SAID, SPELLED).save(tmp_path)
    lexicon = Lexicon.load(tmp_path)
    assert spelling_odds("ZCR", lexicon) > 0 > spelling_odds("ZAR", lexicon)
    assert math.isnan(spelling_odds("1990", lexicon))


def test_a_words_own_label_cannot_change_its_odds(fit):
    said, spelled = fit([*SAID, "KIP"], SPELLED), fit(SAID, [*SPELLED, "KIP"])
    assert spelling_odds("KIP", said) == spelling_odds("KIP", spelled)


def test_a_corpus_that_spells_nothing_gives_no_odds(fit):
    assert math.isnan(spelling_odds("ZCR", fit(SAID, [])))
