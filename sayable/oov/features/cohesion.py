"""Corpus features that detect a missing or an extra word at either end of a Chinese string."""

import math
from statistics import fmean

from sayable.oov.chinese.script import CHINESE_RUN
from sayable.oov.extraction.links import Link
from sayable.oov.extraction.paper import Features
from sayable.oov.features.pair import Pair
from sayable.oov.retrieval.alignment import stems
from sayable.oov.retrieval.index import Index


def joints(pair: Pair, index: Index) -> Features:
    """Counts and pointwise mutual information of the word pairs inside and across each end."""
    if pair.candidate.mentions[0].link > Link.SHORT_OF_BRACKET:
        return {}
    before, words, after = _words(pair)
    features: Features = {}
    for name, left, right in [
        ("outer_left", before, words[0]),
        ("outer_right", words[-1], after),
        ("inner_left", words[0], "".join(words[1:2])),
        ("inner_right", "".join(words[-2:-1]), words[-1]),
    ]:
        if CHINESE_RUN.fullmatch(left) and CHINESE_RUN.fullmatch(right):
            counts = [index.count(each) + 0.5 for each in (left + right, left, right)]
            features[f"{name}_count"] = counts[0]
            features[f"{name}_pmi"] = math.log(counts[0] * len(index) / (counts[1] * counts[2]))
            features[f"{name}_dependence"] = counts[0] / min(counts[1:])
    return features


def leftovers(pair: Pair, index: Index) -> Features:
    """Whether a word on either side has a usual translation that the other side lacks."""
    model = index.alignment
    by_word, by_character = model.coverage(pair.chinese, pair.english)
    missed = [
        model.best_of_stem.get(stem, 0) - strength
        for stem, strength in zip(stems(pair.english), by_word, strict=True)
    ]
    spare = [
        model.best_of_character.get(character, 0) - strength
        for character, strength in zip(pair.chinese, by_character, strict=True)
    ]
    _, words, _ = _words(pair)
    return {
        "missed_most": max(missed),
        "missed_first": missed[0],
        "missed_last": missed[-1],
        "spare_mean": fmean(spare),
        "spare_first": min(spare[: len(words[0])]),
        "spare_last": min(spare[-len(words[-1]) :]),
        "aligned_first_word": max(by_character[: len(words[0])]),
        "aligned_last_word": max(by_character[-len(words[-1]) :]),
    }


def name_characters(pair: Pair, index: Index) -> Features:
    """How typical of transliterated names the characters and their neighbours are."""
    text, (start, end), shares = pair.context.folded, pair.chinese_span, index.glosses.name_shares
    inside = [shares.get(character, 0.0) for character in pair.chinese.replace("·", "")] or [0.0]
    return {
        "name_mean": fmean(inside),
        "name_least": min(inside),
        "name_first": inside[0],
        "name_last": inside[-1],
        "name_before": shares.get(text[start - 1 : start], 0.0),
        "name_after": shares.get(text[end : end + 1], 0.0),
    }


def _words(pair: Pair) -> tuple[str, list[str], str]:
    """Return the word before the Chinese, its own words, and the word after."""
    text, words, (start, end) = pair.context.folded, pair.context.words, pair.chinese_span
    inside = [text[max(w.start, start) : min(w.end, end)] for w in dict.fromkeys(words[start:end])]
    before = text[words[start - 1].start : start] if start else ""
    return before, inside, text[end : words[end].end] if end < len(text) else ""
