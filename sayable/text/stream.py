"""Reads a text that arrives in pieces, and releases each sentence as soon as it is complete."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from sayable.text import spans
from sayable.text.markup.pieces import Converter, Piece
from sayable.text.markup.source_map import SourceMap, in_source, with_kept_markup
from sayable.text.reader import Reader, ReadSentence
from sayable.text.rendering import Edit, Renderer, splice
from sayable.text.sentences import Segment, SentenceSplitter
from sayable.text.spans import Span


class _Released(NamedTuple):
    """A sentence that has been read."""

    written: str
    spoken: str
    read: ReadSentence | None = None
    edits: Iterable[Edit] = ()
    pieces: list[Piece] | None = None  # If it was converted from markup.


class Stream:
    """Reads one text in pieces. The results, joined, equal the reading of the whole text.

    Get one from `Normalizer.stream`. Use it from one thread at a time.

    >>> import sayable
    >>> stream = sayable.Normalizer().stream()
    >>> stream.feed("It is $3"), stream.feed(".5 now. Ask Dr"), stream.feed(". Wu."), stream.close()
    ('', 'It is three dollars and fifty cents now. ', '', 'Ask Doctor Wu.')
    """

    def __init__(
        self,
        splitter: SentenceSplitter,
        reader: Reader,
        renderer: Renderer,
        converter: Converter | None,
        *,
        is_xml: bool = False,
    ) -> None:
        self._splitter, self._reader, self._renderer = splitter, reader, renderer
        self._converter, self._is_xml = converter, is_xml
        self._map = SourceMap()
        self._released: list[_Released] = []  # The sentences that the latest call returned.
        self._starts = self._ends = (0, 0)  # Their offsets, as (input, output).

    def feed(self, piece: str) -> str:
        """Take some more of the text, and return the sentences that it completes.

        Args:
            piece: Any amount, such as one token of a language model.
        """
        return self._release(piece, last=False)

    def feed_line(self, line: str) -> str:
        """Take a line that ends a sentence, and return it at once, except for unfinished markup.

        Args:
            line: The line, with its line break.
        """
        return self._release(line, last=False, ends_sentence=True)

    def flush(self) -> str:
        """Return what is held back, read as if the text ended here. More may still be fed."""
        return self._release("", last=True)

    def close(self, piece: str = "") -> str:
        """End the text, and return the rest.

        Args:
            piece: The final piece, if it has not been fed.
        """
        return self._release(piece, last=True)

    def spans(self, *, explain: bool = False) -> list[Span]:
        """Return the changes in what the latest call returned, with offsets in the whole text.

        Args:
            explain: Whether to fill in each span's `reason`.
        """
        found = []
        offset, spoken_offset = self._starts
        for written, spoken, read, edits, pieces in self._released:
            growth = spoken_offset
            for start, end, words, decision in (
                edits if pieces is None else in_source(written, pieces, edits)
            ):
                span = Span(
                    offset + start, offset + end, written[start:end], words, start + growth, ()
                )
                found.append(
                    spans.describe(span, decision, read, self._reader, self._renderer, explain)
                )
                growth += len(words) - (end - start)
            offset, spoken_offset = offset + len(written), spoken_offset + len(spoken)
        return found

    def _release(self, part: str, *, last: bool, ends_sentence: bool = False) -> str:
        ends_sentence |= last
        if self._converter:
            self._released = list(self._converted(self._converter, part, last, ends_sentence))
        else:
            self._released = list(map(self._read, self._splitter.split(part, last=ends_sentence)))
        spoken = "".join([sentence.spoken for sentence in self._released])
        size = sum([len(sentence.written) for sentence in self._released])
        self._starts, self._ends = self._ends, (self._ends[0] + size, self._ends[1] + len(spoken))
        return spoken

    def _read(self, segment: Segment) -> _Released:
        read = self._reader.read(segment)
        edits = self._renderer.edits(read)
        return _Released(segment.text, splice(segment.text, edits), read, edits)

    def _converted(
        self, converter: Converter, part: str, last: bool, ends_sentence: bool
    ) -> Iterator[_Released]:
        self._map.add(part)
        text: list[str] = []
        for piece in converter.convert(part, last=last):
            self._map.pieces.append(piece)
            text.append(piece.text)
            if piece.ends_block:
                yield from map(self._mapped, self._splitter.split("".join(text), last=True))
                text.clear()
        yield from map(self._mapped, self._splitter.split("".join(text), last=ends_sentence))
        if last:
            yield _Released(self._map.take_rest(), "", pieces=[])

    def _mapped(self, segment: Segment) -> _Released:
        written, pieces = self._map.take(len(segment.text))
        ends = accumulate(len(piece.text) for piece in pieces)
        settled = [
            (end - len(p.text), end) for p, end in zip(pieces, ends, strict=True) if p.is_settled
        ]
        read = self._reader.read(segment, settled)
        edits = with_kept_markup(pieces, self._renderer.edits(read), escapes=self._is_xml)
        return _Released(written, splice(segment.text, edits), read, edits, pieces)
