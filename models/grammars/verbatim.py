"""VERBATIM: symbols, letters of other scripts, and scraps that the labels spell out."""

import re
from functools import cache

from sayable.models.grammars import electronic, tables, words

_CONSONANTS = re.compile(r"(?![A-Z]+$)[b-df-hj-np-tv-xzB-DF-HJ-NP-TV-XZ]{2,12}")
# What is left of "1.2.3" or "2.5-litre" once the corpus has split off the first number.
_SCRAP = re.compile(r"\.[0-9]{1,9}[-.][-.0-9A-Za-z]{1,60}")
_SHARP = re.compile("[A-Za-z]#")


def readings(written: str) -> list[str]:
    """Return each way to say the token, which is often as it stands.

    >>> readings("&"), readings("β"), readings("ж"), readings("pp")
    (['and'], ['beta'], ['ж'], ['p p'])
    """
    if len(written) == 1:
        if written in _symbols():
            return list(_symbols()[written])
        return [] if written.isascii() and written.isalnum() else [written]
    if _CONSONANTS.fullmatch(written):
        return [words.spell(written)]
    if _SCRAP.fullmatch(written):
        return [" ".join(map(_character, written))]
    if _SHARP.fullmatch(written):
        return [f"{written[0].lower()} hash"]
    return []


def _character(character: str) -> str:
    if character == ".":
        return "dot"
    return words.spell(words.digits(character) or electronic.marks().get(character, character))


@cache
def _symbols() -> dict[str, list[str]]:
    return {mark: names for marks, *names in tables.rows("symbols") for mark in marks}
