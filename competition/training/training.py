"""What a pipeline is trained on, and the keys under which its stages are reused."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import pandas as pd
import pyarrow as pa

from sayable.competition.files import read_labelled
from sayable.competition.predictions import read_predictions
from sayable.competition.training.base_stage import BaseStage
from sayable.competition.training.corpora import to_corpus
from sayable.competition.training.pseudo_labels import PseudoLabels
from sayable.competition.training.shards import Source, digest_shards, split_extra
from sayable.errors import SayableError
from sayable.features.table import listed_features
from sayable.features.tokens import Corpus
from sayable.models.pipeline import Pipeline
from sayable.models.settings import Settings
from sayable.models.stack.blend import Blend
from sayable.models.stack.frequency import Frequency
from sayable.models.stack.training import check_settings, chosen_models, fit_base
from sayable.models.stack.training.ranking import fit_blend
from sayable.progress import log, stage
from sayable.runtime import cache
from sayable.runtime.backend import requested
from sayable.runtime.workers import Workers

__all__ = ["Source", "Training", "as_labelled"]


@dataclass(frozen=True)
class Training:
    """All that one pipeline is made from.

    Args:
        corpus: The labelled sentences.
        background: The counts of further sentences, from shards.
        settings: Which models to train, and how.
        pseudo: Sentences that a model has labelled.
    """

    corpus: Corpus
    background: Frequency | None
    settings: Settings
    pseudo: PseudoLabels | None = None

    @classmethod
    def of(
        cls,
        labelled: pd.DataFrame,
        extra: Source | Sequence[Source],
        settings: Settings,
        workers: Workers,
    ) -> Self:
        """Gather the training data.

        Args:
            labelled: The training file's rows.
            extra: More frames, files or folders. Rows with a `confidence` are pseudo-labels.
            settings: Which models to train, and how.
            workers: Where shards are read.
        """
        check_settings(settings)
        sources, shards = split_extra([extra] if isinstance(extra, Source) else extra)
        frames = list(map(as_labelled, sources))
        corpus = to_corpus(labelled, [frame for frame in frames if "confidence" not in frame])
        predicted = [frame for frame in frames if "confidence" in frame]
        pseudo = PseudoLabels.of(predicted) if predicted else None
        if not shards:
            return cls(corpus, None, settings, pseudo)
        digest = digest_shards(shards, corpus.tokens.fingerprints, settings.shard_sample, workers)
        log.info(
            "Counted %s tokens of shards. The models also learn from %s of their hard sentences.",
            f"{digest.counts.times.sum() + len(digest.sample.tokens):,}",
            f"{len(digest.sample.extra):,}",
        )
        return cls(Corpus.join([corpus, digest.sample]), digest.counts, settings, pseudo)

    @property
    def only_counts(self) -> bool:
        """Whether this is the baseline, which is quicker to count than to store or send away."""
        return self.settings.only == "frequency"

    def code(self) -> list[Any]:
        """Return the packages that training runs, and what is plugged into them."""
        features = [f for group in listed_features().values() for f in group.values()]
        own = ["competition.training.base_stage", "competition.training.pseudo_labels"]
        return ["features", "models", "trees", *own, *chosen_models(self.settings), *features]

    def fit(self) -> Pipeline:
        """Train on everything, reusing each stage that has finished before."""
        if self.pseudo:
            confident = self.pseudo.confident(self.settings.pseudo_confidence)
            log.info("Using %s pseudo-labelled sentences", f"{len(confident.extra):,}")
            return replace(self, corpus=Corpus.join([self.corpus, confident]), pseudo=None).fit()

        any_blend = replace(self, settings=replace(self.settings, blend=Settings().blend))
        base = any_blend.reuse(
            BaseStage, lambda: BaseStage(*fit_base(self.corpus, self.settings, self.background))
        )
        if (ranking := base.ranking) is None:
            return base.pipeline
        with stage("blend"):
            blend = self.reuse(Blend, lambda: fit_blend(ranking, self.settings))
        return replace(base.pipeline, blend=blend)

    def reuse(
        self,
        kind: type[cache.S],
        make: Callable[[], cache.S],
        inputs: Sequence[object] = (),
        code: Sequence[str] = (),
    ) -> cache.S:
        """Do `cache.reuse` for a stage that depends on this training, and on what else is given."""
        if self.only_counts:
            return make()
        key = [
            self.corpus.digest(),
            self.background and self.background.digest(),
            self.pseudo and self.pseudo.corpus.tokens.digest(),
            replace(self.settings, fold_seed=0),
            {group: list(names) for group, names in listed_features().items()},
            [model.name for model in chosen_models(self.settings)],
            requested(),
        ]
        return cache.reuse(kind, make, [key, *inputs], [*self.code(), *code])


def as_labelled(source: Source) -> pd.DataFrame:
    """Return a frame as it is, or read it from a labelled file or a run's Parquet predictions."""
    if isinstance(source, pd.DataFrame):
        return source
    path = Path(source)
    if not (path.suffix.lower() == ".parquet" and path.is_file()):
        return read_labelled(source)
    try:
        return read_predictions(path)
    except (pa.ArrowException, OSError) as error:
        raise SayableError(f"{path} cannot be read as Parquet: {error}") from None
