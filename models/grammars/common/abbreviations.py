"""The table of abbreviations, as the corpus writes them and as people type them."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from sayable.models.grammars import tables


class Abbreviation(NamedTuple):
    """A row of `tables/abbreviations.tsv`, which describes the columns."""

    full: str
    typed: str = ""
    rule: str = ""
    written: str = ""
    sense: str = ""
    usual: str = ""


@cache
def in_corpus() -> dict[str, list[Abbreviation]]:
    """Map each of the corpus's abbreviations, in lowercase, to its readings."""
    found = defaultdict(list)
    for entry in _rows():
        if entry.written:
            found[entry.written].append(entry)
    return dict(found)


@cache
def as_typed() -> dict[str, list[Abbreviation]]:
    """Map each form that people type to its readings."""
    found = defaultdict(list)
    for entry in _rows():
        for form in entry.typed.split():
            found[form].append(entry)
    return dict(found)


@cache
def _rows() -> list[Abbreviation]:
    return [Abbreviation(*row) for row in tables.rows("abbreviations")]
