"""Fits the base models, and scores every example with a model that has not seen it."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import numpy as np

from sayable.features.arrays import Floats
from sayable.models.batches import CandidateBatch, TrainingBatch
from sayable.models.settings import Settings
from sayable.models.stack.base import Model, base_scores
from sayable.models.stack.contexts import Contexts
from sayable.models.stack.lstm import Lstm
from sayable.models.stack.lstm.forward import classify
from sayable.models.stack.training.examples import inner_folds
from sayable.progress import stage, track
from sayable.runtime.backend import run_keras

T = TypeVar("T")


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
    """Fit the models in turn, except that the LSTM trains meanwhile in Keras's process."""
    fit = partial(_fit, examples=examples, settings=settings)
    network = in_background(partial(fit, Lstm)) if Lstm in models else None
    others = {model: fit(model) for model in models if model is not Lstm}
    return [network.result() if network and model is Lstm else others[model] for model in models]


def in_background(job: Callable[[], T]) -> "Future[T]":
    """Start a job in a thread that, unlike an executor's, does not hold up Ctrl-C."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(job())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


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
    parts = []
    for fold in track(range(count), f"{fitted.name}, inner folds"):
        if not (token_folds == fold).any():
            continue
        model: Model
        if isinstance(fitted, Contexts):
            model = fitted.without(examples.within(folds == fold))
        else:
            model = type(fitted).fit(examples.within(folds != fold), settings)
        parts.append(_scores(model, batch.select(token_folds == fold)))
    scores = np.empty((len(batch.candidates), parts[0].shape[1]), np.float32)
    scores[token_folds[batch.group_ids].argsort(kind="stable")] = np.concatenate(parts)
    return scores


def _scores(model: Model, batch: CandidateBatch) -> Floats:
    if isinstance(model, Lstm):
        # On one thread, since other rounding would give the blend other trees.
        return model.predict(batch, partial(run_keras, classify))
    return base_scores(model, batch)
