"""The prefilter's thresholds, which the LSTM's sample shares."""

from dataclasses import dataclass
from typing import Annotated, Any

from annotated_types import Ge, Le

from sayable.features.arrays import Ints
from sayable.features.checked import Checked


@dataclass(frozen=True)
class DoubtSettings(Checked):
    """Which tokens are ambiguous. The others are prefiltered: they are read without the models.

    Args:
        everything: Whether to treat every token as ambiguous.
        settled_after: The unchanged uses after which a word is always left unchanged.
        routine_after: The distinct training tokens after which a shape has a default reading.
        tolerance: The share of exceptions that either may have.
        repeats: The most rows of one (token, reading) pair that the trees learn from.
        rows: The most ambiguous rows that the trees learn from. Easy ones are dropped first.
    """

    everything: bool = False
    settled_after: Annotated[int, Ge(1)] = 8
    routine_after: Annotated[int, Ge(1)] = 200
    tolerance: Annotated[float, Ge(0), Le(0.5)] = 0.002
    repeats: Annotated[int, Ge(1)] | None = None
    rows: Annotated[int, Ge(100)] = 200_000

    def settles(self, unchanged: int | Ints, uses: int | Ints) -> Any:
        """Return whether a token, or each of several, was left alone often enough to stay so.

        >>> DoubtSettings().settles(8, 8), DoubtSettings().settles(80, 81)
        (True, False)
        """
        return (unchanged >= self.settled_after) & (unchanged >= uses * (1 - self.tolerance))
