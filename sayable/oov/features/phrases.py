"""Features that detect a pair that is shorter or longer than what the text glosses."""

import regex

from sayable.oov.chinese.regions import mainland_form
from sayable.oov.chinese.script import ENGLISH_WORD
from sayable.oov.chinese.words import zipf
from sayable.oov.english import FUNCTION_WORDS, abbreviates, is_acronym
from sayable.oov.extraction.links import Link
from sayable.oov.extraction.paper import Features
from sayable.oov.features.pair import Pair, sides

_WORDS_BEFORE = regex.compile(rf"(?:{ENGLISH_WORD.pattern}[ -])*", regex.REVERSE)
_WORDS_AFTER = regex.compile(rf"(?:[ -]{ENGLISH_WORD.pattern})*")
_CHINESE_BEFORE = regex.compile(r"[\p{Han}·-]{0,20}", regex.REVERSE)
_CHINESE_AFTER = regex.compile(r"[\p{Han}·-]{0,20}")
_SAMPLE = 30


def remainders(pair: Pair) -> Features:
    """Whether the text left over on the English side matches that on the Chinese side."""
    text, (start, end), (first, last) = pair.context.folded, pair.chinese_span, pair.english_span
    words_before = len(
        ENGLISH_WORD.findall(_around(_WORDS_BEFORE, text[max(first - 60, 0) : first]))
    )
    words_after = len(ENGLISH_WORD.findall(_around(_WORDS_AFTER, text[last : last + 60])))
    before, after = _around(_CHINESE_BEFORE, text[:start]), _around(_CHINESE_AFTER, text[end:])
    features: Features = {
        "words_before": words_before,
        "words_after": words_after,
        "run_after": len(after),
        "left_over_before": len(before) / (words_before + 0.1),
        "left_over_after": len(after) - 2 * words_after,
        "across_start_frequency": zipf(text[max(start - 1, 0) : start + 1], "zh") if before else -1,
        "across_end_frequency": zipf(text[end - 1 : end + 1], "zh") if after else -1,
        "last_length": end - max(pair.context.words[end - 1].start, start),
    }
    if regex.search(r"\p{Han}-$", before):
        features["cut_at_hyphen"] = True
    if "·" in before + pair.chinese + after:
        dots = [before.count("·") + before.count("-"), after.count("·") + after.count("-")]
        features["name_part"] = (dots[0] == words_before) + (dots[1] == words_after)
    return features


def wording(pair: Pair) -> Features:
    """Whether each string has the form of a dictionary headword."""
    written = pair.context.snippet.text[slice(*pair.english_span)]
    words = ENGLISH_WORD.findall(pair.english)
    name, comma, rest = pair.english.rpartition(", ")
    return {
        "acronym": is_acronym(written),
        "holds_acronym": len(words) > 1 and any(map(is_acronym, ENGLISH_WORD.findall(written))),
        "name_and_acronym": bool(comma) and (abbreviates(rest, name) or abbreviates(name, rest)),
        "function_word_first": words[0] in FUNCTION_WORDS,
        "function_word_last": words[-1] in FUNCTION_WORDS,
        "digits": sum(map(str.isdigit, written)),
        "hyphens": written.count("-"),
        "taiwanese": mainland_form(pair.chinese) is not None,
        "extra_name_parts": pair.chinese.count("·") + pair.chinese.count("-") - len(words) + 1,
        "holds_de": "的" in pair.chinese,
    }


def glossing(pair: Pair) -> Features:
    """The number of articles that gloss exactly this pair."""
    exact, tight = set(), 0
    for mention in pair.candidate.mentions[:_SAMPLE]:
        context, (chinese, english) = mention.context, sides(mention, pair.to_chinese)
        if mention.link <= Link.SEPARATOR and context.is_whole(english):
            if context.is_boundary(chinese[0]) and context.is_boundary(chinese[1]):
                exact.add(context.title or context.snippet.passage.source)
            tight += context.is_whole(chinese)
    return {"glossing_articles": len(exact), "glossed_exactly": tight}


def _around(pattern: regex.Pattern[str], text: str) -> str:
    match = pattern.match(text)
    return match[0] if match else ""
