"""Reads files and folders into passages."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import regex

from sayable import delimited
from sayable.errors import SayableError, printable
from sayable.oov.chinese.script import tidy
from sayable.oov.formats import NothingToReadError, marks, tables, text, word, xml
from sayable.oov.retrieval import store
from sayable.oov.retrieval.search import Mark, Passage
from sayable.progress import log

Reader = Callable[[Path], Iterable[Passage]]


def _read_pdf(path: Path) -> list[Passage]:
    from sayable.oov.formats.pdf import read_pdf  # pdfminer is slow to import.

    return read_pdf(path)


_TEXT_READERS: dict[str, Reader] = {
    ".txt": text.read_plain,
    ".md": text.read_markdown,
    ".markdown": text.read_markdown,
    ".html": text.read_html,
    ".htm": text.read_html,
    ".jsonl": text.read_json_lines,
    ".ndjson": text.read_json_lines,
    ".csv": tables.read_delimited,
    ".tsv": tables.read_delimited,
}
_READERS: dict[str, Reader] = {
    **_TEXT_READERS,
    ".docx": word.read_word,
    ".pdf": _read_pdf,
    ".xlsx": tables.read_excel,
    ".tbx": xml.read_tbx,
    ".tmx": xml.read_tmx,
}
# A long paragraph is cut after a sentence if possible, or else after a word.
_PIECE = regex.compile(r".{1,2000}$|.{1000,2000}(?:[。！？]|[.!?] )|.{1000,2000}[ ，]|.{1,2000}")


def read_passages(paths: Path | str | Iterable[Path | str]) -> Iterator[Passage]:
    """Yield the paragraphs of documents and the known pairs of termbases, in a fixed order.

    Args:
        paths: Files, folders of them, or indexes. Inside a folder, hidden files and indexes are
            left out, and a file that holds nothing to read is skipped with a warning.
    """
    named = [Path(path) for path in ([paths] if isinstance(paths, Path | str) else paths)]
    required = {path.resolve() for path in named}
    for path in {file.resolve(): file for each in named for file in _files(each)}.values():
        try:
            yield from store.read_passages(path) if path.is_dir() else _read(path)
        except NothingToReadError as error:
            if path.resolve() in required:
                raise
            log.warning("Skipping a file. %s", error)


def _read(path: Path) -> Iterator[Passage]:
    if path.stat().st_size > delimited.MAX_FILE_BYTES:
        raise SayableError(f"{path} is over {delimited.MAX_FILE_BYTES >> 20} MB. Split it.")
    reader = _reader(path)
    assert reader is not None
    for passage in reader(path):
        if passage.pair or passage.forbidden or passage.english:
            yield passage
        else:
            yield from _pieces(passage)


def _pieces(passage: Passage) -> Iterator[Passage]:
    """Clean up a paragraph, and split it if it is long."""
    title, (whole, spans) = tidy(marks.strip(passage.title)), marks.extract(passage.text)
    active: list[Mark] = []
    spans.reverse()
    for piece in _PIECE.finditer(whole):
        first, last = piece.span()
        while spans and spans[-1].start < last:
            active.append(spans.pop())
        active = [span for span in active if span.end > first]
        inside = (Mark(max(a, first) - first, min(b, last) - first, x) for a, b, x in active)
        yield Passage(piece[0], title, passage.source, marks=tuple(inside))


def _reader(path: Path) -> Reader | None:
    name = Path(path.name.lower())
    if name.suffix == ".gz":
        return _TEXT_READERS.get(Path(name.stem).suffix)
    return _READERS.get(name.suffix)


def _files(path: Path) -> list[Path]:
    if not path.exists():
        raise SayableError(f"{path} does not exist. Check the path.")
    if path.is_dir() and not store.is_index(path):
        found = _walk(path)
        if others := [file for file in found if not _reader(file)]:
            example = printable(str(others[0]))
            log.info("Skipping %d files of other formats, such as %s", len(others), example)
        return [file for file in found if _reader(file)]
    if path.is_dir() or _reader(path):
        return [path]
    raise SayableError(f"{path} is in no known format. Save it as one of: {', '.join(_READERS)}.")


def _walk(folder: Path) -> list[Path]:
    files = []
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "~$")):  # Word keeps ~$NAME.docx beside an open document.
            continue
        if path.is_file():
            files.append(path)
        elif path.is_dir() and not (path.is_symlink() or store.is_index(path)):
            files += _walk(path)
    return files
