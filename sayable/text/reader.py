"""Reads one sentence: scans it, applies the user's overrides, and decodes each group."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from sayable.models.grammars.common.scanner import Candidate, Lattice, Scanner
from sayable.models.spans.decoding import Group, is_settled
from sayable.models.spans.ranker import SpanRanker
from sayable.models.values import AsWritten
from sayable.text import typography
from sayable.text.markup.pieces import OPAQUE
from sayable.text.overrides import LEXICON, Override, Overrides
from sayable.text.sentences import Segment
from sayable.text.typography import View

_FIRST_TOKEN = attrgetter("candidate.first")
# A lexicon entry, such as "org" or "5", is not applied inside a span of these classes.
_UNBROKEN = ("ELECTRONIC", "MONEY", "DATE", "TIME", "TELEPHONE", "ORDINAL")


class Decision(NamedTuple):
    """A chosen candidate. If the ranker scored it, `group` holds the competing candidates."""

    candidate: Candidate
    group: Group | None = None


class ReadSentence(NamedTuple):
    """A sentence, and the candidates that were chosen for it."""

    segment: Segment
    view: View
    lattice: Lattice
    decisions: list[Decision]


@dataclass(frozen=True)
class Reader:
    """The steps from a sentence to its decisions.

    Args:
        scanner: Finds the candidates.
        ranker: Scores them.
        overrides: The user's hard rules.
        rescorer: Lets the user's own model change the scores of a sentence's groups.
    """

    scanner: Scanner
    ranker: SpanRanker
    overrides: Overrides
    rescorer: Callable[[Lattice, list[Group]], list[Group]] | None = None

    def read(self, segment: Segment, settled: Sequence[tuple[int, int]] = ()) -> ReadSentence:
        """Choose a sentence's readings. The `settled` spans already have theirs, from markup."""
        view = typography.view(segment.text)
        lattice = (
            self._scan(view, settled) if settled or self.overrides else self.scanner.scan(view.text)
        )
        return ReadSentence(segment, view, lattice, self.decide(lattice))

    def decide(self, lattice: Lattice) -> list[Decision]:
        """Return the chosen candidates of a sentence, in order."""
        decisions: list[Decision] = []
        open_groups = []
        for candidates in lattice.groups():
            if is_settled(candidates) and not self.rescorer:
                decisions.append(Decision(candidates[0]))
            else:
                open_groups.append(candidates)
        if not (open_groups or self.rescorer):
            return decisions
        for group in self.score(lattice, open_groups):
            weighed = None if is_settled(group.candidates) else group
            decisions += [Decision(group.candidates[index], weighed) for index in group.decide()]
        decisions.sort(key=_FIRST_TOKEN)
        return decisions

    def score(self, lattice: Lattice, groups: Iterable[Sequence[Candidate]]) -> list[Group]:
        """Score some of a sentence's groups of candidates."""
        scored = self.ranker.score(lattice, groups)
        return self.rescorer(lattice, scored) if self.rescorer and lattice.starts else scored

    def _scan(self, view: View, settled: Sequence[tuple[int, int]]) -> Lattice:
        """Scan a sentence, with the settled and kept spans masked and the overrides in place."""
        text = view.text
        for start, end in (*settled, *self.overrides.kept(view.typed)):
            if view.offsets is not None:
                start, end = bisect_left(view.offsets, start), bisect_left(view.offsets, end)
            end = min(end, len(text))
            text = text[:start] + OPAQUE * (end - start) + text[end:] if start < end else text
        lattice = self.scanner.scan(text)
        chosen = [entry for entry in self.overrides.listed(text) if not _is_inside(entry, lattice)]
        for match in self.overrides.matched(text):
            # A match must cover whole tokens, so \d{4} does not split a six-digit number.
            is_whole = match.start in lattice.starts and match.end in lattice.ends
            if is_whole and not any(match.start < o.end and o.start < match.end for o in chosen):
                chosen.append(match)
        if not chosen:
            return lattice
        chosen.sort(key=attrgetter("start"))
        return _with_overrides(self.scanner.scan(text, [found[:2] for found in chosen]), chosen)


def _is_inside(entry: Override, lattice: Lattice) -> bool:
    wholes = (c for c in lattice.candidates if c.rule.whole and c.rule.kind in _UNBROKEN)
    spans = map(lattice.span, wholes)
    return any(a <= entry.start and entry.end <= b and (a, b) != entry[:2] for a, b in spans)


def _with_overrides(lattice: Lattice, overrides: Iterable[Override]) -> Lattice:
    """Add a candidate for each override. If two share a token, the first one gets it."""
    candidates, done = list(lattice.candidates), 0
    for start, end, rule, value in overrides:
        first, last = bisect_right(lattice.ends, start), bisect_left(lattice.starts, end)
        if done <= first < last:
            if rule is LEXICON and isinstance(value, AsWritten):
                # An entry may end inside a token, as "SQL" does in "SQL's".
                head = lattice.text[lattice.starts[first] : start]
                value = AsWritten(head + value.text + lattice.text[end : lattice.ends[last - 1]])
            candidates.append(Candidate(first, last, rule, value))
            done = last
    return lattice._replace(candidates=sorted(candidates, key=lambda candidate: candidate.first))
