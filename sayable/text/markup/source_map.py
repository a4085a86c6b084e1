"""Maps changes in converted text back to the input, where removed markup is a change too."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from html import escape

from sayable.text.markup.pieces import OPAQUE, TRANSPARENT, Piece
from sayable.text.rendering import Edit

# A reading from the lexicon may hold tags and entities, which are not escaped.
_UNESCAPED = re.compile(r"&(?!#?\w+;)|<(?!/?[A-Za-z][^<>]*>)")


class SourceMap:
    """Holds the input and its pieces until their sentences have been read."""

    def __init__(self) -> None:
        self.pieces: deque[Piece] = deque()
        self._input = ""
        self._added: list[str] = []  # Input that is not yet in `_input`.
        self._offset = 0  # Where `_input` starts in the whole input.
        self._taken = 0

    def add(self, part: str) -> None:
        """Store the next part of the input."""
        self._added.append(part)

    def take(self, size: int) -> tuple[str, list[Piece]]:
        """Return the input behind the next `size` converted characters, and its pieces.

        The pieces' positions are relative to the returned input.
        """
        taken: list[Piece] = []
        while size > 0:
            piece = self.pieces.popleft()
            if len(piece.text) > size:
                middle = piece.start + size if _is_aligned(piece) else piece.end
                self.pieces.appendleft(piece._replace(start=middle, text=piece.text[size:]))
                piece = piece._replace(end=middle, text=piece.text[:size])
            size -= len(piece.text)
            taken.append(Piece(piece.start - self._taken, piece.end - self._taken, *piece[2:]))
        return self._advance(max(piece.end for piece in taken)), taken

    def take_rest(self) -> str:
        """Return the remaining input, which is all markup."""
        return self._advance(len(self._input) + sum(map(len, self._added)))

    def _advance(self, size: int) -> str:
        start = self._taken - self._offset
        if start + size > len(self._input):
            self._input = "".join([self._input[start:], *self._added])
            self._added, self._offset, start = [], self._taken, 0
        written = self._input[start : start + max(size, 0)]
        self._taken += len(written)
        return written


def with_kept_markup(pieces: list[Piece], edits: list[Edit], *, escapes: bool) -> list[Edit]:
    """Return a sentence's edits together with those that put its kept markup back.

    A tag inside a reading moves out of it. Tags before the first end tag go in front of the
    reading, and the others behind it.

    Args:
        pieces: The sentence's pieces.
        edits: Its readings, in order.
        escapes: Whether the output is XML.
    """
    kept: deque[tuple[int, Piece]] = deque()
    at = 0
    for piece in pieces:
        if piece.raw is not None:
            kept.append((at, piece))
        at += len(piece.text)
    merged = []
    for edit in (*edits, None):
        while kept and (edit is None or kept[0][0] < edit.start):
            at, piece = kept.popleft()
            merged.append(Edit(at, at + 1, piece.raw or "", None))
        if edit is None:
            break
        before = after = ""
        while kept and kept[0][0] < edit.end:
            _, piece = kept.popleft()
            tag = piece.raw or "" if piece.text in (OPAQUE, TRANSPARENT) else ""
            if after or tag.startswith("</"):
                after += tag
            else:
                before += tag
        spoken = _UNESCAPED.sub(lambda m: escape(m[0]), edit.spoken) if escapes else edit.spoken
        merged.append(edit._replace(spoken=before + spoken + after))
    return merged


def in_source(written: str, pieces: list[Piece], edits: Iterable[Edit]) -> Iterator[Edit]:
    """Yield the changes that turn the input into the pieces' text with the edits applied."""
    places = [
        (piece.start + at, piece.start + at + 1) if _is_aligned(piece) else piece[:2]
        for piece in pieces
        for at in range(len(piece.text))
    ]
    characters = "".join(piece.text for piece in pieces)
    steps = {at: Edit(at, at + 1, character, None) for at, character in enumerate(characters)}
    steps |= {edit.start: edit for edit in edits}
    at = done = markup_start = 0
    added = ""  # What replaces the markup since `markup_start`.
    while at < len(characters):
        _, following, spoken, decision = steps[at]
        start = min(max(places[at][0], done), len(written))
        done = min(max(places[following - 1][1], start), len(written))
        at = following
        if decision is None and written[start:done] != spoken:
            added += spoken
            continue
        if added or markup_start < start:
            yield Edit(markup_start, start, added, None)
        if decision:
            yield Edit(start, done, spoken, decision)
        markup_start, added = done, ""
    if added or markup_start < len(written):
        yield Edit(markup_start, len(written), added, None)


def _is_aligned(piece: Piece) -> bool:
    return piece.end - piece.start == len(piece.text)
