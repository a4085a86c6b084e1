"""More of MEASURE: units that are divided or multiplied by others.

$4/kg           four dollars per kilogram
$30/sf/yr       thirty dollars per square foot per year
5 mg kg-1       five milligrams per kilogram
"""

import re
import unicodedata
from collections.abc import Iterator

from sayable.models.grammars.common import numbers, units
from sayable.models.grammars.common.grammar import Parse, piece
from sayable.models.grammars.common.numbers import FIGURE, SIGN
from sayable.models.grammars.common.units import SYMBOL
from sayable.models.grammars.measure import grammar
from sayable.models.values import Measure, Unit

PER_SYMBOL = grammar.rule("per_symbol", required=True)  # /kg
PER_WORD = grammar.rule("per_word")  # /minute
PER_SEVERAL = grammar.rule("per_several")  # /sf/yr
PRODUCT = grammar.rule("multiplied", shares="unit_sense plural")  # 7 J·s
INVERSE = grammar.rule("inverse", shares="unit_sense")  # The s-1 of 3 m s-1

_DIVISOR = piece(rf"[a-z]{{8,11}} | (?: sq\.?[ ]? )? {SYMBOL}")
_AFTER_QUANTITY = r"(?<=[\w%¢€°])"
_NOT_IN_PATH = r"(?!/|\.\w)"


def _per(*divisors: Unit) -> Measure:
    return Measure(None, Unit("", "", per=divisors), modifier=True)


@grammar.typed(
    rf"{_AFTER_QUANTITY}/(?P<unit>{_DIVISOR}){_NOT_IN_PATH}",
    at="/",
    examples={"$4/kg": "per kilogram", "60 requests/minute": "per minute"},
)
def _slash(match: re.Match[str]) -> Iterator[Parse]:
    """Read a slash and a unit as a rate of whatever precedes them."""
    if unit := units.divisor(match["unit"]):
        yield PER_SYMBOL if "unit" in units.senses(match["unit"]) else PER_WORD, _per(unit)


@grammar.typed(
    rf"{_AFTER_QUANTITY}(?:/{_DIVISOR}){{2,3}}{_NOT_IN_PATH}",
    at="/",
    examples={"$30/sf/yr": "per square foot per year"},
)
def _slashes(match: re.Match[str]) -> Iterator[Parse]:
    """Read several divisors in a row."""
    divisors = [*filter(None, map(units.divisor, match[0].split("/")[1:]))]
    if len(divisors) == match[0].count("/"):
        yield PER_SEVERAL, _per(*divisors)


@grammar.typed(
    rf"""
    {SIGN} (?<![\w.,]) (?P<number> {FIGURE} ) [ ]? (?P<unit> {SYMBOL} )
    (?: / (?P<open> \( )? (?P<divisor> {SYMBOL} ) )?
    [·⋅] (?P<factor> {SYMBOL} | °C ) (?(open) \) )
    """,
    verbose=True,
    near="[·⋅]",
    examples={"4 kJ/(kg·K)": "four kilojoules per kilogram kelvin", "7 J·s": "seven joule seconds"},
)
def _product(match: re.Match[str]) -> Iterator[Parse]:
    """Read a product of units, which is said without "times"."""
    symbols = [*filter(None, match.group("unit", "divisor", "factor"))]
    found = [*filter(None, map(units.divisor, symbols))]
    amount = numbers.amount(match["number"], match["sign"])
    if amount and len(found) == len(symbols):
        unit, *divisor, factor = found
        head = Measure(amount, unit._replace(per=(*divisor,)), modifier=not divisor)
        yield PRODUCT, (head, Measure(None, factor, modifier=bool(divisor)))


_INVERTED = "[kcmn]?m|[km]?g|m?[lL]|[shdy]|min|hr|day|yr|year|mol|ha|K|Hz|Mpc"
_INVERSE = piece(rf"({_INVERTED}) (?: \^? [-−–] ([123]) | ⁻ ([¹²³]) )")  # kg-1  m^-2  s⁻¹
_INVERSES = rf"(?P<divisors>{_INVERSE}(?:[ ·⋅]{_INVERSE}){{0,2}})"
_POWERS = {"1": "", "2": "square", "3": "cubic"}


@grammar.typed(
    rf"(?<=[A-Za-z%²³][ ·⋅])(?P<number>){_INVERSES}",
    at=f"(?:{_INVERTED})$",
    examples={"5 mg kg-1 min-1": "per kilogram per minute"},
)
@grammar.typed(
    rf"(?P<number>{FIGURE})[ ]?{_INVERSES}",
    at="9 ?[cdghklmnsyHKLM]",
    examples={"1650 cm⁻¹": "one thousand six hundred fifty per centimeter"},
)
def _inverse(match: re.Match[str]) -> Iterator[Parse]:
    """Read units with negative exponents, as scientific journals print rates."""
    divisors = []
    for symbol, typed, raised in re.findall(_INVERSE, match["divisors"]):
        if (divisor := units.divisor(symbol)) is None:
            return
        power = _POWERS[unicodedata.normalize("NFKC", typed + raised)]
        divisors.append(divisor._replace(power=power))
    amount = numbers.amount(match["number"]) if match["number"] else None
    if amount or not match["number"]:
        yield INVERSE, (amount, _per(*divisors))


@grammar.typed(
    rf"""
    (?P<number> {FIGURE} ) [ ]?
    (?P<unit> lb[-.· ]ft | ft[-.·]lbs? | cm[ ]?H2O | wt\.?[ ]?% )
    """,
    verbose=True,
    at="9 ?[cflw]",
    examples={"80 lb-ft": "eighty pound feet"},
)
def _compound(match: re.Match[str]) -> Iterator[Parse]:
    """Read a unit whose symbol has two parts."""
    unit = units.senses(match["unit"]).get("technical")
    if unit and (amount := numbers.amount(match["number"])):
        yield PRODUCT, Measure(amount, unit)
