"""Cuts the text of a Markdown block into chunks that can be parsed separately.

A chunk usually ends with a sentence, so that a stream can release it. It never ends inside a link,
a tag, a formula or a code span. A cut depends only on the text before it.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sayable.text.markup.events import Break
from sayable.text.markup.unspoken import REASONING

LONGEST = 4000

# The opening and closing delimiters of spans that must not be cut.
_CLOSERS = {"\\[": "\\]", "\\(": "\\)", "$$": "$$", "~~": "~~", "[": "]", "<!--": "-->"}
_CLOSERS |= {"\\begin": "\\end", "](": ")", "{": "}"}
_DISPLAY_CLOSERS = ("\\]", "$$", "\\end")
RAW_ELEMENTS = ("say-as", "spell", "phoneme", "script", "style")  # Not parsed as Markdown.
_DELIMITER = re.compile(
    r"\\(?:begin|end|.)|\$\$+|~~|`+|\]\(|<!--|-->|<\?|<!\[CDATA\[|[][){}>]"
    r"|<(?P<tag>/?[A-Za-z][\w:-]*)(?=[\s>/]|\Z)"
)
# These start a silent block at the start of a line. Blank lines do not end it.
_SILENT_BLOCKS = {"<!--": "-->", "<?": "?>", "<![cdata[": "]]>"}
_SILENT_BLOCKS |= {f"<{name}": f"</{name}>" for name in ("pre", "script", "style")}
_REASONING_BLOCKS = {f"<{name}": f"</{name}>" for name in REASONING}
# After these words, <think> is mentioned in prose and opens no block.
_BEFORE_MENTION = re.compile(
    r"""(?:["“'‘(]|\b(?i:the|an?|in|inside|within|between|like|as|uses?|using|and|or|of) )\Z"""
)
_ENDS_SENTENCE = re.compile(r"[.!?…][\"'”’*_)]{0,4}(?:\[[0-9]{1,3}\]|</[\w:-]+>)*[ \t]\Z")
_ENCODED = re.compile(r"[\w+/%=.,;:'-]{200,}")  # Part of a data URL.


class Chunk(NamedTuple):
    """Inline Markdown, and where it starts in the input."""

    start: int
    text: str
    starts_block: bool = False


class Chunker:
    """Takes the words of Markdown blocks, and yields the chunks that they complete."""

    def __init__(self) -> None:
        self._words: list[str] = []
        self._start = self._size = 0
        self._starts_block = True
        self._recent = ""  # The last few characters of the block.
        self._may_be_price = False  # Whether the open $$ may be a restaurant's price range.
        self.closer = ""  # What ends the link, formula or other span that is open.
        self.silent_until = ""  # What ends the silent block that is open.

    @property
    def in_formula(self) -> bool:
        """Whether a displayed formula is open. Its lines cannot be list items or headings."""
        return self.closer in _DISPLAY_CLOSERS and not self._may_be_price

    @property
    def in_reasoning(self) -> bool:
        """Whether a model's reasoning is open, which only its end tag ends."""
        return self.silent_until in _REASONING_BLOCKS.values()

    @property
    def is_empty(self) -> bool:
        """Whether the block has no text yet, and nothing silent is open."""
        return self._starts_block and not (self._words or self.silent_until)

    def add(self, start: int, word: str, *, starts_line: bool = False) -> Iterator[Chunk | Break]:
        """Take the next word of the block, with the white space around it."""
        if self.silent_until:
            yield from self._skip(start, word)
            return
        for delimiter in _DELIMITER.finditer(word):
            if not self.closer and (end := self._silence(delimiter, starts_line)):
                at = delimiter.start()
                self._append(start, word[:at])
                yield from self._chunk()
                self.silent_until, self._recent = end, ""
                yield from self._skip(start + at + 2, word[at + 2 :])
                return
            self._follow(delimiter, starts_line)
        self._append(start, word)
        if self._size > LONGEST or (not self.closer and _ENDS_SENTENCE.search(self._recent)):
            self.closer = ""
            yield from self._chunk()

    def end(self) -> Iterator[Chunk]:
        """End the block, or a line that is read by itself."""
        self._words = ["".join(self._words).rstrip()]
        yield from self._chunk()
        self.closer, self._recent, self._starts_block = "", "", True

    def flush(self) -> Iterator[Chunk]:
        """Yield what is held, without ending the block."""
        self.closer = ""
        return self._chunk()

    def _silence(self, delimiter: re.Match[str], starts_line: bool) -> str:
        """Return what ends the silent block that a delimiter opens, if it opens one."""
        opening, word = delimiter[0].lower(), delimiter.string
        if word.startswith("/", delimiter.end()):
            return ""
        if opening in _REASONING_BLOCKS:
            is_mention = _BEFORE_MENTION.search(self._recent + word[: delimiter.start()])
            return "" if is_mention else _REASONING_BLOCKS[opening]
        return _SILENT_BLOCKS.get(opening, "") if starts_line and not delimiter.start() else ""

    def _skip(self, start: int, word: str) -> Iterator[Chunk | Break]:
        """Drop a word of a silent block, up to the block's end."""
        seen = self._recent + word
        until = self.silent_until
        pattern = f"{until[:-1]} ?>" if until.startswith("</") else re.escape(until)
        closing = re.search(pattern, seen, re.IGNORECASE | re.ASCII)
        if closing is None:
            self._recent = seen[-len(until) :]
            return
        size = closing.end() - len(self._recent)
        self.silent_until = self._recent = ""
        yield Break(start + size, start + size, "cut")
        if word[size:]:
            yield from self.add(start + size, word[size:])

    def _follow(self, delimiter: re.Match[str], starts_line: bool) -> None:
        found, name = delimiter[0], (delimiter["tag"] or "").lower()
        if self.closer:
            if (self.closer, found) == ("]", "]("):
                self.closer = ")"
            elif self.closer == found.lower() or (self.closer, found) == (">", "-->"):
                self.closer = ">" if name else ""
        elif name:
            self.closer = f"</{name}" if name in RAW_ELEMENTS else ">"
        else:
            self.closer = found if found[0] == "`" else _CLOSERS.get(found, "")
            is_last = not delimiter.string[delimiter.end() :].strip(" \t.,;)*")
            self._may_be_price = found == "$$" and is_last and not starts_line

    def _append(self, start: int, word: str) -> None:
        if not self._words:
            self._start = start
        self._words.append(word)
        self._recent = (self._recent + word)[-40:]
        if not (self.closer in (")", ">") and _ENCODED.fullmatch(word)):
            self._size += len(word)

    def _chunk(self) -> Iterator[Chunk]:
        text, self._words, self._size = "".join(self._words), [], 0
        if text:
            yield Chunk(self._start, text, self._starts_block)
            self._starts_block = False
