"""Splits text into sentences, which are then read independently.

Each split depends on a bounded amount of the following text, and waits until that has arrived. So
a stream is split exactly as the whole text is, and each sentence is released as early as possible.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from sayable.models.grammars.common import abbreviations, units
from sayable.models.verbalizers.words import MONTHS
from sayable.text.full_stops import starts_sentence
from sayable.text.markup.pieces import OPAQUE, TRANSPARENT

LONGEST = 2000
_LOOK_AHEAD = 100

_TAGS = OPAQUE + TRANSPARENT
_MARK = re.compile(rf"[.!?…][\"')\]”’*_{_TAGS}]{{0,4}}(?:[ \t]|\r?\n)|[。！？]|\n")
_LONGEST_MARK = 7
_LAST_WORD = re.compile(r"(?:(?P<digit>[0-9]) ?)?(?P<word>[A-Za-z.&]{1,12})\Z|\bL[0-9]+\Z")
# The look-ahead after a mark: a capitalized word or a list marker, if any, and one more character.
_NEXT = re.compile(
    r"[ \t\r]{0,20}+[\"'(“‘*]{0,3}+(?P<word>(?>[A-Z][a-z]{0,15}|[0-9]{1,3}[.)]?|[-+•#>|`~]|))"
    r"(?P<then>.)",
    re.DOTALL,
)
_STARTS_BLOCK = re.compile(r"[ \t\r]*(?:\n|[-+*•]\s|[0-9]{1,3}[.)]\s|#[#\s]|[>|]|``|~~)")
# Where to split a sentence that is too long, from the best place to the worst.
_BREAKS = (
    r".*[a-z]{4} (?=[a-z]{4})",
    r".*[^\s0-9$£€¥]\s+(?=[^\s0-9])",
    r".*[,;]\s+",
    r".*\s(?![0-9]{3}\b|[mbt][a-z]+ion)",
    r".*[^-0-9$£€¥.,](?=[-0-9$£€¥])",
    r".*[0-9]{40}(?=[0-9]{40})",  # Both halves are still read digit by digit.
    r".*[0-9],(?![0-9]{3}\b)",
    r".*[^0-9.,]",
)


class Segment(NamedTuple):
    """A sentence with the space after it, or a piece of one that is too long."""

    text: str
    runs_on: bool = False  # Whether it was cut in the middle of a word or a number.


class SentenceSplitter:
    """Takes text in pieces, and yields the sentences that are complete.

    Args:
        is_open: Tells whether the line so far ends inside something that must not be split.
    """

    def __init__(self, is_open: Callable[[str], bool] | None = None) -> None:
        self._is_open = is_open
        self._rest = ""
        self._checked = 0  # No sentence ends in this many characters at the start of `_rest`.

    def split(self, piece: str, *, last: bool) -> Iterator[Segment]:
        """Yield the sentences that a piece completes or, with `last`, all that are left."""
        text, start = self._rest + piece, 0
        while start < len(text):
            window = text[start : start + LONGEST + _LOOK_AHEAD]
            end, runs_on = self._end(window), False
            if not end and len(window) == LONGEST + _LOOK_AHEAD:
                end = _break(window)
                runs_on = window[end - 1 : end + 1].isalnum()
            if not (end or last):
                break
            end, self._checked = end or len(window), 0
            yield Segment(window[:end], runs_on)
            start += end
        self._rest = text[start:]

    def _end(self, window: str) -> int:
        """Return where the window's first sentence ends, or 0 if that is not known yet."""
        for mark in _MARK.finditer(window, self._checked, LONGEST):
            is_end = self._is_end(window, mark)
            if is_end is None:
                return 0
            if is_end:
                return mark.end()
            self._checked = mark.end()
        self._checked = max(self._checked, len(window) - _LONGEST_MARK)
        return 0

    def _is_end(self, window: str, mark: re.Match[str]) -> bool | None:
        """Tell whether a mark ends the sentence, or return None if that needs more text."""
        start, end = mark.span()
        if self._is_open and mark[0][-1] != "\n":
            if self._is_open(window[window.rfind("\n", 0, end) + 1 : end]):
                return False
        elif mark[0] == "\n" and not window[:start].strip():
            return True
        word = _abbreviation(window, start) if mark[0][0] == "." else ""
        if mark[0] == "! " and window[start - 1 : start].isdigit():  # Perhaps a factorial.
            return None if end == len(window) else window[end] not in "=*/+×÷"
        if not word and mark[0] != "\n":
            return True
        if (following := _NEXT.match(window, end)) is None:
            return None
        if mark[0][-1] == "\n" and _is_hard_break(window[:start], following):
            return True
        return bool(word) and starts_sentence(word, following["word"], following["then"])


def _abbreviation(window: str, stop: int) -> str:
    """Return the word before a full stop, if that word may be an abbreviation."""
    match = _LAST_WORD.search(window, max(stop - 14, 0), stop)
    if match is None or not match["word"]:
        return match[0] if match else ""
    word = match["word"]
    senses = units.senses(word)
    is_unit = "unit" in senses or (match["digit"] and senses) or word in ("sq", "cu", "fl", "Rs")
    is_short = len(word) == 1 or "." in word.strip(".") or word == "Supp"
    return word if is_short or is_unit or f"{word}." in abbreviations.as_typed() else ""


def _is_hard_break(line: str, following: re.Match[str]) -> bool:
    """Tell whether a line break is deliberate, rather than the wrapping of a long line."""
    if _STARTS_BLOCK.match(following[0]):
        return True
    word = following["word"]
    is_new_word = word[1:].islower() and not any(month.startswith(word) for month in MONTHS)
    return line.rstrip()[-1:].isdigit() and (word[:1].isdigit() or is_new_word)


def _break(window: str) -> int:
    for pattern in _BREAKS:
        match = re.compile(pattern, re.DOTALL).match(window, 0, LONGEST + _LOOK_AHEAD // 2)
        if match and match.end() > LONGEST // 4:
            return match.end()
    return LONGEST
