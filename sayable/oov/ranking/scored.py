"""A ranked candidate, and the rules that turn a ranking into answers."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sayable.oov.english import abbreviates, lookup_key, singular

MIN_CONFIDENCE = 0.5


class Scored(NamedTuple):
    """A folded candidate, with a confidence from LightGBM or another ranker's plain score."""

    folded: str
    score: float


def best_first(scores: Mapping[str, float]) -> list[Scored]:
    """Order candidates by their scores."""
    return sorted(map(Scored._make, scores.items()), key=lambda scored: -scored.score)


def full_name_first(ranked: Sequence[Scored]) -> list[Scored]:
    """If the best candidate is an acronym, put its expansion first with the same score.

    >>> full_name_first([Scored("cpu", 0.8), Scored("central processing unit", 0.1)])[0]
    Scored(folded='central processing unit', score=0.8)
    """
    for name in ranked[1:]:
        parts = ranked[0].folded.split(", ")  # Writers also give both in one bracket.
        if len(parts) <= 2 and any(abbreviates(part, name.folded) for part in parts):
            others = [each for each in ranked if each is not name]
            return [Scored(name.folded, ranked[0].score), *others]
    return list(ranked)


def same_sense(one: str, other: str) -> bool:
    """Tell whether two folded strings are spellings of one translation, or one contains the other.

    >>> same_sense("洛夫莱斯", "埃达·洛夫莱斯"), same_sense("art", "chart")
    (True, False)
    """
    if lookup_key(singular(one)) == lookup_key(singular(other)):
        return True
    short, long = sorted([one, other], key=len)
    if not short.isascii():
        return short in long
    return {*_words(short)} <= {*_words(long)}


def _words(english: str) -> list[str]:
    return [singular(word.strip(",:")) for word in english.replace("-", " ").split()]
