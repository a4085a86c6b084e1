"""Finds the ambiguous training rows, and thins out the easy ones when there are too many."""

import numpy as np

from sayable.features.arrays import Floats, Ints, group_sizes
from sayable.models.grammars import says_number
from sayable.models.stack.candidates import MEMORIZED_STYLE
from sayable.models.stack.doubt import DoubtSettings
from sayable.models.stack.frequency import Frequency
from sayable.models.stack.generator import CandidateGenerator
from sayable.models.stack.prefilter import Prefilter, signature

_LEAST_SURPRISE = 1e-3  # Bounds the weight of a row that is kept.


def keep_probabilities(surprises: Floats, repeats: Ints, settings: DoubtSettings) -> Floats:
    """Return each row's probability of being kept. Weighted by its inverse, the sample is unbiased.

    Args:
        surprises: How likely another answer seemed. Surprising rows are kept first.
        repeats: How many rows have the same token and reading.
        settings: Has the caps on repeats and on all rows.

    >>> surprises = np.repeat([1, 0.01], [50, 1000])
    >>> keep_probabilities(surprises, np.ones(1050), DoubtSettings(rows=250))[[0, -1]].round(2)
    array([1. , 0.2])
    """
    most = np.minimum((settings.repeats or np.inf) / repeats, 1)
    if most.sum() <= settings.rows:
        return most
    importance = np.sqrt(np.maximum(surprises, _LEAST_SURPRISE))
    low, high = 0.0, 1 / importance.min()
    for _ in range(24):
        scale = (low + high) / 2
        kept: Floats = np.minimum(scale * importance, most)
        low, high = (scale, high) if kept.sum() < settings.rows else (low, scale)
    return kept


def ambiguous_rows(
    generator: CandidateGenerator, others: list[Frequency], entries: Ints, folds: Ints
) -> tuple[Ints, Ints, Floats]:
    """Find the rows that the other folds' counts leave ambiguous, and whose answer is offered.

    This is `CandidateGenerator.generate` for all rows at once. It also returns each answer's
    style, and the probability of another answer by those counts and the token's signature.
    """
    frequency, doubt = generator.frequency, generator.prefilter.settings
    starts, sizes = frequency.offsets[:-1], np.diff(frequency.offsets)
    unchanged = np.array(frequency.words, object).repeat(sizes) == np.array(frequency.readings, "O")
    times = np.stack([counts.times.astype(np.int32) for counts in others])  # By fold and entry.

    def by_word(counts: Ints) -> Ints:
        return np.add.reduceat(counts, starts, axis=1).repeat(sizes, axis=1)

    uses, present = by_word(times), times < frequency.times
    unsettled = present & (doubt.everything | ~doubt.settles(by_word(times * unchanged), uses))
    words = np.logical_or.reduceat(unsettled.any(axis=0), starts).nonzero()[0]
    styles, groups, deviates = _describe_entries(frequency, generator.prefilter, words)
    has_default = deviates >= 0
    ambiguous = unsettled & ~(has_default & (by_word(times * (deviates > 0)) == 0))
    ambiguous &= (styles >= 0) & ((styles != MEMORIZED_STYLE) | (times > 0))

    (rows,) = ambiguous[folds, entries].nonzero()
    at = folds[rows], entries[rows]
    prior = group_sizes(groups * 256 + styles) / (group_sizes(groups) + 1)
    return rows, styles[at[1]], 1 - (times[at] + prior[at[1]]) / (uses[at] + 1)


def _describe_entries(
    frequency: Frequency, prefilter: Prefilter, words: Ints
) -> tuple[Ints, Ints, Ints]:
    """Return each reading's style, its token's signature, and whether it differs from the default.

    Each is -1 where there is none.
    """
    size, starts = len(frequency.readings), frequency.offsets.tolist()
    styles, groups, deviates = [-1] * size, [-1] * size, [-1] * size
    signatures: dict[str, int] = {}
    for word in words.tolist():
        written = frequency.words[word]
        offered = prefilter.rules.candidates(written)
        default = prefilter.default(written, [], offered)
        entries = range(starts[word], starts[word + 1])
        readings = frequency.readings[entries.start : entries.stop]
        if default and readings == [default.spoken]:
            continue  # It is prefiltered in every fold.
        group = signatures.setdefault(
            signature(written, offered, prefilter.lexicon), len(signatures)
        )
        known = {candidate.spoken: candidate.style for candidate in offered}
        for entry, spoken in zip(entries, readings, strict=True):
            if spoken in known or says_number(written, spoken):
                styles[entry] = known.get(spoken, MEMORIZED_STYLE)
            groups[entry] = group
            deviates[entry] = spoken != default.spoken if default else -1
    return np.array(styles), np.array(groups), np.array(deviates)
