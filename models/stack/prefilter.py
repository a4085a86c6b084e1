"""The prefilter: reads the easy tokens directly, so that the models see only the ambiguous ones.

A token is easy if training nearly always left it unchanged, if it has a single candidate, or if
nearly all training tokens with its signature took the same candidate.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from sayable.features.arrays import Floats, Ints, group_sizes
from sayable.features.characters import shape
from sayable.features.lexical import listed
from sayable.features.lexicon import Lexicon
from sayable.models.grammars import says_number
from sayable.models.settings import DoubtSettings
from sayable.models.stack.candidates import (
    DECISIVE_RULES,
    MEMORIZED,
    MEMORIZED_STYLE,
    UNCHANGED,
    UNCHANGED_STYLE,
    Candidate,
    Rules,
)
from sayable.models.stack.frequency import Frequency, Seen

_SAMPLE_WORDS = 200_000  # Defaults are learned from an evenly spaced sample of the distinct tokens.


class AmbiguousRows(NamedTuple):
    """The training rows that the models can learn from.

    Args:
        rows: Their indices in the corpus.
        styles: The style of each row's right candidate.
        surprises: The estimated probability of any other reading, from counts alone.
    """

    rows: Ints
    styles: Ints
    surprises: Floats


@dataclass(frozen=True)
class Prefilter:
    """Decides which tokens need no model.

    Args:
        rules: The model's grammar rules.
        lexicon: Its word tables.
        settings: The thresholds.
        defaults: For some signatures, the index of the candidate that nearly always wins.
    """

    rules: Rules
    lexicon: Lexicon
    settings: DoubtSettings
    defaults: dict[str, int]

    @classmethod
    def fit(
        cls, frequency: Frequency, rules: Rules, lexicon: Lexicon, settings: DoubtSettings
    ) -> Self:
        """Learn the defaults. They are for rare tokens, so each distinct token counts once."""
        wins: defaultdict[str, Counter[int]] = defaultdict(Counter)
        for written in frequency.words[:: 1 + len(frequency.words) // _SAMPLE_WORDS]:
            if len(offered := rules.candidates(written)) == 1:
                continue
            indices = {candidate.spoken: index for index, candidate in enumerate(offered)}
            counter = wins[signature(written, offered, lexicon)]
            for entry in frequency.seen(written):
                counter[indices.get(entry.spoken, -1)] += 1
        defaults = {
            key: index
            for key, counter in wins.items()
            for index, times in counter.most_common(1)
            if index >= 0
            and times >= max(settings.routine_after, counter.total() * (1 - settings.tolerance))
        }
        return cls(rules, lexicon, settings, defaults)

    @classmethod
    def from_json(cls, stored: dict[str, Any], rules: Rules, lexicon: Lexicon) -> Self:
        """Invert `to_json`."""
        settings = DoubtSettings(
            everything=stored["everything"],
            settled_after=stored["settled_after"],
            tolerance=stored["tolerance"],
        )
        return cls(rules, lexicon, settings, stored["defaults"])

    def to_json(self) -> dict[str, Any]:
        """Return what prediction needs. The keys must not change if a setting is renamed."""
        return {
            "everything": self.settings.everything,
            "settled_after": self.settings.settled_after,
            "tolerance": self.settings.tolerance,
            "defaults": self.defaults,
        }

    def settled(self, written: str, seen: list[Seen]) -> Candidate | None:
        """Return the token unchanged, if training left it unchanged often enough."""
        if self.settings.everything:
            return None
        for spoken, times, label in seen:
            if spoken == written and self.settings.settles(times, sum([s.times for s in seen])):
                return Candidate(written, label, UNCHANGED, UNCHANGED_STYLE)
        return None

    def default(
        self, written: str, seen: list[Seen], offered: tuple[Candidate, ...]
    ) -> Candidate | None:
        """Return the only candidate or the signature's default, unless training saw another."""
        if offered[0].rule in DECISIVE_RULES and seen:
            spoken, _, label = max(seen, key=lambda entry: entry.times)
            return Candidate(spoken, label, MEMORIZED, MEMORIZED_STYLE)
        if offered[0].rule != UNCHANGED:  # The rule is decisive, or newer than the model.
            return offered[0]
        if self.settings.everything:
            return None
        index = self.defaults.get(signature(written, offered, self.lexicon)) if offered[1:] else 0
        if index is None or any(entry.spoken != offered[index].spoken for entry in seen):
            return None
        default = offered[index]
        if seen and seen[0].label != default.label:
            return default._replace(label=seen[0].label)
        return default

    def ambiguous_rows(
        self, frequency: Frequency, others: list[Frequency], entries: Ints, folds: Ints
    ) -> AmbiguousRows:
        """Find the training rows that are ambiguous out of fold and have a right candidate.

        This is a vectorized form of `settled` and `default`, for millions of rows.

        Args:
            frequency: The counts of the whole corpus.
            others: For each fold, the counts without that fold.
            entries: Each row's entry in the counts.
            folds: Each row's fold.
        """
        starts, sizes = frequency.offsets[:-1], np.diff(frequency.offsets)
        written = np.array(frequency.words, object).repeat(sizes)
        unchanged = written == np.array(frequency.readings, object)
        times = np.stack([counts.times.astype(np.int32) for counts in others])  # By fold and entry.

        def by_word(counts: Ints) -> Ints:
            return np.add.reduceat(counts, starts, axis=1).repeat(sizes, axis=1)

        uses, in_fold = by_word(times), times < frequency.times
        settled = self.settings.settles(by_word(times * unchanged), uses)
        unsettled = in_fold & (self.settings.everything | ~settled)
        words = np.logical_or.reduceat(unsettled.any(axis=0), starts).nonzero()[0]
        styles, groups, deviates = self._describe_entries(frequency, words)
        takes_default = (deviates >= 0) & (by_word(times * (deviates > 0)) == 0)
        is_offered = (styles >= 0) & ((styles != MEMORIZED_STYLE) | (times > 0))

        (rows,) = (unsettled & ~takes_default & is_offered)[folds, entries].nonzero()
        at = folds[rows], entries[rows]
        # The token's own counts are smoothed with one pseudo-count at its signature's rate.
        prior = group_sizes(groups * 256 + styles) / (group_sizes(groups) + 1)
        return AmbiguousRows(rows, styles[at[1]], 1 - (times[at] + prior[at[1]]) / (uses[at] + 1))

    def _describe_entries(self, frequency: Frequency, words: Ints) -> tuple[Ints, Ints, Ints]:
        """Return each entry's style, its signature's id, and whether it differs from the default.

        Each is -1 where it does not apply, and for the entries of tokens outside `words`.
        """
        size, starts = len(frequency.readings), frequency.offsets.tolist()
        styles, groups, deviates = [-1] * size, [-1] * size, [-1] * size
        signatures: dict[str, int] = {}
        for word in words.tolist():
            written = frequency.words[word]
            offered = self.rules.candidates(written)
            default = self.default(written, [], offered)
            entries = range(starts[word], starts[word + 1])
            readings = frequency.readings[entries.start : entries.stop]
            if default and (readings == [default.spoken] or offered[0].rule != UNCHANGED):
                continue  # It is prefiltered in every fold.
            group = signatures.setdefault(
                signature(written, offered, self.lexicon), len(signatures)
            )
            known = {candidate.spoken: candidate.style for candidate in offered}
            for entry, spoken in zip(entries, readings, strict=True):
                if spoken in known or says_number(written, spoken):
                    styles[entry] = known.get(spoken, MEMORIZED_STYLE)
                groups[entry] = group
                deviates[entry] = spoken != default.spoken if default else -1
        return np.array(styles), np.array(groups), np.array(deviates)


def signature(written: str, offered: tuple[Candidate, ...], lexicon: Lexicon) -> str:
    """Summarize a token by its shape and candidates, and a word also by length and frequency."""
    word_shape = shape(written)
    key = f"{word_shape} {[candidate.style for candidate in offered]}"
    if "9" in word_shape:
        return key
    common = int(lexicon.zipf(written) > 2)
    return f"{key} {min(len(written), 8)} {listed(written, lexicon)} {common}"
