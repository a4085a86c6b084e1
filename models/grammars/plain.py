"""PLAIN: a word. Most stay as they are; abbreviations and British spellings are rewritten."""

import re
from functools import cache

from sayable.models.grammars import tables, words
from sayable.models.grammars.spelling import respellings

_WORD = re.compile(r"[^\W0-9_]{1,60}(?:['’-][^\W0-9_]{1,60}){0,9}['’]?")
_STREET = re.compile(r"(?P<name>[^\W0-9_]{3,40})stra(?:ss|ß)e")


def readings(written: str) -> list[str]:
    """Return the word and its rewrites, the usual one first.

    >>> readings("cat"), readings("Colour"), readings("st"), readings("no")
    (['cat'], ['color', 'Colour'], ['saint', 'street', 'st'], ['no', 'number'])
    """
    if entry := _abbreviations().get(written.lower()):
        usual, spoken = entry
        return words.distinct([*spoken, written] if written in usual else [written, *spoken])
    if not (written.isalpha() or _WORD.fullmatch(written)):
        return []
    if "-" in written:
        return [written]
    if written.endswith(("strasse", "straße")) and (match := _STREET.fullmatch(written)):
        return [f"{match['name'].lower()} strasse", written]
    if written.endswith("'s") and (spoken := expansions(written[:-2])):
        return [written, f"{spoken[0]}'s"]
    return [*respellings(written), written]


def expansions(written: str) -> list[str]:
    """Return what an abbreviation can stand for, whatever its case."""
    entry = _abbreviations().get(written.lower())
    return list(entry[1]) if entry else []


@cache
def _abbreviations() -> dict[str, tuple[list[str], list[str]]]:
    """Map each entry to the forms in which it is usually rewritten, and to its rewrites."""
    return {
        written: (usual.split("|"), spoken.split("|"))
        for written, spoken, usual in ([*row, ""][:3] for row in tables.rows("abbreviations"))
    }
