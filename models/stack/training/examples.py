"""Turns a corpus into training examples that look as unseen text will."""

from dataclasses import replace

import numpy as np

from sayable.errors import SayableError
from sayable.features.arrays import Bools, Ints, group_sizes, scramble
from sayable.features.tokens import Corpus, Tokens
from sayable.features.words import WordCache
from sayable.models.batches import CandidateBatch, TrainingBatch
from sayable.models.settings import Settings
from sayable.models.stack.generator import CandidateGenerator
from sayable.models.stack.training.sampling import ambiguous_rows, keep_probabilities
from sayable.models.stack.vocabulary import Vocabulary

_COUNT_FOLDS = 8
_FEWEST_SENTENCES = 20


def inner_folds(tokens: Tokens, count: int, seed: int) -> Ints:
    """Return each sentence's fold, the same for identical sentences."""
    return (scramble(tokens.fingerprints + np.uint64(seed)) % np.uint64(count)).astype(np.int8)


def make_examples(
    corpus: Corpus, generator: CandidateGenerator, vocabulary: Vocabulary, settings: Settings
) -> TrainingBatch:
    """Sample the ambiguous rows, and describe each by the counts of the other inner folds.

    Its own fold's counts would give its answer away, and so would leave-one-out counts.
    """
    tokens, frequency = corpus.tokens, generator.frequency
    entries = frequency.entries_of(corpus)
    folds = inner_folds(tokens, _COUNT_FOLDS, settings.seed).repeat(tokens.sizes)
    others = [frequency.without(entries[folds == fold]) for fold in range(_COUNT_FOLDS)]
    rows, styles, surprises = ambiguous_rows(generator, others, entries, folds)

    kept = keep_probabilities(surprises, group_sizes(entries[rows]), settings.doubt)
    drawn = np.random.default_rng(settings.seed).random(len(rows)) < kept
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
    batch = CandidateBatch.build(WordCache(tokens), vocabulary, sample, sets, set_ids, extra)
    every_style = np.full(len(tokens), -1, np.int16)
    every_style[rows] = styles
    right = _mark_answers(batch, corpus)
    everything = np.ones(len(tokens.sizes), bool)
    return TrainingBatch(batch, right, 1 / kept[drawn], corpus, everything, every_style)


def _mark_answers(batch: CandidateBatch, corpus: Corpus) -> Bools:
    said = np.array(corpus.readings, object)[corpus.spoken[batch.rows]]
    spoken = np.array([candidate.spoken for candidate in batch.candidates], object)
    return np.asarray(spoken == said[batch.group_ids])
