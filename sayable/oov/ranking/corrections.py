"""Corrects a ranking with evidence that the rankers were not trained on.

They learned from plain text in which nearly every bracket is a translation. Real documents also
show where a term starts by their formatting, and use brackets for asides.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import regex

from sayable.oov.chinese import sound
from sayable.oov.chinese.script import HAN, fold
from sayable.oov.chinese.words import segment
from sayable.oov.extraction.concordance import between
from sayable.oov.extraction.context import Context
from sayable.oov.extraction.links import Link, link
from sayable.oov.extraction.marked import expected_size, is_aside, marked_glosses
from sayable.oov.ranking.scored import Scored, full_name_first, same_sense
from sayable.oov.ranking.search_results import SearchResults
from sayable.oov.retrieval.index import Index
from sayable.oov.retrieval.search import Style
from sayable.oov.retrieval.snippets import Snippet, Span
from sayable.oov.terms import Direction, Term

MARKED_CONFIDENCE = 0.98  # docs/oov-results.md gives the measured rate.

_DOUBTED = 0.2  # The factor on the confidence of a candidate whose evidence is discounted.
_WEAKEST = 0.1  # A weaker candidate is not worth checking.
_MIN_USES = 4
_NEARLY_ALWAYS = 0.9
_MAX_COMPLETED = 0.9  # The highest confidence of a term that was extended.
_SOUNDS_ALIKE = 0.6
_NAME = regex.compile(r"\p{Lu}\S*(?: \p{Lu}\S*)*")


class _Meeting(NamedTuple):
    """Where a candidate is nearest to the term in one passage."""

    snippet: Snippet
    chinese: Span
    english: Span
    link: Link


def correct(results: SearchResults, ranked: Sequence[Scored], index: Index | None) -> list[Scored]:
    """Put whole glossed terms first, and lower the confidence of clipped terms and asides.

    Args:
        results: What was found for a term.
        ranked: Its candidates, with the ranker's confidences.
        index: The index that was searched, or None for the web.
    """
    term, snippets = results.term, results.passages.snippets
    if results.corpus is not None:
        # On plain text, the statistics of a large corpus do better than these rules.
        snippets, index = [each for each in snippets if each.passage.marks], None
        if not snippets:
            return list(ranked)
    marked = [  # The side in the term's language comes first.
        [snippet.folded[slice(*x)] for x in ((name, span) if term.is_english else (span, name))]
        for snippet in snippets
        for span, names in marked_glosses(snippet.passage)
        for name in names
    ]
    votes = Counter(other for own, other in marked if term.pattern.fullmatch(own))
    # These translate a longer term that contains this one, as "sloppy quorum" does for 法定人数.
    of_longer = Counter(other for own, other in marked if term.pattern.search(own))
    scores = dict(ranked)
    met = {folded: _meetings(results, folded) for folded, score in ranked if score >= _WEAKEST}
    asides = [folded for folded in met if folded not in votes and _is_aside(met[folded], index)]
    for folded in (each for each in met if each not in votes):
        score, glosses = scores[folded], _glosses(met[folded])
        is_other_cut = any(same_sense(folded, other) for other in (*votes, *asides))
        if is_other_cut or of_longer[folded] >= max(len(glosses), 1):
            scores[folded] = score * _DOUBTED
        elif index is not None:
            # A book repeats its vocabulary, so co-occurrence means less than the ranker learned.
            scores[folded] = score if any(map(_is_exact, glosses)) else score**3
            if term.is_english and glosses and (whole := _completed(glosses[0], index)) != folded:
                cuts = [other for other in scores if same_sense(other, whole)]
                total = min(sum(scores[cut] for cut in cuts), _MAX_COMPLETED)
                scores |= dict.fromkeys(cuts, 0.0) | {whole: total}
    order = sorted(scores | votes, key=lambda each: (-votes[each], -scores.get(each, 0)))
    return full_name_first(
        [Scored(x, max(scores.get(x, 0), MARKED_CONFIDENCE * (x in votes))) for x in order]
    )


def _meetings(results: SearchResults, folded: str) -> list[_Meeting]:
    meetings = []
    for rank, _, span, gap in results.passages.find(folded):
        snippet = results.passages.snippets[rank - 1]
        if gap is not None:
            match = min(snippet.matches, key=lambda x: len(between(snippet.folded, span, x)))
            chinese, english = (span, match) if results.term.is_english else (match, span)
            meetings.append(_Meeting(snippet, chinese, english, link(gap)))
    return meetings


def _is_exact(meeting: _Meeting) -> bool:
    return meeting.link <= Link.NAMING and Context(meeting.snippet).is_whole(meeting.english)


def _is_code(meeting: _Meeting) -> bool:
    marks = meeting.snippet.passage.marks
    return any(x.style is Style.CODE and x.start <= meeting.english[0] < x.end for x in marks)


def _glosses(meetings: Sequence[_Meeting]) -> list[_Meeting]:
    return [each for each in meetings if each.link <= Link.SHORT_OF_BRACKET]


def _is_aside(meetings: Sequence[_Meeting], index: Index | None) -> bool:
    """Tell whether the English is only code, or every bracket that links the two is an aside."""
    if meetings and all(map(_is_code, meetings)):
        return True
    glosses = _glosses(meetings)
    if all(is_aside(each.snippet.passage, each.chinese, each.english) for each in glosses):
        return bool(glosses)
    (snippet, chinese, english, _), texts = glosses[0], {x.snippet.passage.text for x in glosses}
    # A translation memory may repeat a sentence of a document.
    is_single = all(text in max(texts, key=len) for text in texts)
    sides = snippet.text[slice(*chinese)], snippet.text[slice(*english)]
    return index is not None and is_single and _is_instance(*sides, index)


def _is_instance(chinese: str, english: str, index: Index) -> bool:
    """Tell whether the English names an instance of a common noun, as in 数据库（PostgreSQL）.

    Such a name is always capitalized, and Chinese writers use it untranslated.
    """
    if not _NAME.fullmatch(english) or english.isupper():
        return False
    name, noun = Term(english, fold(english), Direction.TO_CHINESE), fold(chinese)
    if sound.similarity(noun, name.folded)[0] >= _SOUNDS_ALIKE:
        return False
    text = "\n".join(x.text for x in index.search(name, 50) if HAN.search(x.text) and not x.pair)
    uses = list(name.pattern.finditer(folded := fold(text)))
    if any(text[slice(*use.span())].islower() for use in uses):
        return False
    bare = sum("(" not in folded[max(use.start() - 2, 0) : use.start()] for use in uses)
    head = noun[segment(noun)[-1].start :] if " " not in english else noun
    return bare >= 2 and index.count(head if len(head) > 1 else noun) >= 2 * _MIN_USES


def _completed(gloss: _Meeting, index: Index) -> str:
    """Extend a Chinese term leftward while the corpus nearly always has the same character."""
    text, (start, end) = gloss.snippet.folded, gloss.chinese
    uses = index.count(text[start:end])
    while (
        uses >= _MIN_USES
        and HAN.match(text[start - 1 : start])
        and end - start < expected_size(gloss.snippet.text[slice(*gloss.english)])
        and index.count(text[start - 1 : end]) >= _NEARLY_ALWAYS * uses
    ):
        start -= 1
    return text[start:end]
