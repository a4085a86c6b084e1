"""What termbase readers share: a concept's terms, their statuses, and the pairs that they give."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

import regex

from sayable.oov.chinese.script import HAN, LATIN, fold, tidy
from sayable.oov.retrieval.search import Passage
from sayable.oov.terms import MAX_TERM_LENGTH

_SENTENCE = regex.compile(r"[。！？!?]\W*$|。")
_MAX_WORDS = 12


class Status(IntEnum):
    """How a termbase rates a term. Terms are listed in this order."""

    PREFERRED = 0
    ADMITTED = 1
    UNTRANSLATED = 2  # The English is kept as it is.
    FORBIDDEN = 3


# Matched against folded text without spaces or punctuation.
_STATUS_WORDS = {
    Status.PREFERRED: "preferred|recommended|首选|推荐|优先",
    Status.UNTRANSLATED: "dnt|(?:donot|dont|never|no)translate|(?:non|not|un)translatable"
    "|keep(?:in)?english|不翻译|不译|勿译|请勿翻译|无需翻译|保留(?:原文|英文)",
    Status.FORBIDDEN: "forbidden|prohibited|banned|blacklisted|deprecated|obsolete|outdated"
    "|superseded|rejected|avoid|incorrect|wrong|(?:not|un|dis)(?:recommended|approved|allowed)"
    "|(?:donot|dont|never)use|禁用|禁止(?:使用)?|已?(?:弃用|废弃|过时)|停用|不推荐|勿用|错误",
}
_STATUSES = {
    status: regex.compile(f"(?:{words})(?:terms?|translations?|译名|译法|词)?(?:admnsts)?")
    for status, words in _STATUS_WORDS.items()
}


class RatedTerm(NamedTuple):
    """One of a concept's terms in one language."""

    text: str
    status: Status = Status.ADMITTED


def parse_status(text: str) -> Status | None:
    """Return the status that a cell, a heading or a TBX note names, if it names one.

    >>> parse_status("Do not use").name, parse_status("preferredTerm-admn-sts").name
    ('FORBIDDEN', 'PREFERRED')
    """
    word = regex.sub(r"[\W_]+", "", fold(text))
    return next((status for status, words in _STATUSES.items() if words.fullmatch(word)), None)


def is_english(text: str) -> bool:
    """Tell whether text has Latin letters and no Chinese character."""
    return bool(LATIN.search(text)) and not HAN.search(text)


def is_term_pair(english: str, chinese: str) -> bool:
    """Tell whether two texts are a term in each language, as opposed to sentences or notes."""
    return (
        is_english(english)
        and len(english.split()) <= _MAX_WORDS
        and bool(HAN.search(chinese))
        and not _SENTENCE.search(chinese)
    )


def concept_pairs(
    english: Iterable[RatedTerm], chinese: Iterable[RatedTerm], source: str
) -> Iterator[Passage]:
    """Pair each of a concept's English terms with each of its Chinese ones, the preferred first.

    A forbidden term is recorded as such, so that it is not mined from text either.
    """
    translations = _cleaned(chinese)
    for term, status in _cleaned(english):
        if Status.UNTRANSLATED in (status, *(each.status for each in translations)):
            yield Passage.known(term, term, source)
            continue
        for translation, rating in translations:
            if rating is Status.FORBIDDEN:
                yield Passage("", "", source, forbidden=(term, translation))
            if status is Status.FORBIDDEN:
                yield Passage("", "", source, forbidden=(translation, term))
            if Status.FORBIDDEN not in (status, rating):
                yield Passage.known(term, translation, source)


def _cleaned(terms: Iterable[RatedTerm]) -> list[RatedTerm]:
    """Sort terms by status, and remove duplicates and invisible characters such as soft hyphens."""
    statuses = {
        tidy("".join(filter(str.isprintable, tidy(text)))): status
        for text, status in sorted(terms, key=lambda term: term.status)
    }
    return [RatedTerm(*item) for item in statuses.items() if 0 < len(item[0]) <= MAX_TERM_LENGTH]
