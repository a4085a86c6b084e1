"""A model's inputs: ambiguous tokens with their candidates and, in training, their labels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import Self

import numpy as np

from sayable.features.arrays import Bools, Floats, Ints, ranges, to_offsets
from sayable.features.tokens import Corpus, Tokens, WordCache
from sayable.models.stack.candidates import Candidate
from sayable.models.stack.generator import COUNT_FEATURES, RULE_FEATURES, CandidateSet
from sayable.models.stack.vocabulary import Vocabulary


@dataclass(frozen=True)
class CandidateBatch:
    """Ambiguous tokens, each with its group of candidates, as in learning to rank.

    Args:
        words: The sentences that the tokens are in, with a cache of their features.
        vocabulary: Names the columns of the two tables.
        rows: Each token's row in `tokens`.
        table: The features of each token.
        offsets: Token `t` has the candidates from `offsets[t]` to `offsets[t + 1]`. The first
            leaves it unchanged.
        candidates: All the candidates.
        candidate_table: The features of each candidate.
    """

    words: WordCache
    vocabulary: Vocabulary
    rows: Ints
    table: Floats
    offsets: Ints
    candidates: list[Candidate]
    candidate_table: Floats

    @classmethod
    def build(
        cls,
        words: WordCache,
        vocabulary: Vocabulary,
        rows: Ints,
        sets: Sequence[CandidateSet],
        set_ids: Ints,
        extra: Bools | bool = False,
    ) -> Self:
        """Compute the features of some rows.

        Args:
            words: The sentences.
            vocabulary: The model's rules and features.
            rows: The rows of the ambiguous tokens.
            sets: Their distinct candidate sets.
            set_ids: Each row's index in `sets`.
            extra: Whether each row is extra data, whose class distribution may differ.
        """
        features = vocabulary.features
        token_columns, candidate_columns = vocabulary.column_positions()
        counts = _floats([s.count_features for s in sets], len(COUNT_FEATURES))
        parts = [features.table(words, rows), counts[set_ids], np.full(len(rows), extra)[:, None]]
        distinct = [candidate for s in sets for candidate in s.candidates]
        own = [features.candidate(s.candidates[0][0], c.spoken) for s in sets for c in s.candidates]
        candidate_parts = [
            _floats([s.rule_features for s in sets], len(RULE_FEATURES)),
            _floats(own, len(features.candidate.columns)),
        ]
        sizes = np.array([len(s.candidates) for s in sets], int)
        chosen = ranges(to_offsets(sizes)[set_ids], sizes[set_ids])
        return cls(
            words,
            vocabulary,
            rows,
            np.concatenate(parts, axis=1, dtype=np.float32).take(token_columns, axis=1),
            to_offsets(sizes[set_ids]),
            list(map(distinct.__getitem__, chosen.tolist())),
            np.hstack(candidate_parts).take(candidate_columns, axis=1)[chosen],
        )

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def tokens(self) -> Tokens:
        """The sentences that the tokens are in."""
        return self.words.tokens

    @cached_property
    def group_ids(self) -> Ints:
        """The token that each candidate belongs to."""
        return np.arange(len(self)).repeat(np.diff(self.offsets))

    @cached_property
    def changes(self) -> Bools:
        """Whether each candidate changes its token."""
        return self.trait("style").astype(bool)

    @cached_property
    def offered(self) -> Ints:
        """The bit mask of the classes that give each candidate, or 0 if it is no change."""
        return self.trait("offered").astype(np.int32) * self.changes

    def candidates_of(self, token: int) -> list[Candidate]:
        """Return the candidates of the token with this index in the batch."""
        return self.candidates[self.offsets[token] : self.offsets[token + 1]]

    def trait(self, name: str) -> Floats:
        """Return a column of `candidate_table` by its name, such as "rule" or "times said"."""
        return self.candidate_table[:, self.vocabulary.candidate_columns.index(name)]

    def select(self, tokens: Bools) -> Self:
        """Return the marked tokens."""
        kept = tokens[self.group_ids]
        return replace(
            self,
            rows=self.rows[tokens],
            table=self.table[tokens],
            offsets=to_offsets(np.diff(self.offsets)[tokens]),
            candidates=list(compress(self.candidates, kept.tolist())),
            candidate_table=self.candidate_table[kept],
        )


@dataclass(frozen=True)
class TrainingBatch:
    """A sample of the ambiguous training tokens, with their labels.

    Args:
        cases: The tokens and their candidates.
        right: Marks the right candidate of each token.
        weights: Each token's sample weight.
        whole: All the training data. Use its text, but only the labels of `corpus`.
        sentences: Marks the sentences of `whole` whose labels a model may learn from.
        styles: The right candidate's style in every ambiguous row of `whole`, sampled or not.
            Other rows have -1.
    """

    cases: CandidateBatch
    right: Bools
    weights: Floats
    whole: Corpus
    sentences: Bools
    styles: Ints

    @cached_property
    def corpus(self) -> Corpus:
        """The labelled sentences that a model may learn from."""
        return self.whole if self.sentences.all() else self.whole.select(self.sentences)

    @cached_property
    def ambiguous_rows(self) -> Ints:
        """The ambiguous rows of `whole` that a model may learn from, sampled or not."""
        return np.flatnonzero((self.styles >= 0) & self.sentences.repeat(self.whole.tokens.sizes))

    def within(self, sentences: Bools) -> Self:
        """Return the examples in the marked sentences of `whole`."""
        tokens = sentences[self.whole.tokens.sentence_of(self.cases.rows)]
        return replace(
            self,
            cases=self.cases.select(tokens),
            right=self.right[tokens[self.cases.group_ids]],
            weights=self.weights[tokens],
            sentences=self.sentences & sentences,
        )


def _floats(rows: list[bytes], width: int) -> Floats:
    return np.frombuffer(b"".join(rows), np.float32).reshape(-1 if width else len(rows), width)
