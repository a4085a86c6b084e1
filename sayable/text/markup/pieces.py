"""The output of the converters, and the writer that puts spaces and pauses between its words."""

import re
from collections.abc import Iterator
from typing import NamedTuple, Protocol

# In the converted text, a kept tag is replaced by one of these placeholders. The grammars cannot
# match across OPAQUE, and they ignore TRANSPARENT.
OPAQUE, TRANSPARENT = "\ufffc", "\u2060"

_EMOJI = (
    "[\U0001f000-\U0001faff\u2600-\u266c\u2670-\u27bf\u2b00-\u2bff\u231a-\u23ff\u2500-\u25ff"
    "\u2139\u200d\u20e3\ufe0e\ufe0f\ufeff\U000e0020-\U000e007f•‣⁃]"
)
BLANK = re.compile(rf"((?:\s|{_EMOJI}(?<![❶-➓]))+)")
_PAUSED = re.compile(rf"[.!?…:;,。！？：；，][\"')\]”’{OPAQUE}]*\Z")
_STARTS_WITH_PAUSE = re.compile(r"[.!?…:;,。！？：；，][\"')\]”’]*(?: |\Z)")
# A single space before a word needs no change, so a run of words is one piece.
_GAPS = re.compile(rf"(?!(?<=.) [A-Za-z0-9]){BLANK.pattern}", re.DOTALL)
_TAIL_SIZE = 32

# These three test a join: the end of the text so far, a NUL, and the start of the next words.
_ONE_NUMBER = re.compile(r"\d\0[1-9]\d\d(?!\d)|0\0\d\d?(?![\d/⁄])")  # 5 100, 20 5
_TWO_WORDS = re.compile(r"[a-z]{2}[.!?:]?\0[A-Z][a-z]")
_TOUCHING = re.compile(r"[\w%).,!?:;]\0(?:[\w$£€¥(]|[-+.,:/]\d)")


class Piece(NamedTuple):
    """Converted text that stands for the input from `start` to `end`.

    Attributes:
        is_settled: Whether the text is final, so that the grammars do not read it.
        ends_block: Whether a sentence must end with it.
        raw: What to output instead of the text: a kept tag, or an entity that was not read.
    """

    start: int
    end: int
    text: str
    is_settled: bool = False
    ends_block: bool = False
    raw: str | None = None


class Converter(Protocol):
    """Converts one input, which may arrive in parts. The result does not depend on the parts."""

    def convert(self, part: str, *, last: bool) -> Iterator[Piece]:
        """Yield the pieces that a part completes or, with `last`, all that are left."""
        ...


class Writer:
    """Collects pieces, with single spaces between words and none at the ends of a block.

    It is told where markup was removed, and keeps the words or numbers on either side apart.
    """

    def __init__(self) -> None:
        self._pieces: list[Piece] = []
        self._tail = ""  # The end of the current block's text.
        self._gap: Piece | None = None  # A space that is written only if a word follows.
        self._is_seam = self._is_cut = self._ends_in_tag = False

    @property
    def tail(self) -> str:
        """The last few words of the current block."""
        return f"{self._tail} " if self._gap else self._tail

    def write(self, piece: Piece) -> None:
        """Add text. Each run of white space and emoji in it becomes one space."""
        start, end, text = piece[:3]
        if piece.is_settled or end - start != len(text):
            self.replace(start, end, BLANK.sub(" ", text), is_settled=piece.is_settled)
            if BLANK.fullmatch(text) and not text.isspace():
                self.cut()
            return
        for index, part in enumerate(_GAPS.split(text)):
            if index % 2:
                self.gap(start, start + len(part), "\n" if "\n" in part else " ")
                if not part.isspace():
                    self.cut()
            elif part:
                self.replace(start, start + len(part), part)
            start += len(part)

    def replace(self, start: int, end: int, text: str, *, is_settled: bool = False) -> None:
        """Add text in place of some of the input. A space at either end of it is a gap."""
        if text.startswith(" "):
            self.gap(start, start if text.strip(" ") else end)
        if words := text.strip(" "):
            if self._is_seam:
                self._separate(start, words)
            if self._gap and not _STARTS_WITH_PAUSE.match(words):
                self._add(self._gap)
            self._add(Piece(start, end, words, is_settled))
            self._is_seam = self._is_cut = self._ends_in_tag = False
            if text.endswith(" "):
                self.gap(end, end)

    def keep(self, start: int, end: int, raw: str, placeholder: str = OPAQUE) -> None:
        """Add markup that goes to the output unchanged."""
        if self._gap:
            self._add(self._gap)
        self._pieces.append(Piece(start, end, placeholder, raw=raw))
        self._tail += placeholder.replace(TRANSPARENT, "")
        self._is_seam = self._ends_in_tag = True

    def seam(self) -> None:
        """Note that styling was removed here. Letters may join across it, but digits may not."""
        self._is_seam = True

    def cut(self) -> None:
        """Note that markup was removed here, and that no word may join across it."""
        self._is_seam = self._is_cut = True

    def gap(self, start: int, end: int, text: str = " ") -> None:
        """Separate two words. After punctuation this is done at once, to release the sentence."""
        if _PAUSED.search(self._tail):
            self._add(Piece(start, end, text))
        elif self._tail[-1:].strip() and not self._gap:
            self._gap = Piece(start, end, text)

    def pause(self, at: int, mark: str = ",") -> None:
        """Add a punctuation mark, unless the text ends in one."""
        if mark == "." and self._ends_in_tag:
            return  # It would stand outside a closing tag, such as </speak>.
        if self._tail.strip() and not _PAUSED.search(self._tail.rstrip()):
            self.replace(at, at, mark, is_settled=mark == ",")  # So "May 5, 2020" stays two cells.

    def end_block(self, start: int, end: int) -> None:
        """End a heading, item, row or paragraph with a full stop and a line break."""
        self.pause(start, ".")
        if self._tail:
            self._pieces.append(Piece(start, end, "\n", ends_block=True))
        self._tail, self._gap = "", None

    def drain(self) -> Iterator[Piece]:
        """Return the pieces so far, and forget them."""
        pieces, self._pieces = self._pieces, []
        return iter(pieces)

    def _add(self, piece: Piece) -> None:
        self._pieces.append(piece)
        self._tail, self._gap = (self._tail + piece.text)[-_TAIL_SIZE:], None

    def _separate(self, at: int, words: str) -> None:
        joint = f"{self._tail[-3:]}\0{words[:4]}"
        if self._tail.rstrip(" ")[-1:].isdigit() and words[0].isdecimal():
            # A space is not enough: the grammars, or a listener, could still take them for one.
            if self._ends_in_tag and self.tail.endswith(" "):
                self.keep(at, at, "")  # It outputs nothing, and no candidate can cross it.
            elif self._is_cut or not self._gap or _ONE_NUMBER.search(joint):
                gap = self._gap or Piece(at, at, " ")
                self._add(Piece(gap.start, gap.start, ",", is_settled=True))
                self._gap = gap
        elif not self._gap and (_TOUCHING if self._is_cut else _TWO_WORDS).search(joint):
            self._gap = Piece(at, at, " ")
