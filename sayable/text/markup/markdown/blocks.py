"""Finds the blocks of Markdown line by line, following CommonMark's rules for containers.

markdown-it needs a whole document for this, which a stream does not have. A line is classified as
soon as its start shows what it is. Where language models depart from CommonMark, as by indenting
prose, the text is spoken rather than taken for code.
"""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from sayable.text.markup.events import Break
from sayable.text.markup.markdown.chunks import Chunk, Chunker
from sayable.text.markup.pieces import Piece
from sayable.text.markup.tree import BLOCKS, HTML
from sayable.text.markup.unspoken import REASONING

_HEAD = 1000  # A line is classified by at most this many characters.
_DEEPEST = 40
# A container is stored as a number: this one for a block quote, or a list item's indentation.
_QUOTE = 0

_BULLET = r"(?:[-+*•]|(?P<number>[0-9]{1,%d})[.)])"
_ITEM = re.compile(_BULLET % 9 + r"(?P<spaces> +|\Z)")
# An item that may interrupt a paragraph. Four digits there are a wrapped year, as in "2020. Then".
_INTERRUPTING_ITEM = re.compile(r"[ \t>]*" + _BULLET % 3 + r"[ \t]")
_FENCE = re.compile(r"`{3,}(?=[^`]*\Z)|~{3,}")
# A thematic break, a heading's underline, or the row below a table's header.
_RULE = re.compile(r"[-=_*|:][-=_*|: ]{2,}|=+ *|-- *")
_TAG_NAME = re.compile(r"</?(\w+)(?:[\s/>]|\Z)")
_HEADING = re.compile(r"#{1,6}(?: +|\Z)")
_TITLE = r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\([^()]*\))"""
_LABEL = r"\[(?!\^)(?P<label>(?:[^][\\]|\\.)+)\]:"
_DEFINITION = re.compile(rf"{_LABEL} *(?P<target><[^<>]*>|[^ <]\S*)(?: +{_TITLE})? *")
_ONLY_TITLE = re.compile(rf"{_TITLE} *")
_INDENTED_PROSE = re.compile(
    r"(?:[-+*•]|[0-9]{1,3}[.)]) |\*\*\w|\\[(\[]"
    r"|(?:[A-Z][a-z]*|[$£€][0-9][0-9.,]*),? [a-z]+,? [a-z]"
)
_SYNTAX = r"[-+*•_=:|#>0-9.)`~$\\ \t\r]"
# The start of a line that cannot be classified until more of it arrives.
_UNDECIDED = re.compile(
    rf"{_SYNTAX}*+(?:\[(?:[^]\\]|\\.?)*+(?:\](?::.*)?)?)?|[-+*•>0-9.) \t]*+(?:```|~~~).*"
)
_INDENTED = re.compile(r"[ >]*(?:    |\t)")

# Within a paragraph, speech starts a new line before the first of these and after the second.
_STARTS_LINE = re.compile(r"\*\*\S|\\\[|\$\$|\|")
_ENDS_LINE = re.compile(r"(?:  |\\|\$\$|\\\]|[!?…][\"'”’*_)]{0,4}|[a-z]{6}\.)\r?\Z")
_BOLD_LINE = re.compile(r"\*\*[^*]+\*\*:?\s*")
_OPEN_FENCE = re.compile(r"(`{3,})[\w+#-]*\s*\Z")  # After other text, as in "Run: ```sh".
_REASONING_END = re.compile(rf".*?</(?:{'|'.join(REASONING)})>", re.IGNORECASE)
_WORD = re.compile(r"[^\S\n]{0,200}+(?P<word>\S{0,500}+)(?P<space>[ \t])?")


class Definition(NamedTuple):
    """The definition of a link's reference."""

    label: str


class _Fence(NamedTuple):
    marks: str
    indent: int


Block = Chunk | Break | Piece | Definition


class BlockScanner:
    """Takes Markdown in parts, and yields its inline text with the breaks between its blocks.

    Args:
        start: Where the Markdown starts in the input.
    """

    def __init__(self, start: int = 0) -> None:
        self._rest = ""
        self.end = start  # The offset up to which the input has been scanned.
        self._chunker = Chunker()
        self._containers: list[int] = []
        # For the ordered list at each column: its last item's number, as typed and as spoken.
        self._numbers: dict[int, tuple[str, int]] = {}
        self._fence: _Fence | None = None
        self._left_fence = ""  # The marks of a fence whose closing line is still to come.
        self._in_paragraph = self._in_table = self._after_definition = False
        self._in_html = False  # Whether a block of HTML is open, in which nothing is a fence.
        self._has_engine_tags = False  # If so, indentation is the layout of SSML, and not code.
        self._needs_stop = False  # Whether this is a heading or item, which gets a full stop.
        # The current line, or only its two ends if it is long. None until it has been classified.
        self._line: str | None = None
        self._is_silent = False  # Whether the line is unspoken, as code is.
        self._is_alone = False  # Whether the line is a whole block, as a heading or a row is.
        self._newline: int | None = None  # Where the paragraph's last line ended, if it may go on.

    def scan(self, part: str, *, last: bool) -> Iterator[Block]:
        """Yield what a part completes or, with `last`, all that is left."""
        text, at = self._rest + part, 0
        while at < len(text):
            start = self.end + at
            if self._line is None:
                head = text[at : text.find("\n", at, at + _HEAD) + 1 or at + _HEAD]
                if _INTERRUPTING_ITEM.match(head) and not self._chunker.in_formula:
                    yield from self._end_block()
                is_whole = last or head[-1] == "\n" or len(head) == _HEAD
                if not is_whole and self._is_undecided(head):
                    break
                found: list[Block] = []
                at += self._start_line(head.rstrip("\r\n"), start, found)
                yield from found
            elif text[at] == "\n":
                yield from self._end_line(start)
                at += 1
            elif self._is_silent:
                at = end if (end := text.find("\n", at)) >= 0 else len(text)
            elif word := _WORD.match(text, at):
                if word.end() == len(text) and not (last or (word["word"] and word["space"])):
                    break
                reasoning = _REASONING_END.match(word[0]) if "</" in word[0] else None
                taken = (reasoning or word)[0]
                yield from self._chunker.add(start, taken, starts_line=not self._line)
                line, at = self._line + taken, at + len(taken)
                self._line = line if len(line) < 400 else line[:200] + line[-100:]
                if reasoning and self._chunker.is_empty:
                    self._line = None  # The answer starts here, perhaps with a fence or a list.
        self._rest, self.end = text[at:], self.end + at
        if last:
            yield from self._end_block()
            yield from self._chunker.flush()
            if self._needs_stop:
                yield Break(self.end, self.end, "stop")

    def _is_undecided(self, head: str) -> bool:
        may_be_code = not (self._in_paragraph or self._in_list)
        return bool(
            _UNDECIDED.fullmatch(head)
            or (may_be_code and _INDENTED.match(head))
            or (self._after_definition and head.lstrip(" \t>")[:1] in "\"'(")
        )

    @property
    def _in_list(self) -> bool:
        return any(self._containers)

    def _start_line(self, head: str, start: int, found: list[Block]) -> int:
        """Classify a line, and return where its text starts. Finished blocks go to `found`."""
        line = head.expandtabs(4)
        self._line, self._is_silent, self._is_alone = "", True, False
        column, depth = self._continue_containers(line)
        is_inside = depth == len(self._containers)
        if self._chunker.silent_until and (is_inside or self._chunker.in_reasoning):
            self._is_silent = False
            return 0
        self._chunker.silent_until = ""
        if self._fence and is_inside:
            self._fence = None if _closes(self._fence, line[column:]) else self._fence
            return 0
        if self._fence and self._containers[depth] != _QUOTE:
            self._left_fence = self._fence.marks
        self._fence, body = None, line[column:].lstrip(" ")
        if not (self._chunker.in_formula and body and not _FENCE.match(body)):
            column, depth = self._open_containers(head, line, column, depth, start, found)
            body = line[column:].lstrip(" ")
            indent = len(line) - column - len(body)
            if self._is_silent_line(body, indent, depth, found):
                found += self._end_block()
                self._in_paragraph = False
                del self._containers[depth:]
                return 0
            if heading := _HEADING.match(body):
                found += self._end_block()
                body = body[heading.end() :]
                self._in_paragraph, self._needs_stop = False, True
            elif _STARTS_LINE.match(body) and (body[0] == "|" or not self._chunker.closer):
                found += self._end_block()
            if not self._in_paragraph:  # Otherwise the line continues it, even outside its quote.
                del self._containers[depth:]
                self._numbers = self._numbers if self._containers else {}
            self._is_alone = bool(heading) or self._in_table or body.startswith("|")
            self._in_paragraph = not heading
        self._is_silent, size = False, _index(head, len(line) - len(body))
        if self._newline is not None:  # The containers' marks become spaces.
            found += self._chunker.add(self._newline, "\n".ljust(start + size - self._newline))
            self._newline = None
        return size

    def _continue_containers(self, line: str) -> tuple[int, int]:
        """Return the column after the open containers that a line continues, and their number."""
        column = 0
        for depth, width in enumerate(self._containers):
            body = line[column:].lstrip(" ")
            first = len(line) - len(body)
            if width == _QUOTE and body.startswith(">"):
                column = first + 1 + body.startswith("> ")
            elif width != _QUOTE and (first - column >= width or not body):
                column = min(column + width, len(line))
            else:
                return column, depth
        return column, len(self._containers)

    def _open_containers(
        self, head: str, line: str, column: int, depth: int, start: int, found: list[Block]
    ) -> tuple[int, int]:
        """Open the quotes and list items that a line starts. Return the new column and depth."""
        while depth < _DEEPEST:
            body = line[column:].lstrip(" ")
            first = len(line) - len(body)
            item = None if _RULE.fullmatch(body) else _ITEM.match(body)
            if self._in_paragraph and not _INTERRUPTING_ITEM.match(f"{body} "):
                item = None
            if not (item or body.startswith(">")) or self._is_code(body, first - column, depth):
                break
            found += self._end_block()
            self._in_paragraph = self._in_table = self._in_html = False
            if item:
                end = first + item.end()
                width = end - column + (not item["spaces"])
                if len(item["spaces"]) > 4:
                    width -= len(item["spaces"]) - 1
                if item["number"]:
                    span = start + _index(head, first), start + _index(head, end)
                    found.append(Piece(*span, f"{self._count(first, item['number'])}. "))
                self._needs_stop, self._left_fence = True, ""
                column = min(column + width, len(line))
            else:
                width, column = _QUOTE, first + 1 + body.startswith("> ")
            self._containers[depth:] = [width]
            depth += 1
        return column, depth

    def _count(self, column: int, typed: str) -> int:
        """Return an item's number. Items that are all typed as "1." count up, as on a page."""
        previous, said = self._numbers.get(column, ("", 0))
        self._numbers = {at: entry for at, entry in self._numbers.items() if at < column}
        self._numbers[column] = typed, said + 1 if typed == previous else int(typed)
        return self._numbers[column][1]

    def _is_code(self, body: str, indent: int, depth: int) -> bool:
        may_be_code = indent >= 4 and not (self._in_paragraph or any(self._containers[:depth]))
        return may_be_code and not (self._has_engine_tags or _INDENTED_PROSE.match(body))

    def _is_silent_line(self, body: str, indent: int, depth: int, found: list[Block]) -> bool:
        """Tell whether a line has nothing to say, and note what it opens."""
        after_definition, self._after_definition = self._after_definition, False
        fence = _FENCE.match(body) if indent < 4 or any(self._containers[:depth]) else None
        definition = _DEFINITION.fullmatch(body)
        if fence and body.strip() == self._left_fence:
            self._left_fence = ""  # It closes code that was not indented as far as its list item.
        elif fence and self._in_html:
            self._left_fence = fence[0]
            return False
        elif fence:
            self._fence, self._left_fence = _Fence(fence[0], indent), ""
        elif _RULE.fullmatch(body):
            self._in_table = "|" in body
            return True
        elif definition and (not self._in_paragraph or "://" in definition["target"]):
            found.append(Definition(definition["label"]))
            self._after_definition = True
        elif body.strip() and not self._is_code(body, indent, depth):
            return after_definition and bool(_ONLY_TITLE.fullmatch(body))
        self._in_table = self._in_html = False
        return True

    def _end_line(self, newline: int) -> Iterator[Block]:
        line, self._line = self._line or "", None
        if self._is_silent or self._chunker.silent_until:
            return
        self._newline = newline
        if tag := _TAG_NAME.match(line):
            name = tag[1].lower()
            self._in_html |= name in BLOCKS
            self._has_engine_tags |= name not in HTML and name not in REASONING
        if (fence := _OPEN_FENCE.search(line)) and fence[1] == self._chunker.closer:
            self._left_fence = fence[1]  # Otherwise its closing line would silence the rest.
        if self._chunker.in_formula:
            return
        if self._is_alone:
            yield from self._end_block()
        elif not self._chunker.closer and (_ENDS_LINE.search(line) or _BOLD_LINE.fullmatch(line)):
            yield from self._chunker.end()
            yield Break(newline, newline + 1, "line")
            self._needs_stop = False

    def _end_block(self) -> Iterator[Block]:
        """End the block whose last line has ended, if there is one."""
        if self._newline is not None:
            yield from self._chunker.end()
            yield Break(self._newline, self._newline + 1, "block")
            self._newline, self._needs_stop = None, False


def _closes(fence: _Fence, line: str) -> bool:
    marks, indent = line.strip(), len(line) - len(line.lstrip(" "))
    return marks.startswith(fence.marks) and not marks.strip(marks[0]) and indent < fence.indent + 4


def _index(head: str, column: int) -> int:
    """Return the index of a column in a line that may have tabs."""
    if "\t" not in head:
        return column
    columns = accumulate(head, lambda at, c: at + 4 - at % 4 if c == "\t" else at + 1, initial=0)
    return next((index for index, at in enumerate(columns) if at >= column), len(head))
