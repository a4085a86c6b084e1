"""Interprets tags: what they silence, where they pause, and which of them go to the engine."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from sayable.text.markup import scripts, unspoken
from sayable.text.markup.events import Break, Event, Pairer, Tag
from sayable.text.markup.pieces import OPAQUE, TRANSPARENT, Piece, Writer
from sayable.text.markup.tree import BLOCKS, HTML, STYLING, Element, OpenElements, names
from sayable.text.overrides import Overrides
from sayable.text.say_as import SayAs

# Engine tags that change only how their content sounds, so an amount may run across them.
VOICE_STYLING = names("effect emphasis express-as prosody")
# Engine tags that say how to read their content.
READ_BY_ENGINE = names("phoneme say-as spell sub")

_SILENT = names("""
    datalist iframe nav noembed noframes noscript pre rp script style svg template
    :annotation :annotation-xml :desc :metadata
""") | {f":{name}" for name in unspoken.REASONING}
_SILENT_ROLES = names("doc-backlink doc-biblioref doc-noteref menu menubar navigation")
_STRUCK = names("del s strike")
_CAPTURED = names("sub sup") | {f":{name}" for name in READ_BY_ENGINE}
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_UNNUMBERED = re.compile(r"list-style(?:-type)?\s*:\s*none", re.IGNORECASE)
_NOTE_CLASS = re.compile(r"foot|note|cit[ae]|\bref|\bfn", re.IGNORECASE)
_INTEGER = re.compile("-?[0-9]{1,9}")
_LONGEST_SCRIPT = 400  # A longer `sup` or `sub` is small print.


class Options(NamedTuple):
    """The normalizer's options that affect how markup is converted.

    Attributes:
        say_as: Reads the content of `say-as` elements.
        markup: Whether the engine's tags stay in the output.
        overrides: The user's rules. Markup that they match is not removed.
    """

    say_as: SayAs
    markup: bool
    overrides: Overrides


@dataclass
class _Capture:
    """An element whose text is collected, and then replaced as a whole."""

    tag: Tag
    element: Element
    is_kept: bool
    is_note: bool
    parts: list[str] = field(default_factory=list)
    end: int = 0

    @property
    def content(self) -> str:
        return " ".join("".join(self.parts).split())


class ElementReader:
    """Turns the events of one document into pieces.

    A tag is either HTML's or an engine's, such as SSML's. In the stack of open elements, the name
    of an engine's tag starts with a colon, because `p`, `s` and `sub` exist in both.

    Args:
        options: What the user asked for.
        is_ssml: Whether every tag is an engine's.
    """

    def __init__(self, options: Options, *, is_ssml: bool = False) -> None:
        self._options, self._is_ssml = options, is_ssml
        self._writer, self._open = Writer(), OpenElements()
        self._pairer = Pairer(self._needs_end)
        self._capture: _Capture | None = None
        self._superscript: _Capture | None = None  # Its reading depends on the text after it.
        self._closed = ""  # The name of the end tag that came just before.
        self._is_numbered = False  # Whether the block holds only the number of a list item.
        self._in_bullet = False  # Whether this is a list marker that Word wrote.

    def read(self, events: Iterable[Event], *, last: bool) -> Iterator[Piece]:
        """Yield the pieces that the events complete or, with `last`, all that are left."""
        for event in self._pairer.pair(events, last=last):
            self._write_superscript(event.text if isinstance(event, Piece) else "")
            if isinstance(event, Tag):
                self._tag(event)
            elif isinstance(event, Break):
                self._break(event)
            elif not self._open.parent.is_silent:
                self._text(event)
        if last:
            self._write_superscript("")
        return self._writer.drain()

    def _text(self, piece: Piece) -> None:
        self._closed = ""
        if self._capture:
            self._capture.parts.append((self._capture.is_kept and piece.raw) or piece.text)
        elif piece.text == OPAQUE and piece.raw:
            self._writer.keep(piece.start, piece.end, piece.raw)
        elif self._open.parent.is_foreign:
            self._writer.write(piece._replace(is_settled=True))
        elif not self._in_bullet or "." in piece.text or ")" in piece.text:
            self._is_numbered &= piece.text.isspace()
            is_prose = not (self._is_ssml or piece.is_settled or "code" in self._open)
            self._writer.write(self._without_marks(piece) if is_prose else piece)

    def _without_marks(self, piece: Piece) -> Piece:
        """Write a text up to its last citation or emoji shortcode, and return the rest."""
        start, end, text = piece[:3]
        done = 0
        for mark in unspoken.MARK.finditer(text) if end - start == len(text) else ():
            self._writer.write(Piece(start + done, start + mark.start(), text[done : mark.start()]))
            done = mark.start()
            if unspoken.is_unspoken(mark, self._writer.tail):
                self._writer.cut()
                done = mark.end()
        return Piece(start + done, end, text[done:]) if done else piece

    def _break(self, event: Break) -> None:
        start, end, kind = event
        if kind == "block":
            self._open.close("p")
        if self._capture or self._open.parent.is_silent:
            return
        if kind in ("seam", "cut"):
            (self._writer.seam if kind == "seam" else self._writer.cut)()
        elif kind in ("pause", "stop"):
            self._writer.pause(start, "," if kind == "pause" else ".")
        else:
            self._writer.end_block(start, end)

    def _tag(self, tag: Tag) -> None:
        if not tag.name:
            self._comment(tag)
            return
        name = f":{tag.name}" if self._is_engines(tag) else tag.name
        is_kept = self._options.markup and name[0] == ":" and name not in _SILENT
        is_kept |= any(pattern.fullmatch(tag.source) for pattern in self._options.overrides.keep)
        if tag.is_end:
            was_silent = self._open.parent.is_silent
            self._open.close(name)
        else:
            was_silent = False
            self._open.make_room(name)
        if self._capture:
            self._inside_capture(self._capture, tag, name)
            if self._capture or (tag.is_end and name in _CAPTURED):
                if not tag.is_end:
                    self._push(tag, name)
                return
        is_silent = self._open.parent.is_silent
        element = None if tag.is_end else self._push(tag, name)
        if element and element.is_silent:
            was_silent = True
        elif element and self._starts_capture(tag, element, is_kept):
            return
        if is_kept and not (is_silent or was_silent):
            placeholder = TRANSPARENT if tag.name in VOICE_STYLING else OPAQUE
            self._writer.keep(tag.start, tag.end, tag.source, placeholder)
        elif not is_silent or (element and not was_silent):
            self._separate(tag, name, was_silent)
            if element and not was_silent:
                self._announce(tag, element)
        self._closed = name if tag.is_end else ""

    def _needs_end(self, tag: Tag) -> bool:
        name = tag.name
        if name in READ_BY_ENGINE or (not self._is_ssml and (name in _STRUCK or name == "sup")):
            return True
        return tag.is_inline and (_hides(tag, name) or _hides(tag, f":{name}"))

    def _is_engines(self, tag: Tag) -> bool:
        name = tag.name
        if self._is_ssml or name not in HTML:
            return True
        if tag.is_end:
            return f":{name}" in self._open
        if name in ("p", "s", "audio"):
            return ":speak" in self._open or (name == "audio" and "controls" not in tag.attributes)
        return {"sub": "alias", "mark": "name"}.get(name) in tag.attributes

    def _push(self, tag: Tag, name: str) -> Element:
        # Without its end tag, struck text would be the rest of the page, which is still visible.
        if tag.closed_at is None:
            hides = _hides(tag, name) and not tag.is_inline
        else:
            hides = _hides(tag, name) or name in _STRUCK
        element = Element(name, tag.attributes, hides)
        self._open.open(element)
        # Browsers leave <div/> open. Closing it is safer, as an open element may silence text.
        if tag.is_empty and element.is_open:
            self._open.close(name)
        return element

    def _comment(self, tag: Tag) -> None:
        # Word writes a list's bullet or number between these two.
        if tag.source.startswith("<![") or "supportLists" in tag.source:
            self._in_bullet = tag.source.endswith(("supportLists]>", "supportLists]-->"))
        elif "[endif]" in tag.source:
            self._in_bullet = False
        # React puts an empty comment between the parts of one text.
        (self._writer.cut if tag.source.strip("<!- >") else self._writer.seam)()

    def _separate(self, tag: Tag, name: str, is_silent: bool) -> None:
        """Write the pause or the space that a tag stands for."""
        writer, at = self._writer, tag.start
        is_block = name in BLOCKS or name in (":p", ":s")
        is_next_item = not tag.is_end and self._closed and {name, self._closed} & {"a", "code"}
        self._in_bullet &= not is_block
        if ((is_block and tag.is_inline) or name == ":break") and not tag.is_end:
            if tag.attributes.get("strength") != "none":
                writer.pause(at)
            writer.gap(at, at)
            writer.cut()
        elif is_block and (name == "li" or not self._is_numbered):
            writer.end_block(at, at)
            self._is_numbered = False
        elif name in ("td", "th") and not tag.is_end:
            writer.pause(at)
            writer.gap(at, at)
        elif is_silent or name not in STYLING or name in ("sub", "sup") or is_next_item:
            writer.cut()
        elif name != "wbr":
            writer.seam()

    def _announce(self, tag: Tag, element: Element) -> None:
        """Write the words that a start tag stands for."""
        attributes = element.attributes
        if element.name == "img":
            self._writer.write(Piece(tag.start, tag.start, f" {attributes.get('alt', '')} "))
        elif element.name == "ol" and not _UNNUMBERED.search(attributes.get("style", "")):
            # The numbers of a reversed list depend on its length, unless it gives the first.
            element.number = _integer(attributes, "start", None if "reversed" in attributes else 1)
        elif element.name == "li" and (items := self._open.nearest("ol", "ul", "menu")):
            if items.number is None:
                return
            number = _integer(attributes, "value", None) or items.number
            items.number = number + (-1 if "reversed" in items.attributes else 1)
            is_lettered = items.attributes.get("type") in ("a", "A") and 1 <= number <= 26
            label = chr(ord("A") + number - 1) if is_lettered else number
            self._writer.replace(tag.start, tag.end, f"{label}. ", is_settled=is_lettered)
            self._is_numbered = True

    def _starts_capture(self, tag: Tag, element: Element, is_kept: bool) -> bool:
        name = element.name
        if name not in _CAPTURED or tag.closed_at is None or not element.is_open:
            return False
        if name in ("sub", "sup") and (is_kept or tag.closed_at - tag.end > _LONGEST_SCRIPT):
            return False
        link = self._open.nearest("a")
        is_note = bool(link and link.attributes.get("href", "").startswith("#"))
        is_note = is_note or bool(_NOTE_CLASS.search(tag.attributes.get("class", "")))
        self._capture = _Capture(tag, element, is_kept, is_note, [tag.source] * is_kept)
        return True

    def _inside_capture(self, capture: _Capture, tag: Tag, name: str) -> None:
        is_own = tag.is_end and name == capture.element.name
        if capture.element.is_open or is_own:
            capture.parts.append(tag.source if capture.is_kept else " " * (name in BLOCKS))
            capture.is_note |= name == "a" and "href" in tag.attributes
        if capture.element.is_open:
            return
        self._capture, self._is_numbered = None, False
        start = capture.tag.start
        capture.end = tag.end if is_own else tag.start
        if capture.is_kept:
            self._writer.keep(start, capture.end, "".join(capture.parts))
        elif capture.element.name == "sup":
            self._superscript = capture
        elif capture.element.name == "sub":
            text = scripts.subscript(capture.content, self._writer.tail)
            self._write_script(capture, text)
        else:
            self._write_reading(capture)

    def _write_superscript(self, after: str) -> None:
        capture, self._superscript = self._superscript, None
        if capture:
            content = capture.content
            is_note = capture.is_note and not re.search("[a-z]{3}.* ", content.strip("[]"))
            text = None if is_note else scripts.superscript(content, self._writer.tail, after)
            self._write_script(capture, text)

    def _write_script(self, capture: _Capture, text: str | None) -> None:
        if text:
            self._writer.replace(capture.tag.start, capture.end, text)
        (self._writer.seam if text else self._writer.cut)()

    def _write_reading(self, capture: _Capture) -> None:
        """Write the words for a `say-as`, `spell`, `sub` or `phoneme` element."""
        attributes, content = capture.tag.attributes, capture.content
        kind = "characters" if capture.tag.name == "spell" else attributes.get("interpret-as", "")
        is_foreign, words = capture.element.is_foreign, ""
        if not is_foreign:
            form, detail = attributes.get("format", ""), attributes.get("detail", "")
            words = self._options.say_as.words(content, kind, form, detail)
        text = words or attributes.get("alias", content)
        self._writer.cut()
        self._writer.write(Piece(capture.tag.start, capture.end, text, bool(words) or is_foreign))
        self._writer.cut()


def _hides(tag: Tag, name: str) -> bool:
    attributes = tag.attributes
    return (
        name in _SILENT
        or "hidden" in attributes
        or attributes.get("role") in _SILENT_ROLES
        or bool(_HIDDEN.search(attributes.get("style", "")))
        or (name == "dialog" and "open" not in attributes)
    )


def _integer(attributes: dict[str, str], name: str, default: int | None) -> int | None:
    match = _INTEGER.fullmatch(attributes.get(name, "").strip())
    return int(match[0]) if match else default
