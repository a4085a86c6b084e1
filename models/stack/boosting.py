"""How the gate and the blend fit their trees."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from sayable.errors import SayableError
from sayable.features.arrays import Floats
from sayable.models.settings import TreeSettings
from sayable.trees import Trees

FILE = "trees.txt.gz"

_ROWS_FOR_THREADS = 20_000  # Below this, threads gain little, and on a busy machine lose much.

Objective = Callable[[Floats, object], tuple[Floats, Floats]]


def fit_trees(
    table: Floats,
    objective: str | Objective,
    settings: TreeSettings,
    seed: int,
    threads: int = 0,
    **dataset: Any,
) -> Trees:
    """Fit trees that come out the same for a seed, on any number of cores.

    Args:
        table: The features.
        objective: LightGBM's name for a loss, or a function that gives its two derivatives.
        settings: The trees' settings.
        seed: Seeds the choice of features.
        threads: How many to use, or 0 for OpenMP's default.
        dataset: Arguments for `lightgbm.Dataset`.
    """
    parameters = {
        "num_iterations": settings.trees,
        "num_leaves": settings.leaves,
        "learning_rate": settings.learning_rate,
        "feature_fraction": settings.feature_share,
        "min_data_in_leaf": settings.leaf_rows,
        "lambda_l2": settings.l2,
        # A leaf of near-certain rows has almost no curvature to restrain it.
        "max_delta_step": 3,
        "feature_pre_filter": False,
        "seed": seed,
        "deterministic": True,
        "force_col_wise": True,
        "num_threads": threads if len(table) > _ROWS_FOR_THREADS else 1,
        "verbosity": -1,
        **settings.lightgbm,
        "objective": objective,
    }
    rounds = parameters.pop("num_iterations")
    return Trees.fit(table, parameters, rounds, **dataset)


def spare_threads() -> int:
    """Return how many threads trees may use while a network trains on one core."""
    import loky

    limit = os.environ.get("OMP_NUM_THREADS", "")
    return max(1, (int(limit) if limit.isdigit() else int(loky.cpu_count())) - 1)


def check_lightgbm(section: str, settings: TreeSettings) -> None:
    """Refuse parameters that LightGBM would ignore in silence, or reject after minutes of work."""
    if not settings.lightgbm:
        return
    import lightgbm

    def dump(parameters: dict[str, Any]) -> str:
        table = np.arange(100.0)[:, None]
        trial = replace(settings, lightgbm=parameters | {"num_iterations": 1})
        trees = fit_trees(table, "binary", trial, 0, 1, label=table[:, 0] % 2)
        return trees.booster.model_to_string()

    # A saved model lists every parameter of training by its main name.
    known = set(re.findall(r"^\[(\w+): ", dump({}), re.MULTILINE)) - {"objective"}
    if unknown := sorted(settings.lightgbm.keys() - known):
        raise SayableError(
            f"{section}.lightgbm.{unknown[0]} cannot be set. Use a parameter's main name, not an "
            "alias, from https://lightgbm.readthedocs.io/en/stable/Parameters.html. "
            "The objective is fixed."
        )
    try:
        dump(settings.lightgbm)
    except (lightgbm.basic.LightGBMError, TypeError, ValueError) as error:
        raise SayableError(f"LightGBM refuses {section}.lightgbm: {str(error).strip()}") from None
