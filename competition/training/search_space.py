"""The settings that `tune` searches, and their ranges."""

from collections.abc import Sequence
from typing import Any

from optuna.distributions import (
    BaseDistribution,
    CategoricalDistribution,
    FloatDistribution,
    IntDistribution,
)

from sayable.competition.training.config import parse_value, split_assignment, with_values
from sayable.errors import SayableError
from sayable.models.settings import Settings
from sayable.models.stack.training import check_settings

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


def parse_space(ranges: Sequence[str], settings: Settings) -> dict[str, BaseDistribution]:
    """Return Optuna's distribution for each setting, by its dotted name.

    Args:
        ranges: Each is `NAME=LOW..HIGH` or `NAME=A,B,C`. A range is of whole numbers if both ends
            are, and on a log scale if it spans a factor of ten.
        settings: The settings that every end and choice is tried in, to refuse a bad one early.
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
