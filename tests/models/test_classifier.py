from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression, RidgeClassifier
from sklearn.neighbors import KNeighborsClassifier

from sayable import competition
from sayable.competition.training.corpora import to_tokens
from sayable.errors import SayableError
from sayable.models import pipeline
from sayable.models.classifier import from_sklearn


def test_classifiers_join_the_blend_and_are_stored(
    demo_train, demo_unseen, quick, monkeypatch, tmp_path
):
    """Of the three, one has no probabilities and one takes no weights."""
    forest = from_sklearn(ExtraTreesClassifier(10), "forest")
    others = map(from_sklearn, [RidgeClassifier(), KNeighborsClassifier()])
    monkeypatch.setattr(pipeline, "MODELS", [forest, *others])
    trained, tokens = competition.train(demo_train, settings=quick), to_tokens(demo_unseen)
    names = ["forest", "ridgeclassifier", "kneighborsclassifier"]
    assert trained.blend.columns[-3:] == names

    trained.save(tmp_path / "model")
    prediction = pipeline.Pipeline.load(tmp_path / "model").predict(tokens)
    np.testing.assert_equal(prediction.scores, trained.predict(tokens).scores)
    assert (prediction.spoken("forest") == demo_unseen["after"].to_numpy()).mean() > 0.98


@pytest.mark.parametrize("estimator", [LinearRegression(), LogisticRegression, "svm"])
def test_anything_else_is_refused(estimator):
    with pytest.raises(SayableError, match="is no classifier"):
        from_sklearn(estimator)


def test_a_model_that_scores_tokens_is_told_to_score_candidates(demo_train, quick, monkeypatch):
    class ByToken:
        name = "by_token"
        fit = classmethod(lambda cls, examples, settings: cls())

        def predict(self, batch):
            return np.zeros(len(batch))

    monkeypatch.setattr(pipeline, "MODELS", [ByToken])
    with pytest.raises(SayableError, match=r'"by_token".*must score each candidate'):
        competition.train(demo_train, settings=replace(quick, seed=2))
