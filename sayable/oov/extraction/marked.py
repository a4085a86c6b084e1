"""Glosses whose start is shown by formatting, and brackets that hold an aside instead."""

from collections.abc import Iterator
from typing import NamedTuple

import regex

from sayable.oov.chinese.script import ENGLISH_RUN, ENGLISH_WORD, HAN, fold
from sayable.oov.retrieval.search import Passage, Style
from sayable.oov.retrieval.snippets import Span

_QUOTES = " \"'“”‘「」『』《》"
_BRACKET = regex.compile(rf"(?P<gap>[{_QUOTES}]{{0,3}})\((?P<inside>[^()]{{2,160}})\)")
# An English name in a bracket, after any label such as 英语: or 简称.
_ENGLISH = regex.compile(
    rf"""(?: ^ | [,;] | [或即称为作:] ) [{_QUOTES}]* (?: (?:the|an?) [ ] )?
    (?P<english>
        {ENGLISH_WORD.pattern}
        (?: (?: [ ]&[ ] | \.?[ ] | [/-] | (?<=\bin),[ ] ) {ENGLISH_WORD.pattern} )*  # first in, ...
    )
    (?= [{_QUOTES}]* (?: $ | [,;或] ) )""",
    regex.VERBOSE,
)
_TERM = regex.compile(r"[\p{Han}\p{Latin}0-9·/+ -]+")
_KEPT_WORD = regex.compile(
    r"(?<![a-z0-9][ -]?)(?P<word>[a-z0-9]{1,30})[ -]?\p{Han}{1,6}", regex.REVERSE
)
_NUMBERING = regex.compile(rf"(?:[\d.]+[ .、)] ?)?[{_QUOTES}]*")
_EXAMPLE = regex.compile(
    r"^ ?(?:[例比譬诸]?如|[参详另]?见|参[阅考]|包括|来自|使用|通过|以)|等等? ?$"
)
# "The next section", "the figure above", "as follows": these point at something, and name nothing.
_POINTER = regex.compile(
    r"(?:(?:[上下前后这那]一|[本该此]|第[\d一二三四五六七八九十 ]+)"
    r"(?:小?节|章节?|页|部分|段|篇|行|个)"
    r"|[上下本][图表文例节章]|[上下前后]面|如[上下]|所示|[例比]如|这里|等等)$"
)


class MarkedGloss(NamedTuple):
    """The span of a whole Chinese term, and of each English name in the bracket after it."""

    chinese: Span
    english: list[Span]


def marked_glosses(passage: Passage) -> Iterator[MarkedGloss]:
    """Yield the glosses whose Chinese term is emphasized, is link text, or starts a definition.

    >>> list(marked_glosses(Passage("向后兼容 (backward compatibility)")))
    [MarkedGloss(chinese=(0, 4), english=[(6, 28)])]
    """
    folded = fold(passage.text)
    for bracket in _BRACKET.finditer(folded):
        end, offset = bracket.start(), bracket.start("inside")
        names = [match.span("english") for match in _ENGLISH.finditer(bracket["inside"])]
        english = [(offset + first, offset + last) for first, last in names]
        starts = [
            mark.start
            for mark in passage.marks
            if mark.style in (Style.EMPHASIS, Style.LINK)
            and mark.start < end <= mark.end <= bracket.end() + 1
        ]
        # In B 树（B-tree）, the term starts with the word that both sides share.
        kept = _KEPT_WORD.match(folded, 0, end)
        if (
            english
            and kept
            and not starts
            and regex.match(rf"{kept['word']}[ -]", folded, pos=english[0][0])
        ):
            starts = [kept.start()]
        is_definition = folded[bracket.end() :].lstrip()[:1] in ("", ":")
        if not (english and (starts or is_definition)):
            continue
        numbering = _NUMBERING.match(folded, max(starts, default=0))
        start = numbering.end() if numbering else 0
        chinese = folded[start:end]
        # More characters than the English can account for are a sentence, and not a term.
        size = max(expected_size(passage.text[slice(*span)]) for span in english)
        fits = 0 < len(HAN.findall(chinese)) <= size + (4 if starts else 0)
        if fits and _TERM.fullmatch(chinese) and not is_aside(passage, (start, end), english[0]):
            yield MarkedGloss((start, end), english)


def is_aside(passage: Passage, chinese: Span, english: Span) -> bool:
    """Tell whether a bracket gives an example, a reference or code, and not a translation."""
    folded = fold(passage.text)
    first, last = folded.rfind("(", 0, english[0]), folded.find(")", english[1])
    if not chinese[1] <= first < last:
        return False
    inside = folded[first + 1 : last]
    is_reference = any(
        first < mark.start <= english[0] < mark.end and mark.style in (Style.CODE, Style.LINK)
        for mark in passage.marks
    )
    is_list = "、" in inside and len(ENGLISH_RUN.findall(inside)) > 1 and not HAN.search(inside)
    return (
        is_reference
        or is_list
        or bool(_EXAMPLE.search(inside) or _POINTER.search(folded, *chinese))
    )


def expected_size(english: str) -> int:
    """Return the most Chinese characters that a translation of this English usually has."""
    return sum(
        2 * len(word) if word.isupper() else 2 + len(word) // 5
        for word in ENGLISH_WORD.findall(english)
    )
