"""Cuts snippets around a term from its passages."""

from collections.abc import Iterable
from typing import NamedTuple

import regex

from sayable.oov.chinese.script import HAN, LATIN, fold
from sayable.oov.retrieval.search import Passage
from sayable.oov.terms import Term

_REACH = 80  # Characters kept on either side of the term.
_MAX_MATCHES = 4
_CUT_WORD = regex.compile(r"[\p{Latin}0-9]*")
_CUT_WORD_BACKWARDS = regex.compile(_CUT_WORD.pattern, regex.REVERSE)

Span = tuple[int, int]


class Snippet(NamedTuple):
    """The text around a term, as written and folded, the term's spans in it, and its passage."""

    text: str
    folded: str
    matches: list[Span]
    passage: Passage


def cut_snippets(term: Term, passages: Iterable[Passage]) -> list[Snippet]:
    """Cut each passage down to the term's context, and remove duplicates."""
    snippets: dict[str, Snippet] = {}
    for passage in passages:
        windows = _windows(term, fold(passage.text)) or [(0, 2 * _REACH)]
        snippet = _snippet(term, " … ".join(passage.text[slice(*w)] for w in windows), passage)
        snippets.setdefault(snippet.folded, snippet)
    return list(snippets.values())


def uncut(term: Term, snippet: Snippet) -> Snippet:
    """Return a snippet that covers the whole of another snippet's passage."""
    passage = snippet.passage
    return snippet if snippet.text == passage.text else _snippet(term, passage.text, passage)


def widen(text: str, span: Span, reach: int) -> Span:
    """Grow the span by `reach` characters each way, and on to the end of an English word."""
    before = _CUT_WORD_BACKWARDS.match(text, 0, max(span[0] - reach, 0))
    after = _CUT_WORD.match(text, min(span[1] + reach, len(text)))
    assert before and after  # Both patterns match the empty string.  # noqa: PT018
    return before.start(), after.end()


def _snippet(term: Term, text: str, passage: Passage) -> Snippet:
    folded = fold(text)
    return Snippet(text, folded, _matches(term, folded), passage)


def _windows(term: Term, folded: str) -> list[Span]:
    windows: list[Span] = []
    for match in sorted(_matches(term, folded)):
        start, end = widen(folded, match, _REACH)
        if windows and start <= windows[-1][1]:
            start = windows.pop()[0]
        windows.append((start, end))
    return windows


def _matches(term: Term, folded: str) -> list[Span]:
    """Find the term, keeping the few matches that are nearest to text in the other script."""
    matches = [match.span() for match in term.pattern.finditer(folded)]
    if len(matches) < 2:
        return matches
    other = HAN if term.is_english else LATIN

    def distance(span: Span) -> int:
        start, end = span
        sides = folded[end : end + _REACH], folded[max(start - _REACH, 0) : start][::-1]
        return min(match.start() if (match := other.search(side)) else _REACH for side in sides)

    return sorted(matches, key=distance)[:_MAX_MATCHES]
