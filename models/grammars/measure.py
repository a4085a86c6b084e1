"""MEASURE: a quantity followed by a unit.

    5 kg        five kilograms, or "five kilogram" before a noun
    -4 °C       minus four degrees Celsius
    3/4 tsp     three quarters of a teaspoon
    60 km/h     sixty kilometers per hour

To add a unit, add a row to `tables/units.tsv`. `dimensions.py`, `portions.py` and `rates.py`
have the class's other forms.
"""

import re
from collections.abc import Iterator, Mapping

from sayable.models.grammars import fraction
from sayable.models.grammars.common import numbers, units
from sayable.models.grammars.common.grammar import (
    IN_TEXT,
    IN_TOKEN,
    LIKELY,
    Grammar,
    Parse,
    Rule,
    is_token,
    piece,
)
from sayable.models.grammars.common.numbers import (
    FRACTION,
    MINUS,
    NUMBER_OR_SPACED,
    SCALE_WORD,
    SIGN,
    VULGAR,
)
from sayable.models.grammars.common.units import INNER_PERIOD, SYMBOL
from sayable.models.grammars.common.variants import variants
from sayable.models.values import Fraction, Letters, Measure, Number, Unit

grammar = Grammar("MEASURE")
# Corpus tokens.
DEGREES = grammar.rule("degrees")  # 72F, which the labels may also read as farads
QUANTITY = grammar.rule("quantity")
RATE = grammar.rule("rate")  # km/h
# Running text.
UNIT_NAME = grammar.rule("unit_name", shares="lone_unit")  # per lb
UNIT_NAMES = grammar.rule("unit_names", shares="lone_unit")  # 3 level tbsp

# Each sense in the table of units has a rule for the noun and a rule for the modifier.
_SENSES = {
    sense: (
        grammar.rule(sense, threshold=LIKELY, shares=f"{sense}_sense plural"),
        grammar.rule(f"{sense}_modifier", threshold=LIKELY, shares=f"{sense}_sense modifier"),
    )
    for sense in (
        *("letter", "capitals", "duration", "temperature", "nautical"),
        *("kitchen", "finance", "storage", "genetics", "purity"),
        *("product", "sport", "medical"),
    )
}
# A symbol with no named sense is always a unit, though its number may be in doubt.
_SENSES["unit"] = (
    grammar.rule("unit", required=True, shares="unit_sense plural"),
    grammar.rule("unit_modifier", shares="unit_sense modifier"),
)
# A symbol from science or engineering is nearly always a unit, but may also stay as typed.
_SENSES["technical"] = (
    grammar.rule("technical", shares="unit_sense plural"),
    grammar.rule("technical_modifier", shares="unit_sense modifier"),
)
PLAIN_UNIT = grammar.rule("plain_unit", whole=True, shares="unit_sense plural")
_SENSE_RULES = [rule for pair in _SENSES.values() for rule in pair]
# "2 400 g cans" and "2 1/2-oz packs" may also be a count and a quantity.
_JOINED = variants(grammar, "joined", [PLAIN_UNIT, *_SENSE_RULES])
# In "3 gal pals" and "At 5:30 Cal left" the symbol is a word.
_MAYBE_WORD = variants(grammar, "word", [PLAIN_UNIT, *_SENSES["unit"]])
SPELLED = grammar.rule("spelled", shares="unit_sense")  # 125cc
FALL = grammar.rule("fall", threshold=LIKELY)  # (2.5)%
THOUSANDS_POINT = grammar.rule("thousands_point", threshold=LIKELY, shares="thousands_point")


# A corpus token may have a fraction of any size, and any text for its unit.
_CORPUS_UNIT = r"[^-0-9 .,].{0,50}?"
_TAIL = "(?:[ ][ABIM])?,?[ ]?"
_CORPUS_FRACTION = piece(rf"""
    (?: [0-9]{{1,9}} [ ] )? [0-9]{{1,9}} [ ]? [/⁄] [ ]? [0-9]{{1,9}}
  | (?: [0-9]{{1,9}} [ ]? )? {VULGAR}
""")
_OTHER_CLASS = piece(r"""
    [0-9]{2,4} s                                    # 1990s is not in seconds,
  | [0-9]* (?: (?<!1)1st | TH )                     # nor 21st in stone or 4TH in henrys,
  | [0-9]{1,2} (?: \.[0-9]{2} )? [ ]? [ap]m .?      # nor 7.30 pm in meters.
""")

_IN_BULK = r"(?:(?:sq|cu)\.?[ ]?(?:ft|k?m|mi)|bpd|b/d|bbls?|ha|mt|kg|lbs?|oz|[kM]Wh)"
_QUANTITY = piece(rf"""
    (?: {IN_TEXT} | (?! {_OTHER_CLASS} \Z ) )
    {SIGN}
    (?: (?P<fraction> {IN_TEXT} {FRACTION} | {IN_TOKEN} {_CORPUS_FRACTION} )
      | (?P<number> {NUMBER_OR_SPACED} )
    )
    (?: (?: [ ] | {IN_TOKEN} ) (?P<scale> {SCALE_WORD} )        # 4 million t
      | {IN_TEXT} [ ]? (?P<mark> k | ml?n | m | bl?n ) (?= [ ] {_IN_BULK} \b )     # 4m sq ft
    )?
    (?P<gap> {IN_TEXT} - | [ ]{{0,2}} )                         # A modifier's hyphen: 14-oz
""")
UNIT = piece(rf"""
    (?P<unit>
        {IN_TOKEN} {_CORPUS_UNIT}
      | [°º˚] [ ]? [CF] | [°º˚] [cf]? | deg(?:rees)? [ ] [CF]       # 20 °C, 350 degrees F
      | %[ ]per[ ]?cent\b | [%‰℃℉′″"“”\#] | ''?
      | mm[ ]Hg | fl\.?[ ]?o(?:z|unces) | [myY][/.][oO]\b
      | (?: (?:sq|cu) \.? [ ]? )? {SYMBOL}                          # kg, m², sq. ft
    )
""")
_PER = rf"(?P<per>(?:/{SYMBOL}){{1,2}})"
_SLASH_AHEAD = "(?=[^/]{0,60}+/)"  # It only saves time.
AFTER_UNIT = piece(rf"""
    {INNER_PERIOD}
    (?: (?! '[a-z] | (?<=')s | [&.][A-Za-z] )   # Not a unit: 5 l'heure, 80's, 3 M&Ms
      | (?<= [a-z]{{2}} ) (?= \.[A-Z][a-z] ) )  # A sentence with no space before it: 5 yrs.Then
""")
_AT_QUANTITY = rf"9(?:[-/⁄ ].|[^-/ .,:;)])|{VULGAR}|{numbers.RAISED}"
_NOT_A_QUANTITY = re.compile(r"[4-7]ft[23]|802\.11[a-z]+")  # A height, and a standard.
_ORDINAL = re.compile(r"[0-9]*(?<!1)1st(?! ?[0-9]+ ?lb)")  # 21st is not in stone.
_AFTER_HOUR = re.compile("(?<=[0-9]:)[0-9]{2} [A-Z][a-z]")
_WORDS = frozenset(("gal", "gals", "ha", "Ah", "Cal", "Min", "mo", "Oz", "atm"))
_SPELLED = frozenset(("cc", "psi", "rpm", "dpi", "PSI", "RPM", "DPI"))  # Often said as letters.
_SPELLED |= {"MMBtu", "MMBTU", "MMbtu", "mmBtu", "mmbtu", "Mmbtu"}
# After an opening quotation mark that is not yet closed, a double quote is no inch mark.
_OPEN_QUOTE = re.compile(
    r"""
    (?: (?<! [^\s(=] ) " (?: \S [^"”]{0,200} )?     # A straight one opens only at a word's start.
      | (?<! [0-9] ) “ [^"”]{0,200}
    ) \Z
    """,
    re.VERBOSE,
)
_QUOTED_WORD = re.compile(r"(?![WHDL]?[xX][ 0-9])[A-Za-z]{2}|[AI]\b")  # Not the sides of 9“Wx4“H.
# 80K/yr is in thousands and 9c/kWh in cents, but 5 K/min and 7 K/uL are units.
_PER_PERIOD = re.compile("/(?!min|s$|[uμ][lL]|mcL|W$|k?m$)")
_WEIGHT = re.compile(r"(?<![*#])[1-9][0-9]{0,2}(?:\.[0-9])?#(?![\w#])")
_AFTER_VOLTS = re.compile("(?<=[0-9][vV][ /])[0-9.]+a")  # Elsewhere, 2a is a label.


@grammar.typed(
    f"{_SLASH_AHEAD}{_QUANTITY}{UNIT}{_PER}{AFTER_UNIT}",
    at=_AT_QUANTITY,
    examples={
        "60 km/h": "sixty kilometers per hour",
        "5 mg/kg/d": "five milligrams per kilogram per day",
    },
)
@grammar.typed(
    f"{_QUANTITY}{UNIT}(?P<per>)(?:{IN_TEXT}{AFTER_UNIT}|{IN_TOKEN})",
    at=_AT_QUANTITY,
    examples={
        "-4 °C": "minus four degrees Celsius",
        "a 12 km walk": ("twelve kilometers", "twelve kilometer"),
        "3/4 tsp": "three quarters of a teaspoon",
        "125cc": ("one hundred twenty five cubic centimeters", "one hundred twenty five C.C"),
        "15.000 kg": "fifteen thousand kilograms",
        "7.5” wide": "seven point five inches",
        "5m sq ft": "five million square feet",
        "5m": ("five meters", "five minutes"),
        "2 400 g": ("four hundred grams", "two thousand four hundred grams"),
    },
    corpus={"14 km2": "fourteen square kilometers", "3,5 kg": "three point five kilograms"},
    tail=_TAIL,
    shapes="mixed other",
)
def _quantity(match: re.Match[str]) -> Iterator[Parse]:
    """Read a quantity in each sense of its symbol, as a noun and as a modifier."""
    if is_token(match):
        yield from _as_labelled(match)
        return
    symbol, is_hyphenated = match["unit"] + match["per"], match["gap"] == "-"
    senses = units.senses(symbol)
    if not senses or _is_something_else(match) or (amount := _amount(match)) is None:
        return
    variant = _variant(match)
    scale = numbers.TYPED_SCALES.get(match["mark"]) or (match["scale"] or "").lower()
    if symbol in _SPELLED and variant is not _JOINED:
        yield SPELLED, (amount, scale, Letters(symbol))
    if not scale and (
        thousands := numbers.with_thousands_point(match["number"] or "", match["sign"])
    ):
        yield THOUSANDS_POINT, Measure(thousands, next(iter(senses.values())), is_hyphenated)
    for sense, unit in senses.items():
        is_capitals = sense == "unit" and symbol.isascii() and symbol.isupper()  # 5 ML models
        noun, modifier = _SENSES["capitals" if is_capitals else sense]
        if sense == "unit" and not is_capitals and _is_plain(amount, match):
            noun = PLAIN_UNIT
        yield variant.get(noun, noun), Measure(amount, unit, is_hyphenated, scale)
        if not is_hyphenated and unit.one != unit.many and amount[:2] != ("1", ""):
            yield variant.get(modifier, modifier), Measure(amount, unit, True, scale)


def _as_labelled(match: re.Match[str]) -> Iterator[Parse]:
    """Read a corpus token. The labels give each symbol one sense, and have no modifiers."""
    symbol, written = match["unit"], match["number"]
    unit = units.unit(symbol) or units.rate(symbol) or units.unit(symbol.removesuffix("."))
    if unit is None:
        return
    amount = (
        numbers.amount(numbers.digits_of(match)) if written else fraction.parts(match["fraction"])
    )
    if amount:
        if amount[:2] == ("1", "") and written != "1":  # The labels put "01" in the plural.
            unit = unit._replace(one=unit.many)
        amount = amount._replace(negative=bool(match["sign"]))
        yield QUANTITY, Measure(amount, unit, scale=(match["scale"] or "").lower())


def _variant(match: re.Match[str]) -> Mapping[Rule, Rule]:
    """Return the rules that compete with a literal reading, if the quantity is in doubt."""
    if not match["fraction"] and numbers.may_be_two(match["number"]):
        return _JOINED
    if match["fraction"] and match["gap"] == "-" and re.match("[0-9]+ +[0-9]+/", match["fraction"]):
        return _JOINED
    is_word = match["unit"] in _WORDS and match["gap"] == " " and not match["per"]
    return _MAYBE_WORD if is_word or _AFTER_HOUR.match(match.string, match.start()) else {}


def _is_something_else(match: re.Match[str]) -> bool:
    """Tell whether a match is another class's form, or its mark is a quotation mark."""
    if match["gap"] and (match["unit"][0] in "'\"“”#" or match["unit"] in ("ah", "ma")):
        return True
    if match["unit"] == "#":  # Not a key on a phone, as in *67# or 1#2.
        return not _WEIGHT.match(match.string, match.start())
    if match["unit"] == "a":
        return not _AFTER_VOLTS.match(match.string, match.start())
    if match["unit"] in ("k", "K", "c") and _PER_PERIOD.match(match["per"]):
        return True
    if match["unit"] == "“" and _QUOTED_WORD.match(match.string, match.end("unit")):
        return True
    if match["unit"] in '"“”' and _OPEN_QUOTE.search(match.string, 0, match.start()):
        return True
    return bool(_NOT_A_QUANTITY.fullmatch(match[0]) or _ORDINAL.match(match.string, match.start()))


def _is_plain(amount: Number | Fraction, match: re.Match[str]) -> bool:
    """Tell 5 kg and 3/4 tsp from 5/10 mg, 2 100 kg and 40 -50 min, which may have two numbers."""
    if amount.negative and numbers.follows_number(match):
        return False
    if isinstance(amount, Fraction):
        is_sixteenths = amount.denominator in (16, 32) and amount.numerator % 2 == 1
        return amount.denominator in (2, 3, 4, 8) or is_sixteenths
    return numbers.is_probably_one(match["number"])


def _amount(match: re.Match[str]) -> Number | Fraction | None:
    if not match["fraction"]:
        return numbers.amount(match["number"], match["sign"])
    part = numbers.fraction(match["fraction"], match["sign"])
    return part if part.numerator < part.denominator <= 100 else None


@grammar.typed(
    rf"""
    (?<![0-9'/]) (?<![0-9][ ]) (?= (?P<first> [A-Za-z]+ | ° ) )
    (?P<unit> {SYMBOL} (?:/{SYMBOL}){{0,2}} | °[CF] ) {AFTER_UNIT}
    """,
    verbose=True,
    at=units.lone_symbols,
    examples={"per lb": "pound", "3 level tbsp": "tablespoons"},
)
def _lone_unit(match: re.Match[str]) -> Iterator[Parse]:
    """Read a unit with no number before it."""
    unit = units.senses(match["unit"]).get("unit")
    if unit and match["first"] in units.lone_symbols():
        yield UNIT_NAME, Measure(None, unit, modifier=True)
        yield UNIT_NAMES, Measure(None, unit)


@grammar.typed(
    rf"\( (?P<number> {numbers.FIGURE} ) \) [ ]? %",
    verbose=True,
    at=r"\(",
    examples={"(2.5)%": "minus two point five percent"},
)
def _fall(match: re.Match[str]) -> Iterator[Parse]:
    """Read a negative percentage as accounts write it."""
    if amount := numbers.amount(match["number"], "-"):
        yield FALL, Measure(amount, Unit("percent", "percent"))


# Quirks of the corpus.


@grammar.token(
    rf"(?P<sign> {MINUS} )? (?P<number> [0-9]{{1,3}} (?:\.[0-9])? ) (?P<unit> [CF] )",
    verbose=True,
    shapes="mixed",
    examples={"68F": "sixty eight degrees fahrenheit"},
)
def _token_degrees(match: re.Match[str]) -> Iterator[Parse]:
    """Read a temperature that has no degree sign."""
    if unit := units.unit(f"°{match['unit']}"):
        yield DEGREES, Measure(numbers.number(match["number"], match["sign"]), unit)


@grammar.token(
    rf"(?![A-Z]+/[A-Z]+\Z)(?=.*(?:/|per))(?P<unit>{_CORPUS_UNIT}){_TAIL}",
    shapes="mixed other",
    examples={"/acre": "per acre"},
)
def _token_rate(match: re.Match[str]) -> Iterator[Parse]:
    """Read a rate whose number is in another token. N/A is not newtons per ampere."""
    if rate := units.rate(match["unit"]):
        yield RATE, Measure(None, rate, modifier=True)
