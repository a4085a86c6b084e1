"""What the sample caps cost in accuracy: caps.py FILE [--extra FILE]... [--cap NAME].

The caps do not bind on a small file, so this lowers one until it keeps a given share of the rows,
at several training sizes. A third of the file's sentences is held out.
"""

from dataclasses import replace
from typing import Annotated

import numpy as np
import typer
from learning_curve import hold_out

from sayable.cli.options import Extra, Labelled
from sayable.competition.training.training import Training
from sayable.features.arrays import Bools
from sayable.features.tokens import Corpus
from sayable.models.settings import Settings
from sayable.models.stack.lstm.training import training_rows
from sayable.models.stack.training import fit_base

Shares = Annotated[list[float] | None, typer.Option()]

# The trees' cap is measured without the LSTM, which it does not affect and which takes longest.
UNCAPPED = {
    "doubt.rows": Settings(without=("lstm", "speller"), doubt={"rows": 10**9}),
    "lstm.samples": Settings(without=("speller",), lstm={"samples": 10**9}),
}


def needed(cap: str, training: Corpus) -> int:
    """Return the lowest value at which a cap does not bind."""
    settings = UNCAPPED[cap]
    if cap == "lstm.samples":
        return len(training_rows(training, settings)) * settings.lstm.epochs
    _, ranking = fit_base(training, replace(settings, without=("lstm", "speller", "gate")))
    return len(ranking.answers)


def score(training: Corpus, unseen: Corpus, settings: Settings) -> tuple[Bools, float]:
    """Return whether each held-out row is wrong, and the total log loss of the ambiguous ones."""
    prediction = Training(training, None, settings).fit().predict(unseen.tokens)
    batch, truth = prediction.batch, unseen.said()
    spoken = np.array([candidate.spoken for candidate in batch.candidates], object)
    right = spoken == truth[batch.rows[batch.group_ids]]
    return prediction.spoken() != truth, -np.log(prediction.scores["blend"][right] + 1e-9).sum()


def main(
    file: Labelled,
    extra: Extra = None,
    cap: str = "doubt.rows",
    size: Shares = None,
    share: Shares = None,
) -> None:
    """Print a line for each --size of the training data and each --share that the cap keeps."""
    section, name = cap.split(".")
    trainings, unseen = hold_out(file, extra or (), size or (1 / 4, 1 / 2, 1))
    for training in trainings:
        whole, settings = needed(cap, training), UNCAPPED[cap]
        base_wrong, base_loss = score(training, unseen, settings)
        print(f"{len(training.tokens):,} tokens, {cap} = {whole:,}: {base_wrong.sum()} errors")
        for kept in share or (0.4, 0.2, 0.1):
            group = replace(getattr(settings, section), **{name: round(whole * kept)})
            wrong, loss = score(training, unseen, replace(settings, **{section: group}))
            gaps = np.add.reduceat(wrong.astype(int) - base_wrong, unseen.tokens.offsets[:-1])
            errors = f"{gaps.sum():+} ± {1.96 * gaps.std() * len(gaps) ** 0.5:.0f} errors"
            print(f"  {kept:.0%} kept: {errors}, log loss {loss / base_loss - 1:+.1%}", flush=True)


if __name__ == "__main__":
    typer.run(main)
