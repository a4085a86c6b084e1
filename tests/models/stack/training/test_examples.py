from dataclasses import replace

import numpy as np
import pytest

from sayable.competition.training.corpora import to_corpus
from sayable.features.tokens import WordCache
from sayable.models.settings import Settings
from sayable.models.stack.contexts import Contexts
from sayable.models.stack.frequency import Frequency
from sayable.models.stack.generator import CandidateGenerator
from sayable.models.stack.prefilter import Prefilter
from sayable.models.stack.training.examples import inner_folds, make_examples
from sayable.models.stack.vocabulary import Vocabulary

SETTINGS = Settings(doubt={"routine_after": 5})


@pytest.fixture(scope="module")
def prepare():
    vocabulary = Vocabulary.current()

    def make(corpus, settings=SETTINGS):
        frequency, lexicon = Frequency.fit(corpus), vocabulary.features.lexicon
        prefilter = Prefilter.fit(frequency, vocabulary.rules, lexicon, settings.doubt)
        generator = CandidateGenerator(frequency, prefilter)
        words = WordCache(corpus.tokens)
        return generator, make_examples(corpus, words, generator, vocabulary, settings)

    return make


def test_an_example_never_remembers_its_own_sentence(prepare, labelled_frame):
    repeated = [["by", ("QXZ", "q x z", "LETTERS")]] * 5
    corpus = to_corpus(labelled_frame([*repeated, *([f"word{'s' * n}"] for n in range(20))]))
    batch = prepare(corpus, Settings())[1].cases
    assert (corpus.tokens.written()[batch.rows] == "QXZ").sum() == 5
    assert not batch.trait("times said").any()


def test_the_examples_are_what_the_other_folds_counts_leave_ambiguous(prepare, demo_train):
    odd = demo_train.astype({"after": str})
    odd.loc[odd.index[::37], "after"] = "something else"
    corpus = to_corpus(odd)
    generator, examples = prepare(corpus)
    folds = inner_folds(corpus.tokens, 8, 0)
    others = [
        replace(generator, frequency=Frequency.fit(corpus.select(folds != k))) for k in range(8)
    ]
    rows = zip(
        folds.repeat(corpus.tokens.sizes), corpus.tokens.written(), corpus.said(), strict=True
    )
    expected = [
        row
        for row, (fold, written, said) in enumerate(rows)
        if (found := others[fold].generate(written)).ambiguous
        and said in [candidate.spoken for candidate in found.candidates]
    ]
    assert examples.cases.rows.tolist() == expected
    assert (
        examples.styles[expected].tolist() == examples.cases.trait("style")[examples.right].tolist()
    )


def test_under_a_cap_the_surprising_rows_stay_and_the_rest_weigh_more(prepare, labelled_frame):
    usual = [[f"w{n}", ("7", "seven", "CARDINAL")] for n in range(2000)]
    rare = [[f"v{n}", ("7", "7", "PLAIN")] for n in range(20)]
    corpus = to_corpus(labelled_frame(usual + rare))
    examples = prepare(corpus, Settings(doubt={"rows": 400, "routine_after": 5}))[1]
    said = corpus.said()[examples.cases.rows]
    assert 340 < len(said) < 460
    assert examples.weights[said == "7"].tolist() == [1] * 20
    assert examples.weights[said == "seven"].sum() == pytest.approx(2000, rel=0.15)
    assert len(examples.ambiguous_rows) >= 2020


def test_a_cap_keeps_or_drops_related_numbers_together(prepare, labelled_frame):
    dash, seven = ("-", "to", "PLAIN"), ("7", "seven", "CARDINAL")
    ends = [seven] * 9 + [("7", "7", "PLAIN")]
    corpus = to_corpus(labelled_frame([[f"w{n}", seven, dash, ends[n % 10]] for n in range(900)]))
    rows = prepare(corpus, Settings(doubt={"rows": 900, "routine_after": 5}))[1].cases.rows
    counts = np.bincount(corpus.tokens.sentence_of(rows[rows % 4 > 0]))
    assert set(counts) == {0, 3}


def test_context_counts_less_a_fold_equal_those_fitted_without_it(prepare, demo_train):
    examples = prepare(to_corpus(demo_train))[1]
    held = np.arange(len(examples.sentences)) % 3 == 0
    subtracted = Contexts.fit(examples, SETTINGS).score_held_out(examples, held, SETTINGS)
    refitted = Contexts.fit(examples.within(~held), SETTINGS)
    np.testing.assert_equal(subtracted, refitted.predict(examples.within(held).cases))
