"""Turns a corpus into training examples whose features are distributed as on unseen text."""

from dataclasses import replace

import numpy as np

from sayable.errors import SayableError
from sayable.features.arrays import (
    Bools,
    Floats,
    Ints,
    group_sizes,
    inclusion_probabilities,
    scramble,
)
from sayable.features.tokens import Corpus, Tokens, WordCache
from sayable.models.batches import CandidateBatch, TrainingBatch
from sayable.models.settings import DoubtSettings, Settings
from sayable.models.stack.generator import CandidateGenerator
from sayable.models.stack.joint import find_links
from sayable.models.stack.vocabulary import Vocabulary

_COUNT_FOLDS = 8
_FEWEST_SENTENCES = 20
_LEAST_SURPRISE = 1e-3  # Bounds the sample weights.


def inner_folds(tokens: Tokens, count: int, seed: int) -> Ints:
    """Return each sentence's fold. Identical sentences share one."""
    return (scramble(tokens.fingerprints + np.uint64(seed)) % np.uint64(count)).astype(np.int8)


def make_examples(
    corpus: Corpus,
    words: WordCache,
    generator: CandidateGenerator,
    vocabulary: Vocabulary,
    settings: Settings,
) -> TrainingBatch:
    """Sample the ambiguous rows, and compute their features from out-of-fold counts.

    Counts that include a row would leak its label. So would leave-one-out counts, which trees can
    invert.

    Args:
        corpus: The labelled sentences.
        words: The cache of features for their tokens.
        generator: The candidate generator, fitted on the whole corpus.
        vocabulary: The rules and features.
        settings: The sample's caps and the seed.
    """
    tokens, frequency = corpus.tokens, generator.frequency
    entries = frequency.entries_of(corpus)
    folds = inner_folds(tokens, _COUNT_FOLDS, settings.seed).repeat(tokens.sizes)
    others = [frequency.without(entries[folds == fold]) for fold in range(_COUNT_FOLDS)]
    rows, styles, surprises = generator.prefilter.ambiguous_rows(frequency, others, entries, folds)

    # Related numbers are kept or dropped together, because the joint decoder needs whole groups.
    left, right = find_links(words, rows)[:, :2].T
    starts_group = np.ones(len(rows), bool)
    starts_group[left + 1] = starts_group[right] = False
    group_ids = starts_group.cumsum() - 1
    surprises = np.maximum.reduceat(surprises, np.flatnonzero(starts_group))[group_ids]
    kept = keep_probabilities(surprises, group_sizes(entries[rows]), settings.doubt)
    drawn = np.random.default_rng(settings.seed).random(len(rows))[group_ids] < kept
    sample = rows[drawn]
    sentences = tokens.sentence_of(sample)
    if (useful := len(np.unique(tokens.fingerprints[sentences]))) < _FEWEST_SENTENCES:
        raise SayableError(
            f"The training data has too few different sentences with an ambiguous token: {useful}, "
            f"where the models need {_FEWEST_SENTENCES}. Add data, or use --only frequency."
        )

    keys = tokens.ids[sample].astype(np.int64) * _COUNT_FOLDS + folds[sample]
    distinct, set_ids = np.unique(keys, return_inverse=True)
    generators = [replace(generator, frequency=counts) for counts in others]
    sets = [
        generators[key % _COUNT_FOLDS].generate(tokens.words[key // _COUNT_FOLDS])
        for key in distinct.tolist()
    ]
    extra = corpus.extra[sentences]
    batch = CandidateBatch.build(words, vocabulary, sample, sets, set_ids, extra)
    every_style = np.full(len(tokens), -1, np.int16)
    every_style[rows] = styles
    answers = _mark_answers(batch, corpus)
    everything = np.ones(len(tokens.sizes), bool)
    return TrainingBatch(batch, answers, 1 / kept[drawn], corpus, everything, every_style)


def keep_probabilities(surprises: Floats, repeats: Ints, settings: DoubtSettings) -> Floats:
    """Return each row's sampling probability. Inverse weights keep the sample unbiased.

    Args:
        surprises: The probability of any other reading. Surprising rows are kept first.
        repeats: How many rows have the same token and reading.
        settings: The caps on repeats and on the total.

    >>> surprises = np.repeat([1, 0.01], [50, 1000])
    >>> keep_probabilities(surprises, np.ones(1050), DoubtSettings(rows=250))[[0, -1]].round(2)
    array([1. , 0.2])
    """
    most = np.minimum((settings.repeats or np.inf) / repeats, 1)
    if most.sum() <= settings.rows:
        return most
    importance = np.sqrt(np.maximum(surprises, _LEAST_SURPRISE))
    return inclusion_probabilities(importance, settings.rows, most)


def _mark_answers(batch: CandidateBatch, corpus: Corpus) -> Bools:
    said = np.array(corpus.readings, object)[corpus.spoken[batch.rows]]
    spoken = np.array([candidate.spoken for candidate in batch.candidates], object)
    return np.asarray(spoken == said[batch.group_ids])
