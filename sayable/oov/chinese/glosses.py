"""Glosses, which are bracketed translations such as 神经网络（neural network）, and their table."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import regex

from sayable.oov.chinese.script import fold

_QUOTES = "[ \"'“”‘「」『』《》]{0,3}"
_ENGLISH = r"(?P<english>\p{Latin}[\p{Latin}0-9 '.&-]{1,80})"
_CHINESE = r"(?P<chinese>[\p{Han}·]{1,20})"
# Both look behind from the bracket, so that the search can skip from one bracket to the next.
_GLOSS = regex.compile(
    rf"\((?<={_CHINESE}{_QUOTES}\()(?:\p{{Han}}{{1,5}}:)?{_QUOTES}{_ENGLISH}{_QUOTES}[),;]"
    rf"|\((?<={_ENGLISH}{_QUOTES}\(){_QUOTES}{_CHINESE}{_QUOTES}[),;]"
)


class Gloss(NamedTuple):
    """A folded gloss. The side outside the bracket may start with words that precede the term."""

    chinese: str
    english: str


def glosses(folded: str) -> Iterator[Gloss]:
    """Find the bracketed translations in a text.

    >>> list(glosses("这是队列(queue)。"))
    [Gloss(chinese='这是队列', english='queue')]
    """
    return (gloss for _, gloss in located_glosses(folded))


def located_glosses(folded: str) -> Iterator[tuple[int, Gloss]]:
    """Find the bracketed translations, each with the position where its Chinese side starts."""
    for match in _GLOSS.finditer(folded):
        yield match.start("chinese"), Gloss(match["chinese"], match["english"].strip())


def written_english(text: str) -> Iterator[str]:
    """Yield the English side of each gloss in unfolded text, in its original spelling."""
    for match in _GLOSS.finditer(fold(text)):
        yield text[slice(*match.span("english"))].strip(" '&-")


@dataclass(frozen=True)
class GlossTable:
    """The Chinese sides of a corpus's glosses, by English phrase."""

    chinese: Mapping[str, list[str]]

    @classmethod
    def of(cls, found: Iterable[Gloss]) -> "GlossTable":
        """Build the table from distinct glosses."""
        chinese = defaultdict(list)
        for gloss in sorted(set(found)):
            chinese[_key(gloss.english)].append(gloss.chinese)
        return cls(dict(chinese))

    @classmethod
    def merge(cls, tables: Sequence["GlossTable"]) -> "GlossTable":
        """Merge the tables of several corpora."""
        chinese = dict(tables[0].chinese)
        for table in tables[1:]:
            for key, sides in table.chinese.items():
                chinese[key] = sorted({*chinese.get(key, ()), *sides})
        return cls(chinese)

    @cached_property
    def name_shares(self) -> dict[str, float]:
        """For each character, the share of its uses that follow the dot of a foreign name."""
        sides = [side for found in self.chinese.values() for side in found]
        uses = Counter("".join(sides))
        in_names = Counter("".join(side.rpartition("·")[2] for side in sides if "·" in side))
        # Subtract one use, which may be the gloss that is being scored.
        return {each: (count - 1) / (uses[each] + 2) for each, count in in_names.items()}

    def beside(self, english: str) -> list[str]:
        """Return the Chinese sides of a folded phrase, ignoring hyphens, spaces and a plural s.

        >>> GlossTable.of(glosses("有副作用(side-effects)")).beside("side effect")
        ['有副作用']
        """
        return self.chinese.get(_key(english), [])


def _key(english: str) -> str:
    return english.replace(" ", "").replace("-", "").removesuffix("s")
