"""A whole run, from the competition's files to a finished run folder."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from sayable.competition.analysis.diagnostics import inspect
from sayable.competition.analysis.shift import measure_shift
from sayable.competition.demo import NOTICE, write_demo
from sayable.competition.files import read_test
from sayable.competition.runs import Recipe, Run, recording
from sayable.competition.sources import DataFiles, find_data
from sayable.competition.submission import ordered_like
from sayable.competition.training.corpora import to_tokens
from sayable.competition.training.cross_validation import out_of_fold
from sayable.competition.training.folds import check_folds
from sayable.competition.training.predicting import predict_frame
from sayable.competition.training.shards import Source
from sayable.competition.training.training import Training, additions, as_labelled
from sayable.models.pipeline import check_reads
from sayable.models.settings import Settings
from sayable.progress import log, stage
from sayable.runtime.workers import Workers


@dataclass(frozen=True)
class Experiment:
    """What to train on, how to validate it, and where the run goes.

    Args:
        extra: More training data: files, folders, or a run's test predictions as pseudo-labels.
        settings: The models' settings, and the seeds.
        folds: The number of folds. 0 skips cross-validation.
        only_fold: Validate this fold alone, counted from 0.
        blind: Hide every fifth sentence's errors.
        out: The folder of runs.
        name: The run's name.
        workers: Where folds and shards run.
    """

    extra: Sequence[Source] = ()
    settings: Settings = Settings()
    folds: int = 10
    only_fold: int | None = None
    blind: bool = False
    out: Path = Path("submissions")
    name: str | None = None
    workers: Workers = Workers()

    def run(self, data: DataFiles, *, demo: bool = False) -> Run:
        """Train on `data`, write the submission, and only then cross-validate."""
        started = time.monotonic()
        recording.check_destination(self.out, self.name, submission=not demo)
        check_reads(self.settings.only)
        with stage("reading"):
            test = ordered_like(read_test(data.test), data.sample)
            labelled, training = self._read(data.train)
        recipe = Recipe("run", demo=demo, data=str((data.folder or data.train.parent).absolute()))
        run = self._start(recipe, train=data.train, test=data.test, sample=data.sample)
        self._predict(run, training, test)
        del test  # The folds need the memory.
        self._cross_validate(run, labelled, training)
        return recording.finish_run(run, started)

    def demo(self) -> Run:
        """Run on a small competition that is generated."""
        log.info(NOTICE)
        with TemporaryDirectory(prefix="sayable-demo-") as folder:
            write_demo(Path(folder))
            return self.run(find_data(folder), demo=True)

    def validate(self, source: Source) -> Run:
        """Cross-validate on a labelled file or frame. The run has no submission and no model."""
        started = time.monotonic()
        recording.check_destination(self.out, self.name, submission=False)
        with stage("reading"):
            labelled, training = self._read(source)
        has_frame = any(isinstance(part, pd.DataFrame) for part in (source, *self.extra))
        run = self._start(Recipe("python" if has_frame else "validate"), train=source)
        self._cross_validate(run, labelled, training)
        return recording.finish_run(run, started)

    def _read(self, source: Source) -> tuple[pd.DataFrame, Training]:
        labelled = as_labelled(source)
        training = Training.of(labelled, self.extra, self.settings, self.workers)
        if self.folds:
            check_folds(training.corpus, self.folds, self.only_fold, source)
        return labelled, training

    def _start(self, recipe: Recipe, **files: Source | None) -> Run:
        roles = {role: [path] for role, path in files.items()}
        recipe = replace(
            recipe,
            name=self.name,
            folds=self.folds,
            only_fold=self.only_fold,
            blind=self.blind,
            additions=list(additions()),
            **recording.describe_inputs({**roles, "extra": self.extra}),
        )
        return recording.start_run(self.out, recipe, self.settings)

    def _predict(self, run: Run, training: Training, test: pd.DataFrame) -> None:
        with stage("training"):
            pipeline = training.fit()
            pipeline.save(run.model)
        with stage("predicting"):
            predicted = predict_frame(pipeline, test)
            recording.store_test(run, predicted)
        classes = predicted["class"].cat.codes.to_numpy() if "class" in predicted else None
        run.write("shift", measure_shift(training.corpus, to_tokens(test), classes))
        run.write("diagnostics", inspect(pipeline))

    def _cross_validate(self, run: Run, labelled: pd.DataFrame, training: Training) -> None:
        if self.folds:
            result = out_of_fold(labelled, training, self.folds, self.only_fold, self.workers)
            recording.store_out_of_fold(run, result.frame)
            run.write("diagnostics", run.read("diagnostics") or result.diagnostics)
