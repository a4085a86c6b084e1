from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
import pytest

from sayable import competition
from sayable.features.tokens import Tokens
from sayable.models.pipeline import Pipeline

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
