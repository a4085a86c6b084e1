"""MEASURE: a quantity followed by a unit."""

import re

from sayable.models.grammars import decimal, fraction, words
from sayable.models.grammars.units import Unit, unit

_FRACTION = r"(?:[0-9]{1,9} )?[0-9]{1,9} ?[/⁄] ?[0-9]{1,9}|(?:[0-9]{1,9} ?)?[¼-¾⅐-⅞]"
_MEASURE = re.compile(
    rf"(?:(?P<sign>{words.MINUS})?(?:(?P<fraction>{_FRACTION})|(?P<number>{words.NUMBER}))"
    rf"(?: ?(?P<scale>{decimal.SCALE}))? ?)?"
    r"(?P<unit>[^-0-9 .,].{0,50}?)(?: [ABIM])?,? ?"
)
_PER = re.compile(r" ?(?:\bp/|/) ?|(?:^| )per ")
_INITIALS = re.compile("[A-Z]+/[A-Z]+")  # N/A is no rate.
# 1990s is not in seconds, nor 21st in stone, 4TH in henrys or 7.30 pm in meters.
_OTHER_CLASS = re.compile(r"[0-9]{2,4}s|[0-9]*(?:(?<!1)1st|TH)|[0-9]{1,2}(?:\.[0-9]{2})? ?[ap]m.?")
_TEMPERATURE = re.compile(rf"({words.MINUS}?[0-9]{{1,3}}(?:\.[0-9])?)([CF])")


def readings(written: str) -> list[str]:
    """Return the token's reading as a measure.

    >>> readings("1 kg"), readings("60 km/h"), readings("3/4 mi")
    (['one kilogram'], ['sixty kilometers per hour'], ['three quarters of a mile'])
    """
    if match := _TEMPERATURE.fullmatch(written):
        return _measures("°".join(match.groups())) + _measures(written)
    return _measures(written)


def _measures(written: str) -> list[str]:
    match = _MEASURE.fullmatch(written)
    if match is None or _OTHER_CLASS.fullmatch(written):
        return []
    if not (match["number"] or match["fraction"]):
        rate = _rate(match["unit"])
        return [rate.one] if rate and not _INITIALS.fullmatch(written) else []
    name = unit(match["unit"]) or _rate(match["unit"]) or unit(match["unit"].removesuffix("."))
    if name is None:
        return []
    scale = (match["scale"] or "").lower()
    if match["fraction"]:
        spoken = [_part_of(part, scale, name) for part in fraction.parts(match["fraction"])]
    else:
        named = name.one if match["number"] == "1" and not scale else name.many
        spoken = [words.phrase(words.amount(match["number"]), scale, named)]
    return [words.signed(match["sign"], reading) for reading in spoken]


def _rate(written: str) -> Unit | None:
    """Name one unit per another. With nothing before "per", the labels inflect what follows."""
    top, *bottom = _PER.split(written)
    divisors = [found for part in bottom if (found := unit(part))]
    if not bottom or len(divisors) < len(bottom):
        return None
    per = " ".join(f"per {divisor.one}" for divisor in divisors)
    if not top:
        return Unit(per, " ".join(f"per {divisor.many}" for divisor in divisors))
    dividend = unit(top)
    return dividend and Unit(f"{dividend.one} {per}", f"{dividend.many} {per}")


def _part_of(part: str, scale: str, name: Unit) -> str:
    if " and " in part or scale:
        return words.phrase(part, scale, name.many)
    article = "an" if name.one.startswith(("a", "e", "i", "o", "hour")) else "a"
    return f"{'half' if part == 'one half' else f'{part} of'} {article} {name.one}"
