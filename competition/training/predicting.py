"""Runs a pipeline, and returns its predictions in the columns that docs/runs.md describes."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from sayable.competition.predictions import (
    CHANCE,
    FAULTS,
    NEVER_OFFERED,
    OUTRANKED,
    PREFILTERED,
    READING,
    candidate_columns,
)
from sayable.competition.training.corpora import to_tokens
from sayable.features.arrays import Strings
from sayable.features.classes import CLASSES
from sayable.features.tokens import Tokens
from sayable.models.pipeline import PART_ROWS, Pipeline
from sayable.models.stack.base import reads
from sayable.models.stack.prediction import Prediction
from sayable.runtime.workers import run_forked

FORKED_ROWS = 500_000  # A fixed size, so that no reading depends on the number of cores.
_GIB_PER_PROCESS = 0.5


def read_forked(pipeline: Pipeline, tokens: Tokens) -> Strings:
    """Return `pipeline.read(tokens)`, computed on several cores, for the `predict` command.

    Most of the work is in Python, so it uses forked processes and not threads.
    """
    if pipeline.is_baseline:
        return pipeline.read(tokens)
    jobs = [partial(pipeline.read, part) for part in tokens.parts(FORKED_ROWS)]
    return np.concatenate(run_forked(jobs, _GIB_PER_PROCESS))


def predict_frame(pipeline: Pipeline, test: pd.DataFrame) -> pd.DataFrame:
    """Return the test rows with their readings in `after`.

    A model with a blend also gives `class`, `confidence` and each candidate's probability.
    """
    tokens = to_tokens(test)
    if not pipeline.blend:
        return test.assign(after=_text(pipeline.read(tokens)))
    parts = [
        pd.DataFrame({"after": _text(p.spoken()), "class": _classes(p), **_probabilities(p)})
        for p in map(pipeline.predict, tokens.parts(PART_ROWS))
    ]
    return test.assign(**{str(name): c.array for name, c in pd.concat(parts).items()})


def validation_frame(pipeline: Pipeline, tokens: Tokens, truth: Strings) -> pd.DataFrame:
    """Return each model's predictions. The true readings are used only for the `fault` column."""
    columns = {f"{READING}frequency": _text(pipeline.generator.frequency.predict(tokens))}
    if pipeline.is_baseline:
        return pd.DataFrame(columns)
    prediction = pipeline.predict(tokens)
    batch = prediction.batch
    for name, scores in prediction.scores.items():
        spoken = prediction.spoken(name)
        if reads(pipeline.models.get(name)):
            columns[READING + name] = _text(spoken)
        else:
            changes = (spoken != tokens.written()).astype(np.float32)
            odds = np.maximum.reduceat(np.where(batch.changes, scores, -np.inf), batch.offsets[:-1])
            changes[batch.rows] = np.exp(-np.logaddexp(0, -odds))
            columns[CHANCE + name] = changes
    columns["predicted_class"] = _classes(prediction)
    if pipeline.blend:
        columns |= _probabilities(prediction) | {"fault": _faults(pipeline, prediction, truth)}
    return pd.DataFrame(columns)


def _text(values: Strings) -> Any:
    return pd.Series(values, dtype=str).array


def _classes(prediction: Prediction) -> Any:
    return pd.Categorical.from_codes(prediction.labels(), pd.Index(CLASSES))


def _probabilities(prediction: Prediction) -> dict[str, Any]:
    batch = prediction.batch
    return {"confidence": prediction.confidences()} | candidate_columns(
        len(batch.tokens),
        batch.rows,
        batch.offsets,
        [candidate.spoken for candidate in batch.candidates],
        np.array([candidate.label for candidate in batch.candidates]),
        prediction.scores["blend"],
    )


def _faults(pipeline: Pipeline, prediction: Prediction, truth: Strings) -> pd.Categorical:
    """Return, for each wrong row, why the correct reading was not chosen."""
    written = prediction.batch.tokens.written()
    faults = np.full(len(truth), None)
    for row in np.flatnonzero(prediction.spoken() != truth).tolist():
        found = pipeline.generator.generate(written[row])
        offered = found.candidates + pipeline.vocabulary.rules.candidates(written[row])
        if all(candidate.spoken != truth[row] for candidate in offered):
            faults[row] = NEVER_OFFERED
        else:
            faults[row] = OUTRANKED if found.ambiguous else PREFILTERED
    return pd.Categorical(faults, FAULTS)
