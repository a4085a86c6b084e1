"""Turns a part of a sentence and its candidates into the encoder's inputs."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from sayable.models.grammars.common.grammar import Rule
from sayable.models.grammars.common.scanner import Candidate, Sentence
from sayable.models.spans.shapes import FIGURE, order, shape, size, trailing_zeros
from sayable.models.verbalizers.natural import NaturalVerbalizer
from sayable.models.verbalizers.words import SMALL, cardinal

MOST_PIECES = 64  # In one window, with the two pieces that mark its ends.
TAGS, NAMES, WORDS = 3, 4, 4  # For each piece, and for each candidate.

_REACH = 10  # The tokens of context on each side of a group.
_CACHED = 1 << 15
_PIECES_PER_WORD = 3
_ANY_NUMBER = "000"  # The piece for a number that the vocabulary lacks.
_WORD = re.compile("[a-z]{2,}")
_NUMBER_WORDS = {*SMALL, *map(cardinal, range(20, 100, 10)), "hundred"}
_say = NaturalVerbalizer(letters="spaced")


class Window(NamedTuple):
    """The tokens from `start` to `stop`, and the indices of the groups that they are read for."""

    start: int
    stop: int
    groups: list[int]


class Inputs(NamedTuple):
    """The encoder's inputs for one window. Index 0 is padding in every table."""

    pieces: list[int]
    tags: list[Sequence[int]]  # For each piece.
    spans: list[tuple[int, int]]  # The first and last piece of each distinct span.
    span_of: list[int]  # For each candidate, as are the following.
    names: list[Sequence[int]]  # Its rule, and the names that the rule shares.
    words: list[Sequence[int]]  # The pieces of what it would say, but for number words.


class Vocabulary:
    """Numbers word pieces, tags and rule names.

    The encoder is uncased, and gets one piece for a whole number. Tags supply what that loses.

    Args:
        pieces: The WordPiece vocabulary.
        tags: The values of `tag_tokens` that have an embedding.
        names: The rules and shared names that have an embedding.
    """

    def __init__(self, pieces: Sequence[str], tags: Sequence[str], names: Sequence[str]) -> None:
        self.pieces, self.tags, self.names = pieces, tags, names
        piece_ids = dict(zip(pieces, range(len(pieces)), strict=True))
        self._ends = piece_ids["[CLS]"], piece_ids["[SEP]"]
        self._split = lru_cache(_CACHED)(partial(_split, piece_ids))
        self._tag_ids = {tag: index for index, tag in enumerate(tags, 1)}
        self._name_ids = {name: index for index, name in enumerate(names, 1)}

    def windows(
        self, sentence: Sentence, groups: Sequence[Sequence[Candidate]]
    ) -> Iterator[Window]:
        """Cover some groups and their context with windows. A group too long for one gets none."""
        tokens, window = sentence.tokens, None
        for index, candidates in enumerate(groups):
            first, last = candidates[0].first, max(c.last for c in candidates)
            start, stop = max(first - _REACH, 0), min(last + _REACH, len(tokens))
            if window and start < window.stop and self._fit(tokens[window.start : stop]):
                window = Window(window.start, stop, [*window.groups, index])
                continue
            if window:
                yield window
            while not (fit := self._fit(tokens[start:stop])) and (start, stop) != (first, last):
                start, stop = min(start + 1, first), max(stop - 1, last)
            window = Window(start, stop, [index]) if fit else None
        if window:
            yield window

    def encode(self, sentence: Sentence, window: Window, candidates: Sequence[Candidate]) -> Inputs:
        """Return the inputs for a window and for the candidates of its groups."""
        start, stop, _ = window
        padding = (0,) * TAGS
        pieces, offsets = [self._ends[0]], [1]
        tags: list[Sequence[int]] = [padding]
        for token, names in zip(
            sentence.tokens[start:stop], tag_tokens(sentence, start, stop), strict=True
        ):
            pieces += (own := self._split(token))
            tags += [[self._tag_ids.get(name, 0) for name in names]] * len(own)
            offsets.append(len(pieces))
        spans: dict[tuple[int, int], int] = {}
        span_of = [
            spans.setdefault((offsets[c.first - start], offsets[c.last - start] - 1), len(spans))
            for c in candidates
        ]
        return Inputs(
            [*pieces, self._ends[1]],
            [*tags, padding],
            list(spans),
            span_of,
            [self._names(c.rule) for c in candidates],
            [self._words(_say(c.value)) for c in candidates],
        )

    def _fit(self, tokens: Sequence[str]) -> bool:
        return sum(map(len, map(self._split, tokens))) + 2 <= MOST_PIECES

    def _names(self, rule: Rule) -> list[int]:
        known = [self._name_ids.get(name, 0) for name in (rule.name, *rule.shares)]
        return (known + [0] * NAMES)[:NAMES]

    def _words(self, spoken: str) -> list[int]:
        words = [word for word in _WORD.findall(spoken.lower()) if word not in _NUMBER_WORDS]
        return ([piece for word in words for piece in self._split(word)] + [0] * WORDS)[:WORDS]


def tag_tokens(sentence: Sentence, start: int, stop: int) -> Iterator[tuple[str, str, str]]:
    """Yield each token's shape, its spacing and, for a number, its order with the one before.

    >>> [*tag_tokens(Sentence(["20", "-", "5"], ["", "", "", ""]), 0, 3)][2]
    ('9 size=3 zeros=0', 'tight=1', 'order=>> 2')
    """
    previous = None
    for at in range(start, stop):
        form, figure = _form(sentence.tokens[at])
        relation = ""
        if figure:
            if previous and at - previous[0] <= 3:
                relation = f"order={order(previous[1], figure)} {at - previous[0]}"
            previous = at, figure
        yield form, "tight=1" if at and not sentence.gaps[at] else "tight=0", relation


@lru_cache(_CACHED)
def _form(token: str) -> tuple[str, str | None]:
    if found := FIGURE.search(token):
        outline = f"0{shape(token)[1:]}" if token[0] == "0" else shape(token)
        return f"{outline} size={size(found[0])} zeros={min(trailing_zeros(found[0]), 2)}", found[0]
    if token.isupper():
        return f"capitals={min(len(token), 5)}", None
    return shape(token), None


def _split(ids: dict[str, int], token: str) -> list[int]:
    """Return a token's first few word pieces, each the longest that the vocabulary has."""
    if FIGURE.search(token):
        return [ids.get(token, ids[_ANY_NUMBER])]
    letters = unicodedata.normalize("NFD", token[:40].lower())
    pieces = []
    for word in re.split("(')", "".join(c for c in letters if not unicodedata.combining(c))):
        prefix = ""
        while word:
            end = next((n for n in range(len(word), 0, -1) if prefix + word[:n] in ids), 0)
            pieces.append(ids[prefix + word[:end] if end else "[UNK]"])
            word, prefix = word[end:] if end else "", "##"
    return pieces[:_PIECES_PER_WORD] or [ids["[UNK]"]]
