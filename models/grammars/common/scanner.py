"""Finds every span that some grammar can read. Spans may overlap."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import accumulate, compress, count
from operator import itemgetter
from typing import NamedTuple

from sayable.models.grammars import ALL
from sayable.models.grammars.common.grammar import Pattern, Rule
from sayable.models.grammars.common.numbers import FIGURE
from sayable.models.values import AsWritten, Value

_WORD = "[A-Za-zÀ-ÖØ-öø-ɏЀ-ҁҊ-ԧḀ-ỿ\u0300-\u036f]+"
_TOKEN = re.compile(rf"({_WORD}(?:'{_WORD})*|[Ά-ώ]{{2,}}|{FIGURE}|\S)")
_ASCII_TOKEN = re.compile(rf"([A-Za-z]++(?:'[A-Za-z]+)*+|[^\s.0-9]|{FIGURE}|\.)")  # A faster form.
_DIGITS = bytes.maketrans(b"0123456789", b"9" * 10)  # Bytes translate faster than text.
_SIGNS = frozenset("-–−")
_FIRST = itemgetter(0)
_CACHED = 1 << 13
# Returned for any number, whose patterns also depend on the characters after it.
_FIGURE: "_Plan" = [(Pattern("", lambda _: ()), lambda *_: None)]

_Match = tuple[int, Pattern, re.Match[str]]  # With the index of the match's first token.
_Plan = Sequence[tuple[Pattern, Callable[[str, int], re.Match[str] | None]]]  # Patterns to try.
_Test = Callable[[str], object]
_Hinted = Sequence[tuple[_Test, Pattern]]


class Sentence(NamedTuple):
    """A tokenized sentence. `gaps[n]` is the space before `tokens[n]`."""

    tokens: Sequence[str]
    gaps: Sequence[str]
    locale: str = "en-US"


class Candidate(NamedTuple):
    """One way to read the tokens from `first` up to `last`."""

    first: int
    last: int
    rule: Rule
    value: Value


class Lattice(NamedTuple):
    """A sentence's tokens, and the candidates for them sorted by their first tokens."""

    text: str
    sentence: Sentence
    starts: list[int]  # Of each token in the text.
    ends: list[int]
    candidates: list[Candidate]

    def span(self, candidate: Candidate) -> tuple[int, int]:
        """Return where a candidate starts and ends in the text."""
        return self.starts[candidate.first], self.ends[candidate.last - 1]

    def typed(self, candidate: Candidate) -> str:
        """Return the text that a candidate covers."""
        return self.text[self.starts[candidate.first] : self.ends[candidate.last - 1]]

    def values(self, path: Sequence[Candidate], first: int, last: int) -> Iterator[Value]:
        """Yield the values on a path between two tokens. Tokens that it skips stay as typed."""
        for candidate in (*path, None):
            if first < (until := candidate.first if candidate else last):
                yield AsWritten(self.text[self.starts[first] : self.ends[until - 1]])
            if candidate:
                yield candidate.value
                first = candidate.last

    def groups(self) -> Iterator[list[Candidate]]:
        """Yield the runs of overlapping candidates. Each run is decoded independently."""
        group: list[Candidate] = []
        reach = 0
        for candidate in self.candidates:
            if group and candidate.first >= reach:
                yield group
                group = []
            group.append(candidate)
            if candidate.last > reach:
                reach = candidate.last
        if group:
            yield group


class Scanner:
    """Tries each pattern of the grammars wherever its speed hints say that it could match.

    Args:
        locale: The text's locale, which the ranker uses as a feature.
        labels: Whether to also find what only the labels' style rewrites, such as "colour".
        known: The names of the rules that the ranker was trained on. A rule that was split from
            another and is not among them is offered as that other rule. By default, all rules.
    """

    def __init__(
        self, locale: str = "en-US", *, labels: bool = False, known: Collection[str] | None = None
    ) -> None:
        self._locale = locale
        rules = {rule.name: rule for grammar in ALL.values() for rule in grammar.rules}
        self._parents = {
            name: rules[rule.split_from]
            for name, rule in rules.items()
            if rule.split_from and known is not None and name not in known
        }
        patterns = [p for g in ALL.values() for p in g.patterns if labels or not p.labels_only]
        self._searched = [(re.compile(p.near).search, p) for p in patterns if p.near]
        hinted = [(re.compile(p.at).match, p) for p in patterns if isinstance(p.at, str)]
        listed: defaultdict[str, list[Pattern]] = defaultdict(list)
        for pattern in patterns:
            for token in pattern.at() if callable(pattern.at) else ():
                listed[token].append(pattern)
        hints = dict.fromkeys(p.at for _, p in hinted)  # Joined, they rule out most words at once.
        any_hint = re.compile("|".join(f"(?:{hint})" for hint in hints)).match
        self._patterns_at = lru_cache(_CACHED)(partial(_patterns_at, listed, any_hint, hinted))
        self._patterns_for = lru_cache(_CACHED)(partial(_patterns_for, hinted))

    def scan(self, text: str, taken: Sequence[tuple[int, int]] = ()) -> Lattice:
        """Tokenize a sentence and find its candidates.

        Args:
            text: The sentence.
            taken: The start and end of each span that no candidate may overlap.
        """
        tokens, gaps, starts, ends = _tokenize(text)
        candidates: list[Candidate] = []
        wholes, has_splits = [], False
        parents, new = self._parents, tuple.__new__  # Several times faster than `Candidate(...)`.
        for first, pattern, match in self._matches(text, tokens, starts, ends):
            end, last = match.end(), first + 1
            if end != ends[first]:
                last = bisect_right(ends, end, first)
                if last <= first or ends[last - 1] != end:
                    continue
            if taken and any(match.start() < b and a < end for a, b in taken):
                continue
            for rule, value in pattern.parse(match):
                candidates.append(new(Candidate, (first, last, rule, value)))
                if rule.split_from and rule.name in parents:
                    has_splits, rule = True, parents[rule.name]
                if rule.whole and last - first > 1:
                    wholes.append((first, last))
        if has_splits:
            candidates = _before_splits(candidates, parents)
        candidates.sort(key=_FIRST)
        if wholes:
            candidates = _without_parts(candidates, wholes)
        return Lattice(text, Sentence(tokens, gaps, self._locale), starts, ends, candidates)

    def matches(self, text: str) -> list[_Match]:
        """Return each match that the speed hints lead to, with its pattern and first token.

        Args:
            text: The sentence.
        """
        tokens, _, starts, ends = _tokenize(text)
        return self._matches(text, tokens, starts, ends)

    def _matches(
        self, text: str, tokens: list[str], starts: list[int], ends: list[int]
    ) -> list[_Match]:
        found: list[_Match] = []
        plans = list(map(self._patterns_at, tokens))
        for at in compress(count(), plans):
            patterns, start = plans[at], starts[at]
            if patterns is _FIGURE:
                outline = text[start : ends[at] + 2].encode(errors="replace").translate(_DIGITS)
                patterns = self._patterns_for(outline, ends[at] - start)
            for pattern, match_at in patterns:
                if match := match_at(text, start):
                    found.append((at, pattern, match))
            if start and text[start - 1] in _SIGNS:
                signed = ((pattern, match_at(text, start - 1)) for pattern, match_at in patterns)
                found += [(at - 1, pattern, match) for pattern, match in signed if match]
        for search, pattern in self._searched:
            if not search(text):
                continue
            for match in (pattern.regex or pattern.compile()).finditer(text):
                if starts[at := bisect_right(starts, match.start()) - 1] == match.start():
                    found.append((at, pattern, match))
        return found


def _tokenize(text: str) -> tuple[list[str], list[str], list[int], list[int]]:
    """Return the tokens, the gaps around them, and where each token starts and ends."""
    parts = (_ASCII_TOKEN if text.isascii() else _TOKEN).split(text)
    offsets = list(accumulate(map(len, parts)))
    return parts[1::2], parts[::2], offsets[:-1:2], offsets[1::2]


def _before_splits(candidates: list[Candidate], parents: Mapping[str, Rule]) -> list[Candidate]:
    """Offer each split rule's candidate under the parent rule, in place of the parent's own."""
    moved = {
        (first, last, parents[rule.name].name): Candidate(first, last, parents[rule.name], value)
        for first, last, rule, value in candidates
        if rule.name in parents
    }
    kept = [
        c
        for c in candidates
        if c.rule.name not in parents and (c.first, c.last, c.rule.name) not in moved
    ]
    return [*moved.values(), *kept]


def _without_parts(candidates: list[Candidate], spans: list[tuple[int, int]]) -> list[Candidate]:
    """Drop the candidates that would break up a whole span, unless two such spans cross."""
    inner: set[int] = set()  # The token boundaries at which no candidate may start or end.
    for first, last in spans:
        others = spans if len(spans) > 1 else ()
        if not (others and any(a < first < b < last or first < a < last < b for a, b in others)):
            inner.update(range(first + 1, last))
    return [c for c in candidates if c[0] not in inner and c[1] not in inner]


def _patterns_at(
    listed: Mapping[str, list[Pattern]], any_hint: _Test, hinted: _Hinted, token: str
) -> _Plan:
    """Return the patterns that may start at a token."""
    if "0" <= token[-1] <= "9":
        return _FIGURE
    found = [pattern for test, pattern in hinted if test(token)] if any_hint(token) else ()
    return _plan((*found, *listed.get(token, ())))


def _patterns_for(hinted: _Hinted, encoded: bytes, size: int) -> _Plan:
    """Return the patterns for a number, given its `size` characters and the two after them."""
    outline = encoded.decode()
    key, end = f"9{outline[size:]}", rf"(?=(?s:.){{{len(outline) - size}}}\Z)"
    likely = (pattern for test, pattern in hinted if test(key))
    return _plan(p for p in likely if re.match(f"(?:{p.figure}){end}", outline))


def _plan(patterns: Iterable[Pattern]) -> _Plan:
    return tuple((p, (p.regex or p.compile()).match) for p in patterns)
