"""Fits the trees of the gate and the blend, and checks the user's LightGBM parameters."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from sayable.errors import SayableError
from sayable.features.arrays import Floats
from sayable.models.settings import TreeSettings
from sayable.trees import Objective, Trees

FILE = "trees.txt.gz"

_ROWS_FOR_THREADS = 20_000  # Below this, threads gain little, and on a busy machine lose much.
_ROWS_FOR_BINS = 100_000  # Half of LightGBM's default, because sorting the sample is slow.
# The parameters that have a value for each column, and the value that has no effect.
_BY_COLUMN = {
    "monotone_constraints": 0,
    "feature_contri": 1,
    "max_bin_by_feature": 255,
    "cegb_penalty_feature_lazy": 0,
    "cegb_penalty_feature_coupled": 0,
}


def fit_trees(
    table: Floats,
    columns: list[str],
    objective: str | Objective,
    settings: TreeSettings,
    seed: int,
    threads: int = 0,
    **dataset: Any,
) -> Trees:
    """Fit trees that are the same for a given seed on any number of cores.

    Args:
        table: The features.
        columns: The names of its columns.
        objective: LightGBM's name for a loss, or a function that returns gradients and Hessians.
        settings: The trees' settings.
        seed: Seeds the sampling of features.
        threads: The number of threads, or 0 for OpenMP's default.
        dataset: Arguments for `lightgbm.Dataset`.
    """
    parameters = {
        "num_iterations": settings.trees,
        "num_leaves": settings.leaves,
        "learning_rate": settings.learning_rate,
        "feature_fraction": settings.feature_share,
        "min_data_in_leaf": settings.leaf_rows,
        "lambda_l2": settings.l2,
        # A leaf of near-certain rows has a tiny Hessian, so its value must be limited.
        "max_delta_step": 3,
        "feature_pre_filter": False,
        "bin_construct_sample_cnt": _ROWS_FOR_BINS,
        "seed": seed,
        "deterministic": True,
        "force_col_wise": True,
        "num_threads": threads if len(table) > _ROWS_FOR_THREADS else 1,
        "verbosity": -1,
        **settings.lightgbm,
        "objective": objective,
    }
    for name in _BY_COLUMN.keys() & parameters.keys():
        parameters[name] = _by_column(name, parameters[name], columns)
    rounds = parameters.pop("num_iterations")
    return Trees.fit(table, parameters, rounds, **dataset)


def _by_column(name: str, given: object, columns: list[str]) -> list[Any]:
    """Return a value for each column, from a list of them or a dict by column name."""
    if isinstance(given, Mapping):
        if unknown := [column for column in given if column not in columns]:
            raise SayableError(
                f'lightgbm.{name} names "{unknown[0]}", which is not a column. '
                f"The columns are: {', '.join(columns)}."
            )
        return [given.get(column, _BY_COLUMN[name]) for column in columns]
    if not isinstance(given, list | tuple) or len(given) != len(columns):
        raise SayableError(
            f"lightgbm.{name} needs a list of {len(columns)} values, one for each column, "
            'or values by column name, as in { "times seen" = 1 }.'
        )
    return list(given)


def check_lightgbm(section: str, settings: TreeSettings, objective: str | Objective) -> None:
    """Try the parameters on a toy table, to catch any that LightGBM would ignore or reject later.

    Args:
        section: "gate" or "blend", for the error message.
        settings: The trees' settings.
        objective: The kind of objective that the trees will have, for a table of 100 rows.
    """
    if not settings.lightgbm:
        return

    def dump(parameters: dict[str, Any]) -> str:
        table = np.arange(100.0)[:, None]
        # The real columns are not known yet, so `fit_trees` checks those parameters itself.
        general = {name: value for name, value in parameters.items() if name not in _BY_COLUMN}
        trial = replace(settings, lightgbm=general | {"num_iterations": 1})
        trees = fit_trees(table, ["x"], objective, trial, 0, 1, label=table[:, 0] % 2)
        return trees.booster.model_to_string()

    # A saved model lists every training parameter by its main name.
    known = set(re.findall(r"^\[(\w+): ", dump({}), re.MULTILINE)) - {"objective"}
    if unknown := sorted(settings.lightgbm.keys() - known):
        raise SayableError(
            f"{section}.lightgbm.{unknown[0]} cannot be set. Use a parameter's main name, not an "
            "alias, from https://lightgbm.readthedocs.io/en/stable/Parameters.html. "
            "The objective is fixed."
        )
    if callable(objective) and settings.lightgbm.get("boosting") in ("rf", "random_forest"):
        raise SayableError(
            f"{section}.lightgbm.boosting cannot be rf: LightGBM's random forest does not support "
            "a custom objective, which the blend has. Use gbdt or dart, or set rf for the gate."
        )
    try:
        dump(settings.lightgbm)
    except SayableError as error:
        raise SayableError(f"{section}.lightgbm cannot be used. {error}") from None
