"""The candidate readings that the grammars give a token, regardless of its context."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import NamedTuple, Self

from sayable.features.classes import CLASSES
from sayable.models import grammars

PLAIN = CLASSES.index("PLAIN")

# The rule names and styles of the candidates that no grammar gives.
UNCHANGED, MEMORIZED = "unchanged", "memorized"
_RANKS = 8
UNCHANGED_STYLE, MEMORIZED_STYLE = 0, 1 + len(CLASSES) * _RANKS

# Training has too few tokens of these kinds to learn from. Their rule is used without the models,
# unless a class of numbers also reads the token.
DECISIVE_RULES = frozenset({"plain.formula", "plain.elision"})
_WORD_LABELS = {PLAIN, CLASSES.index("LETTERS"), CLASSES.index("VERBATIM")}

_DIGIT = re.compile("[0-9]")


class Candidate(NamedTuple):
    """One possible reading of a token.

    Args:
        spoken: The reading.
        label: Its likeliest class, as an index into `CLASSES`.
        rule: The name of the first rule that gives it, or `UNCHANGED` or `MEMORIZED`.
        style: That rule's class, and its rank among the class's readings of the token, as one
            number. A rare rule shares its style with common rules, and so shares their statistics.
        offered: The classes that give the reading. Bit `n` stands for `CLASSES[n]`.
        usual: The classes, among those, for which it is the first reading.
    """

    spoken: str
    label: int
    rule: str
    style: int
    offered: int = 0
    usual: int = 0


# For each list of rules, the cached function that gives a token's candidates.
_Caches = dict[tuple[str, ...], Callable[[str], tuple[Candidate, ...]]]
_shared: ContextVar[_Caches] = ContextVar("shared")


@contextmanager
def sharing_candidates() -> Iterator[None]:
    """Let the fits in this block share one cache of candidates, which depend on no labels."""
    token = _shared.set({})
    try:
        yield
    finally:
        _shared.reset(token)


class Rules:
    """The grammar rules that a model was trained with, in their order at that time.

    Rule numbers and styles come from this order, so later edits to the grammars cannot change them.

    Args:
        classes: Each rule's class, by the rule's name.
    """

    def __init__(self, classes: Mapping[str, str]) -> None:
        self.classes = dict(classes)
        self.numbers = {rule: n for n, rule in enumerate([UNCHANGED, MEMORIZED, *classes])}
        self._labels = {rule: CLASSES.index(name) for rule, name in classes.items()}

    @classmethod
    def current(cls) -> Self:
        """Return the current rules of all the classes that read corpus tokens."""
        rules = grammars.RULES.items()
        return cls({rule: _corpus_class(name) for rule, name in rules if name in grammars.GRAMMARS})

    def cached(self) -> Self:
        """Return a copy that caches each token's candidates, which training asks for repeatedly."""
        copy, caches = type(self)(self.classes), _shared.get(_Caches())
        vars(copy)["candidates"] = caches.setdefault((*self.classes,), cache(self.candidates))
        return copy

    def readings(self, written: str) -> list[tuple[str, str]]:
        """Return (rule, reading) for each of these rules that reads the token, in their order."""
        return self._known(grammars.readings(written))

    def candidates(self, written: str) -> tuple[Candidate, ...]:
        """Return the token unchanged, then each distinct reading that these rules give it.

        In two cases the result is a single reading instead: a decisive rule reads the token, or
        the token has digits and only a rule newer than the model reads it.
        """
        readings = grammars.readings(written)
        known = self._known(readings)
        if readings and not known and _DIGIT.search(written):
            rule, spoken = readings[0]
            label = CLASSES.index(_corpus_class(grammars.RULES[rule]))
            return (Candidate(spoken, label, rule, MEMORIZED_STYLE),)
        for rule, spoken in known:
            if rule in DECISIVE_RULES and {self._labels[name] for name, _ in known} <= _WORD_LABELS:
                return (Candidate(spoken, PLAIN, rule, MEMORIZED_STYLE),)
        found = {written: Candidate(written, PLAIN, UNCHANGED, UNCHANGED_STYLE)}
        ranks: dict[int, int] = {}
        for rule, spoken in known:
            label = self._labels[rule]
            bit, rank = 1 << label, ranks.get(label, 0)
            usual = 0 if rank else bit
            if (old := found.get(spoken)) is None:
                style = 1 + label * _RANKS + min(rank, _RANKS - 1)
                found[spoken] = Candidate(spoken, label, rule, style, bit, usual)
            elif old.offered & bit:
                continue
            else:
                found[spoken] = old._replace(
                    label=old.label if old.offered else label,
                    offered=old.offered | bit,
                    usual=old.usual | usual,
                )
            ranks[label] = rank + 1
        return tuple(found.values())

    def _known(self, readings: list[tuple[str, str]]) -> list[tuple[str, str]]:
        labels, numbers = self._labels, self.numbers
        known = [reading for reading in readings if reading[0] in labels]
        if len(known) > 1:
            known.sort(key=lambda reading: (labels[reading[0]], numbers[reading[0]]))
        return known


def _corpus_class(name: str) -> str:
    """Return the class that the models see. One that the corpus does not have counts as PLAIN."""
    return name if name in CLASSES else "PLAIN"
