"""Converts Markdown to plain text.

`blocks` finds the text, `chunks` cuts it into sentences, and `inline` turns each into events.
"""

import re
from collections import deque
from collections.abc import Iterator

from sayable.text.markup.elements import ElementReader, Options
from sayable.text.markup.events import Break, Event
from sayable.text.markup.markdown.blocks import BlockScanner, Definition
from sayable.text.markup.markdown.chunks import Chunk
from sayable.text.markup.markdown.inline import InlineReader, Reference
from sayable.text.markup.pieces import Piece
from sayable.text.markup.unspoken import FrontMatter

# Unusual spaces, which language models sometimes indent with.
_SPACES = re.compile("[\0\u00a0\u2000-\u2008\u3000\ufeff]")


class MarkdownConverter:
    """Converts one Markdown text.

    Args:
        options: What the user asked for.
    """

    def __init__(self, options: Options) -> None:
        self._options = options
        self._front_matter = FrontMatter()
        self._scanner: BlockScanner | None = None
        self._reader = ElementReader(options)
        self._waiting: deque[Event | Reference] = deque()
        self._labels: set[str] = set()  # Those that have been defined.
        self._in_row = False

    def convert(self, part: str, *, last: bool) -> Iterator[Piece]:
        """Yield the pieces that a part completes or, with `last`, all that are left."""
        if not (part := self._front_matter.remove(part, last=last)) and not self._scanner:
            return iter(())
        self._scanner = self._scanner or BlockScanner(self._front_matter.size)
        for block in self._scanner.scan(_SPACES.sub(" ", part), last=last):
            if isinstance(block, Definition):
                self._labels.add(_normalized(block.label))
            elif isinstance(block, Chunk):
                inline = InlineReader(block, self._options)
                self._waiting += (e for e in inline.read() if not isinstance(e, Piece) or e.text)
                self._in_row |= inline.has_cells
            else:
                self._waiting.append(block)
                self._in_row = False
        if last and self._in_row:
            self._waiting.append(Break(self._scanner.end, self._scanner.end, "stop"))
        return self._reader.read(self._resolved(last), last=last)

    def _resolved(self, last: bool) -> Iterator[Event]:
        """Yield the events up to the first reference whose definition may still come.

        An undefined label is spoken, unless the text defines no labels at all. Such a text is
        probably an excerpt, whose labels are defined elsewhere.
        """
        while self._waiting:
            event = self._waiting[0]
            if not isinstance(event, Reference):
                yield event
            elif _normalized(event.label) not in self._labels:
                if not last:
                    return
                if self._labels:
                    yield event.piece
            self._waiting.popleft()


def _normalized(label: str) -> str:
    return " ".join(label.casefold().split())
