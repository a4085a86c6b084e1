"""The default ranker's candidates: strings near the term, even if they occur only once."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from sayable.oov.chinese import sound
from sayable.oov.chinese.script import CHINESE_RUN
from sayable.oov.chinese.words import is_function_word
from sayable.oov.extraction.concordance import between
from sayable.oov.extraction.context import Context
from sayable.oov.extraction.links import Link, link
from sayable.oov.extraction.paper import word_sequences
from sayable.oov.retrieval.snippets import Snippet, Span, widen
from sayable.oov.terms import Term

MAX_CANDIDATES = 70

_MAX_CHARACTERS = 18
_MAX_WORDS = 3  # In a Chinese candidate that has no special link to the term.
_BUDGET = 600  # Characters to read on each side of the term, shared among the snippets.
_MIN_REACH = 12
_ENGLISH_REACH = 20  # Added to the reach, since English is written at greater length.
_SOUNDS_ALIKE = 0.6
_WEIGHTS = dict(zip(Link, [20, 20, 8, 6, 5, 5, 4, 3, 1, 0.5, 0.5, 0.25], strict=True))


class Mention(NamedTuple):
    """An occurrence of a candidate near the term, with a heuristic weight."""

    weight: float
    link: Link
    context: Context
    span: Span
    term_span: Span


class Candidate(NamedTuple):
    """A folded string, and its best mention in each snippet, sorted by weight."""

    folded: str
    weight: float
    mentions: list[Mention]

    @classmethod
    def of(cls, folded: str, mentions: list[Mention]) -> "Candidate":
        """Build a candidate from a string's mentions."""
        weight = sum(each.weight for each in mentions)
        return cls(folded, weight, sorted(mentions, key=lambda each: -each.weight))


def propose(term: Term, snippets: Sequence[Snippet]) -> list[Candidate]:
    """Return the highest-weighted nearby strings in the other language."""
    mentions: dict[str, list[Mention]] = {}
    reach = max(_BUDGET // max(len(snippets), 1), _MIN_REACH)
    for context in map(Context, snippets):
        best: dict[str, Mention] = {}
        for each in _mentions(term, context, reach):
            folded = context.folded[slice(*each.span)]
            if folded not in best or each.weight > best[folded].weight:
                best[folded] = each
        for folded, each in best.items():
            mentions.setdefault(folded, []).append(each)
    found = [Candidate.of(folded, each) for folded, each in mentions.items()]
    return sorted(found, key=lambda candidate: -candidate.weight)[:MAX_CANDIDATES]


def mention(term: Term, context: Context, span: Span, match: Span) -> Mention:
    """Return the weighted mention of the candidate at `span`, given the term at `match`."""
    chinese, english = (span, match) if term.is_english else (match, span)
    gap = between(context.folded, span, match)
    joined = link(gap)
    fitness = _chinese_fitness(context, chinese) * _english_fitness(context, english)
    return Mention(fitness * _WEIGHTS[joined] / (1 + len(gap) / 20), joined, context, span, match)


def is_claimed(term: Term, candidate: Candidate) -> bool:
    """Tell whether an English candidate is only the gloss of another term nearby.

    It is kept if it sounds like this term, or if the other term shares a character with this one
    and so may be a synonym.
    """
    if term.is_english:
        return False
    for each in candidate.mentions:
        if each.link < Link.CLAUSE:
            return False
        found = each.context.glosses
        owners = "".join(gloss.chinese for gloss in found if candidate.folded in gloss.english)
        if not owners or set(owners) & set(term.folded):
            return False
    return sound.similarity(term.folded, candidate.folded)[0] < _SOUNDS_ALIKE


def _mentions(term: Term, context: Context, reach: int) -> Iterator[Mention]:
    text = context.folded
    for match in context.snippet.matches:
        if term.is_english:
            spans = dict.fromkeys(_chinese_spans(context, match, reach))
        else:
            start, end = widen(text, match, reach + _ENGLISH_REACH)
            spans = dict.fromkeys(word_sequences(text, start, end))
        for span in spans:
            overlaps = span[0] < match[1] and match[0] < span[1]
            if not (overlaps or text[span[0]] in "·-" or text[span[1] - 1] in "·-"):
                yield mention(term, context, span, match)


def _chinese_spans(context: Context, match: Span, reach: int) -> Iterator[Span]:
    text = context.folded
    for run in CHINESE_RUN.finditer(text):
        first, last = run.span()
        gap = between(text, (first, last), match)
        if len(gap) > reach:
            continue
        if link(gap) <= Link.SEPARATOR:
            # Here the translation is likely a new word, which the segmenter may have cut wrongly.
            shortest = 1 if last - first == 1 and link(gap) <= Link.LABELLED_BRACKET else 2
            for size in range(shortest, min(last - first, _MAX_CHARACTERS) + 1):
                yield (last - size, last) if last <= match[0] else (first, first + size)
        near = max(first, match[0] - reach), min(last, match[1] + reach)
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
    """Score heuristically how much the span looks like a term."""
    first, last = context.words[span[0]], context.words[span[1] - 1]
    fitness = 1.0 if (first.start, last.end) == span else 0.4
    if is_function_word(first) or is_function_word(last):
        fitness *= 0.2
    if first is last:
        fitness *= 2
    if context.is_whole(span):
        fitness *= 8 if context.is_quoted(span) else 2
    if context.folded[slice(*span)] == context.title:
        fitness = max(fitness, 10)
    return fitness
