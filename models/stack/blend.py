"""The blend: a listwise ranker over each candidate's features and the base models' scores."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import numpy as np

from sayable.features.arrays import Floats, Ints, softmax
from sayable.models.batches import CandidateBatch
from sayable.models.stack.boosting import FILE
from sayable.models.stack.joint import Combinations, find_links
from sayable.models.stack.speller import Speller
from sayable.trees import Trees

DETAILS = "blend.json"

_CHUNK = 4096  # The rows copied at a time, because the table is too large to hold twice.


@dataclass(frozen=True)
class Blend:
    """Scores each changed candidate relative to the unchanged token, whose score is fixed at 0.

    Args:
        trees: The trees that score a row of `ranking_table`.
        temperature: Divides the scores before the softmax, to calibrate the probabilities.
        columns: The names of that table's columns. Format 1 did not record them.
        joint: The weights for decoding related numbers jointly. Formats 1 and 2 have none.
    """

    trees: Trees
    temperature: float
    columns: list[str]
    joint: dict[str, float] = field(default_factory=dict)

    def predict(
        self, batch: CandidateBatch, base_scores: Sequence[Floats], speller: Speller | None = None
    ) -> Floats:
        """Return the probability that each candidate is its token's right one.

        Args:
            batch: The ambiguous tokens.
            base_scores: Each base model's scores for their candidates.
            speller: If given, its scores for unseen words are averaged with the trees'.
        """
        scores = self.trees.scores(ranking_table(batch, base_scores))
        if speller:
            scores = speller.average(batch, scores)
        independent = probabilities(scores / self.temperature, batch.offsets)
        if not self.joint:
            return independent
        links = find_links(batch.words, batch.rows)
        combinations = Combinations.of(links, independent, batch.offsets, batch.offered)
        return combinations.marginals(self.joint, independent, batch.offsets)

    def save(self, folder: Path) -> None:
        """Write the blend's files into a folder."""
        self.trees.save(folder / FILE)
        details = {"temperature": self.temperature, "columns": self.columns, "joint": self.joint}
        (folder / DETAILS).write_text(json.dumps(details), "utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Read what `save` wrote."""
        return cls(Trees.load(folder / FILE), **json.loads((folder / DETAILS).read_bytes()))


def ranking_table(batch: CandidateBatch, base_scores: Sequence[Floats]) -> Floats:
    """Return a row for each changed candidate: its features, its token's, and the base scores."""
    (changes,) = batch.changes.nonzero()
    width = sum([part.shape[1] for part in (batch.candidate_table, batch.table, *base_scores)])
    table = np.empty((len(changes), width), np.float32)
    for start in range(0, len(changes), _CHUNK):
        some = changes[start : start + _CHUNK]
        parts = [batch.candidate_table[some], batch.table[batch.group_ids[some]]]
        parts += [scores[some] for scores in base_scores]
        np.concatenate(parts, axis=1, out=table[start : start + _CHUNK])
    return table


def change_indices(offsets: Ints) -> Ints:
    """Return the indices of the candidates that change their token: all but each group's first."""
    return np.delete(np.arange(offsets[-1]), offsets[:-1])


def probabilities(scores: Floats, offsets: Ints) -> Floats:
    """Turn the changed candidates' scores into a probability for every candidate.

    >>> probabilities(np.log([3.0]), np.array([0, 2])).round(2).tolist()
    [0.25, 0.75]
    """
    every = np.zeros(offsets[-1])
    every[change_indices(offsets)] = scores
    return softmax(every, offsets)
