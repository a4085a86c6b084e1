"""Which tokens are worth the costly models' time. The screen and the LSTM's sample both ask."""

from dataclasses import dataclass
from typing import Annotated, Any

from annotated_types import Ge, Le

from sayable.features.arrays import Ints


@dataclass(frozen=True)
class DoubtSettings:
    everything: bool = False
    settled_after: Annotated[int, Ge(1)] = 8
    routine_after: Annotated[int, Ge(1)] = 200
    tolerance: Annotated[float, Ge(0), Le(0.5)] = 0.002
    repeats: Annotated[int, Ge(1)] | None = None

    def settles(self, unchanged: int | Ints, uses: int | Ints) -> Any:
        """Return whether a token, or each of several, was left alone often enough to stay so.

        >>> DoubtSettings().settles(8, 8), DoubtSettings().settles(80, 81)
        (True, False)
        """
        return (unchanged >= self.settled_after) & (unchanged >= uses * (1 - self.tolerance))
