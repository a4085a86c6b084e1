"""Alignments of English words with Chinese characters, learned from a corpus's glosses.

Glosses are noisy parallel text, since the start of the Chinese side is not marked. IBM Model 1
aligns them.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sayable.oov.chinese.glosses import Gloss
from sayable.oov.chinese.script import ENGLISH_WORD

_ITERATIONS = 6
_UNALIGNED = 0.3  # The prior weight of the null word.
_STRAY = 1 / 3  # The null rate of a character that no gloss has.
_WEAKEST_LINK = 0.01


def stems(english: str) -> list[str]:
    """Truncate folded words, so that the forms of a word share statistics.

    >>> stems("distributed distributions")
    ['distri', 'distri']
    """
    return [word.removesuffix("s")[:6] for word in ENGLISH_WORD.findall(english)]


@dataclass(frozen=True)
class Alignment:
    """The strength of each stem's link with each character, and each character's null rate."""

    links: Mapping[str, Mapping[str, float]]
    strays: Mapping[str, float]

    @cached_property
    def best_of_stem(self) -> dict[str, float]:
        """Each stem's strongest link."""
        return {stem: max(linked.values()) for stem, linked in self.links.items() if stem}

    @cached_property
    def best_of_character(self) -> dict[str, float]:
        """Each character's strongest link."""
        links = (link for stem, linked in self.links.items() if stem for link in linked.items())
        return dict(sorted(links, key=lambda link: link[1]))

    def strength(self, stem: str, character: str) -> float:
        """Return the share of a stem's glosses in which the character is aligned with it."""
        return self.links[stem].get(character, 0.0) if stem in self.links else 0.0

    def coverage(self, chinese: str, english: str) -> tuple[list[float], list[float]]:
        """Return the strongest link of each English word, and of each Chinese character."""
        table = [[self.strength(word, each) for each in chinese] for word in stems(english)]
        return list(map(max, table)), list(map(max, zip(*table, strict=True)))

    def stray(self, character: str) -> float:
        """Return how often the character precedes a bracket without being part of the term."""
        return self.strays.get(character, _STRAY)

    @classmethod
    def fit(cls, found: Collection[Gloss]) -> "Alignment":
        """Train on glosses. A link that only one gloss supports is dropped."""
        cells: dict[tuple[str, str], int] = {}
        rows: list[tuple[int, int, float]] = []  # A character in a gloss, its cell, its prior.
        occurrences: Counter[str] = Counter()
        support: Counter[tuple[str, str]] = Counter()
        for words, characters in _sentence_pairs(found):
            occurrences.update(words)
            support.update({(word, character) for word in words for character in characters})
            for position, character in enumerate(characters):
                token = len(rows)
                for word, prior in _priors(words, position, len(characters)):
                    rows.append((token, cells.setdefault((word, character), len(cells)), prior))
        if not rows:
            return cls({}, {})
        tokens, cell_of_row, priors = map(np.array, zip(*rows, strict=True))
        word_of_cell = np.unique([word for word, _ in cells], return_inverse=True)[1]
        counts = _expected_counts(tokens, cell_of_row, priors, word_of_cell)
        links: defaultdict[str, dict[str, float]] = defaultdict(dict)
        totals: defaultdict[str, float] = defaultdict(float)
        for (word, character), count in zip(cells, counts.tolist(), strict=True):
            totals[character] += count
            share = round(min(count / (occurrences[word] + 1), 1), 3)
            if support[word, character] > 1 and share >= _WEAKEST_LINK:
                links[word][character] = share
        strays = {
            character: round((counts[cells["", character]] + 3 * _STRAY) / (total + 3), 3)
            for character, total in totals.items()
        }
        return cls(dict(links), strays)


def _sentence_pairs(found: Collection[Gloss]) -> list[tuple[tuple[str, ...], str]]:
    """Return the distinct pairs, with the Chinese truncated to a plausible length."""
    pairs = set()
    for gloss in found:
        words = tuple(stems(gloss.english))
        if len(words) <= 8:
            pairs.add((words, gloss.chinese.replace("·", "")[-(2 * len(words) + 3) :]))
    return sorted(pairs)


def _priors(words: tuple[str, ...], position: int, length: int) -> Iterator[tuple[str, float]]:
    """Favour monotonic alignments, and the null word for characters far from the bracket."""
    words_from_end = (length - position - 0.5) / 2.2
    yield "", _UNALIGNED * 4 ** (words_from_end - len(words))
    for from_end, word in enumerate(reversed(words)):
        yield word, 0.6 ** abs(from_end + 0.5 - words_from_end)


def _expected_counts(
    tokens: NDArray[np.int_],
    cell_of_row: NDArray[np.int_],
    priors: NDArray[np.float64],
    word_of_cell: NDArray[np.int_],
) -> NDArray[np.float64]:
    """Run expectation maximization, and return the expected count of each word-character pair."""
    probability = np.ones(len(word_of_cell))
    for _ in range(_ITERATIONS):
        weight = priors * probability[cell_of_row]
        counts = np.bincount(cell_of_row, weight / np.bincount(tokens, weight)[tokens])
        # Without the added mass, a rare word would claim every character near it.
        probability = counts / (np.bincount(word_of_cell, counts)[word_of_cell] + 20)
    return counts.astype(np.float64)
