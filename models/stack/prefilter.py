"""The prefilter: reads the easy tokens without the models, which see only the ambiguous rest."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any, Self

from sayable.features.characters import shape
from sayable.features.lexical import listed
from sayable.features.lexicon import Lexicon
from sayable.models.stack.candidates import UNCHANGED, UNCHANGED_STYLE, Candidate, Rules
from sayable.models.stack.doubt import DoubtSettings
from sayable.models.stack.frequency import Frequency, Seen

_SAMPLE_WORDS = 200_000  # Defaults are learned from an even sample of at most so many.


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
        """Learn the defaults. Each distinct token counts once, as they are for the rare ones."""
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
        """Rebuild what `to_json` gave."""
        settings = DoubtSettings(
            everything=stored["everything"],
            settled_after=stored["settled_after"],
            tolerance=stored["tolerance"],
        )
        return cls(rules, lexicon, settings, stored["defaults"])

    def to_json(self) -> dict[str, Any]:
        """Return what reading needs, under keys that stay when a setting is renamed."""
        return {
            "everything": self.settings.everything,
            "settled_after": self.settings.settled_after,
            "tolerance": self.settings.tolerance,
            "defaults": self.defaults,
        }

    def settled(self, written: str, seen: list[Seen]) -> Candidate | None:
        """Return the token unchanged, if training has shown often enough that it stays so."""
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
        if offered[0].rule != UNCHANGED:  # The models do not know the rule.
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


def signature(written: str, offered: tuple[Candidate, ...], lexicon: Lexicon) -> str:
    """Sum up a token by its shape and candidates, and a word also by its length and entries."""
    outline = shape(written)
    key = f"{outline} {[candidate.style for candidate in offered]}"
    if "9" in outline:
        return key
    common = int(lexicon.zipf(written) > 2)
    return f"{key} {min(len(written), 8)} {listed(written, lexicon)} {common}"
