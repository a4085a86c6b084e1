"""The LSTM: the probability of each class, from a token's characters and its neighbours."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Self

import numpy as np

from sayable.features.arrays import Floats
from sayable.features.classes import CLASSES
from sayable.features.embeddings import Embeddings
from sayable.models.batches import CandidateBatch, TrainingBatch
from sayable.models.settings import Settings
from sayable.models.stack.candidates import PLAIN
from sayable.models.stack.lstm.forward import Weights, classify
from sayable.models.stack.lstm.windows import Layout, Windows

WEIGHTS, DETAILS = "weights.npz", "lstm.json"


@dataclass(frozen=True)
class Lstm:
    """A network that Keras trains and NumPy runs. Its methods are those of `base.Model`.

    Args:
        weights: The network's arrays.
        embeddings: The word vectors that it reads.
        layout: What it reads around each token.
        curve: The loss after each epoch, in training and on rows held out.
    """

    name: ClassVar[str] = "lstm"
    inner_folds: ClassVar[int] = 2
    columns: ClassVar[list[str]] = ["probability as usual reading", "log probability"]

    weights: Weights
    embeddings: Embeddings
    layout: Layout
    curve: list[dict[str, float]]

    @classmethod
    def fit(cls, examples: TrainingBatch, settings: Settings) -> "Lstm":
        from sayable.models.stack.training.networks import fit_lstm

        return fit_lstm(examples, settings)

    def predict(
        self, batch: CandidateBatch, run: Callable[[Weights, Windows], Floats] = classify
    ) -> Floats:
        """Score each candidate by the likeliest class whose usual reading it is.

        A second column has the log of the summed probabilities of the classes that offer it.

        Args:
            batch: The ambiguous tokens.
            run: Does `forward.classify`.
        """
        features = batch.vocabulary.features
        windows = Windows.of(batch.words, batch.rows, self.embeddings, features, self.layout)
        classes = run(self.weights, windows)[batch.group_ids]
        bits = 1 << np.arange(len(CLASSES), dtype=np.int32)
        usual, offered = (
            batch.trait(name).astype(np.int32)[:, None] & bits > 0 for name in ("usual", "offered")
        )
        # A word that PLAIN's grammar has nothing to say about is read as it stands.
        unchanged = batch.offsets[:-1]
        usual[unchanged, PLAIN] |= ~np.logical_or.reduceat(usual[:, PLAIN], unchanged)
        offered[unchanged, PLAIN] = True
        total = (classes * offered).sum(axis=1)
        return np.stack([(classes * usual).max(axis=1), np.log(total + 1e-6)], axis=1)

    def save(self, folder: Path) -> None:
        np.savez(folder / WEIGHTS, **self.weights)  # type: ignore[arg-type]
        self.embeddings.save(folder)
        content = {"layout": self.layout._asdict(), "curve": self.curve}
        (folder / DETAILS).write_text(json.dumps(content), "utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        stored = json.loads((folder / DETAILS).read_bytes())
        with np.load(folder / WEIGHTS) as arrays:
            weights = dict(arrays)
        return cls(weights, Embeddings.load(folder), Layout(**stored["layout"]), stored["curve"])
