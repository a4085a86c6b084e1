"""The lists of features, and the feature table that the models read.

A feature is a function that returns a number, or a tuple of fixed length. Its arguments depend on
its list. To add one, put it in a list here, or append it from a notebook.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from sayable.errors import SayableError
from sayable.features import characters, context, lexical, spelling
from sayable.features.arrays import Floats, Ints
from sayable.features.columns import Feature, FeatureGroup
from sayable.features.context import STEPS
from sayable.features.lexicon import Lexicon
from sayable.features.tokens import EDGE, WordCache

# f(written), of the token that is being read.
TOKEN_FEATURES: list[Feature] = [
    characters.length,
    characters.counts,
    characters.case,
    characters.ends,
    characters.affixes,
    characters.value,
    characters.roundness,
    characters.roman,
    characters.syllables,
    lexical.commonness,
    lexical.inflections,
    lexical.listed,
    lexical.pronounceability,
    lexical.cased_rarity,
    lexical.dictionary_size,
    lexical.acronym_odds,
    lexical.singular,
    lexical.unaccented,
]

# f(written), of the two tokens on each side of it. Beyond the sentence's end it gets "".
NEIGHBOUR_FEATURES: list[Feature] = [
    characters.length,
    characters.counts,
    characters.case,
    characters.ends,
    characters.value,
    lexical.cue,
    lexical.commonness,
    lexical.listed,
    lexical.cluster,
]

# f(sentence, position), of the list of the sentence's tokens and the token's index in it.
SENTENCE_FEATURES: list[Feature] = []

# f(written, spoken), of each candidate reading.
CANDIDATE_FEATURES: list[Feature] = [characters.words, characters.starts_with_the]

# Token features that only models stored by earlier releases use.
RETIRED_FEATURES: dict[str, Feature] = {"spelling_odds": spelling.spelling_odds}

_EXAMPLES: dict[str, tuple[Any, ...]] = {
    "token": (EDGE,),
    "neighbour": (EDGE,),
    "sentence": (["word"], 0),
    "candidate": ("word", "word"),
}


def listed_features(without: Collection[str] = ()) -> dict[str, dict[str, Feature]]:
    """Return each list's features by name. If two have the same name, the later one is used.

    Args:
        without: The names of features to leave out.
    """
    lists = (TOKEN_FEATURES, NEIGHBOUR_FEATURES, SENTENCE_FEATURES, CANDIDATE_FEATURES)
    return {
        group: {f.__name__: f for f in features if f.__name__ not in without}
        for group, features in zip(_EXAMPLES, lists, strict=True)
    }


@dataclass(frozen=True)
class FeatureSet:
    """The features that one model uses, with the word tables that they read.

    Args:
        lexicon: The word tables.
        token: The features of the token itself.
        neighbour: The features of each of its neighbours.
        sentence: The features of its sentence and position.
        candidate: The features of each candidate reading.
    """

    lexicon: Lexicon
    token: FeatureGroup
    neighbour: FeatureGroup
    sentence: FeatureGroup
    candidate: FeatureGroup

    @classmethod
    def current(cls, without: Collection[str] = (), lexicon: Lexicon | None = None) -> Self:
        """Return the listed features except `without`, by default with the package's tables."""
        return cls.named(listed_features(without), lexicon or Lexicon.load())

    @classmethod
    def named(
        cls,
        names: Mapping[str, Collection[str]],
        lexicon: Lexicon,
        columns: Mapping[str, list[str]] | None = None,
    ) -> Self:
        """Return the features of a stored model.

        Args:
            names: The functions' names, for "token", "neighbour", "sentence" and "candidate".
            lexicon: The model's word tables.
            columns: The columns that each of those groups had. By default, the current ones.
        """
        groups = []
        for group, listed in listed_features().items():
            known = RETIRED_FEATURES | listed
            wanted = dict.fromkeys(names.get(group, ()))
            if missing := [name for name in wanted if name not in known]:
                raise SayableError(
                    f"The model uses the feature {missing[0]!r}, which is not in "
                    f"sayable.features.table.{group.upper()}_FEATURES. "
                    "Add it there again, or train a new model."
                )
            features, stored = [known[name] for name in wanted], (columns or {}).get(group)
            groups.append(FeatureGroup(features, _EXAMPLES[group], lexicon, stored))
        return cls(lexicon, *groups)

    @property
    def groups(self) -> dict[str, FeatureGroup]:
        """The four groups by name."""
        return {group: getattr(self, group) for group in _EXAMPLES}

    @property
    def names(self) -> dict[str, list[str]]:
        """The functions' names, by group."""
        return {name: [f.__name__ for f in group.features] for name, group in self.groups.items()}

    @property
    def columns(self) -> list[str]:
        """The names of the columns of `table`."""
        beside = [f"{name} at {step:+}" for step in STEPS[1:] for name in self.neighbour.columns]
        return [*self.token.columns, *beside, *context.COLUMNS, *self.sentence.columns]

    def table(self, words: WordCache, rows: Ints) -> Floats:
        """Return the features of the given rows of `words.tokens`."""
        windows = words.tokens.ids_around(rows, STEPS)
        parts = [
            words.floats(self.token, windows[:, 0]),
            *(words.floats(self.neighbour, ids) for ids in windows.T[1:]),
            context.describe(words, rows, windows),
        ]
        if self.sentence.columns:
            parts.append(self._of_sentences(words, rows))
        return np.concatenate(parts, axis=1)

    def _of_sentences(self, words: WordCache, rows: Ints) -> Floats:
        tokens = words.tokens
        sentences = tokens.sentence_of(rows)
        spans = zip(tokens.offsets[sentences], rows, tokens.offsets[sentences + 1], strict=True)
        values = b"".join(
            self.sentence(words.words[tokens.ids[start:end]].tolist(), int(row - start))
            for start, row, end in spans
        )
        return np.frombuffer(values, np.float32).reshape(len(rows), len(self.sentence.columns))
