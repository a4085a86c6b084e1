"""Varies a labelled sentence in ways that leave the choice of its rules the same.

Numbers are redrawn within a range of like values, names are swapped, and the final full stop is
dropped at random. So the ranker learns a context, and not the value that happened to stand in it.
"""

import re
from bisect import bisect_right
from functools import cache
from itertools import pairwise
from random import Random

from sayable.models.grammars.common.scanner import Lattice
from sayable.text.training.alignment import Step
from sayable.text.training.examples import Example, scan
from sayable.text.training.filling import slot_options

# Hours and months, days, minutes, other pairs, rooms, and early, recent and future years.
_RANGES = (2, 13, 29, 60, 100, 1000, 1900, 2040, 10_000)
_ATTEMPTS = 3
_NAME_SLOTS = ("name", "surname", "city", "weekday")


def vary(example: Example, random: Random) -> Example:
    """Return a variant of an example, or the example itself if no variant has its candidates."""
    old = example.lattice
    tokens, gaps, locale = old.sentence
    covered = {at for c in old.candidates for at in range(c.first, c.last)}
    drops_stop = tokens[-1:] == ["."] and len(tokens) - 1 not in covered and random.random() < 0.4
    for _ in range(_ATTEMPTS):
        new = [
            _redraw(old, at, random) if at in covered else _rename(token, random)
            for at, token in enumerate(tokens[: len(tokens) - drops_stop])
        ]
        if _orders(new) != _orders(list(tokens)):
            continue
        lattice = scan("".join(map(str.__add__, gaps, new)), locale)
        if lattice.sentence.tokens == new and (steps := _move(example, lattice)):
            return example._replace(lattice=lattice, steps=steps)
    return example


def _redraw(lattice: Lattice, at: int, random: Random) -> str:
    token = lattice.sentence.tokens[at]
    before, after = lattice.text[: lattice.starts[at]], lattice.text[lattice.ends[at] :]
    # An ordinal's ending depends on its digits, and 1/2 or 24/7 is read for its very values.
    if not re.fullmatch("[0-9]+", token) or re.match("st|nd|rd|th|/", after) or before[-1:] == "/":
        return token
    body = token.rstrip("0") if len(token) > 2 or after[:1] == "s" else token
    is_minute = len(token) == 2 and re.search("[0-9]:$", before)
    if not body or token in ("0", "00", "1"):
        return token
    if is_minute:
        return f"{random.randint(1, 59):02}"
    if token[0] == "0" or len(token) > 4:
        return body[0] + "".join(random.choices("0123456789", k=len(body) - 1)) + token[len(body) :]
    index, unit = bisect_right(_RANGES, int(token)), 10 ** (len(token) - len(body))
    low, high = _RANGES[index - 1 : index + 1]
    return str(random.randint(-(-low // unit), (high - 1) // unit) * unit)


def _rename(token: str, random: Random) -> str:
    return random.choice(names) if (names := _like_names().get(token)) else token


@cache
def _like_names() -> dict[str, list[str]]:
    slots = [[name for name in slot_options(slot) if name.isalpha()] for slot in _NAME_SLOTS]
    return {name: names for names in slots for name in names}


def _orders(tokens: list[str]) -> list[tuple[bool, bool]]:
    """Return how each number compares with a number just before it, as in a range or a score."""
    numbers = [(at, int(t)) for at, t in enumerate(tokens) if re.fullmatch("[0-9]{1,9}", t)]
    return [
        (a < b, a == b)
        for (left, a), (right, b) in pairwise(numbers)
        if right - left <= 2 and tokens[right - 1] != ":"
    ]


def _move(example: Example, new: Lattice) -> list[Step]:
    """Return an example's steps at their new offsets, or none if a candidate of theirs is gone."""
    old = example.lattice
    starts = dict(zip(old.starts, new.starts, strict=False))
    ends = dict(zip(old.ends, new.ends, strict=False))
    if any(start not in starts or end not in ends for start, end, _ in example.steps):
        return []
    steps = [Step(starts[start], ends[end], rule) for start, end, rule in example.steps]
    offered = {(*new.span(candidate), candidate.rule.name) for candidate in new.candidates}
    return steps if all(step in offered or "." not in step.rule for step in steps) else []
