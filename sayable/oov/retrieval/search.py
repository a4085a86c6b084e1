"""The interface of a search back end, and the passages that it returns."""

from enum import StrEnum
from typing import NamedTuple, Protocol

from sayable.oov.terms import Term

MAX_SNIPPETS = 200


class Style(StrEnum):
    """The kinds of formatting that say something about terms."""

    EMPHASIS = "emphasis"  # Bold or italics.
    LINK = "link"
    CODE = "code"
    HEADING = "heading"


class Mark(NamedTuple):
    """A formatted span of a passage."""

    start: int
    end: int
    style: Style


class Passage(NamedTuple):
    """A paragraph, a search result, a termbase entry or a translation memory's sentence pair.

    Attributes:
        text: The paragraph, on one line.
        title: The title of its article, if it has one.
        source: Its file, possibly with a line or page, or its web address.
        pair: The English and the Chinese, if the passage is a known pair from a termbase.
        forbidden: A term and a translation that a termbase forbids for it. The text is then empty.
        english: The English side, if the text is the Chinese side of a sentence pair.
        marks: The spans of the text that are emphasized, links, code or a heading.
    """

    text: str
    title: str = ""
    source: str = ""
    pair: tuple[str, str] | None = None
    forbidden: tuple[str, str] | None = None
    english: str = ""
    marks: tuple[Mark, ...] = ()

    @classmethod
    def known(cls, english: str, chinese: str, source: str = "") -> "Passage":
        """Return a known pair, which outranks anything that is mined from text.

        Args:
            english: The English term.
            chinese: Its translation.
            source: Where the pair comes from, to show as evidence.
        """
        return cls(f"{chinese}（{english}）", "", source, (english, chinese))


class Search(Protocol):
    """A search engine."""

    def search(self, term: Term, limit: int) -> list[Passage]:
        """Return up to `limit` passages that hold `term`, the best first."""
