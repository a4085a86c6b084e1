"""A trained model, which predicts and can be stored. `sayable.models.stack.training` fits one."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Self

import numpy as np

from sayable.errors import SayableError
from sayable.features.arrays import Floats, Ints, Strings
from sayable.features.tokens import Tokens, WordCache
from sayable.models.batches import CandidateBatch
from sayable.models.stack import artifact
from sayable.models.stack.base import Model, base_scores, reads
from sayable.models.stack.blend import Blend
from sayable.models.stack.contexts import Contexts
from sayable.models.stack.gate import Gate
from sayable.models.stack.generator import CandidateGenerator, CandidateSet
from sayable.models.stack.lstm import Lstm
from sayable.models.stack.prediction import Prediction
from sayable.models.stack.speller import Speller
from sayable.models.stack.vocabulary import Vocabulary

PART_ROWS = 1_000_000  # The rows predicted at a time, which bounds the memory.
_TOKENS_FOR_THREADS = 10_000

# The base models. The frequency baseline is not one: its counts are features of every candidate.
MODELS: list[type[Model]] = [Contexts, Gate, Lstm]


@dataclass(frozen=True)
class Pipeline:
    """The candidate generator, the base models and their blend, or one model alone.

    It keeps no state between calls, so threads and forked processes can share it.

    Args:
        vocabulary: The rules, features and columns that it was trained with.
        generator: Proposes each token's candidates, and holds the frequency baseline.
        models: The base models, by name.
        blend: The ranker that chooses, unless one model was trained alone.
        speller: The network whose score for unseen words is averaged with the blend's.
    """

    vocabulary: Vocabulary
    generator: CandidateGenerator
    models: dict[str, Model]
    blend: Blend | None
    speller: Speller | None = None

    @classmethod
    def load(cls, folder: Path | str) -> Self:
        """Load a model folder of any format, unless the code has changed in a way that affects it.

        Args:
            folder: The folder that `save` or a run wrote.
        """
        return cls(*artifact.load(Path(folder), find_model))

    def save(self, folder: Path | str) -> None:
        """Write a model folder atomically.

        Args:
            folder: A new folder, or an earlier model to replace.
        """
        parts = self.vocabulary, self.generator, self.models, self.blend, self.speller
        artifact.save(Path(folder), *parts)

    @property
    def is_baseline(self) -> bool:
        """Whether this is the frequency baseline alone, which has `read` but no `predict`."""
        return not self.models and not self.blend

    def read(self, tokens: Tokens) -> Strings:
        """Return every row's reading."""
        if self.is_baseline:
            return self.generator.frequency.predict(tokens)
        if not self.blend:
            check_reads(*self.models)
        return np.concatenate([self.predict(part).spoken() for part in tokens.parts(PART_ROWS)])

    def predict(self, tokens: Tokens) -> Prediction:
        """Generate every token's candidates, and score those of the ambiguous tokens."""
        sets = list(map(self.generator.generate, tokens.words))
        batch = self._batch(tokens, np.arange(len(tokens)), sets, tokens.ids)
        return Prediction([s.candidates[0] for s in sets], batch, self.score(batch))

    def score(self, batch: CandidateBatch) -> dict[str, Floats]:
        """Return each base model's score for every candidate, and then the blend's probability."""
        with ThreadPoolExecutor() as pool:  # Most of their work releases the GIL.
            each = pool.map if len(batch) > _TOKENS_FOR_THREADS else map
            found = each(partial(base_scores, batch=batch), self.models.values())
            tables = dict(zip(self.models, found, strict=True))
        scores = {name: table[:, 0] for name, table in tables.items()}
        if self.blend:
            scores["blend"] = self.blend.predict(batch, list(tables.values()), self.speller)
        return scores

    def probabilities(
        self, sentences: Sequence[Sequence[str]], positions: Sequence[tuple[int, int]]
    ) -> list[dict[str, float]]:
        """Return, for some tokens, the probability of each reading, by its words.

        A prefiltered token, and any token of a model without a blend, has one reading with
        probability 1. Related numbers are decoded jointly if all of them are in `positions`.

        Args:
            sentences: Lists of tokens, split as the training corpus is.
            positions: The index of a sentence and of a token in it, for each token to score.
        """
        tokens, starts = Tokens.of(sentences), [0, *accumulate(map(len, sentences))]
        rows = np.array([starts[sentence] + index for sentence, index in positions], int)
        if not self.blend:
            return [{spoken: 1.0} for spoken in self.read(tokens)[rows]]
        ids, set_ids = np.unique(tokens.ids[rows], return_inverse=True)
        sets = [self.generator.generate(tokens.words[index]) for index in ids.tolist()]
        batch = self._batch(tokens, rows, sets, set_ids)
        scores = iter(self.score(batch)["blend"].tolist() if len(batch) else ())
        return [
            {c.spoken: next(scores) if sets[i].ambiguous else 1.0 for c in sets[i].candidates}
            for i in set_ids.tolist()
        ]

    def _batch(
        self, tokens: Tokens, rows: Ints, sets: list[CandidateSet], set_ids: Ints
    ) -> CandidateBatch:
        """Build a batch from the ambiguous tokens among `rows`."""
        ambiguous = np.array([s.ambiguous for s in sets], bool)
        kept, renumbered = ambiguous[set_ids], ambiguous.cumsum() - 1
        sets = [s for s in sets if s.ambiguous]
        words = WordCache(tokens)
        return CandidateBatch.build(
            words, self.vocabulary, rows[kept], sets, renumbered[set_ids[kept]]
        )


def listed_models() -> dict[str, type[Model]]:
    """Return `MODELS` by name. If a notebook cell has added one twice, the later is used."""
    return {model.name: model for model in MODELS}


def find_model(name: str) -> type[Model]:
    """Return the base model of this name."""
    models = listed_models()
    if name not in models:
        raise SayableError(
            f'There is no model "{name}". Known: frequency, {", ".join(models)}, blend. '
            "A model of your own must first be added to sayable.models.pipeline.MODELS."
        )
    return models[name]


def check_reads(only: str | None) -> None:
    """Raise an error if the model that is trained alone gives no readings."""
    if only and not reads(listed_models().get(only)):
        raise SayableError(
            f"The {only} alone predicts whether a token changes, not how it is read. "
            f"Train all the models, or score this one with: sayable validate FILE --only {only}"
        )
