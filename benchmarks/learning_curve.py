"""Accuracy as training grows: learning_curve.py FILE [--extra FILE]...

A third of the file's sentences is held out. Each step doubles the training sentences.
"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import typer

from sayable import competition
from sayable.cli.options import Extra, Labelled
from sayable.cli.output import print_table
from sayable.competition.training.corpora import to_corpus
from sayable.competition.training.folds import assign_folds, split
from sayable.competition.training.training import Training
from sayable.features.tokens import Corpus
from sayable.models.settings import Settings
from sayable.runtime.workers import Workers

SHARES = (1, 1 / 2, 1 / 4, 1 / 8, 1 / 16)


def step(training: Corpus, unseen: Corpus) -> list[str]:
    pipeline = Training(training, None, Settings()).fit()
    prediction = pipeline.predict(unseen.tokens)
    baseline = pipeline.generator.frequency.predict(unseen.tokens)
    readings = (baseline, prediction.spoken("lstm"), prediction.spoken())
    return [f"{len(training.tokens):,}", *(f"{(r == unseen.said()).mean():.5f}" for r in readings)]


def hold_out(
    file: Path, extra: Sequence[Path], shares: Sequence[float]
) -> tuple[list[Corpus], Corpus]:
    """Return nested training sets with these shares of the sentences, and the held-out third."""
    frames = [competition.read_labelled(path) for path in [file, *extra]]
    corpus = to_corpus(frames[0], frames[1:])
    held = assign_folds(corpus, 3, seed=0) == 0
    others, _ = split(corpus, held)
    draws = np.random.default_rng(0).random(len(others.extra))
    return [others.select(draws < share) for share in shares], corpus.select(held)


def main(file: Labelled, extra: Extra = None) -> None:
    trainings, unseen = hold_out(file, extra or (), SHARES)
    jobs = [partial(step, training, unseen) for training in trainings]
    rows = list(Workers().run(jobs, "sizes"))
    print_table(["training tokens", "frequency", "LSTM", "blend"], reversed(rows), left=0)


if __name__ == "__main__":
    typer.run(main)
