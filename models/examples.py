"""Turns a corpus into training examples that look as unseen text will."""

import numpy as np

from sayable.errors import SayableError
from sayable.features.arrays import Bools, Ints, group_sizes, scramble
from sayable.features.table import FeatureSet
from sayable.features.tokens import Corpus, Tokens
from sayable.models.cases import Cases, Examples
from sayable.models.frequency import Frequency
from sayable.models.screen import Proposal, Screen
from sayable.models.settings import Settings
from sayable.progress import track

_COUNT_FOLDS = 8
_FEWEST_SENTENCES = 20


def inner_folds(tokens: Tokens, count: int, seed: int) -> list[Bools]:
    """Split the sentences into folds, keeping identical ones together."""
    folds = scramble(tokens.fingerprints + np.uint64(seed)) % np.uint64(count)
    return [folds == fold for fold in range(count)]


def make_examples(
    corpus: Corpus,
    routines: dict[str, int],
    features: FeatureSet,
    settings: Settings,
    background: Frequency | None = None,
) -> Examples:
    """Describe each row in doubt by the counts of the other inner folds.

    Its own fold's counts would give its answer away, and so would leave-one-out counts.
    """
    tokens = corpus.tokens
    background = background and background.about(tokens.words)
    proposals = np.empty(len(tokens), object)
    for held in track(inner_folds(tokens, _COUNT_FOLDS, settings.seed), "features, inner folds"):
        counts = Frequency.fit(corpus.select(~held), background)
        screen = Screen(counts, routines, settings.doubt)
        (rows,) = held.repeat(tokens.sizes).nonzero()
        ids, places = np.unique(tokens.ids[rows], return_inverse=True)
        found = (screen.assess(tokens.words[index]) for index in ids.tolist())
        proposals[rows] = np.fromiter((p if p.in_doubt else None for p in found), object)[places]
    (rows,) = proposals.astype(bool).nonzero()

    # Under a cap, a pair that repeats often is thinned out, and what remains of it weighs more.
    most = settings.doubt.repeats or np.inf
    weights = np.maximum(group_sizes(corpus.pairs()[1][rows]) / most, 1)
    answers = _answers(corpus, rows, proposals[rows].tolist())
    kept = (np.random.default_rng(settings.seed).random(len(rows)) * weights < 1) & (answers >= 0)
    rows = rows[kept]

    sentences = tokens.sentence_of(rows)
    if (useful := len(np.unique(tokens.fingerprints[sentences]))) < _FEWEST_SENTENCES:
        raise SayableError(
            f"The training data has too few different sentences with a token in doubt: {useful}, "
            f"where the models need {_FEWEST_SENTENCES}. Add data, or use --only frequency."
        )
    cases = Cases.build(tokens, features, rows, proposals[rows].tolist(), corpus.extra[sentences])
    right = np.zeros(len(cases.candidates), bool)
    right[cases.bounds[:-1] + answers[kept]] = True
    return Examples(cases, right, weights[kept], corpus, np.ones(len(tokens.sizes), bool))


def _answers(corpus: Corpus, rows: Ints, proposals: list[Proposal]) -> Ints:
    """Return the place of each row's right reading among its candidates, or -1."""
    places = []
    for proposal, spoken in zip(proposals, corpus.spoken[rows].tolist(), strict=True):
        readings = [candidate.spoken for candidate in proposal.candidates]
        said = corpus.readings[spoken]
        places.append(readings.index(said) if said in readings else -1)
    return np.array(places, int)
