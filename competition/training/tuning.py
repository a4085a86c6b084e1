"""Searches settings with Optuna, and scores the best trial on held-out sentences."""

import hashlib
import json
import math
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any
from uuid import uuid4

import numpy as np
import optuna
from optuna.distributions import (
    BaseDistribution,
    CategoricalDistribution,
    FloatDistribution,
    IntDistribution,
    distribution_to_json,
)

from sayable.competition.analysis.metrics import token_losses
from sayable.competition.comparison import Comparison, compare_runs
from sayable.competition.runs import Run, recording
from sayable.competition.runs.code import code_hash
from sayable.competition.training.config import as_toml, parse_value, split_assignment, with_values
from sayable.competition.training.cross_validation import out_of_fold
from sayable.competition.training.folds import assign_folds, check_folds, split
from sayable.competition.training.run import Experiment
from sayable.competition.training.shards import Source
from sayable.competition.training.training import Training, additions, as_labelled
from sayable.errors import SayableError
from sayable.models.settings import Settings
from sayable.models.stack.training import check_settings
from sayable.progress import log
from sayable.runtime import cache, plugins, storage
from sayable.runtime.workers import Workers

FORMAT = 2
SEARCHES = "tuning"  # The folder, beside the runs, that stores the trials.
HOLDOUT_FOLDS = 5  # The first of these folds is held out from the search.

_RANDOM_TRIALS = 5  # Before the sampler starts to model the loss.

# Only the blend's, so that a trial refits nothing else.
DEFAULT_SPACE = (
    "blend.trees=100..800",
    "blend.leaves=15..255",
    "blend.learning_rate=0.015..0.2",
    "blend.feature_share=0.05..0.6",
    "blend.leaf_rows=2..100",
    "blend.l2=0.01..30",
)

_FIXED = ("fold_seed", "only")  # A trial must have the same folds as the others, and a blend.


@dataclass(frozen=True)
class Trial:
    """The `values` that Optuna drew, by their dotted names, and their out-of-fold `log_loss`."""

    values: dict[str, Any]
    log_loss: float = math.inf

    def rounded(self) -> dict[str, Any]:
        """Return the values as they are used: rounded to three significant digits."""
        return {k: float(f"{v:.3g}") if isinstance(v, float) else v for k, v in self.values.items()}

    def applied(self, start: Settings) -> Settings:
        """Return the settings `start` with this trial's values."""
        return with_values(start, self.rounded(), "A trial")


@dataclass(frozen=True)
class Tuned:
    """What a search found.

    Attributes:
        trials: All of them in order, after the starting settings, which are trial 0.
        best: The one with the lowest log loss.
        held_out: The best trial compared with the starting settings, on held-out sentences.
        improved: Whether it has a lower log loss there, and an accuracy that is no lower.
        settings: The best trial's settings if it improved, and otherwise the starting ones.
        config: The TOML file that holds `settings`.
        start: The run that scores the starting settings on the held-out sentences.
        winner: The run that scores the best trial on them.
    """

    trials: list[Trial]
    best: Trial
    held_out: Comparison
    improved: bool
    settings: Settings
    config: Path
    start: Run
    winner: Run


def tune(
    labelled: Source,
    extra: Source | Sequence[Source] = (),
    settings: Settings = Settings(),
    *,
    trials: int = 30,
    search: Sequence[str] = DEFAULT_SPACE,
    folds: int = 3,
    only_fold: int | None = None,
    workers: Workers = Workers(),
    name: str = "tuned",
    out: Path | str = "submissions",
    blind: bool = False,
) -> Tuned:
    """Search for the settings with the lowest log loss. An identical earlier search is resumed.

    Args:
        labelled: Labelled tokens, or the path of a labelled file. A fifth of the sentences is
            held out from the search, to check its result.
        extra: More training data, as for `train`.
        settings: The starting settings, which are trial 0.
        trials: The total number of trials, including those of earlier calls.
        search: The settings to search, each as "NAME=LOW..HIGH" or "NAME=A,B,C".
        folds: The number of folds on which each trial is scored.
        only_fold: Score each trial on this fold alone, counted from 0.
        workers: Where the folds run.
        name: The name of the best trial's run, and of the config `NAME.toml`.
        out: The folder of runs.
        blind: Hide every fifth sentence's errors in the two held-out runs.
    """
    out, extra = Path(out), [extra] if isinstance(extra, Source) else extra
    if settings.only not in (None, "blend"):
        raise SayableError(f'tune needs the blend. Remove the setting only = "{settings.only}".')
    space = parse_space([search] if isinstance(search, str) else search, settings)
    config, copies = out / f"{name}.toml", partial((out / SEARCHES).glob, "*/trial-*.toml")
    for run_name in (name, f"{name}-start"):
        recording.check_destination(out, run_name, submission=False)
    storage.check_overwrite(config, copies())

    experiment = Experiment(extra, settings, folds, only_fold, blind, out, name, workers)
    objective = _objective(labelled, experiment)
    folder = out / SEARCHES / _key(labelled, experiment, space)
    done = _search(objective, space, folder, trials, settings)
    best = min(done, key=lambda trial: trial.log_loss)

    holdout = replace(experiment, folds=HOLDOUT_FOLDS, only_fold=0)
    start = replace(holdout, name=f"{name}-start").validate(labelled)
    winner = replace(holdout, settings=best.applied(settings)).validate(labelled)
    held_out = compare_runs(start, winner)
    improved = is_improvement(held_out)
    chosen = best if improved else done[0]
    kept = folder / f"trial-{done.index(chosen)}.toml"
    for writing in (storage.atomic(kept), storage.overwriting(config, copies())):
        with writing as draft:
            draft.write_text(as_toml(chosen.applied(settings)), "utf-8")
    return Tuned(done, best, held_out, improved, chosen.applied(settings), config, start, winner)


def is_improvement(held_out: Comparison) -> bool:
    """Return whether the second run has a lower log loss than the first, and no more errors."""
    lower = (held_out.second.log_loss or 0) < (held_out.first.log_loss or 0)
    return lower and held_out.overall.fixed >= held_out.overall.broken


def _objective(source: Source, experiment: Experiment) -> Callable[[Settings], float]:
    """Return a function from settings to log loss, on data without the held-out sentences."""
    labelled = as_labelled(source)
    training = Training.of(labelled, experiment.extra, experiment.settings, experiment.workers)
    corpus = training.corpus
    check_folds(corpus, HOLDOUT_FOLDS, None, source)
    held = assign_folds(corpus, HOLDOUT_FOLDS, experiment.settings.fold_seed) == 0
    labelled = labelled[~np.repeat(held, corpus.tokens.sizes)[: len(labelled)]]
    training = replace(training, corpus=split(corpus, held)[0])

    def log_loss(settings: Settings) -> float:
        folds = experiment.folds, experiment.only_fold
        trial = replace(training, settings=settings)
        rows = out_of_fold(labelled, trial, *folds, experiment.workers).frame
        return float(token_losses(rows).mean())

    return log_loss


def _search(
    objective: Callable[[Settings], float],
    space: dict[str, BaseDistribution],
    folder: Path,
    count: int,
    settings: Settings,
) -> list[Trial]:
    done = _stored_trials(folder)
    if done:
        log.info("Resuming after trial %d of the search in %s", len(done) - 1, folder)
    study = optuna.create_study(direction="minimize")
    for trial in done[1:]:
        study.add_trial(
            optuna.create_trial(params=trial.values, distributions=space, value=trial.log_loss)
        )
    for number in range(len(done), count + 1):
        # Each trial has its own seed, so a resumed search makes the same trials.
        seed = int(np.random.SeedSequence([settings.seed, number]).generate_state(1)[0])
        study.sampler = optuna.samplers.TPESampler(n_startup_trials=_RANDOM_TRIALS, seed=seed)
        asked = study.ask(space) if number else None
        trial = Trial(asked.params if asked else {})
        loss = objective(trial.applied(settings))
        done.append(replace(trial, log_loss=loss))
        if asked:
            study.tell(asked, loss)
        folder.mkdir(parents=True, exist_ok=True)
        storage.write_manifest(folder, "search", FORMAT, {"trials": list(map(asdict, done))})
        lowest = min(trial.log_loss for trial in done)
        log.info("trial %d of %d: log loss %.6f, best %.6f", number, count, loss, lowest)
    return done


def _stored_trials(folder: Path) -> list[Trial]:
    if not (folder / "search.json").exists():
        return []
    with storage.reading(folder, "search"):
        return [Trial(**t) for t in storage.read_manifest(folder, "search", FORMAT)["trials"]]


def _key(source: Source, experiment: Experiment, space: dict[str, BaseDistribution]) -> str:
    """Hash everything that a search's losses depend on."""
    inputs = recording.describe_inputs({"train": [source], "extra": experiment.extra})["inputs"]
    parts = [
        list(inputs.values()),
        asdict(experiment.settings),
        {name: distribution_to_json(distribution) for name, distribution in space.items()},
        [experiment.folds, experiment.only_fold],
        code_hash(),
        plugins.cache_key(),
        # An edit to a notebook's code cannot be detected, so such a search is never resumed.
        all(map(cache.is_tracked, additions().values())) or uuid4().hex,
    ]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:12]


def parse_space(ranges: Sequence[str], settings: Settings) -> dict[str, BaseDistribution]:
    """Return Optuna's distribution for each setting, by its dotted name.

    Args:
        ranges: Each is `NAME=LOW..HIGH` or `NAME=A,B,C`. A range is over integers if both ends
            are integers, and on a log scale if it spans a factor of ten.
        settings: The starting settings. Every bound and choice is validated against them.
    """
    space = {}
    for text in ranges:
        name, given = split_assignment(text, "--search", "blend.leaves=15..255")
        if name in _FIXED:
            raise SayableError(f"--search {text}: {name} must be the same in every trial.")
        values = [parse_value(part) for part in given.split(".." if ".." in given else ",")]
        space[name] = _range(text, values) if ".." in given else _choices(text, values)
        for value in values:
            check_settings(with_values(settings, {name: value}, f"--search {text}"))
    return space


def _range(text: str, ends: list[Any]) -> BaseDistribution:
    types = {type(end) for end in ends}
    if len(ends) != 2 or not types <= {int, float} or not -1e300 < ends[0] < ends[1] < 1e300:
        raise SayableError(f"--search {text}: a range is two numbers, the lower first: 15..255")
    low, high = ends
    log = low > 0 and high >= 10 * low
    return (IntDistribution if types == {int} else FloatDistribution)(low, high, log=log)


def _choices(text: str, values: list[Any]) -> BaseDistribution:
    if len(values) < 2 or not all(isinstance(v, str | int | float | None) for v in values):
        raise SayableError(
            f"--search {text}: give a range (15..255) or choices (31,63,127). "
            "To fix one value, use --set."
        )
    return CategoricalDistribution(values)
