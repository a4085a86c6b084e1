"""Features from the statistics of a whole corpus."""

from statistics import fmean

from sayable.oov.chinese.script import ENGLISH_WORD, HAN
from sayable.oov.extraction.links import Link
from sayable.oov.extraction.paper import Features
from sayable.oov.features.pair import Pair
from sayable.oov.retrieval.alignment import stems
from sayable.oov.retrieval.index import Index

_NEIGHBOURHOOD = 15  # Characters in which to look for the English words on either side.
_ALIGNED = 0.1


def commonness(pair: Pair, index: Index) -> Features:
    """Corpus counts of both strings, and of the Chinese with a character added or removed."""
    text, (start, end) = pair.context.folded, pair.chinese_span
    mentions = pair.candidate.mentions
    chinese, english = max(index.count(pair.chinese), 1), max(index.count(pair.english), 1)
    glosses = index.count_in_glosses(pair.candidate.folded)
    features = {
        "chinese": chinese,
        "english": english,
        "ratio": chinese / english,
        "dice": 2 * len(mentions) / (chinese + english),
        "share": len(mentions) / (chinese if pair.to_chinese else english),
        "chinese_alone": index.count_alone(pair.chinese) / chinese,
        "english_alone": index.count_alone(pair.english) / english,
        "glosses": glosses,
        "gloss_share": sum(each.link <= Link.INSIDE_BRACKET for each in mentions) / (glosses + 1),
    }
    if HAN.match(text[start - 1 : start]):
        features["longer_left"] = index.count(text[start - 1 : end]) / chinese
    if HAN.match(text[end : end + 1]):
        features["longer_right"] = index.count(text[start : end + 1]) / chinese
    if len(pair.chinese) > 2:
        features["shorter_left"] = chinese / max(index.count(pair.chinese[1:]), 1)
    return features


def agreement(pair: Pair, index: Index) -> Features:
    """How many of the corpus's glosses of the English agree with this Chinese."""
    sides = index.glosses.beside(pair.english)
    agreeing = sum(side.endswith(pair.chinese) for side in sides)
    return {
        "agreeing": agreeing,
        "disagreeing": sum(pair.chinese not in side for side in sides),
        "agreeing_of_english": (agreeing + 0.1) / (len(sides) + 0.5),
        "agreeing_of_chinese": (agreeing + 0.1) / (index.count_in_glosses(pair.chinese) + 0.5),
    }


def alignment(pair: Pair, index: Index) -> Features:
    """How well the two strings are aligned, and whether their neighbours are aligned too."""
    model, text = index.alignment, pair.context.folded
    (start, end), (english_start, english_end) = pair.chinese_span, pair.english_span
    words = stems(pair.english)
    by_word, by_character = model.coverage(pair.chinese, pair.english)
    neighbours = stems(text[max(english_start - _NEIGHBOURHOOD, 0) : english_start])[-1:]
    neighbours += stems(text[english_end : english_end + _NEIGHBOURHOOD])[:1]

    def strongest(english: list[str], chinese: str) -> float:
        return max((model.strength(word, each) for word in english for each in chinese), default=0)

    return {
        "known_words": fmean([word in model.links for word in words]),
        "aligned_characters": fmean(by_character),
        "aligned_words": fmean(by_word),
        "aligned_both": fmean(by_character) * fmean(by_word),
        "aligned_least_word": min(by_word),
        "aligned_first": by_character[0],
        "aligned_last": by_character[-1],
        "unaligned": sum(strength < _ALIGNED for strength in by_character),
        "aligned_before": strongest(words, text[max(start - 2, 0) : start]),
        "aligned_after": strongest(words, text[end : end + 1]),
        "aligned_neighbour": strongest(neighbours, pair.chinese),
        "stray_first": model.stray(pair.chinese[0]),
        "stray_most": max(map(model.stray, pair.chinese)),
        "stray_before": model.stray(text[start - 1]) if HAN.match(text[start - 1 : start]) else -1,
    }


def headwords(pair: Pair, index: Index) -> Features:
    """Whether the Chinese is an article's title, and contains the glosses of the English words."""
    words = ENGLISH_WORD.findall(pair.english)
    features: Features = {"titled": index.count_titled(pair.chinese)}
    if len(words) > 1 and (sides := [each for w in words if (each := index.glosses.beside(w))]):
        found = [any(side[-2:] in pair.chinese for side in each) for each in sides]
        features["words_glossed"] = sum(found) / len(words)
        features["words_glossed_otherwise"] = len(found) - sum(found)
    return features


def expanded(pair: Pair, expansion: str | None, index: Index) -> Features:
    """Whether the Chinese translates the phrase that the term is an acronym of."""
    if expansion is None:
        return {}
    by_word, by_character = index.alignment.coverage(pair.chinese, expansion)
    sides = index.glosses.beside(expansion)
    return {
        "expansion_agreeing": sum(side.endswith(pair.chinese) for side in sides),
        "expansion_aligned": fmean(by_word) * fmean(by_character),
        "expansion_characters_per_word": len(pair.chinese) / len(by_word),
    }
