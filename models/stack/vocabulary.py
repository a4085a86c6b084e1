"""The names of a model's rules, features and columns."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Self

from sayable.features.columns import positions
from sayable.features.lexicon import Lexicon
from sayable.features.table import FeatureSet
from sayable.models.stack.candidates import Rules
from sayable.models.stack.generator import COUNT_FEATURES, RULE_FEATURES


@dataclass(frozen=True)
class Vocabulary:
    """A model's input schema. It is stored, so later code gives the model the same inputs.

    Args:
        rules: Its grammar rules.
        features: Its feature functions and word tables.
        token_columns: The columns of `CandidateBatch.table`.
        candidate_columns: The columns of `CandidateBatch.candidate_table`.
    """

    rules: Rules
    features: FeatureSet
    token_columns: list[str]
    candidate_columns: list[str]

    @classmethod
    def current(cls, without: Collection[str] = (), lexicon: Lexicon | None = None) -> Self:
        """Return all the current rules and features, except the features named in `without`."""
        features = FeatureSet.current(without, lexicon)
        return cls(Rules.current(), features, *_computed_columns(features))

    @classmethod
    def from_json(cls, stored: dict[str, Any], lexicon: Lexicon) -> Self:
        """Invert `to_json`. Raise an error if a feature or a column no longer exists."""
        features = FeatureSet.named(stored["features"], lexicon, stored["feature_columns"])
        columns = stored["token_columns"], stored["candidate_columns"]
        vocabulary = cls(Rules(stored["rules"]), features, *columns)
        vocabulary.column_positions()
        return vocabulary

    def to_json(self) -> dict[str, Any]:
        """Return the names, for a model's manifest."""
        return {
            "rules": self.rules.classes,
            "features": self.features.names,
            "feature_columns": {name: g.columns for name, g in self.features.groups.items()},
            "token_columns": self.token_columns,
            "candidate_columns": self.candidate_columns,
        }

    def column_positions(self) -> tuple[list[int], list[int]]:
        """Return the indices of its token columns and candidate columns among those computed."""
        token, candidate = _computed_columns(self.features)
        return positions(self.token_columns, token), positions(self.candidate_columns, candidate)


def _computed_columns(features: FeatureSet) -> tuple[list[str], list[str]]:
    own = [f"candidate {name}" for name in features.candidate.columns]
    return [*features.columns, *COUNT_FEATURES, "extra data"], [*RULE_FEATURES, *own]
