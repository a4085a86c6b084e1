"""Features from outside word lists: how common a word is, and whether it can be pronounced.

Frequencies come from `wordfreq`, and pronunciations from CMU's dictionary in `pocketsphinx`.
"""

import math
import re
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from string import ascii_lowercase

import numpy as np

from sayable.features.characters import stem
from sayable.features.columns import named

_DICTIONARY = "pocketsphinx/model/en-us/cmudict-en-us.dict"
_ENTRY = re.compile(r"^([a-z']+) (.+)$", re.MULTILINE)
_LETTER_NAMES = (
    "EY,B IY,S IY,D IY,IY,EH F,JH IY,EY CH,AY,JH EY,K EY,EH L,EH M,EH N,OW,P IY,K Y UW,AA R,EH S,"
    "T IY,Y UW,V IY,D AH B AH L Y UW,EH K S,W AY,Z IY"
)
_SPELLED = {
    ord(letter): f"{name} "
    for letter, name in zip(ascii_lowercase, _LETTER_NAMES.split(","), strict=True)
}
_ORDERS = (2, 3, 4)


@cache
def _frequencies() -> dict[str, float]:
    import wordfreq

    return wordfreq.get_frequency_dict("en", "large")


@cache
def _pronunciations() -> dict[str, str]:
    # Located and not imported: only this file is wanted, not the speech recognizer.
    path = Path(str(distribution("pocketsphinx").locate_file(_DICTIONARY)))
    return dict(_ENTRY.findall(path.read_text("utf-8")))


@cache
def _sequences() -> dict[bytes, float]:
    """Return the log count of every short run of letters in the dictionary; a space is an edge."""
    text = f" {'  '.join(_pronunciations())} ".encode()
    logs: dict[bytes, float] = {}
    for order in _ORDERS:
        runs = np.ndarray(len(text) - 3, "<u4", text, strides=(1,)) & (256**order - 1)
        found, counts = np.unique(runs, return_counts=True)
        logs.update(zip(found.view("S4").tolist(), np.log1p(counts).tolist(), strict=True))
    return logs


def zipf(word: str) -> float:
    """Return log10 of the word's uses in a billion words, or 0 for an unknown one."""
    return math.log10(_frequencies().get(word.lower(), 1e-9)) + 9


def commonness(written: str) -> float:
    return zipf(stem(written))


@named("possessive", "plural", "less a letter")
def inflections(written: str) -> tuple[float, float, float]:
    """Return how common the possessive, the plural and the word less its last letter are."""
    word = stem(written)
    return zipf(f"{word}'s"), zipf(f"{word}s"), zipf(word[:-1])


def listed(written: str) -> int:
    """Return 1 if the dictionary says the token as a word, -1 if it spells it out, else 0.

    >>> listed("NASA"), listed("BBC"), listed("Zxqv")
    (1, -1, 0)
    """
    word = stem(written).lower()
    sounds = _pronunciations().get(word)
    if sounds is None:
        return 0
    return -1 if word.translate(_SPELLED) == f"{sounds} " else 1


@named(*(f"{which} of {n}" for n in _ORDERS for which in ("rarest", "mean", "first", "last")))
def pronounceability(written: str) -> tuple[float, ...]:
    """Say how usual the rarest, average, first and last runs of 2, 3 and 4 letters are."""
    text = f" {stem(written)[:24].lower()} ".encode("ascii", "replace")
    known = _sequences().get
    figures: list[float] = []
    for order in _ORDERS:
        logs = [known(text[at : at + order], 0.0) for at in range(len(text) - order + 1)] or [0.0]
        figures += min(logs), sum(logs) / len(logs), logs[0], logs[-1]
    return tuple(figures)
