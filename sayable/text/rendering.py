"""Fits the chosen readings into their sentence, and leaves the rest of it as it was typed."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from sayable.models.grammars.common.grammar import Rule
from sayable.models.values import Value
from sayable.models.verbalizers.base import Verbalizer
from sayable.models.verbalizers.natural import LONE_A
from sayable.text.full_stops import ends_sentence
from sayable.text.markup.pieces import OPAQUE
from sayable.text.overrides import LEXICON, URL
from sayable.text.reader import Decision, ReadSentence

_NOTHING_MORE = re.compile(rf"[\s\"')\]”’*{OPAQUE}]*")
_AFTER_THE = re.compile(r"(?<=\b[Tt]he )|(?<=\bTHE )")
_NEXT_WORD = re.compile(r" ?(?=\w)")


class Edit(NamedTuple):
    """A replacement of the text from `start` to `end` by `spoken`."""

    start: int
    end: int
    spoken: str
    decision: Decision | None  # Markup has none.


class Renderer(NamedTuple):
    """Turns the chosen values into edits of their sentence.

    Attributes:
        verbalizer: Turns a value into words.
        skip: The classes whose spans are left as typed.
    """

    verbalizer: Verbalizer
    skip: Collection[str] = ()

    def say(self, values: Iterable[Value]) -> str:
        """Return the words for some values, without fitting them into a sentence."""
        return " ".join(self.verbalizer(tuple(values)).removesuffix("-").split())

    def edits(self, read: ReadSentence) -> list[Edit]:
        """Return a sentence's changes in order."""
        segment, view, (text, _, starts, ends, _), decisions = read
        verbalizer, skip = self
        found: list[Edit] = []
        done, last_said = -1, " "
        for decision in decisions:
            first, last, rule, value = decision.candidate
            start, end = starts[first], ends[last - 1]
            if rule.kind in skip or (spoken := verbalizer(value)) == text[start:end]:
                continue
            if text[end - 1] == "." and spoken[-1:] != "." and _is_last(rule, text, start, end):
                end -= 1  # The abbreviation's full stop also ends the sentence, so it stays.
            if rule is not LEXICON:
                spoken, end = _fit(spoken, text, start, end)
            if rule is URL and not spoken:  # Drop one of the spaces around a dropped URL.
                if start > max(done, 0) and text[start - 1] == " ":
                    start -= 1
                elif text[end : end + 1] == " ":
                    end += 1
            # Add spaces where one typed word, such as "x86" or "5+", becomes several.
            before = last_said if start == done else text[start - 1 : start]
            joins_left = before.isalnum() or before == ")" or (start == done and before not in " -")
            joins_right = text[end].isalnum() if end < len(text) else segment.runs_on
            if joins_left and spoken[:1].isalnum():
                spoken = f" {spoken}"
            if joins_right and (spoken or before.isalnum()) and not spoken.endswith((" ", LONE_A)):
                spoken = f"{spoken} "
            done, last_said = end, spoken[-1:] or before
            if view.offsets is not None:
                start, end = view.source(start, end)
                spoken = view.restyle(spoken, start, end)
            found.append(Edit(start, end, spoken, decision))
        return found


def _is_last(rule: Rule, text: str, start: int, end: int) -> bool:
    if end - start == 1:
        return False
    return bool(_NOTHING_MORE.fullmatch(text, end)) or ends_sentence(rule, text, start, end)


def _fit(spoken: str, text: str, start: int, end: int) -> tuple[str, int]:
    """Adjust a reading, and where it ends, to the words around it."""
    if spoken[:4] == "the " and _AFTER_THE.match(text, start):
        spoken = spoken[4:]
    if spoken[-2:] != LONE_A:
        return spoken, end
    word = _NEXT_WORD.match(text, end)
    return (spoken, word.end()) if word else (spoken[:-1], end)


def splice(text: str, changes: Iterable[Edit]) -> str:
    """Return the text with each change, in order, put in its place."""
    pieces: list[str] = []
    done = 0
    for start, end, spoken, _ in changes:
        pieces += text[done:start], spoken
        done = end
    return "".join(pieces) + text[done:]
