"""The table of abbreviations, as the corpus writes them and as people type them."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from sayable.models.grammars import tables

_RARELY_WORDS = ("always", "usual", "common")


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
    """Map each form that people type to its readings.

    A lowercase form that is rarely a word may also start with a capital, or be all capitals if it
    is too long to be mistaken for initials.
    """
    found = defaultdict(list)
    for entry in _rows():
        for form in entry.typed.split():
            found[form].append(entry)
    for form, (entry, *others) in list(found.items()):
        if form.islower() and entry.rule in _RARELY_WORDS and not others:
            is_long = len(form.rstrip(".")) >= 4
            for variant in (form.capitalize(), form.upper())[: 1 + is_long]:
                found.setdefault(variant, [entry._replace(rule="common")])
    return dict(found)


@cache
def states() -> dict[str, str]:
    """Map each way to write an American state, in capitals and without full stops, to its name."""
    names = {entry.full for entry in _rows() if entry.rule == "state_code"}
    return {
        form.replace(".", "").upper(): entry.full
        for entry in _rows()
        if entry.full in names
        for form in (entry.full, *entry.typed.split())
    } | {"WVA": "West Virginia"}


@cache
def _rows() -> list[Abbreviation]:
    return [Abbreviation(*row) for row in tables.rows("abbreviations")]
