"""Finds the occurrences of a candidate in a term's snippets."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from string import ascii_lowercase, digits
from typing import NamedTuple

from sayable.oov.retrieval.snippets import Snippet, Span

_WORD_CHARACTERS = frozenset(ascii_lowercase + digits)


class Occurrence(NamedTuple):
    """A candidate's nearest occurrence to the term in one snippet."""

    rank: int  # The snippet's, counted from 1.
    times: int
    span: Span
    gap: str | None  # The text up to the term, if the snippet has the term.


def between(text: str, one: Span, other: Span) -> str:
    """Return the text between two spans, in either order."""
    return text[one[1] : other[0]] or text[other[1] : one[0]]


class Concordance:
    """The folded snippets joined into one text, which is faster to search than each in turn."""

    def __init__(self, snippets: Sequence[Snippet]) -> None:
        self.text = "".join(f"\n{snippet.folded}" for snippet in snippets) + "\n"
        self.snippets = snippets
        self._starts = [*accumulate((len(each.folded) + 1 for each in snippets), initial=1)]

    def find(self, folded: str) -> list[Occurrence]:
        """Return an occurrence for each snippet that holds the candidate, in their order."""
        spans: dict[int, list[Span]] = {}
        for position in self.positions(folded):
            rank = self.rank(position)
            start = position - self._starts[rank - 1]
            spans.setdefault(rank, []).append((start, start + len(folded)))
        occurrences = []
        for rank, found in spans.items():
            snippet = self.snippets[rank - 1]
            nearest, shortest = found[0], None
            for span in found:
                for match in snippet.matches:
                    gap = between(snippet.folded, span, match)
                    if shortest is None or len(gap) < len(shortest):
                        nearest, shortest = span, gap
            occurrences.append(Occurrence(rank, len(found), nearest, shortest))
        return occurrences

    def rank(self, position: int) -> int:
        """Return the rank of the snippet that a position of `text` is in."""
        return bisect_right(self._starts, position)

    def positions(self, folded: str) -> Iterator[int]:
        """Yield each position of a string, but not inside a longer English word."""
        text = self.text
        inside = _WORD_CHARACTERS if folded[0] in _WORD_CHARACTERS else frozenset()
        position = text.find(folded)
        while position >= 0:
            if text[position - 1] not in inside and text[position + len(folded)] not in inside:
                yield position
            position = text.find(folded, position + 1)
