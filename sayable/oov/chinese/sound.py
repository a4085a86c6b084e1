"""Phonetic similarity between Chinese and English, for recognizing transliterated names.

Rules reduce both to classes of sounds that transliteration preserves. Nothing is learned.
"""

from functools import cache, lru_cache

import regex
from pypinyin import lazy_pinyin
from rapidfuzz.distance import Indel

# Capitals are finished sound classes, which later rules leave alone.
_ENGLISH_RULES = [
    ("[^a-z ]", " "),
    ("ph", "F"),
    ("chr", "KL"),
    ("t?s?ch|sh|zh|t[sz]|th|c(?=[eiy])|dg|j|[sz]", "S"),
    ("x", "KS"),
    ("gh", ""),
    (r"ng(?![aeiou])|m(?![aeiouym])|n", "N"),
    ("[cgkq]", "K"),
    ("[bp]", "P"),
    ("[dt]", "T"),
    ("[lr]", "L"),
    ("(?<=[aeo])w(?![aeiouy])", "u"),
    ("[fvw]", "F"),
    ("(?<=[aeiou])h(?![aeiouy])", ""),
    ("y", "i"),
]
_PINYIN_RULES = [
    ("[^a-z]", ""),
    ("^er$", "L"),
    ("^(?:[zcs]h?|r)i$", "S"),
    ("(?<=^[dtkgl])e$|(?<=^[bpfm])u$", ""),  # These vowels only carry a consonant.
    ("ng?", "N"),
    ("^[zcs]h?|^[jqx]", "S"),
    ("[gk]", "K"),
    ("[bp]", "P"),
    ("[dt]", "T"),
    ("[lr]", "L"),
    ("^wu", "u"),
    ("[fw]", "F"),
    ("yi?|v", "i"),
]
_compile = cache(regex.compile)
_REPEATS = regex.compile(r"(.)\1+")
_NO_VOWELS = str.maketrans("", "", "AEIOU")


@lru_cache(2**12)
def similarity(chinese: str, english: str) -> tuple[float, float]:
    """Compare folded strings, from 0 to 1: by all their sounds, and by consonants alone.

    >>> similarity("贝鲁特", "beirut"), similarity("首都", "beirut")[1]
    ((1.0, 1.0), 0.4)
    """
    one, other = _REPEATS.sub(r"\1", "".join(map(_syllable, chinese))), _english(english)
    return _compare(one, other), _compare(one.translate(_NO_VOWELS), other.translate(_NO_VOWELS))


def head_similarity(chinese: str, english: str) -> float:
    """Compare the first English word with the best prefix of the Chinese, as Bloom with 布隆."""
    return _best_prefix(chinese[:6], english.replace("-", " ").strip().partition(" ")[0])


def same_initial(character: str, english: str) -> bool:
    """Tell whether a character and an English string start with the same sound."""
    return _syllable(character)[:1] == _english(english)[:1]


@lru_cache(2**12)
def _best_prefix(chinese: str, word: str) -> float:
    sizes = range(1, len(chinese) + 1)
    return max((sum(similarity(chinese[:size], word)) / 2 for size in sizes), default=0.0)


def _compare(one: str, other: str) -> float:
    return Indel.normalized_similarity(one, other) if one and other else 0.0


@cache
def _syllable(character: str) -> str:
    return _rewrite(lazy_pinyin(character)[0], _PINYIN_RULES)


@lru_cache(2**12)
def _english(folded: str) -> str:
    return _REPEATS.sub(r"\1", _rewrite(folded, _ENGLISH_RULES).replace(" ", ""))


def _rewrite(text: str, rules: list[tuple[str, str]]) -> str:
    for pattern, replacement in rules:
        text = _compile(pattern).sub(replacement, text)
    return text.upper()
