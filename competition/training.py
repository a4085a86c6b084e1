"""What a pipeline is trained on, and the key under which the result can be reused."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import pandas as pd

from sayable import cache
from sayable.competition.corpora import to_corpus
from sayable.competition.files import read_labelled
from sayable.features.table import FeatureSet
from sayable.features.tokens import Corpus
from sayable.models.frequency import Frequency
from sayable.models.pipeline import Pipeline, chosen_models
from sayable.models.settings import Settings

Source = pd.DataFrame | Path | str


@dataclass(frozen=True)
class Training:
    corpus: Corpus
    settings: Settings
    background: Frequency | None = None

    @classmethod
    def of(cls, labelled: pd.DataFrame, extra: Sequence[Source], settings: Settings) -> Self:
        chosen_models(settings)  # A misspelt name should fail before the files are read.
        return cls(to_corpus(labelled, [as_labelled(source) for source in extra]), settings)

    @cached_property
    def key(self) -> list[object]:
        return [self.corpus.digest(), self.settings, FeatureSet.current().names]

    @property
    def code(self) -> list[Any]:
        plugged = [*chosen_models(self.settings), *FeatureSet.current().functions]
        return ["competition", "features", "models", *plugged]

    def fit(self) -> Pipeline:
        """Train on everything, unless the same training has finished before."""

        def make() -> Pipeline:
            return Pipeline.fit(self.corpus, self.settings, self.background)

        if self.settings.only == "frequency":  # Counting is quicker than keying the counts.
            return make()
        return cache.reuse(Pipeline, make, self.key, self.code)


def as_labelled(source: Source) -> pd.DataFrame:
    """Return a frame as it is, or read it from a file."""
    return source if isinstance(source, pd.DataFrame) else read_labelled(Path(source))
