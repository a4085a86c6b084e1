"""Finds the spans that the user has settled: their lexicon's entries, and those to leave alone."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from sayable.errors import SayableError

_MARKUP = (
    r"(`+)[^`]+\1",
    r"<(code|pre|say-as|sub|phoneme)\b[^<>]*>.*?</\1>",
    r"</?[A-Za-z!?][^<>]*>",
    r"&#?\w{1,10};",
    r"(?<=\])\([^()\s]+\)",  # The target of a Markdown link.
)
_PIECE = re.compile(r"\w+(?:(?<=[0-9])[.,][0-9]\w*)*|\S")


class Reserved(NamedTuple):
    start: int
    end: int
    spoken: str | None  # None leaves the span alone.


class Reservations:
    """The user's lexicon, and the patterns of what to keep."""

    def __init__(self, lexicon: Mapping[str, str], keep: Iterable[str], *, markup: bool) -> None:
        self._patterns = list(map(_compile, (*keep, *(_MARKUP if markup else ()))))
        self._entries: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for written, spoken in sorted(lexicon.items(), key=lambda entry: -len(entry[0])):
            if not (first := _PIECE.match(written)) or "\n" in written:
                raise SayableError(
                    f"The lexicon has an entry for {written!r}. "
                    "An entry is on one line, and is neither empty nor starts with a space."
                )
            self._entries[first[0]].append((written, spoken))

    def __bool__(self) -> bool:
        return bool(self._patterns or self._entries)

    def find(self, text: str) -> Iterator[Reserved]:
        """Yield spans in order. Of two that overlap, the earlier wins, and then the longer."""
        kept = [Reserved(*m.span(), None) for p in self._patterns for m in p.finditer(text) if m[0]]
        done = 0
        for span in sorted([*kept, *self._listed(text)], key=lambda s: (s.start, -s.end)):
            if span.start >= done:
                yield span
                done = span.end

    def _listed(self, text: str) -> Iterator[Reserved]:
        """Yield the lexicon's entries that are whole words of the text."""
        pieces = list(_PIECE.finditer(text)) if self._entries else []
        ends = {piece.end() for piece in pieces}
        for piece in pieces:
            start = piece.start()
            for written, spoken in self._entries.get(piece[0], ()):
                if text.startswith(written, start) and start + len(written) in ends:
                    yield Reserved(start, start + len(written), spoken)


def _compile(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern)
    except re.error as error:
        raise SayableError(
            f"The pattern to keep, {pattern}, is no regular expression: {error}."
        ) from None
