"""Selects the running text of documents: not their bibliographies, code or cross-references."""

from collections import Counter
from collections.abc import Iterable, Iterator

import regex

from sayable.oov.chinese.script import ENGLISH_WORD, HAN, fold
from sayable.oov.retrieval.search import Passage, Style

BLANK = "\ufffc"  # Replaces each character that is not prose, so that offsets stay valid.

_MIN_SHARE = 0.2  # Below this share of a file, text in a language is quotations and names.
_BIBLIOGRAPHY = regex.compile(
    r"[\d. ]*(?:references|bibliography|works cited|further reading"
    r"|参考(?:文献|资料|书目)|延伸阅读)"
)
_YEAR = regex.compile(r"\b(?:1[89]|20)\d\d\b")
_CITATION = regex.compile(
    r"""
      \b (?: doi | isbn | arxiv ) \b | \b (?: pp | vol ) \. [ ]? \d | \b pages [ ] \d+ - \d
    | archived [ ] at | \[ [jmcd] \] \. | \( [a-z]{1,2} \) \. [ ] \d
    | ^ \[ [^\]]{1,20} \] [ ]? [^.:。]{1,200} [.:]         # [12] Author, Author. Title
    | ^ [\w-]+ , [ ] [a-z] \. .{0,200}? \( \d{4} [a-z]? \)  # Author, A. (2020)
    """,
    regex.VERBOSE,
)
_NOT_WORDS = regex.compile(
    r"""
      \b (?: https?:// | www\. ) [!-~]+                            # A web address
    # A file name, an identifier or an email address
    | (?<![\w./@-]) (?= [\w./@-]{0,80} (?: [a-z]{2} [.@] [a-z]{2} | _ )) [a-z0-9_./@-]+
    """,
    regex.VERBOSE | regex.ASCII,
)
_QUOTED_TITLE = regex.compile(r"“\p{Lu}[^“”]{0,40} \p{Lu}[^“”]{1,100}”")
_PLACE = regex.compile(r"(?::\d+|, page \d+)$")


def is_chinese(text: str) -> bool:
    """Tell whether text is mostly in Chinese."""
    return len(HAN.findall(text)) >= max(len(ENGLISH_WORD.findall(text)), 1)


def running_text(passages: Iterable[Passage]) -> list[Passage]:
    """Return the passages that terms are taken from, with all but their prose blanked out."""
    kept = list(_outside_bibliographies(passages))
    headings = {fold(each.text) for each in kept if is_heading(each)}
    prose = [_blanked(each, headings) for each in kept]
    keys = [(_PLACE.sub("", each.source), is_chinese(each.text)) for each in prose]
    sizes: Counter[tuple[str, bool]] = Counter()
    for key, passage in zip(keys, prose, strict=True):
        sizes[key] += len(passage.text.replace(BLANK, "").encode())
    return [
        passage
        for (file, chinese), passage in zip(keys, prose, strict=True)
        if sizes[file, chinese] >= _MIN_SHARE * (sizes[file, True] + sizes[file, False])
    ]


def is_heading(passage: Passage) -> bool:
    """Tell whether a passage is a heading."""
    return any(mark.style is Style.HEADING for mark in passage.marks)


def _outside_bibliographies(passages: Iterable[Passage]) -> Iterator[Passage]:
    skipped_file = None  # The file whose current section is a bibliography.
    for passage in passages:
        folded = fold(passage.text)
        if is_heading(passage):
            skipped_file = passage.source if _BIBLIOGRAPHY.fullmatch(folded) else None
        is_citation = _YEAR.search(folded) and _CITATION.search(folded)
        if not (passage.pair or is_citation or passage.source == skipped_file):
            yield passage


def _blanked(passage: Passage, headings: set[str]) -> Passage:
    text = passage.text
    spans = [
        match.span() for match in (*_NOT_WORDS.finditer(fold(text)), *_QUOTED_TITLE.finditer(text))
    ]
    for start, end, style in passage.marks:
        label = text[start:end]
        is_quoted = not {*'“"「'}.isdisjoint(text[max(start - 1, 0) : start + 1])
        is_title = (
            is_quoted or fold(label) in headings or len(regex.findall(r"\b\p{Lu}", label)) > 2
        )
        if style is Style.CODE or (style is Style.LINK and is_title):
            spans.append((start, end))
    characters = list(text)
    for start, end in spans:
        characters[start:end] = BLANK * (end - start)
    return passage._replace(text="".join(characters))
