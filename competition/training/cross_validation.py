"""Cross-validation. Counts, embeddings and models are all fitted inside each fold."""

import json
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd

from sayable.competition.analysis.diagnostics import inspect
from sayable.competition.predictions import read_predictions, write_predictions
from sayable.competition.training.folds import assign_folds, check_folds, split
from sayable.competition.training.predicting import validation_frame
from sayable.competition.training.training import Training, additions
from sayable.features.arrays import Ints
from sayable.models.stack.candidates import sharing_candidates
from sayable.progress import heading, stage
from sayable.runtime import cache
from sayable.runtime.workers import Workers

_GIB_PER_TOKEN = 2.5e-7  # Measured, as is the 1.2 GiB that a fold needs at any size.


@dataclass(frozen=True)
class OutOfFold:
    """Out-of-fold predictions, and the diagnostics of the first fold's pipeline."""

    frame: pd.DataFrame
    diagnostics: dict[str, Any]

    def save(self, folder: Path) -> None:
        write_predictions(self.frame, folder / "frame.parquet")
        (folder / "diagnostics.json").write_text(json.dumps(self.diagnostics), "utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        diagnostics = json.loads((folder / "diagnostics.json").read_bytes())
        return cls(read_predictions(folder / "frame.parquet"), diagnostics)


def out_of_fold(
    labelled: pd.DataFrame, training: Training, count: int, only_fold: int | None, workers: Workers
) -> OutOfFold:
    """Return the labelled rows with each model's predictions. docs/runs.md lists the columns.

    Args:
        labelled: The rows that `training.corpus` starts with.
        training: The data and settings.
        count: The number of folds.
        only_fold: The one fold to predict, or None for all.
        workers: Where the folds run.
    """
    check_folds(training.corpus, count, only_fold)
    folds = assign_folds(training.corpus, count, training.settings.fold_seed)
    # Code that a notebook has added exists only in this process, so the folds then run here.
    if training.only_counts or not all(map(cache.is_tracked, additions().values())):
        workers = Workers(jobs=1)
    chosen = range(count) if only_fold is None else [only_fold]
    jobs = [partial(_predict_fold, training, folds, fold) for fold in chosen]
    gib = 1.2 + _GIB_PER_TOKEN * len(training.corpus.tokens)
    with sharing_candidates():  # For folds that run one after another in this process.
        results = list(workers.run(jobs, "folds", gib))
    return OutOfFold(_join(labelled, [result.frame for result in results]), results[0].diagnostics)


def _join(labelled: pd.DataFrame, folds: list[pd.DataFrame]) -> pd.DataFrame:
    """Join the folds' predictions to their labels, emptying the folds' frames to save memory."""
    rows = np.concatenate([fold.index for fold in folds])
    order = rows.argsort(kind="stable")
    joined = labelled.take(rows[order]).astype({"before": "str", "after": "str"})
    for name in folds[0].columns:
        column = pd.concat([fold.pop(name) for fold in folds], ignore_index=True)
        joined[name] = column.array.take(order)
    return joined


def _predict_fold(training: Training, folds: Ints, fold: int) -> OutOfFold:
    corpus, held = training.corpus, folds == fold

    def make() -> OutOfFold:
        others, tokens = split(corpus, held)
        own = replace(training, corpus=others, pseudo=None)
        with heading(f"fold {fold}"):
            pipeline = own.fit()
            if training.pseudo and (pseudo := training.pseudo.relabelled(pipeline, tokens)):
                pipeline = replace(own, pseudo=pseudo).fit()
        frame = validation_frame(pipeline, tokens, corpus.select(held).said())
        frame.insert(0, "fold", np.int16(fold))
        rows = np.flatnonzero(held.repeat(corpus.tokens.sizes))
        return OutOfFold(frame.set_axis(rows), inspect(pipeline))

    code = [
        "competition.training.cross_validation",
        "competition.training.folds",
        "competition.training.predicting",
        "competition.analysis.diagnostics",
        "competition.predictions",
    ]
    which = [int(folds.max()), fold, training.settings.fold_seed]
    with stage(f"fold {fold}"):
        return training.reuse(OutOfFold, make, which, code)
