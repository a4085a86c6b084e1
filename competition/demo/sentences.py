"""Fills the demo's templates, and labels each token with a grammar."""

from importlib.resources import files
from random import Random
from typing import NamedTuple

from sayable.competition.demo.slots import SLOTS
from sayable.models.grammars import GRAMMARS


class Labelled(NamedTuple):
    """A token with its class and reading."""

    kind: str
    written: str
    spoken: str


def labelled_sentences(rng: Random, count: int) -> list[list[Labelled]]:
    """Make sentences, using every template once before any is used again."""
    lines = files(__package__).joinpath("templates.txt").read_text(encoding="utf-8").splitlines()
    templates = [line.split() for line in lines if not line.startswith("# ")]
    chosen: list[list[str]] = []
    while len(chosen) < count:
        chosen += rng.sample(templates, len(templates))
    return [[_token(rng, part) for part in template] for template in chosen[:count]]


def _token(rng: Random, part: str) -> Labelled:
    part = rng.choice(part.split("|"))
    if not part.startswith("{"):
        return Labelled("PUNCT" if GRAMMARS["PUNCT"](part) else "PLAIN", part, part)
    slot = SLOTS[part.strip("{}")]
    written = slot.write(rng)
    return Labelled(slot.kind, written, GRAMMARS[slot.kind](written)[slot.reading])
