"""LightGBM as the gate and the blend both use it."""

import gzip
from collections.abc import Callable
from pathlib import Path

import lightgbm
import numpy as np

from sayable.features.arrays import Floats
from sayable.models.settings import TreeSettings

Objective = Callable[[Floats, lightgbm.Dataset], tuple[Floats, Floats]]

_ROWS_PER_THREAD = 64  # Below this, waking a second thread costs more than it saves.


def grow(
    data: lightgbm.Dataset, objective: str | Objective, settings: TreeSettings, seed: int
) -> lightgbm.Booster:
    """Fit trees that come out the same for a seed, on any number of cores."""
    parameters = {
        "objective": objective,
        "num_leaves": settings.leaves,
        "learning_rate": settings.learning_rate,
        "feature_fraction": settings.feature_share,
        "min_data_in_leaf": settings.leaf_rows,
        "lambda_l2": settings.l2,
        "max_delta_step": 3,  # A leaf of near-certain rows has almost no curvature to restrain it.
        "feature_pre_filter": False,
        "seed": seed,
        "deterministic": True,
        "force_col_wise": True,
        "verbosity": -1,
    }
    return lightgbm.train(parameters, data, settings.trees)


def scores(trees: lightgbm.Booster, table: Floats) -> Floats:
    """Return the trees' log-odds for each line of the table."""
    threads = 1 if len(table) < _ROWS_PER_THREAD else 0
    return np.asarray(trees.predict(table, raw_score=True, num_threads=threads))


def save(trees: lightgbm.Booster, folder: Path) -> None:
    # Gzip's checksum catches damage, which LightGBM's own parser can answer by aborting.
    (folder / "trees.txt.gz").write_bytes(gzip.compress(trees.model_to_string().encode(), mtime=0))


def load(folder: Path) -> lightgbm.Booster:
    return lightgbm.Booster(
        model_str=gzip.decompress((folder / "trees.txt.gz").read_bytes()).decode()
    )
