"""Accuracy as training grows: learning_curve.py FILE [--extra FILE]...

A third of the file's sentences is held out. Each step trains on twice the sentences of the last.
"""

from functools import partial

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


def main(file: Labelled, extra: Extra = None) -> None:
    frames = [competition.read_labelled(path) for path in [file, *(extra or ())]]
    corpus = to_corpus(frames[0], frames[1:])
    held = assign_folds(corpus, 3, seed=0) == 0
    others, _ = split(corpus, held)
    draws = np.random.default_rng(0).random(len(others.extra))
    jobs = [partial(step, others.select(draws < share), corpus.select(held)) for share in SHARES]
    rows = list(Workers().run(jobs, "sizes"))
    print_table(["training tokens", "frequency", "LSTM", "blend"], reversed(rows), left=0)


if __name__ == "__main__":
    typer.run(main)
