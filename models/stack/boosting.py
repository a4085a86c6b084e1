"""Fits the trees of the gate and the blend, and checks the user's LightGBM parameters."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from sayable.errors import SayableError
from sayable.features.arrays import Bools, Floats, Ints, inclusion_probabilities
from sayable.models.settings import TreeSettings
from sayable.trees import Objective, Trees, softmax_objective

FILE = "trees.txt.gz"
TOKENS_FOR_SUBSAMPLING = 100_000

_ROWS_FOR_THREADS = 20_000  # Below this, threads gain little, and on a busy machine lose much.
_ROWS_FOR_BINS = 100_000  # Half of LightGBM's default, because sorting the sample is slow.
_SUBSAMPLE_SHARE = 0.25
_LEAST_GRADIENT = 1e-3  # Bounds the sample weights.
# The parameters that have a value for each column, and the value that has no effect.
_BY_COLUMN = {
    "monotone_constraints": 0,
    "feature_contri": 1,
    "max_bin_by_feature": 255,
    "cegb_penalty_feature_lazy": 0,
    "cegb_penalty_feature_coupled": 0,
}


@dataclass(frozen=True)
class TreeData:
    """What trees learn from.

    Args:
        table: The features.
        columns: The names of its columns.
        right: Each row's label.
        weights: Each row's sample weight.
        group_ids: Each row's token, for a softmax over a token's rows. With None, each row is a
            token and the loss is binary.
        categorical: The names of the categorical columns.
    """

    table: Floats
    columns: list[str]
    right: Bools
    weights: Floats
    group_ids: Ints | None = None
    categorical: Sequence[str] = ()

    @property
    def tokens(self) -> Ints:
        """Each row's token, numbered from 0 without gaps."""
        if self.group_ids is None:
            return np.arange(len(self.table))
        return np.unique(self.group_ids, return_inverse=True)[1]

    def fit(self, parameters: dict[str, Any], rounds: int, start: Trees | None = None) -> Trees:
        """Fit trees on every row. The arguments are those of `Trees.fit`."""
        dataset: dict[str, Any] = {"label": self.right}
        if self.categorical:
            dataset["categorical_feature"] = [*map(self.columns.index, self.categorical)]
        objective: str | Objective = "binary"
        if self.group_ids is None:
            dataset["weight"] = self.weights
        else:
            objective = softmax_objective(self.group_ids, self.right, self.weights)
        return Trees.fit(
            self.table, parameters | {"objective": objective}, rounds, start, **dataset
        )

    def subsample(self, share: float, seed: int, trees: Trees | None = None) -> Self:
        """Draw a share of the tokens, in proportion to their gradients if trees are given.

        Inverse weights keep the sum of the gradients unbiased.
        """
        tokens = self.tokens
        kept: Floats = np.full(tokens.max() + 1, share)
        if trees:
            objective = softmax_objective(tokens, self.right, self.weights)
            gradients, _ = objective(trees.scores(self.table), None)
            importance = np.maximum(np.bincount(tokens, np.abs(gradients)), _LEAST_GRADIENT)
            kept = inclusion_probabilities(importance, share * len(importance))
        rows = (np.random.default_rng(seed).random(len(kept)) < kept)[tokens]
        return replace(
            self,
            table=self.table[rows],
            right=self.right[rows],
            weights=(self.weights / kept[tokens])[rows],
            group_ids=None if self.group_ids is None else self.group_ids[rows],
        )


def fit_trees(
    data: TreeData, settings: TreeSettings, seed: int, threads: int = 0, subsample: bool = False
) -> Trees:
    """Fit trees that are the same for a given seed on any number of cores.

    Args:
        data: The training data.
        settings: The trees' settings.
        seed: Seeds the sampling of features and tokens.
        threads: The number of threads, or 0 for OpenMP's default.
        subsample: Fit the first eighth of the trees on a random sample. Most tokens are then nearly
            certain, so fit the others on a sample that favours those that are not.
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
        "num_threads": threads if len(data.table) > _ROWS_FOR_THREADS else 1,
        "verbosity": -1,
        **settings.lightgbm,
    }
    for name in _BY_COLUMN.keys() & parameters.keys():
        parameters[name] = _by_column(name, parameters[name], data.columns)
    rounds = parameters.pop("num_iterations")
    first_rounds = rounds // 8
    # Dart and random forests rescale their earlier trees, so they cannot be continued.
    if not (subsample and first_rounds and parameters.get("boosting", "gbdt") == "gbdt"):
        return data.fit(parameters, rounds)
    # Each draw of tokens or features needs its own seed, or it would repeat an earlier one.
    first = data.subsample(_SUBSAMPLE_SHARE, seed ^ 1).fit(parameters, first_rounds)
    uncertain = data.subsample(_SUBSAMPLE_SHARE, seed ^ 2, first)
    return uncertain.fit(parameters | {"seed": seed ^ 1}, rounds - first_rounds, first)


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


def check_lightgbm(section: str, settings: TreeSettings) -> None:
    """Try the parameters on a toy table, to catch any that LightGBM would ignore or reject later.

    Args:
        section: "gate" or "blend".
        settings: The trees' settings.
    """
    if not settings.lightgbm:
        return
    rows, is_blend = np.arange(100), section == "blend"
    toy = TreeData(
        rows[:, None] / 1, ["x"], rows % 2 == 1, np.ones(100), rows if is_blend else None
    )

    def dump(parameters: dict[str, Any]) -> str:
        # The real columns are not known yet, so `fit_trees` checks those parameters itself.
        general = {name: value for name, value in parameters.items() if name not in _BY_COLUMN}
        trial = replace(settings, lightgbm=general | {"num_iterations": 1})
        return fit_trees(toy, trial, 0, 1).booster.model_to_string()

    # A saved model lists every training parameter by its main name.
    known = set(re.findall(r"^\[(\w+): ", dump({}), re.MULTILINE)) - {"objective"}
    if unknown := sorted(settings.lightgbm.keys() - known):
        raise SayableError(
            f"{section}.lightgbm.{unknown[0]} cannot be set. Use a parameter's main name, not an "
            "alias, from https://lightgbm.readthedocs.io/en/stable/Parameters.html. "
            "The objective is fixed."
        )
    if is_blend and settings.lightgbm.get("boosting") in ("rf", "random_forest"):
        raise SayableError(
            f"{section}.lightgbm.boosting cannot be rf: LightGBM's random forest does not support "
            "a custom objective, which the blend has. Use gbdt or dart, or set rf for the gate."
        )
    try:
        dump(settings.lightgbm)
    except SayableError as error:
        raise SayableError(f"{section}.lightgbm cannot be used. {error}") from None
