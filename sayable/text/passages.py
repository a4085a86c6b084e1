"""Cuts text into passages, mostly sentences, each of which is read without regard to the others.

A cut depends on nothing beyond the next word, so text that comes in pieces is cut as the whole is.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from sayable.text.forms import abbreviations

LONGEST = 2000

_CUT = re.compile(
    r"(?P<mark>[\n.!?])(?:(?<=\n)|"
    r"[\"')\]”’*]{0,3} {1,9}(?=[\"'(“‘*]{0,3}(?P<next>[A-Z][a-z]{0,15}+)(?P<then>.)))",
    re.DOTALL,
)
_LAST_WORD = re.compile(r"[A-Za-z.&]{0,12}\Z")
_BETWEEN_WORDS = re.compile(r".*[a-z]{4} (?=[a-z]{4})|.*\s", re.DOTALL)
_FENCE = re.compile(r" {0,9}(?:```|~~~)")
_OPENS_MARKUP = re.compile("[`<]")
# After an abbreviation, only these words show that its full stop also ends a sentence.
_OPENERS = re.compile(
    "A|After|And|As|At|But|For|He|Her|His|How|I|If|In|It|Its|My|Our|Please|She|So|That|The|Their"
    "|Then|There|These|They|This|We|What|When|Where|Why|You|Your"
)
_NEVER_LAST = ("Mr", "Mrs", "Ms", "vs", "v", "e.g", "i.e", "cf", "viz", "Vol", "vol", "Ch", "Chap")


class Passage(NamedTuple):
    text: str
    is_code: bool = False  # A line of a fenced block.
    runs_on: bool = False  # It had to end in the middle of a word or a number.


class Cutter:
    """Takes text in any pieces and gives out the passages that are complete."""

    def __init__(self, *, by_line: bool = False, markup: bool = False) -> None:
        self._by_line = by_line
        self._markup = markup
        self._rest = ""
        self._in_fence = False

    def cut(self, piece: str, *, last: bool) -> Iterator[Passage]:
        """Yield the passages that a piece completes; with `last`, all that are left."""
        text, start = self._rest + piece, 0
        while start < len(text):
            window = text[start : start + LONGEST + 1]
            is_fence = self._markup and bool(_FENCE.match(window))
            end, runs_on = self._end(window, by_line=self._by_line or self._in_fence), False
            if not end and len(window) > LONGEST:
                match = _BETWEEN_WORDS.match(window, 0, LONGEST)
                end, runs_on = (match.end(), False) if match else (LONGEST, True)
            if not (end or last):
                break
            end = end or len(window)
            yield Passage(window[:end], is_fence or self._in_fence, runs_on)
            self._in_fence ^= is_fence
            start += end
        self._rest = text[start:]

    def _end(self, window: str, *, by_line: bool) -> int:
        """Return where the window's first passage ends, or 0 if it goes on."""
        for cut in _CUT.finditer(window):
            if cut["mark"] == "\n":
                return cut.end()
            if by_line or (self._markup and _OPENS_MARKUP.search(window, 0, cut.start())):
                return window.find("\n") + 1
            if cut["mark"] != "." or _ends_sentence(window, cut):
                return cut.end()
        return 0


def _ends_sentence(window: str, cut: re.Match[str]) -> bool:
    found = _LAST_WORD.search(window, max(cut.start() - 12, 0), cut.start())
    word = found[0] if found else ""
    if len(word) != 1 and "." not in word and f"{word}." not in _abbreviations():
        return True
    return bool(_OPENERS.fullmatch(cut["next"])) and cut["then"] == " " and word not in _NEVER_LAST


@cache
def _abbreviations() -> frozenset[str]:
    return frozenset(abbreviations())
