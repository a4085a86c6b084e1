"""What the tokenizers of all formats produce: tags, pieces of text, and breaks between them."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from html import unescape
from typing import Literal, NamedTuple, Self

from sayable.text.markup.pieces import Piece

LONGEST_PAIR = 10_000  # How many characters after a start tag its end tag is waited for.

# A well-formed tag, as in XML and CommonMark. An autolink such as <mailto:jo> is not one.
_TAG_NAME = r"(?:(?!(?i:mailto|tel|urn|localhost):)[A-Za-z]{2,20}:)?[A-Za-z][A-Za-z0-9_-]*+"
_VALUE = r"""(?:"[^"]*+"|'[^']*+'|[^\s"'<>`]++)"""
_ATTRIBUTES = rf"(?:\s++[A-Za-z_:][\w.:-]*+(?:\s*+=\s*+{_VALUE})?)*+"
TAG = rf"<(?:/{_TAG_NAME}\s*+|{_TAG_NAME}{_ATTRIBUTES}\s*+/?)>"

_NAME = re.compile(r"</?([^\s/>]*)")
_ATTRIBUTE = re.compile(r"""([^\s/>=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?""")
_LONG_REFERENCE = re.compile("(?<=&#)[0-9]{9,}")


@dataclass(slots=True)
class Tag:
    """A start tag or an end tag. A comment or declaration is a tag with no name.

    Attributes:
        name: In lowercase, without a namespace prefix.
        closed_at: Where the matching end tag starts, if a `Pairer` has found one.
        is_inline: Whether it is within a line of Markdown, where prose may just mention a tag.
    """

    start: int
    end: int
    source: str
    name: str
    attributes: dict[str, str]
    closed_at: int | None = None
    is_inline: bool = False

    @classmethod
    def parse(cls, start: int, source: str) -> Self:
        """Parse the text of a tag, given where it starts in the input."""
        name, end = _NAME.match(source), start + len(source)
        if name is None or not name[1][:1].isalpha():
            return cls(start, end, source, "", {})
        found = reversed(_ATTRIBUTE.findall(source, name.end()))  # The first duplicate wins.
        attributes = {key.lower(): decode("".join(values)) for key, *values in found}
        return cls(start, end, source, name[1].lower().rpartition(":")[2], attributes)

    @property
    def is_end(self) -> bool:
        return self.source.startswith("</")

    @property
    def is_empty(self) -> bool:
        return self.source.endswith("/>")


class Break(NamedTuple):
    """Markdown syntax that is not spoken.

    "seam" and "cut" are described in `Writer`. "pause" is a comma, and "stop" a full stop. "line"
    ends a line of speech, and "block" also ends the paragraph in which tags are paired.
    """

    start: int
    end: int
    kind: Literal["seam", "cut", "pause", "stop", "line", "block"]


Event = Tag | Piece | Break


def decode(text: str) -> str:
    """Replace character references. Very long numbers are cut, because `unescape` rejects them."""
    return unescape(_LONG_REFERENCE.sub(lambda digits: digits[0].lstrip("0")[:8] or "0", text))


class Pairer:
    """Delays the events after some start tags until it knows whether their end tags exist.

    Args:
        needs_end: Tells whether a start tag has its meaning only together with an end tag.
    """

    def __init__(self, needs_end: Callable[[Tag], bool]) -> None:
        self._needs_end = needs_end
        self._queue: deque[Event] = deque()
        self._unclosed: defaultdict[str, deque[Tag]] = defaultdict(deque)

    def pair(self, events: Iterable[Event], *, last: bool) -> Iterator[Event]:
        """Yield the events in order, with `closed_at` set on the tags that have an end."""
        for event in events:
            is_block = isinstance(event, Break) and event.kind == "block"
            if self._queue:
                yield from self._release(event.end if is_block else event.end - LONGEST_PAIR)
            if isinstance(event, Tag) and not event.is_empty:
                unclosed = self._unclosed[event.name]
                if event.is_end and unclosed:
                    unclosed.pop().closed_at = event.start
                elif not event.is_end and (unclosed or self._needs_end(event)):
                    unclosed.append(event)
            self._queue.append(event)
            yield from self._release(-1)
        if last and self._queue:
            yield from self._release(max(event.end for event in self._queue))

    def _release(self, expired: int) -> Iterator[Event]:
        """Yield the events up to the first unclosed tag that starts after `expired`."""
        while self._queue:
            first = self._queue[0]
            if isinstance(first, Tag) and (unclosed := self._unclosed[first.name]):
                if unclosed[0] is first and first.start > expired:
                    return
                if unclosed[0] is first:
                    unclosed.popleft()
            yield self._queue.popleft()


class Backlog:
    """Holds the start of a token, such as a tag with an image in it, until the rest arrives.

    Rescanning the backlog for every new part would take quadratic time, so rescans are amortized.
    Each new character earns `_RATE` credits, and a rescan costs one credit per character. A backlog
    of up to `_SHORT` characters is always rescanned.
    """

    _SHORT, _RATE = 1000, 16

    def __init__(self, start: int = 0) -> None:
        self.start = start  # The backlog's offset in the input.
        self._parts: list[str] = []
        self._size = self._credit = 0

    def add(self, part: str, *, last: bool) -> str | None:
        """Return the backlog with the part, or None if it is not yet worth scanning."""
        self._parts.append(part)
        self._size += len(part)
        self._credit += self._RATE * len(part)
        if self._size > self._SHORT and not last:
            # Some credit is kept in reserve for a ">", which is likely to end the token.
            if self._credit < self._size * (1 if ">" in part else 4):
                return None
            self._credit -= self._size
        return "".join(self._parts)

    def hold(self, text: str, at: int) -> None:
        """Make `text[at:]` the new backlog, where `text` is what `add` returned."""
        self.start += at
        self._parts, self._size = [text[at:]], len(text) - at
