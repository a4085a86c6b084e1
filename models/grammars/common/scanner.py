"""Finds every span that some grammar can read. Spans may overlap."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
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
_DIGITS = str.maketrans("0123456789", "9" * 10)
_SIGNS = frozenset("-–−")
_CACHED = 1 << 15
_FIGURE: list[Pattern] = [Pattern("", lambda _: ())]  # Stands for a number's own patterns.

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
    """A sentence's tokens, and the candidates for them in the order of their first tokens."""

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
        """Yield the values on a path between two tokens. What it passes over stays as typed."""
        for candidate in (*path, None):
            if first < (until := candidate.first if candidate else last):
                yield AsWritten(self.text[self.starts[first] : self.ends[until - 1]])
            if candidate:
                yield candidate.value
                first = candidate.last

    def groups(self) -> Iterator[list[Candidate]]:
        """Yield the runs of overlapping candidates. Each run is decided by itself."""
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
    """Tries each grammar's patterns where they could match.

    Args:
        locale: The text's locale, which the ranker takes as evidence.
        labels: Whether to find also what only the labels' style rewrites, such as "colour".
        known: The names of the rules that the ranker was trained on. By default, all rules.
    """

    def __init__(
        self, locale: str = "en-US", *, labels: bool = False, known: Collection[str] | None = None
    ) -> None:
        self._locale = locale
        rules = {rule.name: rule for grammar in ALL.values() for rule in grammar.rules}
        self._parents = {
            rule: rules[rule.split_from]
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
        any_hint = re.compile("|".join(f"(?:{p.at})" for _, p in hinted)).match
        self._patterns_at = lru_cache(_CACHED)(partial(_patterns_at, listed, any_hint, hinted))
        self._patterns_for = lru_cache(_CACHED)(partial(_patterns_for, hinted))

    def scan(self, text: str, taken: Sequence[tuple[int, int]] = ()) -> Lattice:
        """Tokenize a sentence, and find its candidates but for any that overlap a taken span."""
        tokens, gaps, starts, ends = _tokenize(text)
        candidates = []
        for first, pattern, match in self._matches(text, tokens, starts, ends):
            last = bisect_right(ends, end := match.end(), first)
            if last > first and ends[last - 1] == end:
                if taken and any(match.start() < b and a < end for a, b in taken):
                    continue
                for rule, value in pattern.parse(match):
                    candidates.append(Candidate(first, last, rule, value))
        if self._parents:
            candidates = _before_splits(candidates, self._parents)
        candidates.sort(key=itemgetter(0))
        if wholes := [(first, last) for first, last, rule, _ in candidates if rule.whole]:
            candidates = _without_parts(candidates, wholes)
        return Lattice(text, Sentence(tokens, gaps, self._locale), starts, ends, candidates)

    def matches(self, text: str) -> Iterator[tuple[int, Pattern, re.Match[str]]]:
        """Yield each match that the speed hints lead to, after the index of its first token."""
        tokens, _, starts, ends = _tokenize(text)
        return self._matches(text, tokens, starts, ends)

    def _matches(
        self, text: str, tokens: list[str], starts: list[int], ends: list[int]
    ) -> Iterator[tuple[int, Pattern, re.Match[str]]]:
        plans = list(map(self._patterns_at, tokens))
        for at in compress(count(), plans):
            patterns, start = plans[at], starts[at]
            if patterns is _FIGURE:
                patterns = self._patterns_for(
                    text[start : ends[at] + 2].translate(_DIGITS), ends[at] - start
                )
            is_signed = text[start - 1 : start] in _SIGNS
            for pattern in patterns:
                regex = pattern.regex or pattern.compile()
                if match := regex.match(text, start):
                    yield at, pattern, match
                if is_signed and (match := regex.match(text, start - 1)):
                    yield at - 1, pattern, match
        for search, pattern in self._searched:
            if not search(text):
                continue
            for match in (pattern.regex or pattern.compile()).finditer(text):
                if starts[at := bisect_right(starts, match.start()) - 1] == match.start():
                    yield at, pattern, match


def _tokenize(text: str) -> tuple[list[str], list[str], list[int], list[int]]:
    """Return the tokens, the gaps around them, and where each token starts and ends."""
    parts = _TOKEN.split(text)
    offsets = list(accumulate(map(len, parts)))
    return parts[1::2], parts[::2], offsets[:-1:2], offsets[1::2]


def _before_splits(candidates: list[Candidate], parents: Mapping[Rule, Rule]) -> list[Candidate]:
    """Give each split rule's candidate to the parent rule, in place of the parent's own."""
    moved = {
        (c.first, c.last, parents[c.rule]): c._replace(rule=parents[c.rule])
        for c in candidates
        if c.rule in parents
    }
    if not moved:
        return candidates
    return [
        *moved.values(),
        *(c for c in candidates if c.rule not in parents and c[:3] not in moved),
    ]


def _without_parts(candidates: list[Candidate], spans: list[tuple[int, int]]) -> list[Candidate]:
    """Drop the candidates that would break up a whole span, unless another such crosses it."""
    inner: set[int] = set()  # The places between tokens at which no candidate may start or end.
    for first, last in spans:
        rivals = spans if last - first > 1 and len(spans) > 1 else ()
        if not (rivals and any(a < first < b < last or first < a < last < b for a, b in rivals)):
            inner.update(range(first + 1, last))
    return [c for c in candidates if c.first not in inner and c.last not in inner]


def _patterns_at(
    listed: Mapping[str, list[Pattern]], any_hint: _Test, hinted: _Hinted, token: str
) -> Sequence[Pattern]:
    if "0" <= token[-1] <= "9":
        return _FIGURE
    found = [pattern for test, pattern in hinted if test(token)] if any_hint(token) else ()
    return (*found, *listed.get(token, ()))


def _patterns_for(hinted: _Hinted, outline: str, size: int) -> list[Pattern]:
    """Return the patterns for a number, given its `size` characters and the two after them."""
    key, end = f"9{outline[size:]}", rf"(?=(?s:.){{{len(outline) - size}}}\Z)"
    return [p for test, p in hinted if test(key) and re.match(f"(?:{p.figure}){end}", outline)]
