"""Protects the markup of plain text or SSML, for `markup=True`. All white space is kept."""

import re
from collections.abc import Iterator
from html import escape

import regex  # Unlike `re`, it supports partial matches.

from sayable.text.markup.elements import READ_BY_ENGINE, VOICE_STYLING
from sayable.text.markup.events import TAG, Backlog, Event, Pairer, Tag, decode
from sayable.text.markup.pieces import OPAQUE, TRANSPARENT, Piece
from sayable.text.markup.tree import Element, OpenElements, names

_IN_XML = rf"""
    (?P<tag> {TAG} | </?[A-Za-z\#] [^<>"'\n]{{0,200}}+ > )
    | <!-- (?: (?!<!--). )*? --> | < (?: \? | ![A-Za-z] ) [^<>]*+ >
    | (?P<cdata> <!\[CDATA\[ (?: (?!<!\[CDATA\[). )*? \]\]> )
    | (?P<entity> &\#?\w{{1,32}}+; )
"""
_CODE_AND_LINKS = r"| (?P<ticks>`++) [^`\n]++ (?P=ticks) | (?P<target> \( [^()\s]++ \) )"
_XML_MARKUP = regex.compile(_IN_XML, regex.VERBOSE | regex.DOTALL)
_TEXT_MARKUP = regex.compile(_IN_XML + _CODE_AND_LINKS, regex.VERBOSE | regex.DOTALL)
_TEXT = re.compile(r"[ \t]+|`+|[^<&`(\n]+\n?|.", re.DOTALL)
_FENCE = re.compile(r" {0,9}(?:```|~~~)")
_MAY_BE_FENCE = re.compile(r" {0,9}(?:`{0,2}|~{0,2})\Z")
_XML_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|#\w+);")

_VERBATIM = READ_BY_ENGINE | names("code desc math metadata pre script style")
_STYLING = VOICE_STYLING | names("b em i mark span strong sup u")
_NUMBER_AND_TAG = re.compile(rf"\d[ \t]*{TRANSPARENT}[ \t{TRANSPARENT}]*\Z")


class TaggedConverter:
    """Replaces each tag of one text with a placeholder, and leaves the rest to be read.

    Args:
        is_ssml: Whether the text is SSML. If not, code and the targets of links are kept too.
    """

    def __init__(self, *, is_ssml: bool) -> None:
        self._is_ssml = is_ssml
        self._backlog = Backlog()
        self._pairer = Pairer(lambda tag: tag.name in _VERBATIM)
        self._open = OpenElements()
        self._previous = "\n"  # The last character that was tokenized.
        self._in_fence = False
        self._verbatim: Tag | None = None  # The open element that is kept with its content.
        self._content: list[str] = []
        self._tail = ""

    def convert(self, part: str, *, last: bool) -> Iterator[Piece]:
        """Yield the pieces that a part completes or, with `last`, all that are left."""
        for event in self._pairer.pair(self._tokenize(part, last), last=last):
            for piece in self._pieces(event):
                self._tail = (self._tail + piece.text)[-16:]
                yield piece

    def _pieces(self, event: Event) -> Iterator[Piece]:
        if isinstance(event, Tag) and not self._verbatim and event.closed_at is not None:
            self._verbatim, self._content = event, []
        if self._verbatim:
            self._content.append(_source(event))
            if isinstance(event, Tag) and event.start == self._verbatim.closed_at:
                yield Piece(self._verbatim.start, event.end, OPAQUE, raw="".join(self._content))
                self._verbatim = None
        elif isinstance(event, Tag):
            yield self._placeholder(event)
        elif isinstance(event, Piece):
            if event.text[0].isdecimal() and (joint := _NUMBER_AND_TAG.search(self._tail)):
                yield Piece(event.start, event.start, OPAQUE, raw="" if " " in joint[0] else " ")
            yield event._replace(is_settled=self._open.parent.is_foreign)

    def _placeholder(self, tag: Tag) -> Piece:
        if tag.is_end:
            self._open.close(f":{tag.name}")
        elif tag.name and not tag.is_empty:
            self._open.open(Element(f":{tag.name}", tag.attributes))
        placeholder = TRANSPARENT if tag.name in _STYLING and not tag.is_empty else OPAQUE
        ends_sentence = tag.is_end and tag.name in ("p", "s", "speak", "voice")
        return Piece(tag.start, tag.end, placeholder, ends_block=ends_sentence, raw=tag.source)

    def _tokenize(self, part: str, last: bool) -> Iterator[Event]:
        if (text := self._backlog.add(part, last=last)) is None:
            return
        at = 0
        while at < len(text) and (token := self._token(text, at, last)):
            events, at = token
            self._previous = text[at - 1]
            yield from events
        self._backlog.hold(text, at)

    def _token(self, text: str, at: int, last: bool) -> tuple[list[Event], int] | None:
        """Return the next token's events and its end, or None if it may be unfinished."""
        start = self._backlog.start + at
        if not self._is_ssml and (self._previous == "\n" or self._in_fence):
            if (is_fence := bool(_FENCE.match(text, at))) or self._in_fence:
                if not (end := text.find("\n", at) + 1 or last * len(text)):
                    return None
                self._in_fence ^= is_fence
                return [Piece(start, start + end - at, OPAQUE, False, True, text[at:end])], end
            if _MAY_BE_FENCE.match(text, at) and not last:
                return None
        pattern = _XML_MARKUP if self._is_ssml else _TEXT_MARKUP
        if text[at] in "<&`" or self._previous + text[at] == "](":
            markup = pattern.match(text, at, partial=not last)
            if markup:
                return None if markup.partial else (self._events(start, markup), markup.end())
        words = _TEXT.match(text, at)
        return words and (self._text(start, words[0]), words.end())

    def _events(self, start: int, markup: regex.Match[str]) -> list[Event]:
        source = markup[0]
        end = start + len(source)
        if markup["tag"]:
            return [Tag.parse(start, source)]
        if markup["cdata"]:
            return self._text(start + len("<![CDATA["), source[9:-3], escapes=True)
        if markup["entity"] and len(character := decode(source)) == 1:
            is_xml = _XML_ENTITY.fullmatch(source)
            if self._is_ssml:
                return [Piece(start, end, character, raw=source if is_xml else escape(character))]
            if character not in "&<>\"'":
                return [Piece(start, end, character, raw=source)]
        return [Piece(start, end, OPAQUE, raw=source)]

    def _text(self, start: int, text: str, *, escapes: bool = False) -> list[Event]:
        """Return some text as pieces. In XML, each character that must be escaped is one."""
        pieces: list[Event] = []
        for part in filter(None, re.split("([<&])", text) if escapes or self._is_ssml else [text]):
            raw = escape(part) if part in "<&" and (escapes or self._is_ssml) else None
            pieces.append(Piece(start, start + len(part), part, raw=raw))
            start += len(part)
        return pieces


def _source(event: Event) -> str:
    if isinstance(event, Piece):
        return event.text if event.raw is None else event.raw
    return event.source if isinstance(event, Tag) else ""
