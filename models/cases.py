"""What a model is given: tokens in doubt with their candidates, and examples to learn from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress
from pathlib import Path
from typing import ClassVar, Protocol, Self

import numpy as np

from sayable.features.arrays import Bools, Floats, Ints, Strings, offsets
from sayable.features.context import STEPS
from sayable.features.table import FeatureSet
from sayable.features.tokens import Corpus, Tokens
from sayable.models.candidates import Candidate
from sayable.models.screen import HISTORY, TRAITS, Proposal
from sayable.models.settings import Settings


def columns(features: FeatureSet) -> list[str]:
    """Name the columns of `Cases.table`."""
    return [*features.columns, *HISTORY, "extra data"]


@dataclass(frozen=True)
class Cases:
    """Some rows of `tokens`, each with the readings that it could have.

    Case `c` has the candidates from `bounds[c]` to `bounds[c + 1]`; the first leaves it unchanged.
    """

    tokens: Tokens
    features: FeatureSet
    rows: Ints
    windows: Strings  # A line a case: the tokens at STEPS from it, itself first.
    table: Floats  # A line a case: `columns`.
    bounds: Ints
    candidates: list[Candidate]
    traits: Floats  # A line a candidate: TRAITS.

    @classmethod
    def build(
        cls,
        tokens: Tokens,
        features: FeatureSet,
        rows: Ints,
        proposals: Sequence[Proposal],
        extra: Bools | bool = False,
    ) -> Self:
        """Describe the rows, given a proposal for each and which of them are extra data."""
        windows = tokens.around(rows, STEPS)
        history = np.frombuffer(b"".join([p.history for p in proposals]), np.float32)
        traits = np.frombuffer(b"".join([p.traits for p in proposals]), np.float32)
        parts = [
            features.table(tokens, rows, windows),
            history.reshape(-1, len(HISTORY)),
            np.full(len(rows), extra)[:, None],
        ]
        return cls(
            tokens,
            features,
            rows,
            windows,
            np.concatenate(parts, axis=1, dtype=np.float32),
            offsets(np.array([len(p.candidates) for p in proposals], int)),
            list(chain.from_iterable(p.candidates for p in proposals)),
            traits.reshape(-1, len(TRAITS)),
        )

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def owners(self) -> Ints:
        """The case that each candidate belongs to."""
        return np.arange(len(self)).repeat(self.bounds[1:] - self.bounds[:-1])

    def candidates_of(self, case: int) -> list[Candidate]:
        return self.candidates[self.bounds[case] : self.bounds[case + 1]]

    def trait(self, name: str) -> Floats:
        """Return one of TRAITS for every candidate."""
        return self.traits[:, TRAITS.index(name)]

    @cached_property
    def changes(self) -> Bools:
        """Whether each candidate changes its token."""
        return self.trait("style").astype(bool)

    def select(self, cases: Bools) -> Self:
        """Return the marked cases."""
        kept = cases[self.owners]
        return type(self)(
            self.tokens,
            self.features,
            self.rows[cases],
            self.windows[cases],
            self.table[cases],
            offsets(np.diff(self.bounds)[cases]),
            list(compress(self.candidates, kept.tolist())),
            self.traits[kept],
        )


@dataclass(frozen=True)
class Examples:
    """Cases with their answers, and the sentences whose labels a model may learn from."""

    cases: Cases
    right: Bools  # Marks one candidate of each case.
    weights: Floats  # How many rows each case stands for.
    whole: Corpus  # All the training data. Use its text, but only the labels of `corpus`.
    sentences: Bools

    @cached_property
    def corpus(self) -> Corpus:
        return self.whole.select(self.sentences)

    def within(self, sentences: Bools) -> Self:
        """Return what the marked sentences hold."""
        cases = sentences[self.whole.tokens.sentence_of(self.cases.rows)]
        return type(self)(
            self.cases.select(cases),
            self.right[cases[self.cases.owners]],
            self.weights[cases],
            self.whole,
            self.sentences & sentences,
        )


class Model(Protocol):
    """A source of evidence for the blend. To add one, list it in `sayable.models.pipeline`.

    Two attributes are optional: `inner_folds`, the number of fits that give the blend its
    training evidence (3 if absent), and `reads`, false if it tells only whether a token changes.
    """

    name: ClassVar[str]

    @classmethod
    def fit(cls, examples: Examples, settings: Settings) -> Self: ...

    def predict(self, cases: Cases) -> Floats:
        """Return a score for each candidate, or a line of figures whose first is the score.

        On its own, the model reads each token with its highest-scoring candidate.
        """
        ...

    def save(self, folder: Path) -> None: ...

    @classmethod
    def load(cls, folder: Path) -> Self: ...
