"""Writing a glossary as CSV, for a spreadsheet, or as TBX, for a translation tool."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import regex
from lxml import etree
from lxml.builder import E

from sayable.errors import SayableError, printable
from sayable.oov.formats.xml import XML_LANG, Element
from sayable.oov.glossary.building import GlossaryEntry
from sayable.oov.results import Evidence, Result, Translation
from sayable.oov.terms import Direction
from sayable.runtime import storage

_UNTRANSLATED = "no translation found"
_COLUMNS = "english,chinese,direction,confidence,count,notes,guesses,evidence,title,source"
# A spreadsheet runs such a cell as a formula. Some also split cells at semicolons.
_FORMULA = regex.compile(r"""(?<=^|;)(?=[\s"]*[=+\-@＝＋－＠])""")


def write_glossary(entries: Sequence[GlossaryEntry], path: Path | str) -> None:
    """Save a glossary.

    Args:
        entries: What `make_glossary` returned.
        path: A .csv or .tbx file. One that exists is replaced only if it is a glossary that
            sayable wrote and nobody has edited.
    """
    path = Path(path)
    check_writable(path)
    content = _WRITERS[path.suffix.lower()](entries)
    with storage.atomic(path) as draft:
        draft.write_bytes(content)
    storage.remember(path)


def check_writable(path: Path) -> None:
    """Refuse a path with an unknown suffix, or a file that is not sayable's unedited output."""
    if path.suffix.lower() not in _WRITERS:
        raise SayableError(f"{path} names no glossary format. End it in .csv or .tbx.")
    if path.exists() and not storage.is_as_written(path):
        raise SayableError(
            f"{path} exists, and is not a glossary as sayable wrote it. Name a new file."
        )


def _csv(entries: Sequence[GlossaryEntry]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS.split(","))
    for row in (row for entry in entries for row in _rows(entry)):
        writer.writerow(_FORMULA.sub("'", printable(cell)) for cell in row)
    return text.getvalue().encode("utf-8-sig")  # Without a BOM, Excel garbles Chinese.


def _rows(entry: GlossaryEntry) -> Iterator[list[str]]:
    """Yield a row for each sense, or one with no translation and the evidence of the best guess."""
    result = entry.result
    guesses = ", ".join(f"{each.text} ({each.score:.2f})" for each in result.guesses)
    shown = _shown(result)
    for translation in shown:
        supported = translation or next(iter(result.guesses), None)
        evidence = supported.snippets[0] if supported else Evidence("", "")
        yield [
            *_sides(result, translation.text if translation else ""),
            result.direction,
            f"{translation.score:.2f}" if translation else "",
            str(entry.count),
            ", ".join(_notes(result, translation) if translation else [_UNTRANSLATED]),
            guesses if translation is shown[0] else "",
            evidence.text,
            evidence.title,
            evidence.source,
        ]


def _tbx(entries: Sequence[GlossaryEntry]) -> bytes:
    """Write TBX-Basic (2008), which translation tools import. Guesses are left out."""
    if not entries:
        raise SayableError("There are no terms, and a TBX file must have one. Write a .csv file.")
    rows = [(entry.result, each) for entry in entries for each in _shown(entry.result)]
    concepts = (_concept(f"c{number}", *row) for number, row in enumerate(rows, 1))
    header = E.martifHeader(E.fileDesc(E.sourceDesc(E.p("Made by sayable oov glossary"))))
    root = E.martif({"type": "TBX-Basic", XML_LANG: "en"}, header, E.text(E.body(*concepts)))
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _concept(identifier: str, result: Result, translation: Translation | None) -> Element:
    if translation is None:
        language = {XML_LANG: result.direction.partition("-")[0]}
        term = E.langSet(language, E.tig(E.term(printable(result.term))))
        alone: Element = E.termEntry({"id": identifier}, E.note(_UNTRANSLATED), term)
        return alone
    english, chinese = map(printable, _sides(result, translation.text))
    evidence = translation.snippets[0]
    source = ", ".join(filter(None, [evidence.title, evidence.source]))
    notes = ", ".join([f"confidence {translation.score:.2f}", *_notes(result, translation)])
    context = E.descripGrp(
        E.descrip({"type": "context"}, printable(evidence.text)),
        E.admin({"type": "source"}, printable(source)),
    )
    concept: Element = E.termEntry(
        {"id": identifier},
        E.note(notes),
        E.langSet({XML_LANG: "en"}, E.tig(E.term(english))),
        E.langSet({XML_LANG: "zh"}, E.tig(E.term(chinese), context)),
    )
    return concept


def _shown(result: Result) -> Sequence[Translation | None]:
    return result.translations or [None]


def _sides(result: Result, translation: str) -> tuple[str, str]:
    to_chinese = result.direction is Direction.TO_CHINESE
    return (result.term, translation) if to_chinese else (translation, result.term)


def _notes(result: Result, translation: Translation) -> list[str]:
    return translation.notes + ([f"found as {result.found_as}"] if result.found_as else [])


_WRITERS: dict[str, Callable[[Sequence[GlossaryEntry]], bytes]] = {".csv": _csv, ".tbx": _tbx}
