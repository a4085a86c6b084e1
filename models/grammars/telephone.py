"""TELEPHONE: groups of digits, as in an ISBN or a phone number, with "sil" for each pause."""

import re
from collections.abc import Callable

from sayable.models.grammars import date, plain, words

_TELEPHONE = re.compile(r"\+?\(?[0-9](?:[-0-9A-Z() ]|, ){2,120},?")
# A number and a word, such as "40 MW", make a measure.
_NOT_GROUPED = re.compile(r"(?:[1-9][0-9]*|0[0-9]{0,3})[-, ]*|[1-9][0-9]* ?[A-Z][A-Z ,]*")
_EMERGENCY = ("911", "999")
_GROUP = re.compile("[0-9]+|[A-Z]+")
_ROUND = re.compile("(?P<lead>[01]?)(?P<count>[1-9])00|(?P<thousands>[1-9])000")
_PRONOUNCEABLE = re.compile(r"[^AEIOU]?[AEIOU]{1,2}(?:[^AEIOU][AEIOU]?){0,2}|(?=.*[AEIOU]).{5,}")


def readings(written: str) -> list[str]:
    """Return each way to say the groups. They differ in whether capitals are spelled.

    >>> readings("1-800-555")
    ['one sil eight hundred sil five five five']
    """
    if written in _EMERGENCY:
        return [words.digits(written)]
    if (
        not _TELEPHONE.fullmatch(written)
        or _NOT_GROUPED.fullmatch(written)
        or date.readings(written)
    ):
        return []
    groups = _GROUP.findall(written)
    styles: tuple[Callable[[str], str], ...] = (_word_or_letters, words.spell, _word)
    return words.distinct(
        " sil ".join(_number(group) if group.isdigit() else say(group) for group in groups)
        for say in (styles if any(map(str.isalpha, groups)) else styles[:1])
    )


def _number(group: str) -> str:
    match = _ROUND.fullmatch(group)
    if match is None:
        return words.digits(group)
    if match["thousands"]:
        return words.cardinal(int(group))
    return f"{words.digits(match['lead'] + match['count'])} hundred"


def _word(group: str) -> str:
    return plain.usual(group).lower()


def _word_or_letters(group: str) -> str:
    is_word = _PRONOUNCEABLE.fullmatch(group) or plain.usual(group) != group
    return _word(group) if is_word else words.spell(group)
