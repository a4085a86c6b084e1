"""Generates each token's candidates, from the grammars and from the readings seen in training."""

import struct
from dataclasses import dataclass
from typing import NamedTuple

from sayable.features.characters import stem
from sayable.models.grammars import says_number
from sayable.models.stack.candidates import MEMORIZED, MEMORIZED_STYLE, PLAIN, Candidate
from sayable.models.stack.frequency import Frequency, Seen
from sayable.models.stack.prefilter import Prefilter

# The features that come from the training counts and the grammars: a token's, then a candidate's.
OTHER_CASES = ("times kept in another case", "times changed in another case")
OTHER_ENDINGS = ("times kept with another ending", "times changed with another ending")
COUNT_FEATURES = (
    "times seen",
    "share changed",
    *OTHER_CASES,
    "candidates",
    "first style",
    "best gain in commonness",
    *OTHER_ENDINGS,
)
RULE_FEATURES = (
    "style",
    "offered",
    "usual",
    "times said",
    "share said",
    "gain in commonness",
    "rule",
)
_pack_counts = struct.Struct(f"{len(COUNT_FEATURES)}f").pack
_pack_rule = struct.Struct(f"{len(RULE_FEATURES)}f").pack
_UNKNOWN = float("nan")
_ENDINGS = ("", "s", "'s", ".", "-")


class CandidateSet(NamedTuple):
    """The candidates of one token.

    Args:
        candidates: One if the token is prefiltered. Otherwise the first leaves it unchanged.
        ambiguous: Whether the models must choose.
        count_features: `COUNT_FEATURES`, as 32-bit floats.
        rule_features: `RULE_FEATURES` of each candidate, as 32-bit floats.
    """

    candidates: tuple[Candidate, ...]
    ambiguous: bool = False
    count_features: bytes = b""
    rule_features: bytes = b""


@dataclass(frozen=True)
class CandidateGenerator:
    """Proposes each token's candidate readings.

    Args:
        frequency: The counts of the training set's readings.
        prefilter: Reads the easy tokens. It also holds the model's rules and word tables.
    """

    frequency: Frequency
    prefilter: Prefilter

    def generate(self, written: str) -> CandidateSet:
        """Return a token's candidates and, if it is ambiguous, their features."""
        seen = self.frequency.seen(written)
        if only := self.prefilter.settled(written, seen):
            return CandidateSet((only,))
        offered = self.prefilter.rules.candidates(written)
        if only := self.prefilter.default(written, seen, offered):
            return CandidateSet((only,))
        return self._describe(written, seen, offered)

    def _describe(
        self, written: str, seen: list[Seen], offered: tuple[Candidate, ...]
    ) -> CandidateSet:
        found = {candidate.spoken: candidate for candidate in offered}
        for spoken, _, label in seen:
            if spoken in found:
                found[spoken] = found[spoken]._replace(label=label)
            elif says_number(written, spoken):
                found[spoken] = Candidate(spoken, label, MEMORIZED, MEMORIZED_STYLE)
        said = {entry.spoken: entry.times for entry in seen}
        total = sum(said.values())
        zipf, numbers = self.prefilter.lexicon.zipf, self.prefilter.rules.numbers
        gains = {s: zipf(s) - zipf(written) for s, c in found.items() if c.label == PLAIN}
        rule_features = [
            _pack_rule(
                candidate.style,
                candidate.offered,
                candidate.usual,
                said.get(spoken, 0),
                said.get(spoken, 0) / total if total else _UNKNOWN,
                gains.get(spoken, _UNKNOWN),
                numbers[candidate.rule],
            )
            for spoken, candidate in found.items()
        ]
        other_cases, other_endings = related_outcomes(self.frequency, written)
        count_features = _pack_counts(
            total,
            1 - said.get(written, 0) / total if total else _UNKNOWN,
            *other_cases,
            len(found),
            offered[min(1, len(offered) - 1)].style,
            max((gain for spoken, gain in gains.items() if spoken != written), default=_UNKNOWN),
            *other_endings,
        )
        return CandidateSet(tuple(found.values()), True, count_features, b"".join(rule_features))


def related_outcomes(frequency: Frequency, written: str) -> tuple[list[int], list[int]]:
    """Count the times that a token was kept and changed: in other cases, and with other endings."""
    word = stem(written)
    singular = word[:-1] if word.endswith("s") and word[:-1].isupper() else word
    cases = {word.lower(), word.title(), word.upper()}
    endings = {singular + ending for ending in _ENDINGS}
    return _outcomes(frequency, cases - {written}), _outcomes(frequency, endings - {written})


def _outcomes(frequency: Frequency, forms: set[str]) -> list[int]:
    times = [0, 0]
    for form in forms:
        for entry in frequency.seen(form):
            times[entry.spoken != form] += entry.times
    return times
