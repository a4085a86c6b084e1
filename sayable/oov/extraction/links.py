"""Classifies the text between a term and a candidate."""

from enum import IntEnum
from functools import lru_cache

import regex

from sayable.oov.extraction.paper import MARKS

_QUOTES = regex.compile("[ \"'“”‘「」『』《》〈〉*_]")
_NAMING = rf"(?:{MARKS.pattern}|[称叫译名即]|意为|意思|英[语文]|中文|缩写|简写|代表)"


class Link(IntEnum):
    """How two strings are joined, from the strongest evidence of a translation to the weakest."""

    BRACKET = 0  # 队列(queue)
    LABELLED_BRACKET = 1  # 队列(英语:queue)
    INSIDE_BRACKET = 2  # 队列(FIFO, queue)
    NAMING = 3  # 队列,英文叫 queue
    TOUCHING = 4  # 队列 queue
    AFTER_ASIDE = 5  # 队列(又称伫列)(queue)
    SEPARATOR = 6  # 队列:queue
    SHORT_OF_BRACKET = 7  # 队列结构(queue)
    CLAUSE = 8
    SENTENCE = 9
    NEXT_GLOSS = 10  # 栈(stack)、队列
    APART = 11


_PATTERNS = {
    Link.BRACKET: r"\(",
    Link.LABELLED_BRACKET: rf"\((?:\p{{Han}}{{1,7}}:|\p{{Han}}{{0,4}}{_NAMING}\p{{Han}}{{0,2}})",
    Link.INSIDE_BRACKET: r"\([^()。]{0,60}[,;:、/或]|\([^()。]{1,4}",
    Link.NAMING: rf",?\p{{Han}}{{0,5}}{_NAMING}\p{{Han}}{{0,3}}[:,]?",
    Link.TOUCHING: "",
    Link.AFTER_ASIDE: r"\([^()]{1,30}\)\(?",
    Link.SEPARATOR: r"[-:,/=—→]{1,2}",
    Link.SHORT_OF_BRACKET: r"[^(),。;、]{1,12}\([^()。]{0,12}",
    Link.CLAUSE: r"[^(),。;、!?…]*",
    Link.NEXT_GLOSS: r"\).{0,2}",
    Link.SENTENCE: r"[^。!?…]*",
    Link.APART: ".*",
}
_LINKS = regex.compile("|".join(f"(?P<{link.name}>{text})" for link, text in _PATTERNS.items()))


@lru_cache(2**14)
def link(gap: str) -> Link:
    """Classify the folded text between two strings.

    >>> link("》 (英语:").name, link(")和").name
    ('LABELLED_BRACKET', 'NEXT_GLOSS')
    """
    match = _LINKS.fullmatch(_QUOTES.sub("", gap))
    return Link[match.lastgroup] if match and match.lastgroup else Link.APART
