"""Selects the LSTM's training rows, and fits it and its embeddings.

None of this depends on the grammars, so both stay in the cache when a grammar is edited.
"""

from dataclasses import replace

import numpy as np

from sayable.features.arrays import Bools, Ints, group_sizes
from sayable.features.characters import shape
from sayable.features.classes import CLASSES
from sayable.features.columns import Feature
from sayable.features.embeddings import Embeddings
from sayable.features.embeddings.skipgram import fit_embeddings
from sayable.features.table import FeatureSet
from sayable.features.tokens import Corpus, Tokens, WordCache
from sayable.models.settings import Settings
from sayable.models.stack.lstm import Lstm, network
from sayable.models.stack.lstm.windows import Layout, Windows
from sayable.runtime import cache
from sayable.runtime.backend import requested, run_keras

_PURE = 0.99  # A shape is easy if this fraction of its distinct tokens has the same class.
_EASY_ROWS = 250  # The rows kept of that class, for each easy shape.


def embeddings_for(tokens: Tokens, settings: Settings) -> Embeddings:
    """Return embeddings trained on some text, from the cache if they are there."""
    if "embeddings" in settings.without:
        return Embeddings.none(settings.embeddings)
    return cache.reuse(
        Embeddings,
        lambda: fit_embeddings(tokens, settings.embeddings, settings.seed),
        [tokens.digest(), settings.embeddings, settings.seed, requested()],
        code=["features", "runtime.backend"],
    )


def prepare_lstm(
    corpus: Corpus, words: WordCache, features: FeatureSet, settings: Settings
) -> None:
    """Put the embeddings in the cache, and the final network too if its features allow that."""
    embeddings_for(corpus.tokens, settings)
    if all(map(cache.is_tracked, _features_read(features))):
        fit_lstm(corpus, np.ones(len(corpus.extra), bool), words, features, settings)


def fit_lstm(
    whole: Corpus, sentences: Bools, words: WordCache, features: FeatureSet, settings: Settings
) -> Lstm:
    """Train a network. A fit on part of the sentences gets the same part of `lstm.samples`.

    Args:
        whole: All the training data, whose text the embeddings learn from.
        sentences: Marks the sentences whose labels the network may learn from.
        words: The cache of features for the tokens of `whole`.
        features: The model's features.
        settings: The network's settings.
    """
    budget = max(1, round(settings.lstm.samples * sentences.mean()))
    settings = replace(settings, lstm=replace(settings.lstm, samples=budget))
    corpus = whole if sentences.all() else whole.select(sentences)

    def train() -> Lstm:
        allowed = np.flatnonzero(sentences.repeat(whole.tokens.sizes))
        sample = allowed[training_rows(corpus, settings)]
        rows = np.random.default_rng(settings.seed).permutation(sample)
        rows = rows[: -(-settings.lstm.samples // network.MIN_EPOCHS)]
        embeddings = embeddings_for(whole.tokens, settings)
        layout = Layout.of(settings.lstm.network, settings.lstm.reach)
        windows = Windows.of(words, rows, embeddings, features, layout)
        job = windows, whole.classes[rows], settings.lstm, settings.seed
        weights, curve = run_keras(network.train, *job)
        return Lstm(weights, embeddings, layout, curve)

    data = [whole.tokens.digest(), corpus.digest(), features.lexicon.digest()]
    columns = [features.token.columns, features.neighbour.columns]
    choices = [settings.lstm, settings.embeddings, settings.doubt, "embeddings" in settings.without]
    inputs: list[object] = [*data, *columns, *choices, settings.seed, requested()]
    code = ["features", "models.settings", "models.stack.lstm", *_features_read(features)]
    return cache.reuse(Lstm, train, inputs, code)


def _features_read(features: FeatureSet) -> tuple[Feature, ...]:
    return features.token.features + features.neighbour.features


def training_rows(corpus: Corpus, settings: Settings) -> Ints:
    """Drop words that never change, and subsample repeats and each easy shape's main class."""
    tokens, doubt = corpus.tokens, settings.doubt
    if doubt.everything:
        return np.arange(len(tokens))
    firsts, pairs = corpus.pairs()
    ids, labels = tokens.ids[firsts], corpus.classes[firsts]
    times = np.bincount(pairs)
    settled = ~corpus.changes(firsts) & doubt.settles(times, np.bincount(tokens.ids)[ids])

    keys = [f"{shape(word)} {min(len(word), 7)}" for word in tokens.words]
    shapes = np.unique(keys, return_inverse=True)[1][ids]
    alike = group_sizes(shapes * len(CLASSES) + labels)
    easy = alike >= _PURE * group_sizes(shapes)

    kept = np.where(easy, _EASY_ROWS / alike / times, settings.lstm.repeats / times) * ~settled
    draws = np.random.default_rng(settings.seed).random(len(tokens), np.float32)
    return np.flatnonzero(draws < kept.astype(np.float32)[pairs])
