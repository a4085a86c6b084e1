"""The LSTM: the probability of each class, from a token's characters and its neighbours."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np

from sayable import cache
from sayable.features.arrays import Floats, Ints
from sayable.features.backend import describe_device, load_keras
from sayable.features.classes import CLASSES
from sayable.features.embeddings import Embeddings
from sayable.features.table import FeatureSet
from sayable.features.tokens import Tokens
from sayable.models.cases import Cases, Examples
from sayable.models.lstm.network import Windows, build
from sayable.models.lstm.sample import training_rows
from sayable.models.settings import LstmSettings, Settings
from sayable.progress import track

_PREDICTION_BATCH = 4096
_CHECK_ROWS = 1024
_MIN_EPOCHS = 3  # After one, the network adds nothing to the blend.
_MIN_UPDATES = 12  # In an epoch, so that a small corpus gets smaller batches.


@dataclass(frozen=True)
class Lstm:
    name: ClassVar[str] = "lstm"
    inner_folds: ClassVar[int] = 2

    network: Any
    embeddings: Embeddings
    settings: LstmSettings
    curve: list[dict[str, float]]  # The loss after each epoch, in training and on rows held out.

    @classmethod
    def fit(cls, examples: Examples, settings: Settings) -> Self:
        features = examples.cases.features
        inputs = [examples.whole.tokens.digest(), examples.corpus.digest(), features.names]
        choices = [
            settings.lstm,
            settings.embeddings,
            settings.doubt,
            "embeddings" in settings.without,
        ]
        return cache.reuse(
            cls,
            lambda: cls._train(examples, settings),
            [*inputs, *choices, settings.seed, describe_device()],
            code=["features", "models.doubt", "models.lstm", *features.functions],
        )

    def classify(self, tokens: Tokens, rows: Ints, features: FeatureSet) -> Floats:
        """Return each row's probability of each class."""
        windows = Windows(tokens, rows, self.embeddings, features, self.settings)
        batches = [
            self.network.predict_on_batch(windows[start : start + _PREDICTION_BATCH])
            for start in range(0, len(rows), _PREDICTION_BATCH)
        ]
        return np.concatenate([np.empty((0, len(CLASSES)), np.float32), *batches])

    def predict(self, cases: Cases) -> Floats:
        """Score the usual reading of the likeliest class that has one; then give log-probability.

        That is the log of the summed probabilities of the classes that offer the candidate.
        """
        chances = self.classify(cases.tokens, cases.rows, cases.features)[cases.owners]
        bits = 1 << np.arange(len(CLASSES))
        usual, offered = (
            cases.trait(n).astype(int)[:, None] & bits > 0 for n in ("usual", "offered")
        )
        # A word that PLAIN's grammar has nothing to say about is read as it stands.
        plain = CLASSES.index("PLAIN")
        silent = ~np.logical_or.reduceat(usual[:, plain], cases.bounds[:-1])
        usual[cases.bounds[:-1], plain] |= silent
        offered[cases.bounds[:-1], plain] = True
        total = (chances * offered).sum(axis=1)
        return np.stack([(chances * usual).max(axis=1), np.log(total + 1e-6)], axis=1)

    def save(self, folder: Path) -> None:
        self.network.save(folder / "network.keras")
        self.embeddings.save(folder)
        content = {"settings": asdict(self.settings), "curve": self.curve}
        (folder / "training.json").write_text(json.dumps(content), "utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        stored = json.loads((folder / "training.json").read_bytes())
        network = load_keras().saving.load_model(folder / "network.keras", compile=False)
        settings = LstmSettings(**stored["settings"])
        return cls(network, Embeddings.load(folder), settings, stored["curve"])

    @classmethod
    def _train(cls, examples: Examples, settings: Settings) -> Self:
        corpus, lstm = examples.corpus, settings.lstm
        embeddings = _embeddings(examples.whole.tokens, settings)
        random = np.random.default_rng(settings.seed)
        rows = random.permutation(training_rows(corpus, settings))
        windows = Windows(corpus.tokens, rows, embeddings, examples.cases.features, lstm)
        labels = corpus.classes[rows]

        check, train = np.split(np.arange(len(rows)), [min(_CHECK_ROWS, len(rows) // 20)])
        batch = min(lstm.batch, -(-len(train) // _MIN_UPDATES))
        epochs = min(lstm.epochs, max(_MIN_EPOCHS, round(lstm.samples / len(train))))
        updates = len(train) // batch
        network = build(windows[:8192], lstm, settings.seed, epochs * updates)
        curve = []
        for _ in track(range(epochs), "LSTM epochs"):
            batches = random.permutation(train)[: updates * batch].reshape(updates, batch)
            losses = [network.train_on_batch(windows[part], labels[part]) for part in batches]
            curve.append({"training": float(np.mean(losses))})
            if len(check):
                chances = labels[check].choose(network.predict_on_batch(windows[check]).T)
                curve[-1]["held out"] = float(-np.log(chances + 1e-7).mean())
        return cls(network, embeddings, lstm, curve)


def _embeddings(tokens: Tokens, settings: Settings) -> Embeddings:
    if "embeddings" in settings.without:
        return Embeddings.none(settings.embeddings)
    return cache.reuse(
        Embeddings,
        lambda: Embeddings.fit(tokens, settings.embeddings, settings.seed),
        [tokens.digest(), settings.embeddings, settings.seed, describe_device()],
        code=["features"],
    )
