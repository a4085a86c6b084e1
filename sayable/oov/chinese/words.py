"""Monolingual resources: Chinese word segmentation, and word frequencies."""

import math
from typing import NamedTuple

import rjieba
from wordfreq import get_frequency_dict


class Word(NamedTuple):
    """A word's span, and its part of speech in jieba's tags."""

    start: int
    end: int
    tag: str


NO_WORD = Word(0, 0, "x")

# jieba's tags for particles, prepositions, conjunctions, pronouns and modal words.
_FUNCTION_TAGS = frozenset("upcry")


def segment(text: str, *, hmm: bool = True) -> list[Word]:
    """Return the word that each character is in. With `hmm`, jieba guesses at unknown words."""
    words: list[Word] = []
    for word, tag in rjieba.tag(text, hmm):
        words += [Word(len(words), len(words) + len(word), tag)] * len(word)
    return words


def is_function_word(word: Word) -> bool:
    """Tell whether a word is of a class that seldom starts or ends a term."""
    return word.tag[0] in _FUNCTION_TAGS


def zipf(word: str, language: str) -> float:
    """Return a word's Zipf frequency, the log10 of its occurrences in a billion words."""
    return math.log10(get_frequency_dict(language, "large").get(word, 1e-9)) + 9
