"""Distribution shift between the training file and the test file, which cross-validation misses.

Tokens are grouped in two ways. The 11 coarse shapes, such as "hyphenated word", are large enough
to estimate an accuracy for each. Word shapes, such as `Xx-x`, are fine enough to reveal a kind of
token that training lacks.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import Any

import numpy as np

from sayable.features.arrays import Ints
from sayable.features.classes import CLASSES
from sayable.features.tokens import Corpus, Tokens

# A token has the first shape that matches it. Runs store these names as keys.
_COARSE_PATTERNS = {
    "word in small letters": r"[a-z']+",
    "capitalized word": r"[A-Z][a-z']*",
    "word in capitals": r"[A-Z]+(?:'?s)?",
    "word in mixed case": r"[A-Za-z']+",
    "hyphenated word": r"[^\W\d]+(?:-[^\W\d]+)+",
    "whole number": r"[0-9]+",
    "web address": r".*(?:://|www\.|[a-z]\.[a-z]{2,3}\b).*",
    "other with digits": r".*[0-9].*",
    "not ASCII": r".*[^\x00-\x7f].*",
    "punctuation": r"\W+",
    "other": r".*",
}
COARSE_SHAPES = tuple(_COARSE_PATTERNS)
_COARSE = re.compile("|".join(f"({pattern})" for pattern in _COARSE_PATTERNS.values()), re.DOTALL)

# Beyond this many symbols, nearly every formula or web address would have a shape of its own.
_MAX_SHAPE_LENGTH = 4


def measure_shift(corpus: Corpus, test: Tokens, labels: Ints | None) -> dict[str, Any]:
    """Count the shapes and classes of both files. The result is a run's `shift.json`.

    Args:
        corpus: The training data. Its extra data is not counted.
        test: The test file's tokens.
        labels: Their predicted classes, as indices into `CLASSES`, if the model predicts classes.
    """
    own = corpus.select(~corpus.extra) if corpus.extra.any() else corpus
    words, frequencies = own.tokens.words, np.bincount(own.tokens.ids)
    known = set(words)
    unseen = np.array([word not in known for word in test.words])[test.ids]
    first_rows, pair_ids = own.pairs()
    test_shapes = coarse_shapes(test.words)[test.ids]
    return {
        "training": {
            "tokens": len(own.tokens),
            # The Good-Turing estimate of the unseen tokens in another sample of this size.
            "expected_unseen": int((frequencies == 1).sum()),
            "shapes": count_codes(coarse_shapes(words)[own.tokens.ids], COARSE_SHAPES),
            "word_shapes": count_word_shapes(words, frequencies.tolist()),
            "classes": count_codes(own.classes, CLASSES),
            "changed": count_codes(own.classes[own.changes(first_rows)[pair_ids]], CLASSES),
        },
        "test": {
            "tokens": len(test),
            "unseen": int(unseen.sum()),
            "shapes": count_codes(test_shapes, COARSE_SHAPES),
            "unseen_shapes": count_codes(test_shapes[unseen], COARSE_SHAPES),
            "classes": None if labels is None else count_codes(labels, CLASSES),
        },
    }


def coarse_shapes(words: Sequence[str]) -> Ints:
    """Return each word's coarse shape, as an index into `COARSE_SHAPES`."""
    matches = map(_COARSE.fullmatch, words)
    return np.array([match.lastindex for match in matches if match], np.int8) - 1


def word_shapes(words: Sequence[str]) -> list[str]:
    """Return each word's shape: its character types, with repeats collapsed.

    `X` is an uppercase Latin letter, `x` a lowercase one and `d` a digit. Other letters and digits
    become the name of their script, and any other character stands for itself. A long shape is
    reduced to the set of its symbols. Runs store counts by shape, so a change needs a migration.

    >>> word_shapes(["full-time", "Ångström", "$3.16", "₂", "東京", "Al2O3", "Na2SO4"])
    ['x-x', 'Xx', '$d.d', '<subscript digit>', '<cjk>', '[Xdx]+', '[Xdx]+']
    """
    # Each character is replaced by the first one of its type, so that `translate` does the work
    # for every word and Python code runs only once for each distinct result.
    symbols = {character: _symbol(character) for character in {*"".join(words)}}
    representatives: dict[str, str] = {}
    table = {ord(c): representatives.setdefault(symbol, c) for c, symbol in symbols.items()}

    @cache
    def collapse(translated: str) -> str:
        shape = [symbols[character] for character, _ in groupby(translated)]
        if len(shape) > _MAX_SHAPE_LENGTH:
            return f"[{''.join(sorted({*shape}))}]+"
        return "".join(shape)

    return [collapse(word.translate(table)) for word in words]


def count_word_shapes(words: Sequence[str], frequencies: Sequence[int]) -> dict[str, int]:
    """Return the number of tokens of each word shape, given the frequency of each word."""
    counts: Counter[str] = Counter()
    for shape, frequency in zip(word_shapes(words), frequencies, strict=True):
        counts[shape] += frequency
    return dict(counts.most_common())


def count_codes(codes: Ints, names: Sequence[str]) -> dict[str, int]:
    """Return how often each name occurs, given indices into `names`."""
    return dict(zip(names, np.bincount(codes, minlength=len(names)).tolist(), strict=True))


def _symbol(character: str) -> str:
    if "0" <= character <= "9":
        return "d"
    if not (character.isalpha() or character.isdigit()):
        return character
    # The name of a letter or digit starts with its script, as in GREEK SMALL LETTER PI.
    script = unicodedata.name(character, "other").split()[0].lower()
    if script == "latin":
        return "X" if character.isupper() else "x"
    return f"<{script}>" if character.isalpha() else f"<{script} digit>"
