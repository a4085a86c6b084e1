"""Candidates from anywhere in a term's passages, however far from the term.

They are words that co-occur with the term more than by chance, phrases that align with it, titles,
and parts of names.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from heapq import nlargest
from statistics import fmean

import regex

from sayable.oov.chinese.script import CHINESE_RUN, ENGLISH_RUN, ENGLISH_WORD
from sayable.oov.chinese.words import zipf
from sayable.oov.english import FUNCTION_WORDS
from sayable.oov.extraction.candidates import Candidate, mention
from sayable.oov.extraction.concordance import Concordance, between
from sayable.oov.extraction.context import Context
from sayable.oov.retrieval.alignment import Alignment, stems
from sayable.oov.terms import Term

_MAX_PASSAGES = 60
_MAX_MENTIONS = 30
_EACH = 6  # Candidates to take for each reason.
_MAX_WORDS = 4
_ALIGNED = 0.1
_WORDS_IN_PASSAGE = 100
_RAREST = 2  # On the Zipf scale. Word lists lack rarer words by chance.
_MARKED = regex.compile(r"(?<=[《“「『])\p{Han}{2,12}(?=[》”」』])")
_NAME_PART = regex.compile(r"(?<=\p{Han}·)\p{Han}{2,6}(?![\p{Han}·])")


def association(folded: str, passages: int, total: int) -> float:
    """Score how unexpected it is for a string to be in `passages` of a term's `total` passages."""
    language = "zh" if CHINESE_RUN.match(folded) else "en"
    expected = total * _WORDS_IN_PASSAGE * 10 ** (max(zipf(folded, language), _RAREST) - 9)
    return passages * math.log(1 + passages / expected)


def propose(
    term: Term, passages: Concordance, alignment: Alignment | None, taken: Collection[str]
) -> list[Candidate]:
    """Return the candidates that whole passages add.

    Args:
        term: The term.
        passages: Its passages, uncut.
        alignment: The word alignments of the corpus, if there is one.
        taken: The strings that are candidates already.
    """
    contexts = [Context(snippet) for snippet in passages.snippets]
    read = [context for context in contexts if context.snippet.matches][:_MAX_PASSAGES]
    units = [[*(_chinese_units if term.is_english else _english_units)(each)] for each in read]
    df = Counter(unit for found in units for unit in dict.fromkeys(found))
    tf = Counter(unit for found in units for unit in found)
    scores = {
        unit: association(unit, count, len(read)) + math.log(tf[unit]) for unit, count in df.items()
    }
    chosen = nlargest(_EACH, (unit for unit in scores if unit not in taken), scores.__getitem__)
    if alignment:
        chosen += nlargest(_EACH, aligned := _aligned(term, read, alignment), aligned.__getitem__)
    if term.is_english:
        chosen += [each for each, _ in Counter(_marked(read)).most_common(_EACH)]
    new = (folded for folded in dict.fromkeys(chosen) if folded not in taken)
    return [each for folded in new if (each := _candidate(term, folded, passages, contexts))]


def _chinese_units(context: Context) -> Iterator[str]:
    for word in dict.fromkeys(context.words):
        text = context.folded[word.start : word.end]
        if len(text) > 1 and word.tag[0] in "nvajlist" and CHINESE_RUN.fullmatch(text):
            yield text


def _english_units(context: Context) -> Iterator[str]:
    for run in ENGLISH_RUN.findall(context.folded):
        words = ENGLISH_WORD.findall(run)
        for unit in [run, *words] if 1 < len(words) <= _MAX_WORDS else words:
            if len(unit) > 2 and unit[0].isalpha() and unit not in FUNCTION_WORDS:
                yield unit


def _marked(contexts: Sequence[Context]) -> Iterator[str]:
    for context in contexts:
        if len(context.title) > 1 and CHINESE_RUN.fullmatch(context.title):
            yield context.title
        for match in context.snippet.matches:
            yield from _NAME_PART.findall(context.folded[max(match[0] - 30, 0) : match[1] + 30])
        yield from _MARKED.findall(context.folded)


def _aligned(term: Term, contexts: Sequence[Context], model: Alignment) -> dict[str, float]:
    """Score phrases by their alignment with the term, in both directions."""
    if term.is_english:
        links = (model.links.get(stem, {}) for stem in stems(term.folded))
        wanted = {each for linked in links for each, share in linked.items() if share >= _ALIGNED}
        phrases = (each for context in contexts for each in _chinese_phrases(context, wanted))
        pairs = {phrase: (phrase, term.folded) for phrase in phrases}
    else:
        phrases = (each for context in contexts for each in _english_units(context))
        pairs = {phrase: (term.folded, phrase) for phrase in phrases}
    scores = {phrase: map(fmean, model.coverage(*pair)) for phrase, pair in pairs.items()}
    return {phrase: score for phrase, both in scores.items() if (score := math.prod(both))}


def _chinese_phrases(context: Context, wanted: set[str]) -> Iterator[str]:
    """Yield the short word sequences whose first and last words have a wanted character."""
    text = context.folded
    words = dict.fromkeys(context.words[at] for at, each in enumerate(text) if each in wanted)
    ordered = list(words)
    for number, first in enumerate(ordered):
        for last in ordered[number : number + _MAX_WORDS]:
            phrase = text[first.start : last.end]
            if 1 < len(phrase) <= 3 * _MAX_WORDS and CHINESE_RUN.fullmatch(phrase):
                yield phrase


def _candidate(
    term: Term, folded: str, passages: Concordance, contexts: Sequence[Context]
) -> Candidate | None:
    mentions = []
    for occurrence in passages.find(folded)[:_MAX_MENTIONS]:
        context, span = contexts[occurrence.rank - 1], occurrence.span
        apart = [m for m in context.snippet.matches if m[1] <= span[0] or span[1] <= m[0]]
        if apart and len(apart) == len(context.snippet.matches):
            nearest = min(apart, key=lambda match: len(between(context.folded, span, match)))
            mentions.append(mention(term, context, span, nearest))
    return Candidate.of(folded, mentions) if mentions else None
