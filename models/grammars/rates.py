"""More of MEASURE: units that divide, after a slash or with a negative exponent.

$4/kg           four dollars per kilogram
$30/sf/yr       thirty dollars per square foot per year
5 mg kg-1       five milligrams per kilogram
"""

import re
import unicodedata
from collections.abc import Iterator

from sayable.models.grammars.common import numbers, units
from sayable.models.grammars.common.grammar import Parse
from sayable.models.grammars.common.numbers import piece
from sayable.models.grammars.common.units import SYMBOL
from sayable.models.grammars.measure import grammar
from sayable.models.values import Measure, Unit

PER_SYMBOL = grammar.rule("per_symbol", required=True)  # /kg
PER_WORD = grammar.rule("per_word")  # /minute
PER_SEVERAL = grammar.rule("per_several")  # /sf/yr
INVERSE = grammar.rule("inverse", shares="unit_sense")  # The s-1 of 3 m s-1

_DIVISOR = piece(rf"[a-z]{{8,11}} | (?: sq\.?[ ]? )? {SYMBOL}")
_NOT_IN_PATH = r"(?!/|\.\w)"


def _per(*divisors: Unit) -> Measure:
    return Measure(None, Unit("", "", per=divisors), modifier=True)


@grammar.typed(
    rf"(?<=[\w%¢€°])/(?P<unit>{_DIVISOR}){_NOT_IN_PATH}",
    at="/",
    examples={"$4/kg": "per kilogram", "60 requests/minute": "per minute"},
)
def _slash(match: re.Match[str]) -> Iterator[Parse]:
    """Read a slash and a unit as a rate of whatever precedes them."""
    if unit := units.divisor(match["unit"]):
        yield PER_SYMBOL if "unit" in units.senses(match["unit"]) else PER_WORD, _per(unit)


@grammar.typed(
    rf"(?<=[\w%¢€°])(?:/{_DIVISOR}){{2,3}}{_NOT_IN_PATH}",
    at="/",
    examples={"$30/sf/yr": "per square foot per year"},
)
def _slashes(match: re.Match[str]) -> Iterator[Parse]:
    """Read several divisors in a row."""
    divisors = [*filter(None, map(units.divisor, match[0].split("/")[1:]))]
    if len(divisors) == match[0].count("/"):
        yield PER_SEVERAL, _per(*divisors)


_INVERSE = piece(r"""
    ( [kcmn]?m | [km]?g | m?[lL] | [shdy] | min | hr | day | yr | year | mol | ha | K | Hz | Mpc )
    (?: \^? [-−–] ([123]) | ⁻ ([¹²³]) )
""")
_POWERS = {"1": "", "2": "square", "3": "cubic"}


@grammar.typed(
    rf"""
    (?: (?<![-\w.,'·]) (?P<number> [0-9]{{1,9}} (?:\.[0-9]+)? ) [ ]?    # 1650 cm-1
      | (?<=[A-Za-z%²³][ ·⋅])                                         # 5 mg kg-1
    )
    (?P<divisors> {_INVERSE} (?: [ ·⋅] {_INVERSE} ){{0,2}} )
    """,
    verbose=True,
    near=r"[-−–][123](?<=[A-Za-zμ^]..)|⁻",
    examples={
        "5 mg kg-1 min-1": "per kilogram per minute",
        "1650 cm⁻¹": "one thousand six hundred fifty per centimeter",
    },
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
    yield INVERSE, (amount, _per(*divisors))
