"""Searches settings with Optuna, and scores the winner on sentences that the search never saw."""

import hashlib
import json
import math
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import optuna
from optuna.distributions import BaseDistribution, distribution_to_json

from sayable.competition.analysis.metrics import token_losses
from sayable.competition.files import read_labelled
from sayable.competition.runs import Run, recording
from sayable.competition.runs.code import code_hash
from sayable.competition.runs.copies import SEARCHES, check_unedited, write_copy
from sayable.competition.training.config import as_toml, with_values
from sayable.competition.training.cross_validation import out_of_fold
from sayable.competition.training.folds import assign_folds, check_folds, split
from sayable.competition.training.run import Experiment
from sayable.competition.training.search_space import DEFAULT_SPACE, parse_space
from sayable.competition.training.training import Training
from sayable.errors import SayableError
from sayable.models.settings import Settings
from sayable.progress import log
from sayable.runtime import storage

FORMAT = 2
HOLDOUT_FOLDS = 5  # The first of these is kept from the search.

_RANDOM_TRIALS = 5  # Before the sampler starts to model the loss.


@dataclass(frozen=True)
class Trial:
    """The `values` that Optuna drew, by their dotted names, and their out-of-fold `log_loss`."""

    values: dict[str, Any]
    log_loss: float = math.inf

    def rounded(self) -> dict[str, Any]:
        """Return the values as they are used: to three digits, for a config that people read."""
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
        config: The TOML file that holds its settings.
        start: The run that scores the starting settings on the held-out sentences.
        winner: The run that scores the best trial on them.
    """

    trials: list[Trial]
    best: Trial
    config: Path
    start: Run
    winner: Run


def tune(
    path: Path, experiment: Experiment, trials: int, ranges: Sequence[str] = DEFAULT_SPACE
) -> Tuned:
    """Search for the settings with the lowest log loss, going on from an earlier equal search.

    Args:
        path: The labelled file. A fifth of its sentences is held out.
        experiment: The starting settings, the extra data, and the folds that each trial is scored
            on. Its name is that of the config and of the winner's run.
        trials: How many trials there are to be in all, earlier ones included.
        ranges: What to search, as `parse_space` takes it.
    """
    settings, out, name = experiment.settings, experiment.out, experiment.name or "tuned"
    if settings.only not in (None, "blend"):
        raise SayableError(f'tune needs the blend. Remove the setting only = "{settings.only}".')
    space, config = parse_space(ranges, settings), out / f"{name}.toml"
    for run_name in (name, f"{name}-start"):
        recording.check_destination(out, run_name, submission=False)
    check_unedited(config)

    objective = _objective(path, experiment)
    folder = out / SEARCHES / _key(path, experiment, space)
    done = _search(objective, space, folder, trials, settings)
    best = min(done, key=lambda trial: trial.log_loss)
    tuned = best.applied(settings)
    kept = folder / f"trial-{done.index(best)}.toml"
    with storage.atomic(kept) as draft:
        draft.write_text(as_toml(tuned), "utf-8")
    write_copy(kept, config)

    holdout = replace(experiment, folds=HOLDOUT_FOLDS, only_fold=0)
    start = replace(holdout, name=f"{name}-start").validate(path)
    winner = replace(holdout, name=name, settings=tuned).validate(path)
    return Tuned(done, best, config, start, winner)


def _objective(path: Path, experiment: Experiment) -> Callable[[Settings], float]:
    """Return the log loss of settings, on data that has no copy of a held-out sentence."""
    labelled = read_labelled(path)
    training = Training.of(labelled, experiment.extra, experiment.settings, experiment.workers)
    corpus = training.corpus
    check_folds(corpus, HOLDOUT_FOLDS, None, path)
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
        log.info("Going on after trial %d of the search in %s", len(done) - 1, folder)
    study = optuna.create_study(direction="minimize")
    for trial in done[1:]:
        study.add_trial(
            optuna.create_trial(params=trial.values, distributions=space, value=trial.log_loss)
        )
    for number in range(len(done), count + 1):
        # Seeded trial by trial, a search that is stopped and resumed makes the same trials.
        seed = (settings.seed + number) % 2**31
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


def _key(path: Path, experiment: Experiment, space: dict[str, BaseDistribution]) -> str:
    """Name a search for all that its losses depend on."""
    inputs = recording.describe_inputs({"train": [path], "extra": experiment.extra})["inputs"]
    parts = [
        list(inputs.values()),
        asdict(experiment.settings),
        {name: distribution_to_json(distribution) for name, distribution in space.items()},
        [experiment.folds, experiment.only_fold],
        code_hash(),
    ]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:12]
