"""Unsupervised training examples for the left-boundary model, taken from a corpus's glosses."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from os.path import commonprefix
from typing import NamedTuple

import regex

from sayable.oov.chinese.glosses import Gloss, located_glosses

_LEAD = 8  # Characters kept before a term.
_LONGEST = 12
_PER_TERM = 5
# Punctuation or a space that separates a term from the text before it.
_MARK = regex.compile(rf"(?P<lead>\p{{Han}}{{0,{_LEAD}}})(?P<mark>[ “「『《、])", regex.REVERSE)


class KnownBoundary(NamedTuple):
    """A gloss whose Chinese side is exactly the term, and the text just before it."""

    lead: str
    term: Gloss


def known_boundaries(texts: Iterable[str]) -> list[KnownBoundary]:
    """Return the boundaries that punctuation or repeated glosses reveal, plus synthetic ones.

    >>> known_boundaries(["这叫“死锁”(deadlock)"])[0]
    KnownBoundary(lead='这叫', term=Gloss(chinese='死锁', english='deadlock'))
    """
    found: set[KnownBoundary] = set()
    terms: set[Gloss] = set()
    names: set[Gloss] = set()
    unmarked: defaultdict[str, set[str]] = defaultdict(set)
    for text in texts:
        for start, gloss in located_glosses(text):
            parts, words = gloss.chinese.split("·"), gloss.english.split()
            if len(parts) > 1:
                if len(parts) == len(words) and all(parts):
                    names.update(map(Gloss, parts[1:], words[1:]))
                    unmarked[words[0]].add(parts[0])
                continue
            unmarked[gloss.english].add(gloss.chinese)
            mark = _MARK.match(text, 0, start)
            # After an English word or a number, a space marks nothing.
            if mark and mark[0] != " " and 1 < len(gloss.chinese) <= _LONGEST:
                terms.add(gloss)
                if mark["lead"] and mark["mark"] != "、":
                    found.add(KnownBoundary(mark["lead"], gloss))
    for english, runs in unmarked.items():
        found.update(_agreed(english, runs))
    return sorted(found) + _recombined(sorted(found), sorted(terms), sorted(names))


def _agreed(english: str, runs: set[str]) -> Iterator[KnownBoundary]:
    """Take the suffix that most of an English phrase's glosses share to be the term."""
    backwards = sorted(run[::-1] for run in runs)
    shared = (commonprefix(pair)[::-1] for pair in pairwise(backwards))  # noqa: RUF071
    endings = {ending for ending in shared if len(ending) > 1}
    if endings and len(english) > 2:
        votes = Counter(run[-size:] for run in runs for size in range(2, len(run) + 1))
        term = max(sorted(endings), key=votes.__getitem__)
        for run in sorted(run for run in runs if run.endswith(term))[:_PER_TERM]:
            yield KnownBoundary(run.removesuffix(term)[-_LEAD:], Gloss(term, english))


def _recombined(
    found: list[KnownBoundary], terms: list[Gloss], names: list[Gloss]
) -> list[KnownBoundary]:
    """Augment the examples by putting terms and surnames after other examples' left contexts.

    Writers seldom mark a term that is named after a person, so surnames are also given a noun.
    """
    choice = random.Random(0).choice
    if nouns := [term for term in terms if " " not in term.english]:
        named = [(name, choice(nouns)) for name in names]
        terms = terms + [Gloss(a.chinese + b.chinese, f"{a.english} {b.english}") for a, b in named]
    return [KnownBoundary(choice(found).lead, term) for term in terms + names] if found else []
