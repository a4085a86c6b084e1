"""The readings that a token could have, whatever its context."""

from functools import lru_cache
from typing import NamedTuple

from sayable.features.classes import CLASSES
from sayable.models.grammars import offers

PLAIN = CLASSES.index("PLAIN")

# A style says where a reading came from: which grammar, and which place in its list.
_PLACES = 8
UNCHANGED = 0
REMEMBERED = 1 + len(CLASSES) * _PLACES

_LABELS = {name: label for label, name in enumerate(CLASSES)}


class Candidate(NamedTuple):
    """One way to say a token. In the two masks, bit `n` stands for `CLASSES[n]`."""

    spoken: str
    label: int  # Its likeliest class.
    style: int
    offered: int = 0  # The classes whose grammars give this reading.
    usual: int = 0  # Those that give it first.


@lru_cache(1 << 20)
def candidates(written: str) -> tuple[Candidate, ...]:
    """Return the token unchanged, then each distinct reading that the grammars give it."""
    found = {written: Candidate(written, PLAIN, UNCHANGED)}
    for name, readings in offers(written).items():
        label = _LABELS[name]
        bit = 1 << label
        for place, spoken in enumerate(readings):
            style = 1 + label * _PLACES + min(place, _PLACES - 1)
            old = found.get(spoken) or Candidate(spoken, label, style)
            found[spoken] = Candidate(
                spoken,
                old.label if old.offered else label,
                old.style,
                old.offered | bit,
                old.usual | (0 if place else bit),
            )
    return tuple(found.values())
