"""The data that a pipeline is trained on, and the cache keys of its stages."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
import pyarrow as pa

from sayable.competition.files import read_labelled
from sayable.competition.predictions import read_parquet
from sayable.competition.training.corpora import to_corpus, to_extra_corpus
from sayable.competition.training.shards import Source, split_extra, summarize_shards
from sayable.features.arrays import Floats
from sayable.features.table import listed_features
from sayable.features.tokens import Corpus, Tokens
from sayable.models import grammars
from sayable.models.pipeline import Pipeline, listed_models
from sayable.models.settings import Settings
from sayable.models.stack.blend import Blend
from sayable.models.stack.frequency import Frequency
from sayable.models.stack.training import check_settings, chosen_models, fit_base
from sayable.models.stack.training.ranking import RankingData, fit_blend
from sayable.progress import log, stage
from sayable.runtime import cache, plugins
from sayable.runtime.backend import requested
from sayable.runtime.workers import Workers

_ARRAYS = ("offsets", "answers", "weights", "held", "links")


@dataclass(frozen=True)
class BaseStage:
    """A pipeline without its blend, and the blend's training data.

    This stage is cached, so a change to the blend's settings refits only the blend.
    """

    pipeline: Pipeline
    ranking: RankingData | None

    def save(self, folder: Path) -> None:
        self.pipeline.save(folder / "model")
        if ranking := self.ranking:
            (folder / "columns.json").write_text(json.dumps(ranking.columns), "utf-8")
            np.savez(folder / "tokens.npz", **{name: getattr(ranking, name) for name in _ARRAYS})
            with pa.output_stream(folder / "table.zst") as file:
                file.write(ranking.table.data.cast("B"))

    @classmethod
    def load(cls, folder: Path) -> Self:
        pipeline = Pipeline.load(folder / "model")
        if not (folder / "columns.json").exists():
            return cls(pipeline, None)
        columns = json.loads((folder / "columns.json").read_bytes())
        with pa.input_stream(folder / "table.zst") as file:
            table = np.frombuffer(file.read(), np.float32).reshape(-1, len(columns))
        with np.load(folder / "tokens.npz") as arrays:
            return cls(pipeline, RankingData(table, columns, **arrays))


@dataclass(frozen=True)
class PseudoLabels:
    """Sentences with predicted labels, and the confidence of each of their rows."""

    corpus: Corpus
    confidences: Floats

    @classmethod
    def of(cls, frames: Sequence[pd.DataFrame]) -> Self:
        """Combine frames that have a labelled file's columns and `confidence`."""
        confidences = np.concatenate([frame["confidence"].to_numpy(float) for frame in frames])
        return cls(Corpus.join(list(map(to_extra_corpus, frames))), confidences)

    def confident(self, threshold: float) -> Corpus:
        """Return the sentences in which every token has at least this confidence."""
        lowest = np.minimum.reduceat(self.confidences, self.corpus.tokens.offsets[:-1])
        return self.corpus.select(lowest >= threshold)

    def relabelled(self, teacher: Pipeline, held: Tokens) -> Self | None:
        """Label the sentences again with a fold's own model, dropping copies of held-out ones.

        The given labels came from a model that had seen the fold's labels, and would leak them.
        """
        tokens = self.corpus.tokens
        tokens = tokens.select(~np.isin(tokens.fingerprints, held.fingerprints))
        if not (teacher.blend and len(tokens)):
            return None
        prediction = teacher.predict(tokens)
        spoken, readings = pd.factorize(prediction.spoken())
        extra = np.ones(len(tokens.sizes), bool)
        corpus = Corpus(tokens, prediction.labels(), list(readings), spoken.astype(np.int32), extra)
        return type(self)(corpus, prediction.confidences())


@dataclass(frozen=True)
class Training:
    """The data and settings from which one pipeline is trained.

    Args:
        corpus: The labelled sentences.
        background: The counts from shards that are too large to hold in memory.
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
        """Read and combine the training data.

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
        summary = summarize_shards(
            shards, corpus.tokens.fingerprints, settings.shard_sample, workers
        )
        log.info(
            "Counted %s tokens of shards. The models also learn from %s of their hard sentences.",
            f"{summary.counts.times.sum() + len(summary.sample.tokens):,}",
            f"{len(summary.sample.extra):,}",
        )
        return cls(Corpus.join([corpus, summary.sample]), summary.counts, settings, pseudo)

    @property
    def only_counts(self) -> bool:
        """Whether this is the baseline, which is quicker to fit than to cache or pickle."""
        return self.settings.only == "frequency"

    def code(self) -> list[Any]:
        """Return the packages that training runs, and the features, models and rules in use."""
        features = [f for group in listed_features().values() for f in group.values()]
        own = ["competition.training.training", *_grammar_functions().values()]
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
        """Call `cache.reuse` with this training's key, extended by `inputs` and `code`."""
        if self.only_counts:
            return make()
        key = [
            self.corpus.digest(),
            self.background and self.background.digest(),
            self.pseudo and self.pseudo.corpus.tokens.digest(),
            replace(self.settings, fold_seed=0),
            {group: list(names) for group, names in listed_features().items()},
            [model.name for model in chosen_models(self.settings)],
            plugins.cache_key(),
            requested(),
        ]
        return cache.reuse(kind, make, [key, *inputs], [*self.code(), *code])


def as_labelled(source: Source) -> pd.DataFrame:
    """Return a frame as it is, or read it from a labelled file or a run's Parquet predictions."""
    if isinstance(source, pd.DataFrame):
        return source
    path = Path(source)
    is_parquet = path.suffix.lower() == ".parquet" and path.is_file()
    return read_parquet(path) if is_parquet else read_labelled(path)


def additions() -> dict[str, Any]:
    """Return what a plugin or a notebook has added, by names such as "model forest"."""
    groups = listed_features().values()
    parts: dict[str, Any] = {f"feature {n}": f for group in groups for n, f in group.items()}
    parts |= {f"model {name}": model for name, model in listed_models().items()}
    parts |= {f"grammar {name}": parse for name, parse in _grammar_functions().items()}
    return {name: p for name, p in parts.items() if not p.__module__.startswith("sayable.")}


def _grammar_functions() -> dict[str, Any]:
    return {
        f"{kind}.{pattern.parse.__name__}": pattern.parse
        for kind, grammar in grammars.ALL.items()
        for pattern in grammar.token_patterns
    }
