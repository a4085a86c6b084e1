from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
import pytest

from sayable import competition
from sayable.features.tokens import Tokens
from sayable.models.pipeline import Pipeline
from sayable.models.stack.speller import Speller

SAID = ["".join(letters) for letters in product("BDKMP", "AEOU", "LNRT", "AIO")]
SPELLED = ["".join(letters) for letters in product("BDKMP", "CFGV", "LNRT", "DFG")]


@pytest.fixture(scope="module")
def pipeline(demo_train, labelled_frame, trees_only):
    words = [*SAID, *((word, " ".join(word.lower()), "LETTERS") for word in SPELLED)]
    extra = labelled_frame([["the", word] for word in words])
    extra["sentence_id"] += len(demo_train)
    return competition.train(pd.concat([demo_train, extra]), settings=trees_only)


def test_it_decides_unseen_words_and_leaves_other_tokens_alone(pipeline):
    batch = pipeline.predict(Tokens.of([["1984", "ZORA", SPELLED[0], "ZCRF"]])).batch
    *others, said, seen, spelled = pipeline.speller.average(batch, np.zeros(batch.changes.sum()))
    assert said < 0 < spelled
    assert not any([*others, seen])


def test_it_is_stored_with_the_model(pipeline, tmp_path):
    pipeline.save(tmp_path / "model")
    stored, before, without = (
        model.probabilities([["ZORA"]], [(0, 0)])
        for model in (Pipeline.load(tmp_path / "model"), pipeline, replace(pipeline, speller=None))
    )
    assert stored == before != without


def test_it_reads_the_counts_of_a_words_relatives(pipeline):
    batch = pipeline.predict(Tokens.of([["ZORA"]])).batch
    table = batch.table.copy()
    table[:, batch.vocabulary.token_columns.index("times kept in another case")] = 50
    alone, related = (
        pipeline.speller.average(some, np.zeros(1)) for some in (batch, replace(batch, table=table))
    )
    assert alone != related


def test_one_that_was_stored_without_counts_reads_only_the_token_features(pipeline, tmp_path):
    speller = pipeline.speller
    count_rows = np.s_[-1 - len(speller.counts) : -1]
    hidden = np.delete(speller.hidden, count_rows, axis=0)
    np.savez(tmp_path / "old.npz", hidden=hidden, output=speller.output, weight=speller.weight)
    batch = pipeline.predict(Tokens.of([["ZORA"]])).batch  # It has no relatives in training.
    old = Speller.load(tmp_path / "old.npz").average(batch, np.zeros(1))
    assert old == pytest.approx(speller.average(batch, np.zeros(1)))
