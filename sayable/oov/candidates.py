"""The default ranker's candidates: strings near the term, even if they occur only once."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from sayable.oov import sound
from sayable.oov.concordance import between
from sayable.oov.context import Context
from sayable.oov.links import Link, link
from sayable.oov.paper import word_sequences
from sayable.oov.script import CHINESE_RUN
from sayable.oov.search import Snippet, Span, Term, widen

MAX_CANDIDATES = 70

_MAX_CHARACTERS = 18
_MAX_WORDS = 3  # In a Chinese candidate that has no special link to the term.
_BUDGET = 600  # Characters to read on each side of the term, shared among the snippets.
_MIN_REACH = 12
_ENGLISH_REACH = 20  # Added to the reach, since English is written at greater length.
_SOUNDS_ALIKE = 0.6
_WEIGHTS = dict(zip(Link, [20, 20, 8, 6, 5, 5, 4, 3, 1, 0.5, 0.5, 0.25], strict=True))
# jieba's tags for particles, prepositions, conjunctions, pronouns and modal words.
_FUNCTION_TAGS = frozenset("upcry")


class Mention(NamedTuple):
    """A place where a candidate stands near the term. The weight is a rough guess at its worth."""

    weight: float
    link: Link
    context: Context
    span: Span
    term_span: Span


class Candidate(NamedTuple):
    """A folded string, and its best mention in each snippet, the most telling first."""

    folded: str
    weight: float
    mentions: list[Mention]


def propose(term: Term, snippets: Sequence[Snippet]) -> list[Candidate]:
    """Return the most promising strings of the other script."""
    mentions: dict[str, list[Mention]] = {}
    reach = max(_BUDGET // max(len(snippets), 1), _MIN_REACH)
    for context in map(Context, snippets):
        best: dict[str, Mention] = {}
        for mention in _mentions(term, context, reach):
            folded = context.folded[slice(*mention.span)]
            if folded not in best or mention.weight > best[folded].weight:
                best[folded] = mention
        for folded, mention in best.items():
            mentions.setdefault(folded, []).append(mention)
    weights = {folded: sum(each.weight for each in found) for folded, found in mentions.items()}
    return [
        Candidate(folded, weights[folded], sorted(mentions[folded], key=lambda each: -each.weight))
        for folded in sorted(weights, key=lambda folded: -weights[folded])[:MAX_CANDIDATES]
    ]


def is_claimed(term: Term, candidate: Candidate) -> bool:
    """Tell whether an English candidate is just the gloss of another term that stands nearby.

    It may still be right if that term is a synonym, which nearly always shares a character, or
    if it sounds like this term.
    """
    if term.is_english:
        return False
    for mention in candidate.mentions:
        if mention.link < Link.CLAUSE:
            return False
        found = mention.context.glosses
        owners = "".join(each.chinese for each in found if candidate.folded in each.english)
        if not owners or set(owners) & set(term.folded):
            return False
    return sound.similarity(term.folded, candidate.folded)[0] < _SOUNDS_ALIKE


def _mentions(term: Term, context: Context, reach: int) -> Iterator[Mention]:
    text = context.folded
    for place in context.snippet.places:
        if term.is_english:
            spans = dict.fromkeys(_chinese_spans(context, place, reach))
            fitness, term_fitness = _chinese_fitness, _english_fitness
        else:
            start, end = widen(text, place, reach + _ENGLISH_REACH)
            spans = dict.fromkeys(word_sequences(text, start, end))
            fitness, term_fitness = _english_fitness, _chinese_fitness
        place_fitness = term_fitness(context, place) if spans else 0
        for span in spans:
            overlaps = span[0] < place[1] and place[0] < span[1]
            if overlaps or text[span[0]] in "·-" or text[span[1] - 1] in "·-":
                continue
            gap = between(text, span, place)
            kind = link(gap)
            weight = place_fitness * fitness(context, span) * _WEIGHTS[kind] / (1 + len(gap) / 20)
            yield Mention(weight, kind, context, span, place)


def _chinese_spans(context: Context, place: Span, reach: int) -> Iterator[Span]:
    text = context.folded
    for run in CHINESE_RUN.finditer(text):
        first, last = run.span()
        gap = between(text, (first, last), place)
        if len(gap) > reach:
            continue
        if link(gap) <= Link.SEPARATOR:
            # Here the translation is likely a new word, which the segmenter may have cut wrongly.
            shortest = 1 if last - first == 1 and link(gap) <= Link.LABELLED_BRACKET else 2
            for size in range(shortest, min(last - first, _MAX_CHARACTERS) + 1):
                yield (last - size, last) if last <= place[0] else (first, first + size)
        near = max(first, place[0] - reach), min(last, place[1] + reach)
        yield from (span for span in _word_spans(context, *near) if span[1] - span[0] > 1)
        if 1 < last - first <= _MAX_CHARACTERS:
            yield first, last
    if CHINESE_RUN.fullmatch(context.title) and (start := text.find(context.title)) >= 0:
        yield start, start + len(context.title)


def _word_spans(context: Context, first: int, last: int) -> Iterator[Span]:
    """Yield short sequences of words, and the halves of long words, as 波旁 is of 波旁王朝."""
    cuts = [cut for cut in range(first, last + 1) if context.is_boundary(cut)]
    for after, start in enumerate(cuts, 1):
        for end in cuts[after : after + _MAX_WORDS]:
            yield start, end
    for start, end in pairwise(cuts):
        for cut in range(start + 1, end):
            yield from ((start, cut), (cut, end))


def _english_fitness(context: Context, span: Span) -> float:
    return 1.0 if context.is_whole(span) else 0.3


def _chinese_fitness(context: Context, span: Span) -> float:
    """Guess how much the span looks like a term."""
    first, last = context.words[span[0]], context.words[span[1] - 1]
    fitness = 1.0 if (first.start, last.end) == span else 0.4
    if first.tag[0] in _FUNCTION_TAGS or last.tag[0] in _FUNCTION_TAGS:
        fitness *= 0.2
    if first is last:
        fitness *= 2
    if context.is_whole(span):
        fitness *= 8 if context.is_quoted(span) else 2
    if context.folded[slice(*span)] == context.title:
        fitness = max(fitness, 10)
    return fitness
