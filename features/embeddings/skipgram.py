"""Trains word embeddings as Peng et al. do: skip-gram with a noise-contrastive loss, in Keras."""

from typing import Any

import numpy as np

from sayable.features.arrays import Floats, Ints
from sayable.features.characters import shape
from sayable.features.embeddings import UNKNOWN, Embeddings, EmbeddingSettings
from sayable.features.tokens import Tokens
from sayable.progress import track
from sayable.runtime.backend import run_keras, seeded_keras

# Adam updates every vector in each step, so a large corpus gets larger batches, not more steps.
_STEPS, _LEAST_BATCH, _MOST_BATCH = 400, 4096, 10_000
_NOISE_WORDS = 32
_COMMON = 1e-3  # Words with a higher relative frequency are subsampled, as in word2vec.


def fit_embeddings(tokens: Tokens, settings: EmbeddingSettings, seed: int) -> Embeddings:
    """Learn a vector for each common word and shape of some sentences.

    Args:
        tokens: The training text.
        settings: The size of the embeddings and the length of training.
        seed: Seeds the weights and the sampling.
    """
    return run_keras(_fit, tokens, settings, seed)


def _fit(tokens: Tokens, settings: EmbeddingSettings, seed: int) -> Embeddings:
    words = _vocabulary(tokens, settings)
    random = np.random.default_rng(seed)
    ids = Embeddings(words, np.empty(0)).find(tokens.words)[tokens.ids]
    frequencies = (np.bincount(ids, minlength=len(words)) + 1) / len(ids)
    noise = frequencies**0.75 / (frequencies**0.75).sum()
    network = _network(seeded_keras(seed), noise, settings.dimensions)

    cumulative = np.minimum(np.sqrt(_COMMON / frequencies), 1)[ids].cumsum()
    pairs = min(settings.samples, settings.epochs * int(cumulative[-1]))
    batch = min(max(pairs // _STEPS, _LEAST_BATCH), _MOST_BATCH)
    real = np.tile(np.arange(1 + _NOISE_WORDS) == 0, (batch, 1)).astype(np.float32)
    for _ in track(range(-(-pairs // batch)), "embeddings"):
        rows = cumulative.searchsorted(np.sort(random.random(batch)) * cumulative[-1])
        drawn = random.choice(len(words), _NOISE_WORDS, p=noise)
        nearby = ids[_nearby(tokens, rows, settings.window, random)]
        network.train_on_batch([ids[rows], nearby, np.tile(drawn, (batch, 1))], real)
    return Embeddings(words, network.get_layer("words").get_weights()[0])


def _vocabulary(tokens: Tokens, settings: EmbeddingSettings) -> list[str]:
    counts = np.bincount(tokens.ids)
    order = np.argsort(-counts, kind="stable").tolist()
    common = min(settings.words, int((counts >= settings.min_count).sum()))
    shapes, uses = np.unique([shape(tokens.words[i]) for i in order[common:]], return_counts=True)
    words = [tokens.words[index] for index in order[:common]]
    stand_ins = [UNKNOWN + outline for outline in shapes[uses >= settings.min_count]]
    return list(dict.fromkeys([*words, *stand_ins, UNKNOWN]))


def _nearby(tokens: Tokens, rows: Ints, window: int, random: np.random.Generator) -> Ints:
    """Sample a context row for each row: in the same sentence, at most `window` steps away."""
    sentences = tokens.sentence_of(rows)
    first = np.maximum(rows - window, tokens.offsets[sentences])
    last = np.minimum(rows + window, tokens.offsets[sentences + 1] - 1)
    drawn = random.integers(first, np.maximum(last, first + 1))
    return np.asarray(np.minimum(drawn + (drawn >= rows), last))


def _network(keras: Any, noise: Floats, dimensions: int) -> Any:
    """Build a network that distinguishes a word's real neighbour from noise words."""
    ops, layers = keras.ops, keras.layers
    word, neighbour, drawn = (
        keras.Input(size, dtype="int32") for size in ((), (), (_NOISE_WORDS,))
    )
    vector = layers.Embedding(len(noise), dimensions, name="words")(word)
    context = layers.Embedding(len(noise), dimensions)
    bias = layers.Embedding(len(noise), 1, embeddings_initializer="zeros")
    # The model's log-probability of a neighbour is its log noise probability plus the terms
    # below, so that NCE's correction, log(k * noise), leaves only log(k) to subtract.
    shared = ops.take(drawn, 0, axis=0)  # The whole batch has the same noise words.
    real = ops.sum(vector * context(neighbour), axis=1, keepdims=True) + bias(neighbour)
    fake = ops.matmul(vector, ops.transpose(context(shared))) + ops.transpose(bias(shared))
    logits = ops.concatenate([real, fake], axis=1) - np.log(_NOISE_WORDS)
    network = keras.Model([word, neighbour, drawn], logits)
    network.compile(keras.optimizers.Adam(0.02), keras.losses.BinaryCrossentropy(from_logits=True))
    return network
