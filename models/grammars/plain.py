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
        forms, spoken = entry
        return words.distinct([*spoken, written] if written in forms else [written, *spoken])
    if not (written.isalpha() or _WORD.fullmatch(written)):
        return []
    if "-" in written:
        return [written]
    if written.endswith(("strasse", "straße")) and (match := _STREET.fullmatch(written)):
        return [f"{match['name'].lower()} strasse", written]
    if written.endswith("'s") and (stem := usual(written[:-2])) != written[:-2]:
        return [written, f"{stem}'s"]
    return [*respellings(written), written]


def usual(word: str) -> str:
    """Return the usual reading of a word, for the classes whose tokens hold words."""
    return next(iter(readings(word)), word)


@cache
def _abbreviations() -> dict[str, tuple[list[str], list[str]]]:
    """Map each entry to the forms in which it is usually rewritten, and to its rewrites."""
    return {
        written: (forms.split("|"), spoken.split("|"))
        for written, spoken, forms in ([*row, ""][:3] for row in tables.rows("abbreviations"))
    }
