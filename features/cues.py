"""Kinds of word that tell how a number beside them is read: `Henry VIII`, but `Part VIII`."""

from functools import cache
from importlib.resources import files


@cache
def _cues() -> dict[str, int]:
    lines = files("sayable.features").joinpath("cues.tsv").read_text("utf-8").splitlines()[1:]
    return {
        word: kind
        for kind, line in reversed(list(enumerate(lines, 1)))
        for word in line.partition("\t")[2].split()
    }


def cue(written: str) -> int:
    """Return the word's line in `cues.tsv`, or 0. Stored models rely on the order of the lines."""
    return _cues().get(written.lower(), 0)
