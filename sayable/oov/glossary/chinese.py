"""Chinese terms, found from jieba's words and parts of speech."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from os.path import commonprefix

import regex

from sayable.oov.chinese.script import CHINESE_RUN, HAN, fold
from sayable.oov.chinese.words import segment, zipf
from sayable.oov.extraction.marked import expected_size, marked_glosses
from sayable.oov.glossary.terms import Use, Word
from sayable.oov.glossary.word_classes import word_classes
from sayable.oov.retrieval.index import Index
from sayable.oov.retrieval.search import Passage
from sayable.oov.retrieval.snippets import Span

_TITLE = regex.compile(r"(?<=《)[^《》]{2,30}(?=》)")
_GLOSS_AFTER = regex.compile(
    r"[ ”」]{0,2}\( ?(?:\p{Han}{1,5}:)?(?P<english>\p{Latin}[\p{Latin} -]*)[),;]"
)
_NAME_TAGS = ("nr", "ns", "nt")  # jieba's people, places and organizations.
_CONTENT_TAGS = "nvablijg"  # The first letters of jieba's tags for content words.
_NAMING = regex.compile(r"(?:称之?[为作]|叫[做作]?|所谓的?|即)[ “「]{0,2}$")
_MAX_CHARACTERS = 12
_RARE = 2.5  # On the Zipf scale.


class Chinese:
    """The rules for Chinese.

    Args:
        index: The corpus, for its glosses.
    """

    code = "zh"

    def __init__(self, index: Index) -> None:
        self._classes = word_classes("zh")
        # A gloss does not show where its term starts, so several guesses are kept.
        self._glossed: set[str] = set()
        for sides in index.glosses.chinese.values():
            backwards = sorted(side[::-1] for side in sides)
            self._glossed.update(sides, (commonprefix(x)[::-1] for x in pairwise(backwards)))  # noqa: RUF071
            self._glossed.update(map(_last_noun_phrase, sides))

    def words(self, passage: Passage) -> list[Word]:
        """Segment a passage. Formatting and the ends of glossed terms are word boundaries too."""
        folded = fold(passage.text)
        cuts = {0, len(folded), *(at for mark in passage.marks for at in mark[:2])}
        cuts.update(gloss.chinese[0] for gloss in marked_glosses(passage))
        return [
            Word(first + start, first + end, text, self._classes.get(text, tag))
            for first, last in pairwise(sorted(cuts))
            for start, end, tag in dict.fromkeys(segment(folded[first:last], hmm=False))
            if (text := folded[first + start : first + end]).strip()
        ]

    def may_be_term(self, use: Use) -> bool:
        """Rule out words that are only stressed, and whole clauses."""
        if not 0 < len(HAN.findall(use.text)) <= _MAX_CHARACTERS:
            return False
        if _GLOSS_AFTER.match(fold(use.passage.text), use.span[1]):
            return True
        first, last = use.inside[0], use.inside[-1]
        if use.first == use.last:
            return len(use.text) > 1 and first.tag[0] in "nvablij" and zipf(first.lemma, "zh") < 5.3
        if use.first == 0 and use.neighbours[1].lemma == ":" and first.tag[0] in "vp":
            return False  # A run-in heading.
        has_clause = any(
            word.tag[0] in "ry" or word.tag in ("ul", "Function") for word in use.inside
        )
        return not has_clause and first.tag[0] not in "cu" and last.tag[0] not in "cupd"

    def is_introduced(self, use: Use) -> bool:
        """Tell whether a word is glossed, follows 称为 or the like, or is a noun."""
        folded, (start, end) = fold(use.passage.text), use.span
        is_named = _NAMING.search(folded, max(start - 6, 0), start) or _GLOSS_AFTER.match(
            folded, end
        )
        return bool(is_named) or use.inside[0].tag[0] == "n" or _is_nominal(use)

    def is_noun_phrase(self, uses: Sequence[Use], min_uses: int) -> bool:
        """Tell whether a phrase has only content words, stands alone, and is used as a noun."""
        inside, text = uses[0].inside, uses[0].text
        if not CHINESE_RUN.fullmatch(text) or len(text) > _MAX_CHARACTERS or len(inside) > 4:
            return False
        allowed = _CONTENT_TAGS + "N" * (len(inside) > 1)
        modified = inside[inside[0].lemma == "过" :]  # jieba takes the 过 of 过拟合 for a particle.
        if any(word.tag[0] not in allowed for word in modified) or inside[-1].tag == "ad":
            return False
        if inside[-1].lemma == "时" and inside[0].tag[0] != "v":  # "When", except as in 运行时.
            return False
        nominal = sum(map(_is_nominal, uses))
        if len(text) == 1:
            return nominal >= max(3, len(uses) / 4) and inside[0].tag != "ng"  # A bound morpheme.
        if not min_uses or (min_uses == 1 and inside[-1].tag[0] == "n"):
            return True
        if all(word.tag[0] in "nN" or word.tag == "vn" for word in inside):
            nominal = sum(all(x.tag[0] not in "nNem" for x in use.neighbours) for use in uses)
            return nominal >= max(min_uses, len(uses) / 4)
        ends_in_verb = inside[-1].tag[0] in "va" and len(inside[-1].lemma) > 1
        return nominal >= max(min_uses, len(uses) / (4 if ends_in_verb else 6))

    def names(self, passage: Passage) -> Iterator[Span]:
        """Yield titles in title marks, and foreign names with a dot between their parts."""
        folded = fold(passage.text)
        yield from (title.span() for title in _TITLE.finditer(folded) if HAN.search(title[0]))
        words = segment(folded) if "·" in folded else []

        def belongs(at: int) -> bool:
            text = folded[words[at].start : words[at].end]
            return text == "·" or words[at].tag.startswith(_NAME_TAGS) or zipf(text, "zh") < _RARE

        for run in CHINESE_RUN.finditer(folded):
            first, end = run.start(), run.start()
            while (dot := folded.find("·", end, run.end())) >= 0:
                start, end = max(words[dot - 1].start, first), words[dot + 1].end
                while start > first and belongs(start - 1):
                    start = words[start - 1].start
                while end < run.end() and (belongs(end) or folded[end - 1] == "·"):
                    end = words[end].end
                yield start, end

    def is_glossed(self, uses: Sequence[Use]) -> bool:
        """Tell whether the phrase has a gloss here, or is a noun that has one in the index."""
        text = fold(uses[0].text)
        if text in self._glossed and (uses[0].inside[-1].tag[0] == "n" or zipf(text, "zh") < _RARE):
            return True
        # If a mark shows where the glossed term starts, a longer phrase is not that term.
        unmarked = (x for x in uses if not any(a < x.span[1] <= b for a, b, _ in x.passage.marks))
        found = (_GLOSS_AFTER.match(fold(use.passage.text), use.span[1]) for use in unmarked)
        return any(gloss and len(text) <= expected_size(gloss["english"]) for gloss in found)


def _last_noun_phrase(side: str) -> str:
    others = (word.end for word in segment(side, hmm=False) if word.tag[0] not in "nab")
    return side[max(others, default=0) :]


def _is_nominal(use: Use) -> bool:
    """Tell whether the phrase follows 的 or a classifier and ends its noun phrase."""
    before, after = use.neighbours
    is_place = before.tag == "p" and after.tag == "f"  # As in 在堆上.
    return is_place or (before.lemma[-1] in "的个种些该此" and after.tag[0] not in "nNe")
