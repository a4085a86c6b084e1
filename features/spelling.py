"""The feature `spelling_odds`, which stored models of format 2 use and new models do not.

It is a logistic regression on a word's letter n-grams, whose weights are in one of the model's word
tables. Words are hashed into buckets, and each bucket's weights were fitted on the other buckets.
"""

import zlib

from sayable.features.characters import case, stem
from sayable.features.lexical import commonness, listed
from sayable.features.lexicon import Lexicon

_TABLE = "ngrams"
_BUCKETS = 5
_SCALE = 50  # Weights are stored multiplied by this, as integers.

_LONGEST = 9
_SOUNDS = str.maketrans("aeiouéybcdfghjklmnpqrstvwxz", "V" * 6 + "Y" + "C" * 20)


def spelling_odds(written: str, lexicon: Lexicon) -> float:
    """Return the log-odds that a short word is spelled out, and NaN for other tokens."""
    if _TABLE not in lexicon or not _is_short_word(written):
        return float("nan")
    weight, prefix = lexicon[_TABLE].get, str(_bucket(written))
    return sum([weight(prefix + gram, 0) for gram in _ngrams(written, lexicon)]) / _SCALE


def _is_short_word(written: str) -> bool:
    """Return whether the regression applies to this token."""
    word = stem(written)
    return 1 < len(word) <= _LONGEST and word.replace("'", "").isalpha()


def _bucket(written: str) -> int:
    """Return the bucket that a word shares with its other cases and its possessive."""
    return zlib.crc32(stem(written).lower().encode()) % _BUCKETS


def _ngrams(written: str, lexicon: Lexicon) -> set[str]:
    """Return the n-grams of a word's letters and of its vowel pattern, and a few indicators."""
    word, style = stem(written), case(written)
    text, capitals = f"^{word.lower()}$", int(word.isupper())
    sounds = text.translate(_SOUNDS)
    short = [*text, *_slices(text, 2)]
    return {
        *short,
        *_slices(text, 3),
        *_slices(text, 4),
        *[f"{capitals}{gram}" for gram in short],
        *_slices(sounds, 3),
        *_slices(sounds, 4),
        f"={sounds[:8]}",
        f"{style}={sounds[:8]}",
        f"{style}#{min(len(word), 7)}",
        f"{capitals}?{listed(word, lexicon)}{commonness(word, lexicon):.0f}",
    }


def _slices(text: str, size: int) -> list[str]:
    return [text[at : at + size] for at in range(len(text) - size + 1)]
