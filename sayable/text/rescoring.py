"""Lets a competition model, from `sayable train`, choose the readings of running text.

Such a model cannot find spans, so the shipped ranker finds them. The ranker's reading is kept
wherever it is not one of the competition model's candidates.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from sayable.models import grammars
from sayable.models.grammars.common import abbreviations
from sayable.models.grammars.common.grammar import Rule
from sayable.models.grammars.common.scanner import Candidate, Lattice
from sayable.models.spans.decoding import Group
from sayable.models.verbalizers.kaggle import KaggleVerbalizer
from sayable.text.overrides import REASONS

MEMORIZED = Rule("memorized", "PLAIN", required=True)

_LEAST = 1e-6
_say = KaggleVerbalizer()

Probabilities = Callable[[list[list[str]], list[tuple[int, int]]], list[dict[str, float]]]


@dataclass(frozen=True)
class Rescorer:
    """Rescores a sentence's groups, given a `Pipeline.probabilities`."""

    probabilities: Probabilities

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Load a model of the harness, with the libraries that it needs."""
        from sayable.models.pipeline import Pipeline

        return cls(Pipeline.load(folder).probabilities)

    def __call__(self, lattice: Lattice, groups: Sequence[Group]) -> list[Group]:
        """Return the rescored groups, and a new group for each word with a memorized reading."""
        lasts = {
            c.first: c.last
            for group in groups
            for c in map(group.candidates.__getitem__, group.decide())
        }
        spans, at = [], 0
        while at < len(lattice.starts):
            spans.append((at, lasts.get(at, at + 1)))
            at = spans[-1][1]
        tokens = [
            _in_corpus(lattice.text[lattice.starts[a] : lattice.ends[b - 1]]) for a, b in spans
        ]
        found = self.probabilities([tokens], [(0, index) for index in range(len(tokens))])
        rescored = list(groups)
        for (first, last), token, odds in zip(spans, tokens, found, strict=True):
            index = next((i for i, g in enumerate(rescored) if g.first <= first < g.last), None)
            best = max(odds, key=odds.__getitem__)
            if index is not None and rescored[index].candidates[0].rule in REASONS:
                continue
            if index is not None:
                rescored[index] = _rescore(lattice, rescored[index], (first, last), token, odds)
            elif token.isalpha() and best not in _by_rule(token):
                rescored.append(Group(lattice, [Candidate(first, last, MEMORIZED, best)], [0.0]))
        return sorted(rescored, key=lambda group: group.first)


def _by_rule(token: str) -> set[str]:
    """Return the token and its rules' readings. Any other reading is a memorized one."""
    return {token, *dict(grammars.readings(token)).values()}


def _in_corpus(typed: str) -> str:
    """Return a span as the corpus would have it: "Dr." is "dr" there."""
    entries = abbreviations.as_typed().get(typed, ())
    return next((entry.written for entry in entries if entry.written), typed)


def _rescore(
    lattice: Lattice, group: Group, span: tuple[int, int], token: str, odds: Mapping[str, float]
) -> Group:
    """Replace the ranker's scores for a span with the pipeline's log-probabilities."""
    candidates, scores = list(group.candidates), list(group.scores)
    best = max(odds, key=odds.__getitem__)
    by_rule = _by_rule(token)
    if best not in by_rule and grammars.says_number(token, best):
        others = [
            (c, s)
            for c, s in zip(candidates, scores, strict=True)
            if not c.first < span[1] or c.last <= span[0]
        ]
        kept = sorted(
            [*others, (Candidate(*span, MEMORIZED, best), 0.0)], key=lambda pair: pair[0].first
        )
        return Group(lattice, [c for c, _ in kept], [score for _, score in kept])
    words = {i: _say(c.value) for i, c in enumerate(candidates) if c[:2] == span}
    known = [index for index, said in words.items() if said in by_rule and said != token]
    if not known or {*group.decide()} & ({*words} - {*known}):
        return group
    # A span that is left as typed scores 0. If that is allowed, the scores are relative to it.
    may_stay = token.isalpha() and not any(candidates[index].rule.required for index in words)
    top = max(scores[index] for index in known)
    base = -math.log(odds.get(token, 0.0) + _LEAST) if may_stay else top - math.log(odds[best])
    if may_stay or best in words.values():
        for index in words:
            scores[index] = base + math.log(odds.get(words[index], 0.0) + _LEAST)
    return Group(lattice, candidates, scores)
