"""A term to translate, and a file that lists some."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from pathlib import Path

import regex

from sayable.delimited import read_text
from sayable.errors import SayableError
from sayable.oov.chinese.script import HAN, LATIN, fold, tidy

MAX_TERM_LENGTH = 200


class TermError(SayableError):
    """The text cannot be translated as a term."""


class Direction(StrEnum):
    """The direction of translation."""

    TO_CHINESE = "en-zh"
    TO_ENGLISH = "zh-en"


@dataclass(frozen=True)
class Term:
    """A term to translate. Make one with `parse`.

    Attributes:
        text: The term as typed, on one line.
        folded: The same without case, accents or Traditional characters.
        direction: The direction of translation.
    """

    text: str
    folded: str
    direction: Direction

    @classmethod
    def parse(cls, text: str) -> "Term":
        """Parse a term. It is Chinese if it has a Chinese character, and otherwise English."""
        text = tidy(text)
        if len(text) > MAX_TERM_LENGTH:
            raise TermError(
                f"The term {text[:20]!r}… has {len(text)} characters, and the limit is "
                f"{MAX_TERM_LENGTH}. Give one name or term at a time."
            )
        if not text.isprintable():
            raise TermError(f"The term {text!r} holds an unprintable character. Retype it.")
        folded = fold(text)
        if HAN.search(folded):
            return cls(text, folded, Direction.TO_ENGLISH)
        if LATIN.search(folded):
            return cls(text, folded, Direction.TO_CHINESE)
        raise TermError(f"The term {text!r} is neither English nor Chinese. Give a word.")

    @property
    def is_english(self) -> bool:
        """Whether the term is English, and so is translated into Chinese."""
        return self.direction is Direction.TO_CHINESE

    @cached_property
    def pattern(self) -> regex.Pattern[str]:
        """A pattern that matches the term in folded text.

        English may be hyphenated, unspaced or plural. The dots in a Chinese name are optional.

        >>> bool(Term.parse("埃达洛夫莱斯").pattern.fullmatch("埃达·洛夫莱斯"))
        True
        """
        if self.is_english:
            words = "[ -]?".join(map(regex.escape, regex.split("[ -]+", self.folded)))
            return regex.compile(rf"(?<![\p{{Latin}}0-9]){words}s?(?![\p{{Latin}}0-9])")
        parts = filter(None, regex.split("[ ·-]+", self.folded))
        return regex.compile("[ ·-]?".join("·?".join(map(regex.escape, part)) for part in parts))


def read_terms(path: Path) -> list[str]:
    """Read a term from each line of `path` that is not blank."""
    terms = [*filter(None, map(tidy, read_text(path).split("\n")))]
    if not terms:
        raise SayableError(f"{path} is empty. Write a term on each line.")
    return terms
