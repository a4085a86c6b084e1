"""FRACTION: one number over another, with or without a whole part."""

import re
import unicodedata

from sayable.models.grammars import words

_VULGAR = "[¼-¾⅐-⅞]"
_FRACTION = re.compile(
    rf"(?P<sign>{words.MINUS})?"
    rf"(?:(?P<whole>{words.INTEGER}) )??"
    rf"(?P<above>{words.INTEGER}) ?[/⁄] ?(?P<below>{words.INTEGER}){words.TAIL}"
)
_ONE_CHARACTER = re.compile(rf"(?<=[0-9])({_VULGAR})|{_VULGAR}")
_SCORE = re.compile(r"(?P<points>[0-9]{1,3}(?:\.[0-9])?)/(?P<best>5|10|20|100)")
_PRESSURE = re.compile("(?P<high>1[0-9]{2}|9[0-9])/(?P<low>[5-9][0-9])")
_IDIOMS = ("24/7", "50/50", "20/20", "9/11", "60/40", "70/30", "80/20")
_NAMED = {2: ("half", "halves"), 4: ("quarter", "quarters")}


def readings(written: str) -> list[str]:
    """Return the token's reading as a fraction, then any other that its slash allows.

    >>> readings("3/4"), readings("2½"), readings("9/10")
    (['three quarters'], ['two and a half'], ['nine tenths', 'nine out of ten'])
    """
    return parts(written) + _typed(written)


def _typed(written: str) -> list[str]:
    """Read a rating, a blood pressure or an idiom, all of which the labels take for fractions."""
    if written in _IDIOMS:
        return [" ".join(map(words.amount, written.split("/")))]
    if (match := _SCORE.fullmatch(written)) and float(match["points"]) <= int(match["best"]):
        return [" out of ".join(map(words.amount, match.groups()))]
    if match := _PRESSURE.fullmatch(written):
        return [" over ".join(map(words.amount, match.groups()))]
    return []


def parts(written: str) -> list[str]:
    """Return the token's reading as so many parts of a whole."""
    match = _FRACTION.fullmatch(written if written.isascii() else _in_digits(written))
    if match is None:
        return []
    above, below = words.value(match["above"]), words.value(match["below"])
    count = words.cardinal(above)
    if below == 1:
        spoken = f"{count} over one"
    else:
        one, many = _NAMED.get(below) or (words.ordinal(below), f"{words.ordinal(below)}s")
        if above == 1 and match["whole"]:
            count = "an" if one.startswith("e") else "a"
        spoken = f"{count} {one if above == 1 else many}"
    if match["whole"]:
        spoken = f"{words.cardinal(words.value(match['whole']))} and {spoken}"
    return [words.signed(match["sign"], spoken)]


def _in_digits(written: str) -> str:
    """Write 2½ as 2 1⁄2."""
    return _ONE_CHARACTER.sub(
        lambda match: (" " if match[1] else "") + unicodedata.normalize("NFKC", match[0]), written
    )
