"""Fits the embeddings and the LSTM. Both are cached, and outlive an edit to a grammar."""

import numpy as np

from sayable.features.embeddings import Embeddings
from sayable.features.embeddings.skipgram import fit_embeddings
from sayable.features.tokens import Tokens
from sayable.models.batches import TrainingBatch
from sayable.models.settings import Settings
from sayable.models.stack.lstm import Lstm, network
from sayable.models.stack.lstm.rows import training_rows
from sayable.models.stack.lstm.windows import Layout, Windows
from sayable.runtime import cache
from sayable.runtime.backend import requested, run_keras


def embeddings_for(tokens: Tokens, settings: Settings) -> Embeddings:
    """Return the embeddings of some text."""
    if "embeddings" in settings.without:
        return Embeddings.none(settings.embeddings)
    return cache.reuse(
        Embeddings,
        lambda: fit_embeddings(tokens, settings.embeddings, settings.seed),
        [tokens.digest(), settings.embeddings, settings.seed, requested()],
        code=["features", "runtime.backend"],
    )


def fit_lstm(examples: TrainingBatch, settings: Settings) -> Lstm:
    """Train a network on the sentences whose labels `examples` allows."""
    features, whole = examples.cases.vocabulary.features, examples.whole

    def train() -> Lstm:
        allowed = np.flatnonzero(examples.sentences.repeat(whole.tokens.sizes))
        sample = allowed[training_rows(examples.corpus, settings)]
        rows = np.random.default_rng(settings.seed).permutation(sample)
        rows = rows[: -(-settings.lstm.samples // network.MIN_EPOCHS)]
        embeddings = embeddings_for(whole.tokens, settings)
        layout = Layout.of(settings.lstm.network, settings.lstm.reach)
        windows = Windows.of(examples.cases.words, rows, embeddings, features, layout)
        job = windows, whole.classes[rows], settings.lstm, settings.seed
        weights, curve = run_keras(network.train, *job)
        return Lstm(weights, embeddings, layout, curve)

    read = features.token.features + features.neighbour.features
    data = [whole.tokens.digest(), examples.corpus.digest(), features.lexicon.digest()]
    columns = [features.token.columns, features.neighbour.columns]
    choices = [settings.lstm, settings.embeddings, settings.doubt, "embeddings" in settings.without]
    inputs: list[object] = [*data, *columns, *choices, settings.seed, requested()]
    code = [
        "features",
        "models.stack.doubt",
        "models.stack.lstm",
        "models.stack.training.networks",
        *read,
    ]
    return cache.reuse(Lstm, train, inputs, code)
