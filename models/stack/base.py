"""The interface of a base model. The blend is stacked on the base models' scores."""

from pathlib import Path
from typing import ClassVar, Protocol, Self

import numpy as np

from sayable.errors import SayableError
from sayable.features.arrays import Floats
from sayable.models.batches import CandidateBatch, TrainingBatch
from sayable.models.settings import Settings


class Model(Protocol):
    """A base model. To add one, list it in `sayable.models.pipeline.MODELS`.

    These attributes are optional:

    - `inner_folds`: the number of fits that give the blend its out-of-fold scores (3 if absent);
    - `reads`: false if the model predicts only whether a token changes;
    - `columns`: a name for each column that `predict` returns, for the blend's importances;
    - `score_held_out(examples, held, settings)`: returns the scores for `examples.within(held)`
      of a model that has not seen those sentences. By default the model is fitted again;
    - `in_background`: true if `fit` mostly waits for another process, so others can run meanwhile;
    - `prepare(corpus, words, features, settings)`: a static method that caches what `fit` will
      need and does not depend on the candidates. It runs in the background while they are made;
    - `attributes`: the names of the token attributes that it uses, which loading checks.
    """

    name: ClassVar[str]

    @classmethod
    def fit(cls, examples: TrainingBatch, settings: Settings) -> Self:
        """Learn from ambiguous tokens and their labels."""
        ...

    def predict(self, batch: CandidateBatch) -> Floats:
        """Return a score for each candidate, or a row of numbers whose first is the score.

        On its own, the model reads each token with its highest-scoring candidate.
        """
        ...

    def save(self, folder: Path) -> None:
        """Write the model's files into an empty folder."""
        ...

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Read what `save` wrote."""
        ...


def base_scores(model: Model, batch: CandidateBatch) -> Floats:
    """Return the model's predictions as a 2-D array, with a row for each candidate."""
    scores = np.asarray(model.predict(batch), np.float32)
    if scores.ndim not in (1, 2) or len(scores) != len(batch.candidates):
        raise SayableError(
            f'The model "{model.name}" returns scores of shape {scores.shape} for {len(batch):,} '
            f"tokens with {len(batch.candidates):,} candidates. It must score each candidate: "
            "scores[batch.group_ids] repeats a token's score for its candidates."
        )
    return scores[:, None] if scores.ndim == 1 else scores


def reads(model: object) -> bool:
    """Return whether a model gives readings, and not only whether a token changes."""
    return bool(getattr(model, "reads", True))
