"""Reads the text of a PDF with pdfminer, which by itself puts no limit on decompression."""

import io
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

import regex
from pdfminer import pdftypes
from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LAParams, LTChar, LTTextBox
from pdfminer.lzw import LZWDecoder
from pdfminer.pdfdocument import PDFDocument
from pdfminer.pdfexceptions import PDFObjectNotFound
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import PDFStream
from pdfminer.psparser import LIT

from sayable.errors import SayableError
from sayable.oov import formats
from sayable.oov.chinese.words import zipf
from sayable.oov.formats import NothingToReadError, marks
from sayable.oov.retrieval.search import Passage, Style

_MAX_PAGE_OBJECTS = 100_000  # Characters and figures. Layout analysis keeps an object for each.
_LINE_GAP = 1.1  # In line heights. Chinese is often set with wide gaps between lines.
_BROKEN_WORD = regex.compile(r"(\p{Latin}{1,30})-\n(\p{Ll}{1,30})")
_SPACE_IN_CHINESE = regex.compile(r"(?<=[\p{Han}·])\s+(?=[\p{Han}·])")
_UNMAPPED = regex.compile(r"\(cid:\d+\)")
_EMPHASIS_FONT = regex.compile(r"(?i)bold|italic|oblique|-(?:semi)?(?:bd|it)$")


def read_pdf(path: Path) -> list[Passage]:
    """Return the blocks of text on each page."""
    passages = []
    with formats.parsing(path, "PDF"), path.open("rb") as file:
        document = PDFDocument(_Parser(file, path))
        _unpack_streams(document)
        resources = PDFResourceManager()
        for number, page in enumerate(PDFPage.create_pages(document), 1):
            layout = _Layout(resources, source := f"{path}, page {number}")
            PDFPageInterpreter(resources, layout).process_page(page)
            boxes = (box for box in layout.get_result() if isinstance(box, LTTextBox))
            passages += [Passage(_text(box), "", source) for box in boxes]
    if not any(marks.strip(passage.text).strip() for passage in passages):
        raise NothingToReadError(f"{path} has no text to extract. If it is a scan, run OCR on it.")
    return passages


class _Parser(PDFParser):
    """A parser whose streams count toward one limit on the decompressed size."""

    def __init__(self, file: BinaryIO, path: Path) -> None:
        super().__init__(file)
        self._path, self._size = path, 0

    def push(self, *entries: Any) -> None:
        super().push(
            *((at, _Stream(x, self._count) if isinstance(x, PDFStream) else x) for at, x in entries)
        )

    def _count(self, size: int) -> None:
        self._size += size
        formats.check_unpacked_size(self._path, self._size)


class _Stream(PDFStream):
    """A stream that measures the output of each filter before pdfminer applies it."""

    def __init__(self, stream: PDFStream, count: Callable[[int], None]) -> None:
        super().__init__(stream.attrs, stream.rawdata or b"", stream.decipher)
        self._count = count

    def decode(self) -> None:
        data = self.rawdata or b""
        if self.decipher:
            data = self.decipher(self.objid or 0, self.genno or 0, data, self.attrs)
        for name, parameters in self.get_filters():
            for size in _decoded_sizes(name, data):
                self._count(size)
            data = PDFStream({"Filter": name, "DecodeParms": parameters}, data).get_data()
        self.data, self.rawdata = data, None


class _Layout(PDFPageAggregator):
    """The layout of one page's text. Drawings are ignored."""

    def __init__(self, resources: PDFResourceManager, source: str) -> None:
        super().__init__(resources, laparams=LAParams(line_margin=_LINE_GAP, boxes_flow=None))
        self._source, self._objects = source, 0

    def paint_path(self, *_: Any, **__: Any) -> None:
        pass

    def begin_figure(self, *arguments: Any, **keywords: Any) -> None:
        self._count()
        super().begin_figure(*arguments, **keywords)

    def render_char(self, *arguments: Any, **keywords: Any) -> float:
        self._count()
        return super().render_char(*arguments, **keywords)

    def _count(self) -> None:
        self._objects += 1
        if self._objects > _MAX_PAGE_OBJECTS:
            raise SayableError(
                f"{self._source} has over {_MAX_PAGE_OBJECTS:,} characters and figures. Remove it."
            )


def _unpack_streams(document: PDFDocument) -> None:
    """Decompress the streams first, so that a file over the limit is refused before layout."""
    for number in {number for table in document.xrefs for number in table.get_objids()}:
        with suppress(PDFObjectNotFound):
            stream = document.getobj(number)
            if isinstance(stream, PDFStream):
                kinds = stream.get("Subtype"), stream.get("Type")
                if LIT("Image") not in kinds and LIT("EmbeddedFile") not in kinds:
                    stream.get_data()


def _decoded_sizes(name: object, data: bytes) -> Iterator[int]:
    """Yield the sizes of the pieces that a filter would produce, without keeping them."""
    if name in pdftypes.LITERALS_FLATE_DECODE:
        inflater = zlib.decompressobj()
        with suppress(zlib.error):  # pdfminer recovers what it can.
            for start in range(0, len(data), 2**12):
                yield len(inflater.decompress(data[start : start + 2**12]))
    elif name in pdftypes.LITERALS_LZW_DECODE:
        yield from map(len, LZWDecoder(io.BytesIO(data)).run())
    elif name in pdftypes.LITERALS_RUNLENGTH_DECODE:
        yield 64 * len(data)  # An upper bound. The filter is rare outside images.
    elif name in pdftypes.LITERALS_CCITTFAX_DECODE:
        raise ValueError("it stores text as a fax image")
    else:
        yield len(data)


def _text(box: LTTextBox) -> str:
    """Return a block's text with its emphasis, and with the words that line breaks split joined."""

    def rejoin(broken: regex.Match[str]) -> str:
        return ("" if zipf((broken[1] + broken[2]).lower(), "en") else "-").join(broken.groups())

    pieces, emphasized = [], False
    for item in (item for line in box for item in line):
        if isinstance(item, LTChar) and emphasized != bool(
            _EMPHASIS_FONT.search(str(item.fontname))
        ):
            emphasized = not emphasized
            pieces.append((marks.OPEN if emphasized else marks.CLOSE)[Style.EMPHASIS])
        pieces.append(item.get_text())
    text = _UNMAPPED.sub("", "".join(pieces) + marks.CLOSE[Style.EMPHASIS])
    return _SPACE_IN_CHINESE.sub("", _BROKEN_WORD.sub(rejoin, text))
