"""Features that need only the snippets, and so work on the web and on a corpus of any size."""

from functools import cache, lru_cache

import regex

from sayable.oov.chinese import sound
from sayable.oov.chinese.script import CHINESE_RUN, ENGLISH_WORD
from sayable.oov.chinese.words import NO_WORD, zipf
from sayable.oov.extraction.concordance import between
from sayable.oov.extraction.links import Link
from sayable.oov.extraction.paper import Features
from sayable.oov.features.pair import Pair, sides
from sayable.oov.retrieval.snippets import Span

_HEAD_NOUN = 2  # Characters that may stand between a string and its gloss, as 王朝 does.
_SAMPLE = 30  # Mentions to count patterns in.
# The kinds of character beside a string. The end of the text counts as a full stop.
_EDGES = regex.compile(
    r"""([。!?;…]|$)|([,:])|([、/])|([《〈》〉])|([“「『‘”」』"'])|(\()|(\))|(·)|([-_.])|([0-9])"""
    r"|(\p{Han})|(\p{Latin})|(.)"
)
# jieba's parts of speech, from those that are rarely part of a term to those that usually are.
_TAGS = "x uj ul u p c r d f m q t v a b j l i vn s n nz nt ns nr nrt nrfg"


def patterns(pair: Pair) -> Features:
    """Brackets, title marks and naming words, at the best mention and over the others."""
    mentions = pair.candidate.mentions
    sample = mentions[:_SAMPLE]
    spans = [(each.context, *sides(each, pair.to_chinese)) for each in sample]
    whole_chinese = [context.is_whole(chinese) for context, chinese, _ in spans]
    whole_english = [context.is_whole(english) for context, _, english in spans]
    clean = [each.link for each, whole in zip(sample, whole_english, strict=True) if whole]
    return {
        "to_chinese": pair.to_chinese,
        "link": mentions[0].link,
        "gap": len(between(pair.context.folded, pair.chinese_span, pair.english_span)),
        "chinese_first": pair.chinese_span < pair.english_span,
        "quoted": pair.context.is_quoted(pair.chinese_span),
        "weight": pair.candidate.weight,
        "best_weight": mentions[0].weight,
        "linked": sum(each.link <= Link.SEPARATOR for each in sample),
        "glossed_whole": sum(kind <= Link.INSIDE_BRACKET for kind in clean),
        "linked_whole": sum(kind <= Link.SEPARATOR for kind in clean),
        "whole_chinese": sum(whole_chinese) / len(sample),
        "whole_english": sum(whole_english) / len(sample),
        "in_title": sum(pair.chinese in each.context.title for each in sample),
        "is_title": sum(each.context.title in (pair.chinese, pair.english) for each in sample),
    }


def partners(pair: Pair) -> Features:
    """Whether the snippet glosses either string with something else."""
    found = pair.context.glosses
    of_english = [gloss.chinese for gloss in found if pair.english in gloss.english]
    reach = len(pair.chinese) + _HEAD_NOUN
    of_chinese = [gloss.english for gloss in found if pair.chinese in gloss.chinese[-reach:]]
    return {
        "english_taken": _share_without(pair.chinese, of_english),
        "chinese_taken": _share_without(pair.english, of_chinese),
    }


def boundaries(pair: Pair) -> Features:
    """Whether each string starts and ends where a word or a phrase does."""
    context, text = pair.context, pair.context.folded
    start, end = pair.chinese_span
    words = list(dict.fromkeys(context.words[start:end]))
    tags = [_tag(word.tag) for word in words]
    before = context.words[start - 1] if start else NO_WORD
    after = context.words[end] if end < len(text) else NO_WORD
    run = CHINESE_RUN.match(text[:start][::-1])
    return {
        **_edges("chinese", text, pair.chinese_span),
        **_edges("english", text, pair.english_span),
        "starts_word": context.is_boundary(start),
        "ends_word": context.is_boundary(end),
        "run_before": run.end() if run else 0,
        "chinese_words": len(words),
        "tag_first": tags[0],
        "tag_last": tags[-1],
        "tag_lowest": min(tags),
        "tag_before": _tag(before.tag),
        "tag_after": _tag(after.tag),
        "first_length": words[0].end - start,
        "before_length": start - before.start,
        "first_frequency": zipf(text[start : words[0].end], "zh"),
        "first_character_frequency": zipf(pair.chinese[0], "zh"),
        "rest_frequency": zipf(pair.chinese[1:], "zh"),
        "last_character_frequency": zipf(pair.chinese[-1], "zh"),
        "stem_frequency": zipf(pair.chinese[:-1], "zh"),
        "before_frequency": zipf(text[before.start : start], "zh"),
        "highest_frequency": max(zipf(text[word.start : word.end], "zh") for word in words),
    }


def shape(pair: Pair) -> Features:
    """The lengths, capitalization and word frequencies of the two strings."""
    written = pair.context.snippet.text[slice(*pair.english_span)]
    words = ENGLISH_WORD.findall(pair.english)
    dots = pair.chinese.count("·")
    characters = len(pair.chinese) - dots
    frequencies = [zipf(word, "en") for word in words]
    chinese_frequency = zipf(pair.chinese, "zh")
    return {
        "characters": characters,
        "english_words": len(words),
        "characters_per_word": characters / len(words),
        "letters_per_character": len(pair.english) / characters,
        "missing_dots": len(words) - 1 - dots,
        "capitals": sum(map(str.isupper, written)) / len(written),
        "capitalized": written[0].isupper(),
        "english_punctuation": sum(map(written.count, ",:/.")),
        "plural": pair.english.endswith("s") and zipf(words[-1][:-1], "en") - frequencies[-1],
        "english_frequency": min(frequencies),
        "english_first_frequency": frequencies[0],
        "english_last_frequency": frequencies[-1],
        "chinese_frequency": chinese_frequency,
        "frequency_gap": chinese_frequency - min(frequencies),
    }


def sounds(pair: Pair) -> Features:
    """Whether the two sound alike, as a whole and at either end."""
    chinese, english = pair.chinese, pair.english
    whole, consonants = sound.similarity(chinese, english)
    start = pair.chinese_span[0]
    head = sound.head_similarity(chinese, english)
    longer = pair.context.folded[max(start - 1, 0) : pair.chinese_span[1]]
    return {
        "sound": whole,
        "sound_head": head,
        "sound_head_over_longer": head - sound.head_similarity(longer, english),
        "sound_head_over_shorter": head - sound.head_similarity(chinese[1:], english),
        "sound_consonants": consonants,
        "sound_first": sound.similarity(chinese[:1], english[:2])[0],
        "sound_start": sound.similarity(chinese[:2], english[:4])[0],
        "sound_end": sound.similarity(chinese[-2:], english.split()[-1][-4:])[0],
    }


def _share_without(part: str, texts: list[str]) -> float:
    return sum(part not in text for text in texts) / len(texts) if texts else 0.5


def _edges(language: str, text: str, span: Span) -> Features:
    start, end = span
    return {
        f"edge_before_{language}": _edge(text[max(start - 2, 0) : start].rstrip()[-1:]),
        f"edge_after_{language}": _edge(text[end : end + 2].lstrip()[:1]),
    }


@lru_cache(2**14)
def _edge(character: str) -> int:
    match = _EDGES.match(character)
    return (match.lastindex or 0) if match else 0


@cache
def _tag(tag: str) -> int:
    order = _TAGS.split()
    return order.index(next(known for known in (tag, tag[0], "b") if known in order))
