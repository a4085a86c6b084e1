"""ADDRESS: the name of a road, such as I-95 or A40, and any code that looks like one."""

import re

from sayable.models.grammars import words

_ROAD = re.compile(
    r"(?:(?P<word>Interstate|Highway|Route) "
    r"|(?P<letters>U\.S\.|US|SR|CR|SH|I)[- ]?|(?P<code>[A-Z]))"
    r"(?P<number>[0-9]{1,12})(?: ?(?P<heading>[NSEW])| [ABCIM])?[,.]? ?"
)
# These letters may also be a scale or a temperature's, so the number and its letter are one token.
_LETTERED = re.compile("(?P<number>[1-9][0-9]{0,2})(?P<letter>[kKMBCF])")
_HEADINGS = {"N": "north", "S": "south", "E": "east", "W": "west"}


def readings(written: str) -> list[str]:
    """Return each way to say the road, the usual one first.

    >>> readings("I-495"), readings("A406")
    (['i four ninety five', 'i four nine five'], ['a four o six'])
    """
    if match := _LETTERED.fullmatch(written):
        return [f"{words.year(int(match['number']))} {match['letter'].lower()}"]
    match = _ROAD.fullmatch(written)
    if match is None:
        return []
    name = (match["word"] or "").lower() or words.spell(match["letters"] or match["code"])
    heading = _HEADINGS.get(match["heading"])
    numbers = _numbers(match["number"], american=not match["code"])
    return words.distinct(words.phrase(name, number, heading) for number in numbers)


def _numbers(number: str, *, american: bool) -> list[str]:
    """American roads are said in pairs of digits, and others digit by digit unless round."""
    one_by_one = words.digits(number)
    if len(number) > 4:
        return [one_by_one]
    if number in ("0", "00"):
        return ["zero", one_by_one] if american else [one_by_one, "zero"]
    if len(number) <= 2:
        return [words.two_digits(number)]
    pairs = words.year(int(number))
    if number[0] == "0":
        return [pairs, one_by_one] if len(number) == 3 and int(number) > 9 else [one_by_one]
    is_round = int(number) % 10 ** (len(number) - 2) == 0
    return [pairs, one_by_one] if american or is_round else [one_by_one, pairs]
