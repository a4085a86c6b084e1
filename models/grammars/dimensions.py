"""More of MEASURE: heights, sizes and racing distances, which have more than one part.

5'11"           five feet eleven inches
30cmx40cm       thirty centimeters by forty centimeters
12"W            twelve inches wide
"""

import re
from collections.abc import Iterator

from sayable.models.grammars.common import numbers, units
from sayable.models.grammars.common.grammar import LIKELY, Parse
from sayable.models.grammars.common.numbers import FIGURE
from sayable.models.grammars.common.units import INNER_PERIOD
from sayable.models.grammars.measure import grammar
from sayable.models.values import Measure, Number, Unit

HEIGHT = grammar.rule("height", whole=True)
SHORT_HEIGHT = grammar.rule("short_height", shares="modifier")  # five foot ten
SIDE = grammar.rule("side", required=True)  # The 30cmx of 30cmx40cm
EXTENT = grammar.rule("extent", threshold=LIKELY)  # The W of 12"W
CAPITALIZED = grammar.rule("capitalized", shares="unit_sense plural")  # 12 Fl Oz
CAPITALIZED_MODIFIER = grammar.rule("capitalized_modifier", shares="unit_sense modifier")
FURLONGS = grammar.rule("furlongs", threshold=LIKELY)  # 2m4f
AXES = grammar.rule("axes", whole=True)  # LxWxH

_FOOT, _INCH = Unit("foot", "feet"), Unit("inch", "inches")
_FEET_OR_INCHES = "[0-9'¼-¾][\"'″′“”]"  # The last two characters of 12", 12'' or 1½′.
_EXTENTS = {"W": "wide", "H": "high", "D": "deep", "L": "long"}
_AXES = {"W": "width", "H": "height", "D": "depth", "L": "length"}


@grammar.typed(
    r"""
    (?P<feet> [0-9] | (?P<tens> [1-9][0-9] ) ) ['′] (?: [ ] | (?P<dash> - ) )?
    (?P<inches> (?:[0-9]|1[01]) (?:\.[0-9])? )
    (?: ["″”] | '' | (?(tens)(?!)) (?(dash)(?!)) )      # 45' 2 and 5'-6 need the inch mark.
    """,
    verbose=True,
    at="9['′]",
    examples={
        "5'11\"": ("five feet eleven inches", "five foot eleven"),
        "12'-6\"": "twelve feet six inches",
    },
)
@grammar.typed(
    r"(?P<feet> [4-7] ) ft (?P<inches> [0-9] | 1[01] ) (?:in)?",
    verbose=True,
    at="9ft",
    examples={"5ft3": "five feet three inches"},
)
def _height(match: re.Match[str]) -> Iterator[Parse]:
    """Read feet and inches."""
    feet = Measure(Number(match["feet"]), _FOOT)
    yield HEIGHT, (feet, Measure(numbers.number(match["inches"]), _INCH))
    if 4 <= int(match["feet"]) <= 7:
        yield from _short_height(match)


@grammar.typed(
    r"""
    (?P<feet> [4-7] ) (?: [ ]? ft \.? [ ] | ["”] )      # 5"9 has the wrong mark.
    (?P<inches> [1-9] | 1[01] ) (?: [ ]? ins? )?
    """,
    verbose=True,
    at='9(?: ?f|["”]9)',
    figure="9",
    examples={"5ft 9in": "five foot nine", "6 ft. 2": "six foot two"},
)
def _short_height(match: re.Match[str]) -> Iterator[Parse]:
    """Read a person's height as people say it."""
    inches = None if match["inches"] == "0" else numbers.number(match["inches"])
    yield SHORT_HEIGHT, (Number(match["feet"]), "foot", inches)


@grammar.typed(
    rf"(?P<number> {FIGURE} ) [ ]? (?P<unit> mm | cm | m | ft | in ) [xX] (?=[ ]?[0-9])",
    verbose=True,
    at="9 ?[cfim]",
    examples={"30cmx40cm": "thirty centimeters by"},
)
def _side(match: re.Match[str]) -> Iterator[Parse]:
    """Read a length whose unit runs into the x before the next length."""
    if (amount := numbers.amount(match["number"])) and (unit := units.first_sense(match["unit"])):
        yield SIDE, (Measure(amount, unit), "by")


@grammar.typed(
    rf"""
    (?: (?<= {_FEET_OR_INCHES} ) | (?<= {_FEET_OR_INCHES} [ ] )
      | (?<= [0-9 ] (?: cm | mm | in | ft ) [ ] ) )
    (?P<open> \( )? (?P<letter> [WHDLwhdl] ) (?(open) \) | (?! / ) )      # Not "w/ lid".
    """,
    verbose=True,
    at=r"[WHDLwhdl(]$",
    examples={'12"W x 8"H': ("wide", "high"), "40 cm (L)": "long"},
)
def _extent(match: re.Match[str]) -> Iterator[Parse]:
    """Read the letter that says which side a length measures."""
    yield EXTENT, _EXTENTS[match["letter"].upper()]


@grammar.typed(
    "[WHDL](?:x[WHDL]){1,2}", at="[WHDL]x[WHDL]", examples={"LxWxH": "length by width by height"}
)
def _axes(match: re.Match[str]) -> Iterator[Parse]:
    """Read the order in which the sides of a size are given."""
    yield AXES, " by ".join(_AXES[letter] for letter in match[0].split("x"))


@grammar.typed(
    r"(?P<miles> [1-4] ) m [ ]? (?P<furlongs> [1-7] ) f",
    verbose=True,
    at="9m[ 9]",
    figure="9",
    examples={"2m4f": "two miles four furlongs"},
)
def _furlongs(match: re.Match[str]) -> Iterator[Parse]:
    """Read the distance of a horse race."""
    miles = Measure(Number(match["miles"]), Unit("mile", "miles"))
    yield FURLONGS, (miles, Measure(Number(match["furlongs"]), Unit("furlong", "furlongs")))


@grammar.typed(
    rf"""
    (?P<number> {FIGURE} ) (?P<gap> [- ]? )
    (?P<symbol> F[Ll] \.?[ ]? [Oo][Zz] | (?: S[Qq] | C[Uu] ) \.?[ ]? (?i: ft | in | yd | m ) )
    {INNER_PERIOD}
    """,
    verbose=True,
    at="9[- ]?[FSC]",
    examples={
        "12 Fl Oz": ("twelve fluid ounces", "twelve fluid ounce"),
        "900 Sq. Ft": "nine hundred square feet",
    },
)
def _capitalized(match: re.Match[str]) -> Iterator[Parse]:
    """Read a unit of two words with capitals, as the titles of product listings write it."""
    symbol = re.sub(r"^(..)\.? ?", r"\1 ", match["symbol"].lower())
    if (amount := numbers.amount(match["number"])) and (unit := units.divisor(symbol)):
        yield CAPITALIZED, Measure(amount, unit, modifier=match["gap"] == "-")
        yield CAPITALIZED_MODIFIER, Measure(amount, unit, modifier=True)
