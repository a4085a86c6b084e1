"""A model's predictions as further training data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from sayable.competition.training.corpora import to_extra_corpus
from sayable.features.arrays import Floats
from sayable.features.tokens import Corpus, Tokens
from sayable.models.pipeline import Pipeline


@dataclass(frozen=True)
class PseudoLabels:
    """Sentences with predicted labels, and the confidence of each of their rows."""

    corpus: Corpus
    confidences: Floats

    @classmethod
    def of(cls, frames: Sequence[pd.DataFrame]) -> Self:
        """Gather frames that have a labelled file's columns and `confidence`."""
        confidences = np.concatenate([frame["confidence"].to_numpy(float) for frame in frames])
        return cls(Corpus.join(list(map(to_extra_corpus, frames))), confidences)

    def confident(self, least: float) -> Corpus:
        """Return the sentences in which every token has at least this confidence."""
        lowest = np.minimum.reduceat(self.confidences, self.corpus.tokens.offsets[:-1])
        return self.corpus.select(lowest >= least)

    def relabelled(self, teacher: Pipeline, held: Tokens) -> Self | None:
        """Label the sentences anew with a fold's own model, less any copies of the fold's.

        The given labels came from a model that had seen the fold's answers, and would leak them.
        """
        tokens = self.corpus.tokens
        tokens = tokens.select(~np.isin(tokens.fingerprints, held.fingerprints))
        if not (teacher.blend and len(tokens)):
            return None
        prediction = teacher.predict(tokens)
        spoken, readings = pd.factorize(prediction.spoken())
        extra = np.ones(len(tokens.sizes), bool)
        corpus = Corpus(tokens, prediction.labels(), list(readings), spoken.astype(np.int32), extra)
        return type(self)(corpus, prediction.confidences())
