"""The readings that a token could have, whatever its context."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple, Self

from sayable.features.classes import CLASSES
from sayable.models import grammars

PLAIN = CLASSES.index("PLAIN")

# The names that stand for a rule where no grammar gave the reading, and their styles.
UNCHANGED, MEMORIZED = "unchanged", "memorized"
_RANKS = 8
UNCHANGED_STYLE, MEMORIZED_STYLE = 0, 1 + len(CLASSES) * _RANKS

_DIGIT = re.compile("[0-9]")


class Candidate(NamedTuple):
    """One way to say a token.

    Args:
        spoken: The reading.
        label: Its likeliest class, as an index into `CLASSES`.
        rule: The name of the first rule that gives it, or `UNCHANGED` or `MEMORIZED`.
        style: That rule's class, and its rank among the class's readings of the token, as one
            number. Rules that are rare share it with common ones, and so what is learned of it.
        offered: The classes that give the reading. Bit `n` stands for `CLASSES[n]`.
        usual: Those of them that give it first.
    """

    spoken: str
    label: int
    rule: str
    style: int
    offered: int = 0
    usual: int = 0


class Rules:
    """The grammar rules that a model was trained with, in the order that they had then.

    All that is positional comes from this order, so that editing the grammars cannot change it.

    Args:
        classes: Each rule's class, by the rule's name.
    """

    def __init__(self, classes: Mapping[str, str]) -> None:
        self.classes = dict(classes)
        self.numbers = {rule: n for n, rule in enumerate([UNCHANGED, MEMORIZED, *classes])}
        self._labels = {rule: CLASSES.index(name) for rule, name in classes.items()}

    @classmethod
    def current(cls) -> Self:
        """Return today's rules of all the classes that read corpus tokens."""
        rules = grammars.RULES.items()
        return cls({rule: _corpus_class(name) for rule, name in rules if name in grammars.GRAMMARS})

    def cached(self) -> Self:
        """Return a copy that keeps every token's candidates, as training asks for them often."""
        copy = type(self)(self.classes)
        vars(copy)["candidates"] = cache(self.candidates)
        return copy

    def readings(self, written: str) -> list[tuple[str, str]]:
        """Return (rule, reading) for each of these rules that reads the token, in their order."""
        return self._known(grammars.readings(written))

    def candidates(self, written: str) -> tuple[Candidate, ...]:
        """Return the token unchanged, then each distinct reading that these rules give it.

        A number that only a newer rule reads must still be said: that is then its one candidate.
        """
        readings = grammars.readings(written)
        known = self._known(readings)
        if readings and not known and _DIGIT.search(written):
            rule, spoken = readings[0]
            label = CLASSES.index(_corpus_class(grammars.RULES[rule]))
            return (Candidate(spoken, label, rule, MEMORIZED_STYLE),)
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
