"""What every search back end is asked and returns, and the snippets cut from its results."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, Protocol

import regex

from sayable.errors import SayableError
from sayable.oov.script import HAN, LATIN, fold, tidy

MAX_SNIPPETS = 200
MAX_TERM_LENGTH = 200

_REACH = 80  # Characters kept on either side of the term.
_MAX_PLACES = 4
_CUT_WORD = regex.compile(r"[\p{Latin}0-9]*")
_CUT_WORD_BACKWARDS = regex.compile(_CUT_WORD.pattern, regex.REVERSE)

Span = tuple[int, int]


class Direction(StrEnum):
    """From which language into which."""

    TO_CHINESE = "en-zh"
    TO_ENGLISH = "zh-en"


@dataclass(frozen=True)
class Term:
    """A term to translate. Make one with `parse`."""

    text: str
    folded: str
    direction: Direction

    @classmethod
    def parse(cls, text: str) -> "Term":
        """Take a term with a Chinese character for Chinese, and any other for English."""
        text = tidy(text)
        if len(text) > MAX_TERM_LENGTH:
            raise SayableError(
                f"The term {text[:20]!r}… has {len(text)} characters, and the limit is "
                f"{MAX_TERM_LENGTH}. Give one name or term at a time."
            )
        if not text.isprintable():
            raise SayableError(f"The term {text!r} holds an unprintable character. Retype it.")
        folded = fold(text)
        if HAN.search(folded):
            return cls(text, folded, Direction.TO_ENGLISH)
        if LATIN.search(folded):
            return cls(text, folded, Direction.TO_CHINESE)
        raise SayableError(f"The term {text!r} is neither English nor Chinese. Give a word.")

    @property
    def is_english(self) -> bool:
        """Whether the translation sought is Chinese."""
        return self.direction is Direction.TO_CHINESE

    @cached_property
    def pattern(self) -> regex.Pattern[str]:
        """What the term looks like in folded text: hyphenated or not, and in the plural."""
        words = "[ -]?".join(map(regex.escape, regex.split("[ -]+", self.folded)))
        if self.is_english:
            words = rf"(?<![\p{{Latin}}0-9]){words}s?(?![\p{{Latin}}0-9])"
        return regex.compile(words)


class Passage(NamedTuple):
    """A paragraph of a document, or the text of a search result."""

    text: str
    title: str = ""
    source: str = ""


class Search(Protocol):
    """A search engine."""

    def search(self, term: Term, limit: int) -> list[Passage]:
        """Return up to `limit` passages about the term, the best first."""


class Snippet(NamedTuple):
    """The text around a term, as written and folded, and the places where the term stands."""

    text: str
    folded: str
    places: list[Span]
    title: str
    source: str


def cut_snippets(term: Term, passages: Iterable[Passage]) -> list[Snippet]:
    """Cut each passage down to the term's surroundings, and drop copies."""
    snippets: dict[str, Snippet] = {}
    for passage in passages:
        windows = _windows(term, fold(passage.text)) or [(0, 2 * _REACH)]
        text = " … ".join(passage.text[start:end] for start, end in windows)
        folded = fold(text)
        places = _places(term, folded)
        snippets.setdefault(folded, Snippet(text, folded, places, passage.title, passage.source))
    return list(snippets.values())


def widen(text: str, span: Span, reach: int) -> Span:
    """Grow the span by `reach` characters each way, and on to the end of an English word."""
    before = _CUT_WORD_BACKWARDS.match(text, 0, max(span[0] - reach, 0))
    after = _CUT_WORD.match(text, min(span[1] + reach, len(text)))
    assert before and after  # Both patterns match the empty string.  # noqa: PT018
    return before.start(), after.end()


def _windows(term: Term, folded: str) -> list[Span]:
    windows: list[Span] = []
    for place in sorted(_places(term, folded)):
        start, end = widen(folded, place, _REACH)
        if windows and start <= windows[-1][1]:
            start = windows.pop()[0]
        windows.append((start, end))
    return windows


def _places(term: Term, folded: str) -> list[Span]:
    """Find the term, keeping the few places that are nearest to text in the other script."""
    places = [match.span() for match in term.pattern.finditer(folded)]
    if len(places) < 2:
        return places
    other = HAN if term.is_english else LATIN

    def distance(place: Span) -> int:
        start, end = place
        sides = folded[end : end + _REACH], folded[max(start - _REACH, 0) : start][::-1]
        return min(match.start() if (match := other.search(side)) else _REACH for side in sides)

    return sorted(places, key=distance)[:_MAX_PLACES]
