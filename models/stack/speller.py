"""The speller: a small network that predicts whether an unseen word is spelled out.

Most remaining errors are this decision, which depends on the word and not on its context. The
speller learns from distinct words, prefiltered ones included. Its errors differ from those of the
trees, so averaging the two helps, although giving its score to the trees as a feature does not.
"""

import re
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np

from sayable.features.arrays import Floats, first_best
from sayable.features.classes import CLASSES
from sayable.features.columns import FeatureGroup
from sayable.models.batches import CandidateBatch
from sayable.models.stack.frequency import Frequency
from sayable.models.stack.generator import OTHER_CASES, OTHER_ENDINGS, related_outcomes

FILE = "speller.npz"

_LETTERS = CLASSES.index("LETTERS")
_WORD = re.compile(r"[^\W\d]{2,}(?:'s|[-.])?")
_WEIGHT = 0.35  # The speller's part in the average of log-odds.
_LONG_WORD = 6  # Ordinary words of this length are almost never spelled, so few are needed.
_LONG_WORD_STRIDE = 8
_MIN_WORDS, _MAX_WORDS = 200, 100_000  # The minimum applies to each of the two labels.


@dataclass(frozen=True)
class Speller:
    """A perceptron with one hidden layer, over a word's features and the counts of its relatives.

    Args:
        hidden: The hidden layer's weights. The last row is the bias.
        output: The output's weights. The last one is the bias.
        weight: The speller's part in the average with the trees' log-odds.
        counts: The names of the columns that it reads after the token features.
    """

    hidden: Floats
    output: Floats
    weight: float
    counts: tuple[str, ...]

    @classmethod
    def fit(cls, frequency: Frequency, features: FeatureGroup, seed: int) -> Self | None:
        """Learn from each word's most frequent class. Return None if there are too few words.

        Args:
            frequency: The counts of the training data.
            features: The model's token features.
            seed: Seeds the weights and the order of the words.
        """
        from sayable.models.stack.training.perceptron import fit_perceptron

        best = first_best(frequency.times.astype(float), frequency.offsets)
        labels = zip(frequency.words, (frequency.labels[best] == _LETTERS).tolist(), strict=True)
        examples = [
            (word, spelled)
            for index, (word, spelled) in enumerate(labels)
            if (spelled or index % _LONG_WORD_STRIDE == 0 or not _is_long_and_ordinary(word))
            and _WORD.fullmatch(word)
        ]
        examples = examples[:: 1 + len(examples) // _MAX_WORDS]
        targets = np.array([spelled for _, spelled in examples], int)
        if np.bincount(targets, minlength=2).min() < _MIN_WORDS or not features.columns:
            return None
        values = np.frombuffer(b"".join([features(word) for word, _ in examples]), np.float32)
        counts = np.array([related_outcomes(frequency, word) for word, _ in examples], np.float32)
        table = _squash(np.hstack([part.reshape(len(examples), -1) for part in (values, counts)]))
        mean, scale = table.mean(axis=0), table.std(axis=0) + 0.1
        table = (table - mean) / scale
        hidden, hidden_bias, output, output_bias = fit_perceptron(table, targets, seed)
        hidden = hidden / scale[:, None]  # Fold the standardization into the first layer.
        hidden_bias = hidden_bias - (mean[:, None] * hidden).sum(axis=0)
        layers = np.vstack([hidden, hidden_bias]), np.append(output, output_bias)
        return cls(*layers, _WEIGHT, OTHER_CASES + OTHER_ENDINGS)

    def average(self, batch: CandidateBatch, scores: Floats) -> Floats:
        """Average the speller's log-odds into `scores`, for unseen words with no third candidate.

        Args:
            batch: The ambiguous tokens.
            scores: The trees' log-odds for each changed candidate.
        """
        names = batch.vocabulary.token_columns
        times_seen = batch.table[:, names.index("times seen")]
        (tokens,) = ((np.diff(batch.offsets) == 2) & (times_seen == 0)).nonzero()
        applies = [
            batch.candidates[start + 1].label == _LETTERS
            and bool(_WORD.fullmatch(batch.candidates[start].spoken))
            for start in batch.offsets[tokens].tolist()
        ]
        tokens = tokens[np.array(applies, bool)]
        features = range(len(self.hidden) - 1 - len(self.counts))  # Token features come first.
        table = _squash(batch.table[np.ix_(tokens, [*features, *map(names.index, self.counts)])])
        hidden = np.maximum(table.astype(float) @ self.hidden[:-1] + self.hidden[-1], 0)
        log_odds = hidden @ self.output[:-1] + self.output[-1]
        changes = batch.offsets[tokens] - tokens  # `scores` omits each token's first candidate.
        averaged = scores.copy()
        averaged[changes] += self.weight * (log_odds - scores[changes])
        return averaged

    def save(self, path: Path) -> None:
        """Write the speller to a file."""
        np.savez(path, **asdict(self))

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read what `save` wrote."""
        with np.load(path) as stored:
            counts = tuple(map(str, stored.get("counts", ())))  # The first spellers read none.
            return cls(stored["hidden"], stored["output"], float(stored["weight"]), counts)


def _is_long_and_ordinary(word: str) -> bool:
    return len(word) >= _LONG_WORD and word.isascii() and word[1:].islower()


def _squash(table: Floats) -> Floats:
    return np.arcsinh(np.nan_to_num(table))
