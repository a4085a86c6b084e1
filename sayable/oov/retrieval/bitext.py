"""Word alignment for the sentence pairs of a translation memory.

The model is IBM Model 1 with a prior that favours the diagonal. Its two directions are trained
to agree, which stops a rare word from attracting every word around it.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import regex
import rjieba
from numpy.typing import NDArray

from sayable.oov.chinese.script import ENGLISH_WORD, HAN, fold
from sayable.oov.english import singular
from sayable.oov.retrieval.search import Passage

Floats = NDArray[np.float64]

MAX_TOKENS = 300  # Longer sentences are not aligned.

_MAX_CELLS = 6_000_000  # Word pairs to train on. A larger memory is sampled evenly.
_ITERATIONS = 6
_NULL = 0.004  # The weight of aligning a word with nothing.
_SMOOTHING = 0.5
_MIN_COUNT = 0.02
_TOKEN = regex.compile(rf"\p{{Han}}+|{ENGLISH_WORD.pattern}(?:_\w+)*")
_GLOSS = regex.compile(r"(?<=\p{Han}[ ”]?)\([^()\p{Han}]{1,100}\)")
_INFLECTION = regex.compile(r"(?<=[a-z]{3})(?:ing|ed|e)$")


class Token(NamedTuple):
    """A word's span in folded text, and its dictionary form."""

    start: int
    end: int
    word: str


def tokenize(folded: str) -> list[Token]:
    """Split either language into words. English plurals become singular, and glosses are skipped.

    >>> [token.word for token in tokenize("两个队列(queue)和 indexes")]
    ['两个', '队列', '和', 'index']
    """
    tokens = []
    for run in _TOKEN.finditer(_GLOSS.sub(lambda gloss: "," * len(gloss[0]), folded)):
        start = run.start()
        # Without its HMM, jieba splits an unknown word the same way in every context.
        for word in rjieba.cut(run[0], False) if HAN.match(run[0]) else [run[0]]:
            tokens.append(Token(start, start + len(word), _lemma(word)))
            start += len(word)
    return tokens


def words(folded: str) -> list[str]:
    """Return the dictionary forms of a text's words."""
    return [token.word for token in tokenize(folded)]


@dataclass(frozen=True)
class WordAligner:
    """How often each English stem is expected to be aligned with each word of the Chinese."""

    counts: Mapping[str, Mapping[str, float]]

    @classmethod
    def fit(cls, pairs: Sequence[Passage]) -> "WordAligner":
        """Train on sentence pairs by expectation maximization."""
        cells = sum(len(pair.english.split()) * len(pair.text) // 2 for pair in pairs)
        sentences = [
            sides
            for pair in pairs[:: cells // _MAX_CELLS + 1]
            for sides in [[[*map(_stem, words(fold(text)))] for text in (pair.english, pair.text)]]
            if all(0 < len(side) <= MAX_TOKENS for side in sides)
        ]
        if not sentences:
            return cls({})
        names = sorted({word for sides in sentences for side in sides for word in side})
        ids = {word: number for number, word in enumerate(names)}
        # For each cell of each sentence pair's matrix: its word pair, prior, row and column.
        parts, height, width = [], 0, 0
        for english, chinese in sentences:
            rows, columns = np.indices((len(english), len(chinese)), np.int32).reshape(2, -1)
            left, right = (np.array([ids[word] for word in side]) for side in (english, chinese))
            keys, prior = left[rows] * len(ids) + right[columns], _prior(english, chinese).ravel()
            parts.append((keys, prior.astype(np.float32), rows + height, columns + width))
            height, width = height + len(english), width + len(chinese)
        keys, prior, rows, columns = map(np.concatenate, zip(*parts, strict=True))
        del parts
        keys, cell = np.unique(keys, return_inverse=True)
        left, right = np.divmod(keys, len(ids))
        counts = np.bincount(cell, prior / np.bincount(rows, prior)[rows])
        for _ in range(_ITERATIONS):
            agreement = np.ones(len(cell))
            for given, token in (left, columns), (right, rows):
                weight = prior * (counts / (np.bincount(given, counts)[given] + _SMOOTHING))[cell]
                agreement *= weight / (np.bincount(token, weight)[token] + _NULL)
            counts = np.bincount(cell, np.sqrt(agreement))
        table: defaultdict[str, dict[str, float]] = defaultdict(dict)
        for at in np.flatnonzero(counts >= _MIN_COUNT).tolist():
            table[names[left[at]]][names[right[at]]] = round(float(counts[at]), 2)
        return cls(dict(table))

    @classmethod
    def merge(cls, models: Sequence["WordAligner"]) -> "WordAligner":
        """Add up the counts of several memories."""
        table: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for stem, linked in (item for model in models for item in model.counts.items()):
            table[stem].update(linked)
        return cls(dict(table))

    def align(self, english: Sequence[Token], chinese: Sequence[Token]) -> tuple[Floats, Floats]:
        """Return P(English word | Chinese word) and P(Chinese word | English word) in a pair.

        Both matrices have a row for each English token and a column for each Chinese one.
        """
        left, right = ([_stem(token.word) for token in side] for side in (english, chinese))
        rows = (self.counts.get(stem, {}) for stem in left)
        weight = np.array([[row.get(word, 0.0) for word in right] for row in rows])
        weight *= _prior(left, right)
        by_english, by_chinese = self._totals
        forward = weight / (np.array([by_english[stem] for stem in left]) + _SMOOTHING)[:, None]
        backward = weight / (np.array([by_chinese[word] for word in right]) + _SMOOTHING)
        return (
            forward / (forward.sum(0) + _NULL),
            backward / (backward.sum(1, keepdims=True) + _NULL),
        )

    @cached_property
    def size(self) -> float:
        """The number of word links in the training text."""
        return sum(self._totals[0].values())

    @cached_property
    def _totals(self) -> tuple[Counter[str], Counter[str]]:
        by_english: Counter[str] = Counter()
        by_chinese: Counter[str] = Counter()
        for stem, linked in self.counts.items():
            by_english.update({stem: sum(linked.values())})
            by_chinese.update(linked)
        return by_english, by_chinese


def _prior(english: Sequence[str], chinese: Sequence[str]) -> Floats:
    """Favour words at the same relative position, and words that were left untranslated."""
    rows, columns = ((np.arange(len(side)) + 0.5) / len(side) for side in (english, chinese))
    tension = 1.5 + (len(english) + len(chinese)) / 40
    same = np.equal.outer(np.array(english), np.array(chinese))
    return np.asarray(np.exp(-tension * abs(rows[:, None] - columns)) * (1 + 9 * same))


@lru_cache(2**16)
def _lemma(word: str) -> str:
    return singular(word.removesuffix("'s"))


@lru_cache(2**16)
def _stem(word: str) -> str:
    return _INFLECTION.sub("", word)
