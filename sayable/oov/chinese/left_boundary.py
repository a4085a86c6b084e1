"""Where a Chinese term starts in the unspaced text before its gloss.

In 我们用布隆过滤器（Bloom filter）, every character is a possible start. A log-linear model
chooses among them, from the characters and words around the cut, the lengths and the sounds.
"""

import gzip
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter

from sayable.oov.chinese import sound
from sayable.oov.chinese.known_boundaries import KnownBoundary
from sayable.oov.chinese.words import NO_WORD, segment, zipf

_MIN_USES = 4  # Rarer cues would overfit single glosses.
_MIN_WEIGHT = 0.03
_PENALTY = 2
_ITERATIONS = 80
_COMMON_WORD = 4  # On the Zipf scale. A rarer English word is more often transliterated.


@dataclass(frozen=True)
class LeftBoundaryModel:
    """A weight for each cue (binary feature). With no weights, every start is equally likely."""

    weights: Mapping[str, float]

    @classmethod
    def fit(cls, examples: Sequence[KnownBoundary]) -> "LeftBoundaryModel":
        """Fit by L2-regularized maximum likelihood."""
        from scipy.optimize import minimize
        from sklearn.feature_extraction.text import CountVectorizer

        if len(examples) < _MIN_USES:
            return cls({})
        cues = [_cues(lead + term.chinese, term.english) for lead, term in examples]
        sizes = np.array([len(starts) for starts in cues])
        example = np.repeat(np.arange(len(cues)), sizes)
        known = np.cumsum(sizes) - [len(term.chinese) for _, term in examples]
        counter = CountVectorizer(analyzer=list, min_df=_MIN_USES, dtype=np.float64)
        matrix = counter.fit_transform(start for starts in cues for start in starts)

        def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
            odds = np.exp(matrix @ weights)
            error = odds / np.bincount(example, odds)[example]
            value = _PENALTY / 2 * weights @ weights - np.log(error[known]).sum()
            error[known] -= 1
            return value, matrix.T @ error + _PENALTY * weights

        zeros, options = np.zeros(matrix.shape[1]), {"maxiter": _ITERATIONS}
        best = minimize(loss, zeros, jac=True, method="L-BFGS-B", options=options).x
        weights = zip(counter.get_feature_names_out(), best.round(2).tolist(), strict=True)
        return cls({cue: weight for cue, weight in weights if abs(weight) > _MIN_WEIGHT})

    def predict(self, run: str, english: str) -> list[float]:
        """Return the probability of a start at each character, for a term that ends the run.

        In a dotted name, only the start of the first part is uncertain.

        >>> LeftBoundaryModel({}).predict("由简·奥斯汀", "jane austen")
        [0.5, 0.5, 0.0, 0.0, 0.0, 0.0]
        """
        words = english.split()
        parts = run.split("·")[-len(words) :]
        before = len(run) - len("·".join(parts))
        cues = _recent_cues(parts[0], words[0] if len(parts) > 1 else english)
        odds = [math.exp(sum(self.weights.get(cue, 0) for cue in start)) for start in cues]
        total = sum(odds)
        after = len(run) - before - len(odds)
        return [0.0] * before + [each / total for each in odds] + [0.0] * after

    def save(self, path: Path) -> None:
        """Write the weights as JSON, gzipped."""
        path.write_bytes(gzip.compress(TypeAdapter(LeftBoundaryModel).dump_json(self), mtime=0))

    @classmethod
    def load(cls, path: Path) -> "LeftBoundaryModel":
        """Read what `save` wrote."""
        return TypeAdapter(cls).validate_json(gzip.decompress(path.read_bytes()))


def _cues(run: str, english: str) -> list[list[str]]:
    """Return the features of a start at each character."""
    words = segment(run)
    rare = zipf(english.split()[0], "en") < _COMMON_WORD
    cues = []
    inside: list[str] = []
    for start, heard in reversed([*enumerate(_sound_cues(run, english))]):
        word, last = words[start], words[start - 1] if start else NO_WORD
        term, before, clean = run[start:], run[max(start - 2, 0) : start], word.start == start
        whole, first = run[word.start : word.end], run[start : word.end]
        previous = run[last.start : start]
        cues.append(
            [
                f"size {min(len(term), 14)} {min(len(english.split()), 6)}",
                f"letters {min(round(2 * len(english) / len(term)), 14)} {rare}",
                f"before {before[-1:]}",
                f"two before {before}",
                f"first {term[0]}",
                f"first two {term[:2]}",
                f"across {before[-1:]}{term[0]}",
                f"letter {term[0]} {english[0]}",
                f"two letters {term[0]} {english[:2]}",
                f"clean {clean} {rare}",
                f"tags {last.tag} {word.tag} {clean}",
                f"tag before {last.tag} {clean}",
                f"tag {word.tag} {min(len(whole), 3)} {clean}",
                f"term zipf {zipf(term, 'zh'):.0f}",
                f"word zipf {zipf(whole, 'zh'):.0f} {clean}",
                f"first zipf {zipf(first, 'zh'):.0f} {min(len(first), 2)}",
                f"previous zipf {zipf(previous, 'zh'):.0f} {clean}",
                *(f"{cue} {rare}" for cue in heard),
                *inside,
            ]
        )
        if clean:
            inside += [f"holds {whole}", f"holds tag {word.tag}"]
    return cues[::-1]


_recent_cues = lru_cache(2**8)(_cues)  # A term's candidates share a few runs.


def _sound_cues(run: str, english: str) -> Iterator[list[str]]:
    """Yield each start's phonetic features, with how clear the best transliteration is."""
    heads = [sound.head_similarity(run[start:], english) for start in range(len(run))]
    best = max(heads, default=0)
    clarity = max(int(10 * best), 6)
    for character, head in zip(run, heads, strict=True):
        yield [
            f"sound {int(10 * head)}",
            f"sound behind {min(math.ceil(10 * (best - head)), 4)} {clarity}",
            f"initial {sound.same_initial(character, english)} {clarity}",
        ]
