"""Finds the best path through a group of overlapping candidates, and its probability."""

import math
from collections.abc import Iterator, Sequence

from sayable.models.grammars.common.scanner import Candidate, Lattice
from sayable.models.verbalizers.natural import NaturalVerbalizer

# These scores are not learned. They make a path the last resort, in this order.
UNSEEN_RULE = -100.0
_LEFT_AS_TYPED = -200.0  # For a token that some rule requires to be read.
_DIGITS_LEFT = -1e5
MOST_PATHS = 200

Path = tuple[int, ...]  # Indices into a group's candidates.

_NEGLIGIBLE = -9.0  # The log-probability below which a path is not worth verbalizing.
_say = NaturalVerbalizer(letters="typed")


class Group:
    """Overlapping candidates with their scores. A path takes some that do not overlap.

    Args:
        lattice: The sentence.
        candidates: One of `lattice.groups()`.
        scores: The ranker's score for each candidate.
    """

    def __init__(
        self, lattice: Lattice, candidates: Sequence[Candidate], scores: Sequence[float]
    ) -> None:
        self.lattice, self.candidates, self.scores = lattice, candidates, scores
        self.first = first = candidates[0].first
        self._skips: list[float] = []  # The score of leaving each token as typed.
        tokens, skips = lattice.sentence.tokens, self._skips
        for start, end, rule, _ in candidates:
            skips += [0.0] * (end - first - len(skips))
            for at in range(start, end) if rule.required else ():
                skips[at - first] = _DIGITS_LEFT if tokens[at][-1].isnumeric() else _LEFT_AS_TYPED
        self.last = first + len(skips)
        self._sums: tuple[list[float], list[float]] | None = None

    def decide(self) -> list[int]:
        """Return the best path. A candidate that misses its rule's threshold is left out."""
        scores = self.scores
        if len(scores) == 1:  # The most common case, against leaving the span as typed.
            threshold = self.candidates[0].rule.threshold
            least = math.log(threshold / (1 - threshold)) if threshold else 0.0
            return [0] if scores[0] >= least or any(self._skips) else []
        while True:
            path = self._viterbi(scores)
            guesses = [
                i for i in path if self.candidates[i].rule.threshold and self._is_guess(i, scores)
            ]
            if not guesses:
                return path
            scores = [UNSEEN_RULE if index in guesses else s for index, s in enumerate(scores)]

    def paths(self, first: int, last: int) -> Iterator[tuple[Path, float]]:
        """Yield the allowed paths between two tokens, with their scores, up to `MOST_PATHS`."""
        pending: list[tuple[int, Path, float]] = [(first, (), 0.0)]
        found, starting = 0, self._starting()
        while pending and found < MOST_PATHS:
            at, path, score = pending.pop()
            if at == last:
                found += 1
                yield path, score
                continue
            if not self._skips[at - self.first]:
                pending.append((at + 1, path, score))
            pending += [
                (candidate.last, (*path, index), score + self.scores[index])
                for index, candidate in starting[at - self.first]
                if candidate.last <= last
            ]

    def probability(self, first: int, last: int, score: float) -> float:
        """Return the probability of a path between two tokens, given its score."""
        before, after = self._sums = self._sums or self._forward_backward()
        return math.exp(
            min(before[first - self.first] + score + after[last - self.first] - after[0], 0)
        )

    def is_sure(self, probability: float) -> bool:
        """Tell whether the paths that say the best path's words have this probability together.

        Spelled letters count as the letters that were typed.
        """
        first, last, candidates = self.first, self.last, self.candidates
        if candidates[-1].first == first and all(c.last == last for c in candidates):
            paths: list[tuple[float, Path]] = [(s, (i,)) for i, s in enumerate(self.scores)]
            paths.append((sum(self._skips), ()))  # One span is most common, and needs no search.
        elif len(paths := [(s, path) for path, s in self.paths(first, last)]) in (0, MOST_PATHS):
            return False  # There is no path if required candidates cross.
        best = max(paths)[0]
        odds = sorted([(math.exp(s - best), p) for s, p in paths if s - best > _NEGLIGIBLE])
        enough = probability * sum([share for share, _ in odds])
        if enough <= 1:
            return True
        words = [
            _say(tuple(self.lattice.values([candidates[index] for index in path], first, last)))
            for _, path in odds
        ]
        agreeing = (share for (share, _), w in zip(odds, words, strict=True) if w == words[-1])
        return sum(agreeing) >= enough

    def _viterbi(self, scores: Sequence[float]) -> list[int]:
        first, candidates = self.first, self.candidates
        best = [0.0] * (len(self._skips) + 1)
        taken = [-1] * len(self._skips)
        index = len(candidates) - 1
        for at in reversed(range(len(self._skips))):
            best[at] = best[at + 1] + self._skips[at]
            while index >= 0 and candidates[index].first == first + at:
                if (total := scores[index] + best[candidates[index].last - first]) >= best[at]:
                    best[at], taken[at] = total, index
                index -= 1
        path, at = [], 0
        while at < len(taken):
            if taken[at] < 0:
                at += 1
            else:
                path.append(taken[at])
                at = candidates[taken[at]].last - first
        return path

    def _is_guess(self, index: int, scores: Sequence[float]) -> bool:
        first, last, rule, _ = self.candidates[index]
        if scores[index] <= UNSEEN_RULE:
            return False
        # "Two meters" and "two meter" invent the same unit, so they count together.
        alike = [
            self.probability(first, last, score)
            for other, score in zip(self.candidates, self.scores, strict=True)
            if other[:2] == (first, last) and other.rule.shares[:1] == rule.shares[:1]
            if other.rule is rule or rule.shares
        ]
        return sum(alike) < rule.threshold

    def _starting(self) -> list[list[tuple[int, Candidate]]]:
        found: list[list[tuple[int, Candidate]]] = [[] for _ in self._skips]
        for index, candidate in enumerate(self.candidates):
            found[candidate.first - self.first].append((index, candidate))
        return found

    def _forward_backward(self) -> tuple[list[float], list[float]]:
        """Return the log-sum of the scores of all paths up to each token, and from it on."""
        size, starting = len(self._skips), self._starting()
        steps = [
            [
                (at + 1, skip),
                *[(c.last - self.first, self.scores[i]) for i, c in starting[at]],
            ]
            for at, skip in enumerate(self._skips)
        ]
        before, after = [0.0, *[-math.inf] * size], [*[-math.inf] * size, 0.0]
        for at in range(size):
            back = size - 1 - at
            for end, score in steps[at]:
                before[end] = _log_add(before[end], before[at] + score)
            for end, score in steps[back]:
                after[back] = _log_add(after[back], after[end] + score)
        return before, after


def is_settled(candidates: Sequence[Candidate]) -> bool:
    """Tell whether a group leaves nothing to choose."""
    return len(candidates) == 1 and candidates[0].rule.required


def _log_add(a: float, b: float) -> float:
    high, low = (a, b) if a > b else (b, a)
    return high + math.log1p(math.exp(low - high))
