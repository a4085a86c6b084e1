"""Sorts tokens into those whose reading is routine and those in doubt, for the models to judge."""

import struct
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import NamedTuple

from sayable.features.characters import shape, stem
from sayable.features.lexicon import listed, zipf
from sayable.models.candidates import PLAIN, REMEMBERED, UNCHANGED, Candidate, candidates
from sayable.models.doubt import DoubtSettings
from sayable.models.frequency import Frequency, Seen
from sayable.models.grammars import says_number

# What training and the grammars say of a token in doubt, and of each of its candidates.
HISTORY = (
    "times seen",
    "share changed",
    "times kept in another case",
    "times changed in another case",
    "candidates",
    "first style",
    "best gain in commonness",
)
TRAITS = (
    "style",
    "offered",
    "usual",
    "times said",
    "share said",
    "words",
    "starts with the",
    "gain in commonness",
)
_pack_history = struct.Struct(f"{len(HISTORY)}f").pack
_pack_traits = struct.Struct(f"{len(TRAITS)}f").pack
_UNKNOWN = float("nan")
_ROUTINE_WORDS = 200_000  # Routines are learned from an even sample of at most so many.


class Proposal(NamedTuple):
    """A token's candidates: one if it is routine. Otherwise the first is the token unchanged."""

    candidates: tuple[Candidate, ...]
    in_doubt: bool = False
    history: bytes = b""  # HISTORY, as 32-bit floats.
    traits: bytes = b""  # TRAITS of each candidate, likewise.


class Screen:
    """Proposes readings from the grammars and from the counts of a training set."""

    def __init__(
        self, frequency: Frequency, routines: dict[str, int], settings: DoubtSettings
    ) -> None:
        self.frequency = frequency
        self.routines = routines
        self.settings = settings

    @cached_property
    def propose(self) -> Callable[[str], Proposal]:
        """`assess`, remembering its answers."""
        return lru_cache(1 << 18)(self.assess)

    def assess(self, written: str) -> Proposal:
        """Return the readings that a token could have, and what is known of them."""
        seen = self.frequency.seen(written)
        settings = self.settings
        if not settings.everything and (kept := _settled(written, seen, settings)):
            return Proposal((Candidate(written, kept.label, UNCHANGED),))
        offered = candidates(written)
        routine = 0 if len(offered) == 1 else self.routines.get(_kind(written))
        if routine is not None and not settings.everything:
            usual = offered[routine]
            if all(entry.spoken == usual.spoken for entry in seen):
                return Proposal((usual._replace(label=seen[0].label) if seen else usual,))
        return self._describe(written, seen, offered)

    def _describe(self, written: str, seen: list[Seen], offered: tuple[Candidate, ...]) -> Proposal:
        word = stem(written)
        others = [
            (other, entry)
            for other in dict.fromkeys((word.lower(), word.title(), word.upper()))
            if other != written
            for entry in self.frequency.seen(other)
        ]
        found = {candidate.spoken: candidate for candidate in offered}
        for spoken, _, label in seen:
            if spoken in found:
                found[spoken] = found[spoken]._replace(label=label)
            elif says_number(written, spoken):
                found[spoken] = Candidate(spoken, label, REMEMBERED)
        said = {entry.spoken: entry.times for entry in seen}
        total = sum(said.values())
        commonness = zipf(written)
        gains = {c.spoken: zipf(c.spoken) - commonness for c in found.values() if c.label == PLAIN}
        traits = [
            _pack_traits(
                candidate.style,
                candidate.offered,
                candidate.usual,
                said.get(spoken, 0),
                said.get(spoken, 0) / total if total else _UNKNOWN,
                spoken.count(" ") + 1,
                spoken.startswith("the "),
                gains.get(spoken, _UNKNOWN),
            )
            for spoken, candidate in found.items()
        ]
        history = _pack_history(
            total,
            1 - said.get(written, 0) / total if total else _UNKNOWN,
            sum(entry.times for other, entry in others if entry.spoken == other),
            sum(entry.times for other, entry in others if entry.spoken != other),
            len(found),
            offered[min(1, len(offered) - 1)].style,
            max((gain for spoken, gain in gains.items() if spoken != written), default=_UNKNOWN),
        )
        return Proposal(tuple(found.values()), True, history, b"".join(traits))


def learn_routines(frequency: Frequency, settings: DoubtSettings) -> dict[str, int]:
    """Find the kinds of token that nearly always take the same candidate, and say which.

    Each distinct token counts once, because routines are there for the rare and the unseen.
    """
    outcomes: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for written in frequency.words[:: 1 + len(frequency.words) // _ROUTINE_WORDS]:
        seen = frequency.seen(written)
        if _settled(written, seen, settings) or len(offered := candidates(written)) == 1:
            continue
        places = {candidate.spoken: place for place, candidate in enumerate(offered)}
        counter = outcomes[_kind(written)]
        for entry in seen:
            counter[places.get(entry.spoken, -1)] += 1
    return {
        kind: place
        for kind, counter in outcomes.items()
        for place, times in counter.most_common(1)
        if place >= 0
        and times >= max(settings.routine_after, counter.total() * (1 - settings.tolerance))
    }


def _settled(written: str, seen: list[Seen], settings: DoubtSettings) -> Seen | None:
    """Return the entry for the token unchanged, if training has shown that it stays so."""
    for entry in seen:
        if entry.spoken == written:
            uses = sum([other.times for other in seen])
            return entry if settings.settles(entry.times, uses) else None
    return None


@lru_cache(1 << 20)
def _kind(written: str) -> str:
    styles = [candidate.style for candidate in candidates(written)]
    outline = shape(written)
    if "9" in outline:
        return f"{outline} {styles}"
    return f"{outline} {styles} {min(len(written), 8)} {listed(written)} {int(zipf(written) > 2)}"
