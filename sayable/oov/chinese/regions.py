"""Regional forms of Chinese: Traditional characters, and vocabulary specific to Taiwan."""

from functools import lru_cache

from sayable.oov.chinese.script import convert
from sayable.oov.chinese.words import segment, zipf

_RARER = 0.5  # On the Zipf scale.


def is_traditional(written: str) -> bool:
    """Tell whether text has a Traditional character."""
    return convert(written, "t2s") != written


@lru_cache(2**12)
def mainland_form(written: str) -> str | None:
    """Return the mainland's wording, if the text uses Taiwan's in either script.

    OpenCC lists the pairs. Many of Taiwan's words also have another sense on the mainland, so a
    word counts as regional only if it is much rarer than its counterpart.

    >>> mainland_form("记忆体泄漏"), mainland_form("资料")
    ('内存泄漏', None)
    """
    simplified = convert(written, "t2s")
    if "·" in simplified:  # A foreign name has no other sense.
        mainland = _from_taiwan(simplified)
    else:
        words = (simplified[word.start : word.end] for word in dict.fromkeys(segment(simplified)))
        mainland = "".join(map(_usual_word, words))
    return None if mainland == simplified else mainland


def _usual_word(word: str) -> str:
    mainland = _from_taiwan(word)
    return mainland if zipf(word, "zh") + _RARER < zipf(mainland, "zh") else word


def _from_taiwan(simplified: str) -> str:
    return convert(convert(simplified, "s2tw"), "tw2sp")
