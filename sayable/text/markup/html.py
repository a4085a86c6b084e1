"""Converts HTML and SSML to plain text.

The standard library's parser is not used. It takes quadratic time on unfinished markup, raises on
some declarations, and its results depend on how the input is split.
"""

import re
from collections.abc import Iterator

from sayable.text.markup.elements import ElementReader, Options
from sayable.text.markup.events import Backlog, Event, Tag, decode
from sayable.text.markup.pieces import Piece
from sayable.text.markup.tree import names
from sayable.text.markup.unspoken import REASONING, FrontMatter

# As the HTML standard tokenizes: a quote matters only at the start of an attribute's value.
_MARKUP = r"""
    <!-- (?: -?> | .*? --!?> )
    | <!\[CDATA\[
    | </?[A-Za-z] (?: [^>={0}]++ | =\s*+ (?: "[^"]*+" | '[^']*+' | (?!["'])[^\s>{0}]*+ ) )*+ [>{0}]
    | < (?: \? | /(?![A-Za-z]) | !(?!--) ) [^>]*+ >
"""
_HTML_MARKUP = re.compile(_MARKUP.format(""), re.VERBOSE | re.DOTALL)
# In XML, a second "<" shows that the first was text, as in "x <y <break/>".
_XML_MARKUP = re.compile(_MARKUP.format("<"), re.VERBOSE | re.DOTALL)
_MAY_BE_MARKUP = re.compile(r"<(?:[A-Za-z/!?]|\Z)")
_CUT_OFF = re.compile(r"<(?:[/!?]|[\w:-]+\s+[\w:-]+\s*=)")  # A truncated tag, unlike "x <y".
_ENTITY = r"&[#\w]{0,40};?"
# A word with the white space around it. A citation is one word, even with spaces in it.
_WORD = re.compile(
    rf"""\s{{0,200}}+ (?P<word>
        (?: {_ENTITY} | \[ (?: [0-9][-–,0-9 ]{{0,50}} | citation[ ] ) | [^<\s] ){{0,200}}+
    ) (?P<space> \s )?""",
    re.VERBOSE,
)
_ENTITIES = re.compile(f"({_ENTITY})")
# Elements whose content holds no tags.
_RAW = names("iframe noembed noframes noscript script style textarea title xmp") | {*REASONING}
_SPACES = str.maketrans("\n\0", "  ")


class Tokenizer:
    """Splits HTML or XML into tags and words.

    Args:
        is_xml: Whether the text is XML, in which only a CDATA section is raw text.
        start: Where the text starts in the input.
    """

    def __init__(self, *, is_xml: bool = False, start: int = 0) -> None:
        self._is_xml = is_xml
        self._backlog = Backlog(start)
        self._raw_end: re.Pattern[str] | None = None  # What ends the current raw text.

    def tokenize(self, part: str, *, last: bool) -> Iterator[Event]:
        """Yield the events that a part completes or, with `last`, all that are left."""
        if (text := self._backlog.add(part, last=last)) is None:
            return
        at, offset, is_prose = 0, self._backlog.start, False
        while at < len(text):
            if self._raw_end:
                closing = self._raw_end.search(text, at)
                if not (closing or last):
                    break
                end = closing.start() if closing else len(text)
                yield from _pieces(offset + at, text[at:end], decodes=text[end : end + 1] != "]")
                at, self._raw_end = end + 3 * text.startswith("]]>", end), None
                continue
            if not is_prose and _MAY_BE_MARKUP.match(text, at):
                markup = (_XML_MARKUP if self._is_xml else _HTML_MARKUP).match(text, at)
                if markup and not markup[0].endswith("<"):
                    yield self._tag(offset + at, markup[0])
                    at = markup.end()
                    continue
                if not (markup or last):
                    break
                if not markup and _CUT_OFF.match(text, at):
                    at = len(text)
                    break
                is_prose = not markup  # No tag ends before the text does.
            end = at + 1
            if text[at] != "<" and (word := _WORD.match(text, at)):
                end = word.end()
                if end == len(text) and not (last or (word["word"] and word["space"])):
                    break
            yield from _pieces(offset + at, text[at:end])
            at = end
        self._backlog.hold(text, at)

    def _tag(self, start: int, source: str) -> Tag:
        tag = Tag.parse(start, source)
        if source == "<![CDATA[":
            self._raw_end = re.compile(r"\]\]>")
        elif tag.name in _RAW and not (self._is_xml or tag.is_end or tag.is_empty):
            self._raw_end = re.compile(rf"</{tag.name}[\s/>]", re.IGNORECASE)
        return tag


def _pieces(start: int, text: str, *, decodes: bool = True) -> Iterator[Piece]:
    """Yield a text in pieces, of which each character reference is one."""
    for index, part in enumerate(_ENTITIES.split(text) if decodes and "&" in text else [text]):
        if part:
            decoded = decode(part) if index % 2 else part
            yield Piece(start, start + len(part), decoded.translate(_SPACES), raw=part)
        start += len(part)


class HtmlConverter:
    """Converts one HTML or SSML text, which need not be well formed.

    Args:
        options: What the user asked for.
        is_ssml: Whether the text is SSML.
    """

    def __init__(self, options: Options, *, is_ssml: bool = False) -> None:
        self._is_ssml = is_ssml
        self._front_matter = FrontMatter()
        self._tokenizer: Tokenizer | None = None
        self._reader = ElementReader(options, is_ssml=is_ssml)

    def convert(self, part: str, *, last: bool) -> Iterator[Piece]:
        """Yield the pieces that a part completes or, with `last`, all that are left."""
        if not (part := self._front_matter.remove(part, last=last)) and not self._tokenizer:
            return iter(())
        if self._tokenizer is None:
            self._tokenizer = Tokenizer(is_xml=self._is_ssml, start=self._front_matter.size)
        return self._reader.read(self._tokenizer.tokenize(part, last=last), last=last)
