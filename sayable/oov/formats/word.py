"""Reads a Word document as it would look with its tracked changes accepted.

The XML is streamed, since a parsed tree takes over ten times the size of the file in memory.
"""

import zipfile
from collections.abc import Iterator
from pathlib import Path

import regex
from lxml import etree

from sayable.errors import SayableError
from sayable.oov.formats import check_unpacked_size, marks, parsing
from sayable.oov.formats.tables import Cell, embedded_pairs
from sayable.oov.formats.xml import Element
from sayable.oov.retrieval.search import Passage, Style

_MAX_PARAGRAPH = 1_000_000  # Characters.
_PARTS = regex.compile(r"word/(?:document\d*|footnotes|endnotes)\.xml")
_STYLES = "word/styles.xml"
# Deleted text, formatting as it was before a change, and the second copy of a text box.
_SKIPPED = frozenset(["del", "moveFrom", "rPrChange", "pPrChange", "tcPrChange", "Fallback"])
_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_FORMATS = {"b": Style.EMPHASIS, "i": Style.EMPHASIS}
_INVISIBLE = ("strike", "dstrike", "vanish")
_STYLE_NAMES = {
    Style.HEADING: regex.compile(r"title|heading \d"),
    Style.EMPHASIS: regex.compile(r"strong|(?:\w+ )?emphasis"),
    Style.CODE: regex.compile(r".*\b(?:code|verbatim|preformatted)\b.*"),
}


def read_word(path: Path) -> Iterator[Passage]:
    """Yield a document's paragraphs and notes, and the known pairs of its glossary tables."""
    with parsing(path, "Word"), zipfile.ZipFile(path) as archive:
        parts = sorted(filter(_PARTS.fullmatch, archive.namelist()))
        if not parts:
            raise ValueError("it holds no document")
        styles = [name for name in archive.namelist() if name == _STYLES]
        check_unpacked_size(path, sum(archive.getinfo(name).file_size for name in parts + styles))
        reader = _Reader(path)
        for name in styles + parts:
            with archive.open(name) as part:
                events = etree.iterparse(part, ("start", "end"), resolve_entities=False)
                yield from reader.read(events)


class _Reader:
    """Turns the XML events of a document into passages."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._styles: dict[str, Style] = {}  # By the document's style ID.
        self._title = self._text = self._ruby = ""
        self._outer: list[str] = []  # The text of the paragraphs around a text box or a ruby.
        self._properties: dict[str, str] = {}  # Of the current style, run, paragraph and cell.
        self._run: dict[str, str] = {}
        self._tables: list[list[list[Cell]]] = []

    def read(self, events: Iterator[tuple[str, Element]]) -> Iterator[Passage]:
        skipping = 0
        for event, element in events:
            tag, parent = _name(element), element.getparent()
            if tag in _SKIPPED:
                skipping += 1 if event == "start" else -1
                if tag == "del" and parent is not None and _name(parent) == "rPr":
                    self._properties["joined"] = "yes"  # The paragraph break itself was deleted.
            elif not skipping and event == "start":
                self._start(tag, {key.rpartition("}")[2]: x for key, x in element.items()})
            elif not skipping:
                yield from self._end(tag, element.text or "")
            if event == "end":
                element.clear()
                if parent is not None and element.getprevious() is not None:
                    del parent[0]

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        value = attributes.get("val", "")
        if tag in ("style", "pStyle"):
            self._properties["style"] = attributes.get("styleId", value)
        elif tag == "name":
            for style, name in _STYLE_NAMES.items():
                if name.fullmatch(value.lower()):
                    self._styles[self._properties.pop("style", "")] = style
        elif tag == "r":
            self._run = {}
        elif tag in ("rStyle", *_FORMATS, *_INVISIBLE) and value not in ("0", "false", "off"):
            self._run[tag] = value
        elif tag in ("txbxContent", "rt"):
            self._outer.append(self._text)
            self._text = ""
        elif tag == "tbl":
            self._tables.append([])
        elif self._tables:
            self._start_in_table(tag, value, self._tables[-1])

    def _start_in_table(self, tag: str, value: str, rows: list[list[Cell]]) -> None:
        if tag == "tr":
            rows.append([])
        elif tag == "tc":
            rows[-1].append(Cell())
        elif tag == "gridBefore":
            rows[-1].append(Cell(columns=int(value)))
        elif tag == "gridSpan":
            rows[-1][-1].columns = int(value)
        elif tag == "vMerge":
            rows[-1][-1].continued = value != "restart"

    def _end(self, tag: str, text: str) -> Iterator[Passage]:
        if tag == "t" or tag in _CHARACTERS:
            self._add(_CHARACTERS.get(tag, marks.strip(text)))
        elif tag == "rt":  # Ruby text is a gloss, and is stored before its base.
            self._ruby, self._text = self._text, self._outer.pop()
        elif tag == "ruby":
            self._text += f"（{self._ruby}）"
        elif tag == "txbxContent":
            self._text = self._outer.pop()
        elif tag == "style":
            self._properties.clear()
        elif tag == "tbl":
            yield from embedded_pairs(self._tables.pop(), str(self._path))
        elif tag == "p" and not self._properties.pop("joined", ""):
            text, self._text = self._text, ""
            if self._tables and self._tables[-1] and self._tables[-1][-1]:
                self._tables[-1][-1][-1].text += f"{marks.strip(text)}\n"
            if style := self._styles.get(self._properties.pop("style", "")):
                self._title = self._title or (text if style is Style.HEADING else "")
                text = marks.wrap(text, style)
            if text:
                yield Passage(text, self._title, str(self._path))

    def _add(self, text: str) -> None:
        if self._run.keys().isdisjoint(_INVISIBLE):
            direct = next((_FORMATS[tag] for tag in self._run if tag in _FORMATS), None)
            style = self._styles.get(self._run.get("rStyle", ""), direct)
            self._text += marks.wrap(text, style) if style else text
        if len(self._text) > _MAX_PARAGRAPH:
            raise SayableError(
                f"{self._path} has a paragraph of over {_MAX_PARAGRAPH:,} characters. Split it."
            )


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]
