"""Fits the chosen readings into their passage, and leaves the rest of it as it was typed."""

import re
from collections.abc import Collection, Iterable
from itertools import accumulate
from typing import NamedTuple

from sayable.text.reader import LEXICON, Decision, Reading
from sayable.text.spans import Span

_NOTHING_MORE = re.compile(r"[\s\"')\]”’*]*")


class Edit(NamedTuple):
    start: int
    end: int
    spoken: str
    decision: Decision


def edits(reading: Reading, skip: Collection[str]) -> list[Edit]:
    """Return the passage's changes in order, but for those of the classes to skip."""
    text = reading.passage.text
    ends = list(accumulate(map(len, reading.parts)))
    found: list[Edit] = []
    for decision in reading.decisions:
        spoken, kind, _ = decision.best()
        if spoken is None or kind in skip:
            continue
        token = decision.token
        start, end = ends[2 * token], ends[2 * token + 1]
        if spoken.startswith("the ") and token and reading.written[token - 1].lower() == "the":
            spoken = spoken.removeprefix("the ")
        if text[end - 1] == "." and kind != LEXICON and _NOTHING_MORE.fullmatch(text, end):
            end -= 1  # An abbreviation's full stop also ends the sentence.
        # "x86" and "5+" were one word as typed, and are several as said.
        if found and found[-1].end == start:
            spoken = spoken if found[-1].spoken.endswith(" ") else f" {spoken}"
        elif text[start - 1 : start].isalnum():
            spoken = f" {spoken}"
        if text[end : end + 1].isalnum() or (end == len(text) and reading.passage.runs_on):
            spoken = f"{spoken} "
        found.append(Edit(start, end, spoken, decision))
    return found


def rewrite(reading: Reading, skip: Collection[str]) -> str:
    """Return the passage as it is said."""
    text = reading.passage.text
    return splice(text, edits(reading, skip)) if reading.decisions else text


def splice(text: str, changes: Iterable[Edit | Span]) -> str:
    """Return the text with each change, in order, put in its place."""
    pieces: list[str] = []
    done = 0
    for change in changes:
        pieces += text[done : change.start], change.spoken
        done = change.end
    return "".join(pieces) + text[done:]
