"""Carries formatting, such as bold or code, from a reader to the `marks` of a passage.

A reader wraps formatted text in Unicode noncharacters. They survive whitespace cleanup, so the
offsets are computed only once the text is final.
"""

import regex

from sayable.oov.chinese.script import tidy
from sayable.oov.retrieval.search import Mark, Style

OPEN = {style: chr(0xFDD0 + number) for number, style in enumerate(Style)}
CLOSE = {style: chr(0xFDD8 + number) for number, style in enumerate(Style)}

_STYLES = {marker: style for markers in (OPEN, CLOSE) for style, marker in markers.items()}
_MARKER = regex.compile(r"([\ufdd0-\ufddf])")


def wrap(text: str, style: Style) -> str:
    """Mark all of the text with a style."""
    return f"{OPEN[style]}{text}{CLOSE[style]}"


def strip(text: str) -> str:
    """Remove the markers."""
    return _MARKER.sub("", text)


def extract(marked: str) -> tuple[str, list[Mark]]:
    """Return the text on one line without its markers, and the spans that they enclosed.

    >>> extract("A " + wrap(" hash", Style.EMPHASIS) + wrap(" table ", Style.EMPHASIS))
    ('A hash table', [Mark(start=2, end=12, style=<Style.EMPHASIS: 'emphasis'>)])
    """
    for style in Style:  # Word and PDF files split one formatted phrase into many runs.
        marked = marked.replace(CLOSE[style] + OPEN[style], "")
    text, spans = "", []
    starts: dict[Style, list[int]] = {style: [] for style in Style}
    for piece in _MARKER.split(tidy(marked)):
        if piece not in _STYLES:
            text += piece.lstrip() if text[-1:] in ("", " ") else piece
        elif piece == OPEN[style := _STYLES[piece]]:
            starts[style].append(len(text))
        elif starts[style]:
            start = starts[style].pop()
            spans.append(
                Mark(start + text.startswith(" ", start), len(text) - text.endswith(" "), style)
            )
    return text.rstrip(), sorted({span for span in spans if span.start < span.end})
