"""Fits the base models, and gives every training example their out-of-fold scores."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from sayable.features.arrays import Bools, Floats
from sayable.models.batches import TrainingBatch
from sayable.models.settings import Settings
from sayable.models.stack.background import in_background
from sayable.models.stack.base import Model, base_scores
from sayable.models.stack.training.examples import inner_folds
from sayable.progress import stage, track


@dataclass(frozen=True)
class Fitted:
    """A base model, and its out-of-fold scores unless it was trained alone."""

    model: Model
    scores: Floats | None

    @property
    def columns(self) -> list[str]:
        """A name for each column of the scores."""
        width = 0 if self.scores is None else self.scores.shape[1]
        parts = getattr(self.model, "columns", ())
        if len(parts) != width:
            parts = range(width)
        return [f"{self.model.name}: {part}" for part in parts] if width > 1 else [self.model.name]


def fit_base_models(
    models: list[type[Model]], examples: TrainingBatch, settings: Settings
) -> list[Fitted]:
    """Fit the models one after another, except those that ask to run in the background.

    Args:
        models: The classes of the base models.
        examples: The training examples.
        settings: The models' settings.
    """
    fit = partial(_fit, examples=examples, settings=settings)
    started = {
        m: in_background(partial(fit, m)) for m in models if getattr(m, "in_background", False)
    }
    fitted = {model: fit(model) for model in models if model not in started}
    return [started[model].result() if model in started else fitted[model] for model in models]


def _fit(model: type[Model], examples: TrainingBatch, settings: Settings) -> Fitted:
    with stage(model.name):
        fitted = model.fit(examples, settings)
        if settings.only == model.name:
            return Fitted(fitted, None)
        return Fitted(fitted, _out_of_fold_scores(fitted, examples, settings))


def _out_of_fold_scores(fitted: Model, examples: TrainingBatch, settings: Settings) -> Floats:
    batch, count = examples.cases, getattr(fitted, "inner_folds", 3)
    folds = inner_folds(batch.tokens, count, settings.seed)
    token_folds = folds[batch.tokens.sentence_of(batch.rows)]
    score = getattr(fitted, "score_held_out", partial(_refit_and_score, type(fitted)))
    parts = [
        score(examples, folds == fold, settings)
        for fold in track(np.unique(token_folds).tolist(), f"{fitted.name}, inner folds")
    ]
    scores = np.empty((len(batch.candidates), parts[0].shape[1]), np.float32)
    scores[token_folds[batch.group_ids].argsort(kind="stable")] = np.concatenate(parts)
    return scores


def _refit_and_score(
    model: type[Model], examples: TrainingBatch, held: Bools, settings: Settings
) -> Floats:
    return base_scores(model.fit(examples.within(~held), settings), examples.within(held).cases)
