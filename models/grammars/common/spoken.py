"""Parses spoken words back into digits, for the check in `verify`."""

from collections.abc import Iterator
from functools import cache

from sayable.models.grammars import tables

MONTHS = {
    name: number
    for number, name in enumerate(
        (
            *("january", "february", "march", "april", "may", "june", "july", "august"),
            *("september", "october", "november", "december"),
        ),
        start=1,
    )
}
SCALES = frozenset(("thousand", "million", "billion", "trillion", "quadrillion"))
_REPEATS = {"double": 2, "triple": 3}
_LONGEST_WORD = len("seventeen")


class Speech:
    """The words of a reading, with methods that find the numbers among them.

    Args:
        spoken: The reading.
    """

    def __init__(self, spoken: str) -> None:
        spoken = spoken.lower()
        if spoken.removeprefix("minus ").startswith("half a"):
            spoken = spoken.replace("half a", "one half a", 1)
        self.words = [word.removesuffix("'s") for word in spoken.split()]

    def is_number(self, at: int) -> bool:
        """Tell whether a word is a number word."""
        return self.words[at] in _values()

    def is_spelled(self, at: int) -> bool:
        """Tell whether a word stands near other single letters, as the o of "c o l o n" does."""
        return any(len(word) == 1 and word != "o" for word in self.words[max(at - 1, 0) : at + 2])

    def numbers(self, at: int) -> Iterator[tuple[str, int, bool]]:
        """Yield each number that starts at a word.

        Each is a tuple of its digits, the index of the next word, and whether it is complete. A
        number is complete if the next word could not have been part of it.
        """
        word = self.words[at]
        if word in MONTHS:
            yield str(MONTHS[word]), at + 1, False
        elif word in ("a", "an") and (at == 0 or self.words[at - 1] == "and"):
            yield "1", at + 1, False
        elif word == "hundred":
            yield "00", at + 1, False
        for value, following, _ in self._values_at(at + (word in _REPEATS)):
            if value == 0 or (value < 10 and word in _REPEATS):
                yield str(value) * _REPEATS.get(word, 1), following, True
        yield from self._continued(at, 0, 0)

    def _continued(self, at: int, total: int, group: int) -> Iterator[tuple[str, int, bool]]:
        for value, following, is_last in self._values_at(at):
            if state := _add(total, group, value):
                longer = [] if is_last else list(self._continued(following, *state))
                is_spelled = following > at + 1  # "s i x" may be the start of "s i x t y".
                yield str(sum(state)), following, is_spelled or not longer
                yield from longer

    def _values_at(self, at: int) -> Iterator[tuple[int, int, bool]]:
        """Yield the value and end of a number word, said or spelled, and if it ends a number."""
        joined = ""
        for end, word in enumerate(self.words[at : at + _LONGEST_WORD], start=at + 1):
            if joined and len(word) > 1:
                return
            joined += word
            if joined in _values():
                value, is_last = _values()[joined]
                yield value, end, is_last
            if len(word) > 1:
                return


def _add(total: int, group: int, value: int) -> tuple[int, int] | None:
    """Add a word's value to a partial number, or return None if English does not allow it.

    `total` is the sum of the finished thousands, millions and so on. `group` is the rest so far.
    """
    if value >= 1000:
        return (total + group * value, 0) if group and total % (value * 1000) == 0 else None
    if value == 100:
        return (total, group * 100) if 0 < group < 100 else None
    has_room = group % 100 == 0 or (value < 10 and group % 10 == 0 and group % 100 >= 20)
    return (total, group + value) if value and has_room else None


@cache
def _values() -> dict[str, tuple[int, bool]]:
    """Map each number word to its value, and to whether no word can follow it in a number."""
    values: dict[str, tuple[int, bool]] = {}
    for value, cardinals, others in tables.rows("number_words"):
        values |= dict.fromkeys(others.split(), (int(value), True))
        values |= dict.fromkeys(cardinals.split(), (int(value), False))
    return values
