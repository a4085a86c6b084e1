"""The LSTM: the probability of each class, from a token's characters and its neighbours."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Self

import numpy as np

from sayable.features.arrays import Bools, Floats
from sayable.features.classes import CLASSES
from sayable.features.embeddings import Embeddings
from sayable.features.table import FeatureSet
from sayable.features.tokens import Corpus, WordCache
from sayable.models.batches import CandidateBatch, TrainingBatch
from sayable.models.settings import Settings
from sayable.models.stack.candidates import PLAIN
from sayable.models.stack.lstm.forward import Weights, classify
from sayable.models.stack.lstm.windows import Layout, Windows

WEIGHTS, DETAILS = "weights.npz", "lstm.json"


@dataclass(frozen=True)
class Lstm:
    """A network that Keras trains and NumPy runs. It implements `base.Model`.

    Args:
        weights: The network's arrays.
        embeddings: The word vectors that it reads.
        layout: Its input window.
        curve: The loss after each epoch, on training rows and on held-out rows.
    """

    name: ClassVar[str] = "lstm"
    inner_folds: ClassVar[int] = 2
    in_background: ClassVar[bool] = True
    columns: ClassVar[list[str]] = ["probability as usual reading", "log probability"]

    weights: Weights
    embeddings: Embeddings
    layout: Layout
    curve: list[dict[str, float]]

    @staticmethod
    def prepare(corpus: Corpus, words: WordCache, features: FeatureSet, settings: Settings) -> None:
        from sayable.models.stack.lstm.training import prepare_lstm

        prepare_lstm(corpus, words, features, settings)

    @classmethod
    def fit(cls, examples: TrainingBatch, settings: Settings) -> "Lstm":
        from sayable.models.stack.lstm.training import fit_lstm

        words, features = examples.cases.words, examples.cases.vocabulary.features
        return fit_lstm(examples.whole, examples.sentences, words, features, settings)

    def predict(self, batch: CandidateBatch) -> Floats:
        """Score each candidate by the most probable class whose usual reading it is.

        A second column has the log of the total probability of the classes that give it.
        """
        return self._score(batch, classify(self.weights, self._windows(batch)))

    def score_held_out(self, examples: TrainingBatch, held: Bools, settings: Settings) -> Floats:
        """Refit, and predict in Keras's process, whose one thread rounds the same everywhere."""
        from sayable.runtime.backend import run_keras

        model, batch = self.fit(examples.within(~held), settings), examples.within(held).cases
        return model._score(batch, run_keras(classify, model.weights, model._windows(batch)))

    def _windows(self, batch: CandidateBatch) -> Windows:
        features = batch.vocabulary.features
        return Windows.of(batch.words, batch.rows, self.embeddings, features, self.layout)

    def _score(self, batch: CandidateBatch, class_probabilities: Floats) -> Floats:
        classes = class_probabilities[batch.group_ids]
        bits = 1 << np.arange(len(CLASSES), dtype=np.int32)
        usual, offered = (
            batch.trait(name).astype(np.int32)[:, None] & bits > 0 for name in ("usual", "offered")
        )
        # If the PLAIN grammar gives no reading, the unchanged token is its usual one.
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
