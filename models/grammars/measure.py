"""MEASURE: a quantity followed by a unit."""

import re
from collections.abc import Iterator

from sayable.models.grammars import fraction
from sayable.models.grammars.common import numbers, units
from sayable.models.grammars.common.grammar import LIKELY, Grammar, Parse
from sayable.models.grammars.common.numbers import AMOUNT, FRACTION, MINUS, SCALE_WORD, SIGN, VULGAR
from sayable.models.grammars.common.units import SYMBOL
from sayable.models.values import Fraction, Measure, Number, Unit

grammar = Grammar("MEASURE")
DEGREES = grammar.rule("degrees")  # 72F, before the labels' farads
QUANTITY = grammar.rule("quantity")
RATE = grammar.rule("rate")
HEIGHT = grammar.rule("height", whole=True)
PART_OF = grammar.rule("part_of", shares="fraction plural")  # 3/4 hour
PART_MODIFIER = grammar.rule("part_modifier", shares="fraction modifier")  # 1/2-inch
PER_SYMBOL = grammar.rule("per_symbol", required=True)  # /kg
PER_WORD = grammar.rule("per_word")  # /minute
UNIT_NAME = grammar.rule("unit_name", shares="lone_unit")
UNIT_NAMES = grammar.rule("unit_names", shares="lone_unit")

# A rule for each sense that the table of units names, and one for the same before a noun.
_SENSES = {
    sense: (
        grammar.rule(sense, threshold=LIKELY, shares=f"{sense}_sense plural"),
        grammar.rule(f"{sense}_modifier", threshold=LIKELY, shares=f"{sense}_sense modifier"),
    )
    for sense in (
        *("letter", "capitals", "duration", "temperature", "nautical"),
        *("kitchen", "finance", "storage", "genetics", "purity"),
    )
}
# A symbol with no named sense is always a unit, though its number may be in doubt.
_SENSES["unit"] = (
    grammar.rule("unit", required=True, shares="unit_sense plural"),
    grammar.rule("unit_modifier", shares="unit_sense modifier"),
)
PLAIN_UNIT = grammar.rule("plain_unit", whole=True, shares="unit_sense plural")

_MEASURE = (
    rf"(?:(?P<sign>{MINUS})?(?:(?P<fraction>(?:[0-9]{{1,9}} )?[0-9]{{1,9}} ?[/⁄] ?[0-9]{{1,9}}"
    rf"|(?:[0-9]{{1,9}} ?)?{VULGAR})|(?P<number>{numbers.NUMBER}))"
    rf"(?: ?(?P<scale>{SCALE_WORD}))? ?)?"
    r"(?P<unit>[^-0-9 .,].{0,50}?)(?: [ABIM])?,? ?"
)
# 1990s is not in seconds, nor 21st in stone, 4TH in henrys or 7.30 pm in meters.
_OTHER_CLASS = r"[0-9]{2,4}s|[0-9]*(?:(?<!1)1st|TH)|[0-9]{1,2}(?:\.[0-9]{2})? ?[ap]m.?"


def _token(written: str) -> Iterator[Parse]:
    if match := re.fullmatch(rf"({MINUS}?[0-9]{{1,3}}(?:\.[0-9])?)([CF])", written):
        yield from ((DEGREES, value) for _, value in _token("°".join(match.groups())))
    match = re.fullmatch(_MEASURE, written)
    if match is None or re.fullmatch(_OTHER_CLASS, written):
        return
    symbol = match["unit"]
    if not (match["number"] or match["fraction"]):
        if (rate := units.rate(symbol)) and not re.fullmatch("[A-Z]+/[A-Z]+", written):  # N/A
            yield RATE, Measure(None, rate, modifier=True)
    elif unit := units.unit(symbol) or units.rate(symbol) or units.unit(symbol.removesuffix(".")):
        amount = fraction.parts(match["fraction"] or "") or numbers.number(match["number"] or "")
        scale = (match["scale"] or "").lower()
        if match["number"] == "1" or match["fraction"] or amount[:2] != ("1", ""):
            yield (
                QUANTITY,
                Measure(amount._replace(negative=bool(match["sign"])), unit, scale=scale),
            )
        else:  # The labels put "01" in the plural.
            plural = unit._replace(one=unit.many)
            yield (
                QUANTITY,
                Measure(amount._replace(negative=bool(match["sign"])), plural, scale=scale),
            )


_UNIT = (
    r"(?P<unit>[°º˚] ?[CF]|[°º˚][cf]?|deg(?:rees)? [CF]|mm Hg|fl\.? ?oz|y/o|[%‰℃℉′″\"]|''?"
    rf"|(?:(?:sq|cu)\.? ?)?{SYMBOL})"
)
_PER = rf"(?P<per>(?:/{SYMBOL}){{1,2}})"
_QUANTITY = rf"{SIGN}(?:(?P<fraction>{FRACTION})|(?P<number>{AMOUNT}))(?: (?P<scale>{SCALE_WORD}))?"
_OTHER_TYPED = r"[4-7]ft[23]|802\.11[a-z]+"  # A height, and a standard.
_OPEN_QUOTE = re.compile(r'(?<![^\s(=])"(?:\S[^"]{0,200})?\Z')  # Then " ends a quotation.
_AT_QUANTITY = rf"9(?:[-/⁄ ].|[^-/ .,:;)])|{VULGAR}"
# The full stop of an abbreviation goes with it, where the sentence plainly goes on.
_STOP = r"(?:(?<=[a-zT])\.(?= [a-z0-9(]|[,;)]))?(?!'[a-z]|(?<=')s|[&.][A-Za-z])"


@grammar.typed(rf"{_QUANTITY}(?P<gap>-| {{0,2}}){_UNIT}{_PER}{_STOP}", at=_AT_QUANTITY)
@grammar.typed(rf"{_QUANTITY}(?P<gap>-| {{0,2}}){_UNIT}(?P<per>){_STOP}", at=_AT_QUANTITY)
def _quantity(match: re.Match[str]) -> Iterator[Parse]:
    symbol = match["unit"] + match["per"]
    senses = units.senses(symbol)
    if not senses or (symbol[0] in "'\"" and match["gap"]) or re.fullmatch(_OTHER_TYPED, match[0]):
        return
    if (amount := _amount(match)) is None or (
        isinstance(amount, Fraction) and not amount.numerator < amount.denominator <= 100
    ):
        return
    if symbol == '"' and _OPEN_QUOTE.search(match.string, 0, match.start()):
        return
    scale = (match["scale"] or "").lower()
    for sense, unit in senses.items():
        is_shouted = sense == "unit" and symbol.isascii() and symbol.isupper()  # 5 ML models
        plain, modifier = _SENSES["capitals" if is_shouted else sense]
        if sense == "unit" and not is_shouted and _is_plain(amount, match):
            plain = PLAIN_UNIT
        yield plain, Measure(amount, unit, match["gap"] == "-", scale)
        if match["gap"] != "-" and unit.one != unit.many and amount[:2] != ("1", ""):
            yield modifier, Measure(amount, unit, True, scale)


def _is_plain(amount: Number | Fraction, match: re.Match[str]) -> bool:
    """Tell 5 kg and 3/4 tsp from 5/10 mg, 2 100 kg and 40 -50 min, which may have two numbers."""
    if amount.negative and numbers.follows_number(match):
        return False
    if isinstance(amount, Fraction):
        return amount.denominator in (2, 3, 4, 8)
    return numbers.is_one_number(match["number"])


def _amount(match: re.Match[str]) -> Number | Fraction | None:
    if match["fraction"]:
        return numbers.fraction(match["fraction"], match["sign"])
    return numbers.amount(match["number"], match["sign"])


@grammar.typed(
    rf"(?P<fraction>{FRACTION})(?P<gap>[- ])(?P<name>[a-z]{{3,13}})", at=rf"9[/⁄]9|{VULGAR}"
)
def _part_of(match: re.Match[str]) -> Iterator[Parse]:
    part, name = numbers.fraction(match["fraction"]), match["name"]
    if (unit := units.named(name)) and name == unit.one and part.numerator < part.denominator:
        if match["gap"] == " ":
            yield PART_OF, Measure(part, unit)
        yield PART_MODIFIER, Measure(part, unit, modifier=True)


@grammar.typed(r"([0-9])['′] ?([0-9]|1[01])((?:\.[0-9])?)(?:[\"″]|'')?", at="9['′]")
@grammar.typed(r"([4-7])ft([0-9]|1[01])()(?:in)?", at="9ft")
def _height(match: re.Match[str]) -> Iterator[Parse]:
    feet = Measure(Number(match[1]), Unit("foot", "feet"))
    yield HEIGHT, (feet, Measure(numbers.number(match[2] + match[3]), Unit("inch", "inches")))


@grammar.typed(
    rf"(?<![0-9'/])(?<![0-9] )(?P<unit>{SYMBOL}(?:/{SYMBOL}){{0,2}}|°[CF]){_STOP}",
    at=lambda: ["°", *(symbol for symbol in units.symbols("unit") if len(symbol) > 1)],
)
def _lone_unit(match: re.Match[str]) -> Iterator[Parse]:
    """Read a unit with no number before it, as in "per lb" and "3 level tbsp"."""
    if unit := units.senses(match["unit"]).get("unit"):
        yield UNIT_NAME, Measure(None, unit, modifier=True)
        yield UNIT_NAMES, Measure(None, unit)


@grammar.typed(rf"(?<=[\w%])/(?P<unit>[a-z]{{8,11}}|(?:sq\.? ?)?{SYMBOL})(?!/|\.\w)", at="/")
def _per(match: re.Match[str]) -> Iterator[Parse]:
    if unit := units.divisor(match["unit"]):
        rule = PER_SYMBOL if "unit" in units.senses(match["unit"]) else PER_WORD
        yield rule, Measure(None, Unit("", "", per=(unit,)), modifier=True)


grammar.token(_token, shapes="mixed other")
