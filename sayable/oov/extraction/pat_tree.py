"""The paper's extraction of Chinese terms: a PAT-tree and the Local-Maxima filter."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from os.path import commonprefix

MAX_LENGTH = 12


class PatTree:
    """Every substring of some runs of text, stored as a suffix array.

    The sorted suffixes are the tree's leaves, and the prefixes that neighbours share are its
    branch nodes.

    >>> tree = PatTree(["美国食品药品局", "据美国食品药品局称", "食品"])
    >>> tree.frequency("食品"), "美国食品药品局" in tree.terms(), "国食品" in tree.terms()
    (3, True, False)
    """

    def __init__(self, runs: Iterable[str]) -> None:
        self._runs = list(runs)
        # Each suffix comes with the character before it, to tell how a string extends leftwards.
        leaves = sorted(
            (run[start : start + MAX_LENGTH + 1], run[start - 1 : start] if start else "")
            for run in self._runs
            for start in range(len(run))
        )
        self._suffixes = [suffix for suffix, _ in leaves]
        self._before = [before for _, before in leaves]
        self._range = cache(self._find)
        self._glue = cache(self._symmetric_probability)

    def frequency(self, string: str) -> int:
        """Count the occurrences of a string of up to `MAX_LENGTH` + 1 characters."""
        return len(self._range(string))

    def terms(self) -> list[str]:
        """Return the repeated strings and whole runs that are not fragments of a longer term."""
        nodes = {commonprefix(pair) for pair in pairwise(self._suffixes)}  # noqa: RUF071
        return sorted(
            string
            for string in nodes.union(self._runs)
            if 2 <= len(string) <= MAX_LENGTH and self._is_local_maximum(string)
        )

    def _find(self, string: str) -> range:
        first = bisect_left(self._suffixes, string)
        return range(first, bisect_left(self._suffixes, string + "\U0010ffff", first))

    def _symmetric_probability(self, string: str) -> float:
        """Return the symmetric conditional probability (SCP), averaged over all splits."""
        cuts = range(1, len(string))
        apart = sum(self.frequency(string[:cut]) * self.frequency(string[cut:]) for cut in cuts)
        return self.frequency(string) ** 2 * len(cuts) / apart

    def _is_local_maximum(self, string: str) -> bool:
        """Simplified Local-Maxima: every string that is one character longer has a lower SCP."""
        leaves = self._range(string)
        longer = {self._before[leaf] + string for leaf in leaves}
        longer.update(self._suffixes[leaf][: len(string) + 1] for leaf in leaves)
        longer.discard(string)
        return all(self._glue(other) < self._glue(string) for other in longer)
