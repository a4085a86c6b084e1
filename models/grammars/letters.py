"""LETTERS: a token said letter by letter."""

import re

from sayable.models.grammars import words

_LETTER = "[A-Za-zÀ-ÖØ-öø-ɏ]"
_WORD = re.compile(rf"{_LETTER}{{1,16}}")
_MARKED = re.compile(
    rf"(?P<body>['.]?{_LETTER}{{1,40}}?"
    rf"(?:(?:['’&]|(?<=[A-Z])/| & |\. ?|\.'){_LETTER}{{1,16}}?){{0,12}}?)"
    r"(?: [ABCIM]| U\.S\.)?['.]{0,2}[-,]? ?"
)
_DOMAIN = re.compile(r"\.[A-Za-z]{2}.|..\.[a-z]{2}|[a-z]{4}\.")
_LOWER_CASE = re.compile("[a-z]+")
_NAMES = {"é": "e acute", "&": "and"}


def readings(written: str) -> list[str]:
    """Return each way to spell the token. A final s after capitals is an ending, not a letter.

    >>> readings("U.S.A."), readings("R&B"), readings("CDs")
    (['u s a'], ['r and b'], ["c d's"])
    """
    if _WORD.fullmatch(written):
        if len(written) == 1 and written.isascii():
            return [written]
        body = written
    elif (match := _MARKED.fullmatch(written)) and not _DOMAIN.search(written[1:]):
        body = match["body"]
    else:
        return []
    spelled = _spell(body)
    if not body.endswith("s") or not spelled.endswith(" s"):
        return [spelled]
    ending = f"{spelled[:-2]}'s"
    if written.endswith("-") or _LOWER_CASE.fullmatch(written):
        return [spelled]
    if body.endswith(("és", "é's")) or body == "Us":
        return [spelled, ending]
    return [ending]


def _spell(body: str) -> str:
    if body.isascii() and body.isalpha():
        return " ".join(body.lower())
    return words.phrase(*(_NAMES.get(letter) or words.spell(letter) for letter in body.lower()))
