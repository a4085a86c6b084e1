"""Readers of termbases (TBX 2008, TBX 3 and TBX-Min) and translation memories (TMX)."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from pathlib import Path

import regex
from lxml import etree

from sayable.errors import SayableError
from sayable.oov.chinese.script import HAN, tidy
from sayable.oov.formats import NothingToReadError
from sayable.oov.formats.concepts import (
    RatedTerm,
    Status,
    concept_pairs,
    is_term_pair,
    parse_status,
)
from sayable.oov.retrieval.search import Passage

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"

Element = etree._Element  # lxml's documented name for the type.

_TERM_GROUPS = ("{*}tig", "{*}ntig", "{*}termSec")
_NOTES = [
    f"{{*}}{tag}"
    for tag in ("termNote", "termStatus", "administrativeStatus", "descrip", "admin", "note")
]
_MAX_VARIANTS = 4  # Of one language in a translation unit, such as zh-CN and zh-TW.
_ENGLISH_BREAK = regex.compile(r"(?<=[.!?][”)]?)(?<!e\.g\.|i\.e\.) (?=[“(]?\p{Lu})")
_CHINESE_BREAK = regex.compile(r"(?<=[。！？][”）]?) ?(?=[^”） ])")
_FORMATTING = ("{*}bpt", "{*}ept", "{*}it", "{*}ph", "{*}ut")


def read_tbx(path: Path) -> Iterator[Passage]:
    """Yield each concept's known and forbidden pairs, with preferred terms first."""
    return _read(path, ("{*}termEntry", "{*}conceptEntry"), _concept)


def read_tmx(path: Path) -> Iterator[Passage]:
    """Yield the sentence pairs of a translation memory, or known pairs if it mostly lists terms.

    Among sentences, a short unit is usually a heading or a label, which settles no term.
    """
    units = list(_read(path, ("{*}tu",), _unit))
    are_terms = [is_term_pair(unit.english, unit.text) for unit in units]
    is_termbase = 2 * sum(are_terms) >= len(units)
    for unit, is_term in zip(units, are_terms, strict=True):
        if is_term and is_termbase:
            yield from concept_pairs([RatedTerm(unit.english)], [RatedTerm(unit.text)], unit.source)
        else:
            yield from _sentences(unit)


def _sentences(unit: Passage) -> list[Passage]:
    """Split a unit into sentences if its sides correspond, since shorter pairs align better."""
    english, chinese = _ENGLISH_BREAK.split(unit.english), _CHINESE_BREAK.split(unit.text)
    if len(english) == len(chinese):
        ratios = [(len(a) + 20) / (len(b) + 8) for a, b in zip(english, chinese, strict=True)]
        if max(ratios) < 2 * min(ratios):
            return [unit._replace(english=a, text=b) for a, b in zip(english, chinese, strict=True)]
    return [unit]


def _read(
    path: Path, tags: tuple[str, ...], convert: Callable[[Element, str], Iterator[Passage]]
) -> Iterator[Passage]:
    found = False
    with path.open("rb") as file:
        # No entity is expanded, and no DTD or other file is fetched.
        entries = etree.iterparse(
            file, tag=tags, resolve_entities=False, load_dtd=False, no_network=True
        )
        try:
            for _, entry in entries:
                if next(entry.iter(etree.Entity), None) is not None:
                    raise SayableError(
                        f"{path}, line {entry.sourceline}: the entry uses an XML entity, which "
                        "is never expanded. Export the file again without entities."
                    )
                for passage in convert(entry, f"{path}:{entry.sourceline}"):
                    found = True
                    yield passage
                entry.clear()
        except etree.XMLSyntaxError as error:
            raise SayableError(f"{path} is not whole XML ({error}). Export it again.") from error
    if not found:
        raise NothingToReadError(f"{path} has no entry in both English (en) and Chinese (zh).")


def _concept(entry: Element, source: str) -> Iterator[Passage]:
    def terms(language: str) -> Iterator[RatedTerm]:
        for section in _in_language(entry.iter("{*}langSet", "{*}langSec"), language):
            for group in section.iter(*_TERM_GROUPS):
                # A note on the concept or the language applies to each of its terms.
                status = _status([*group.iter(*_NOTES), *section.iterchildren(*_NOTES), *notes])
                yield from (RatedTerm(_text(term), status) for term in group.iter("{*}term"))

    notes = [*entry.iterchildren(*_NOTES), *entry.iterfind("{*}descripGrp/{*}descrip")]
    return concept_pairs(terms("en"), terms("zh"), source)


def _status(notes: Iterable[Element]) -> Status:
    found = []
    for note in notes:
        kind, value = note.get("type", ""), _text(note).strip().lower()
        if kind.lower() == "translatable" and value in ("no", "false"):
            found.append(Status.UNTRANSLATED)
        elif (status := parse_status(kind if value in ("yes", "true") else value)) is not None:
            found.append(status)
    return max(found, default=Status.ADMITTED)


def _unit(unit: Element, source: str) -> Iterator[Passage]:
    etree.strip_elements(unit, *_FORMATTING, with_tail=False)

    def segments(language: str) -> list[str]:
        variants = _in_language(unit.iter("{*}tuv"), language)
        return [tidy(_text(segment)) for variant in variants for segment in variant.iter("{*}seg")]

    for english, chinese in product(segments("en")[:_MAX_VARIANTS], segments("zh")[:_MAX_VARIANTS]):
        if english and HAN.search(chinese):
            yield Passage(chinese, "", source, english=english)


def _in_language(elements: Iterator[Element], language: str) -> Iterator[Element]:
    for element in elements:
        code = element.get(XML_LANG) or element.get("lang") or ""  # TMX 1.1 has plain `lang`.
        if code.lower().replace("_", "-").partition("-")[0] == language:
            yield element


def _text(element: Element) -> str:
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)
