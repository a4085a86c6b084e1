"""The CRF's weights, packed so that one addition updates the scores of all rules.

A feature has a weight for each name, where a name is a rule or a set of rules with tied weights.
A feature's weights are the 16-bit fields of one long integer, so adding two integers adds all the
fields at once. For the few features of one span, that is several times faster than NumPy.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import lshift
from typing import Self

UNIT = 0.02  # Weights are whole multiples of this.

_BITS = 16
_MASK = (1 << _BITS) - 1
_ZERO = 1 << (_BITS - 1)  # Added to each field, so that none is negative and borrows from the next.

Key = tuple[str, str]  # A name and a feature.


class _Packed(dict[str, int]):
    """Parses a feature's weights when a text first has the feature."""

    def __init__(self, rows: Mapping[str, str], fields: int) -> None:
        self._rows = rows
        self._shifts = {str(field): _BITS * field for field in range(fields)}

    def __missing__(self, feature: str) -> int:
        cells = self._rows[feature].split()
        packed = sum(map(lshift, map(int, cells[1::2]), map(self._shifts.__getitem__, cells[::2])))
        self[feature] = packed
        return packed


class Weights:
    """A weight for each pair of a name and a feature.

    Args:
        names: The name of each field.
        rows: For each feature, alternating field indices and weights in `UNIT`s, separated by
            spaces.

    >>> weights = Weights(["year", "count"], {"l1=in": "0 100 1 -25", "size=4": "1 50"})
    >>> total = weights.zero + weights.pack(["l1=in", "size=4", "unknown"])
    >>> [weights.score(total, weights.shifts([name])) for name in weights.names]
    [2.0, 0.5]
    """

    def __init__(self, names: Sequence[str], rows: Mapping[str, str]) -> None:
        self.names, self.rows = names, rows
        self.zero = sum(_ZERO << _BITS * field for field in range(len(names)))
        self._shifts = {name: _BITS * field for field, name in enumerate(names)}
        self._has, self._get = rows.__contains__, _Packed(rows, len(names)).__getitem__

    @classmethod
    def of(cls, values: Mapping[Key, float]) -> Self:
        """Round and pack some weights."""
        units = {key: count for key, value in values.items() if (count := round(value / UNIT))}
        # The most used names get the lowest fields, which keeps most packed integers short.
        names = [name for name, _ in Counter(name for name, _ in units).most_common()]
        fields = {name: field for field, name in enumerate(names)}
        rows: defaultdict[str, list[str]] = defaultdict(list)
        for (name, feature), count in units.items():
            rows[feature].append(f"{fields[name]} {count}")
        return cls(names, {feature: " ".join(row) for feature, row in rows.items()})

    def items(self) -> Iterator[tuple[Key, float]]:
        """Yield each weight, as `of` takes them."""
        for feature, row in self.rows.items():
            cells = [*map(int, row.split())]
            for field, count in zip(cells[::2], cells[1::2], strict=True):
                yield (self.names[field], feature), count * UNIT

    def pack(self, features: Iterable[str]) -> int:
        """Return the packed sum of some features' weights."""
        return sum(map(self._get, filter(self._has, features)))

    def shifts(self, names: Iterable[str]) -> list[int]:
        """Return the bit offsets of some names' fields. A name with no weights has no field."""
        return [self._shifts[name] for name in names if name in self._shifts]

    @staticmethod
    def score(total: int, shifts: Iterable[int]) -> float:
        """Add up some fields of a packed sum that has `zero` in it once."""
        score = 0
        for shift in shifts:
            score += (total >> shift & _MASK) - _ZERO
        return score * UNIT
