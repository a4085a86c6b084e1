"""CARDINAL: a whole number, in digits, Roman numerals or a character of its own."""

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction as Ratio

from sayable.models.grammars.common import numbers
from sayable.models.grammars.common.grammar import Grammar, Parse
from sayable.models.grammars.common.numbers import AMOUNT, FIGURE, INTEGER, MINUS, ROMAN, SIGN, TAIL
from sayable.models.values import PAUSE, Fraction, Letters, Number, Suffixed, Value

grammar = Grammar("CARDINAL")
NUMBER = grammar.rule("number", required=True, shares="count")
ROMAN_NUMERAL = grammar.rule("roman", shares="numeral")
NEGATIVE = grammar.rule("negative", required=True)
SPACED = grammar.rule("spaced", shares="count")  # 12 500
SURELY_SPACED = grammar.rule("surely_spaced", whole=True)  # 2 000, 1 250 300
LIST = grammar.rule("list", required=True)  # 1,2,3
CHARACTER = grammar.rule("character", required=True)


def _token(written: str) -> Iterator[Parse]:
    if match := re.fullmatch(rf"(?P<sign>{MINUS})?(?P<number>{INTEGER}){TAIL}", written):
        yield NUMBER, numbers.number(match["number"], match["sign"])
    elif match := re.fullmatch(rf"(?P<numeral>{ROMAN})(?:\.|(?P<ending>'?s))?", written):
        value = numbers.count(numbers.roman(match["numeral"]))
        if not match["ending"]:
            yield ROMAN_NUMERAL, value
        elif match["ending"] != "s" or len(match["numeral"]) > 1:  # "Is" and "Ms" are words.
            yield ROMAN_NUMERAL, Suffixed(value, "'s")


@grammar.typed(rf"{SIGN}(?P<number>{FIGURE})", at="9")
def _figure(match: re.Match[str]) -> Iterator[Parse]:
    typed = match["number"]
    amount = numbers.amount(typed, match["sign"])
    if amount and not amount.decimals:
        yield NEGATIVE if amount.negative else NUMBER, amount
    elif not amount or ("," in typed and "." not in typed):
        items: list[Value] = ["minus" if match["sign"] else None]
        for item in re.split(r"[,·']" if "," in typed else r"[.·']", typed):
            items += numbers.amount(item) or numbers.digits(item), PAUSE
        yield LIST, tuple(items[:-1])


@grammar.typed(rf"{SIGN}(?=[0-9]{{1,3}} {{1,2}}[0-9]{{3}})(?P<number>{AMOUNT})", at="9 [9 ]")
def _spaced(match: re.Match[str]) -> Iterator[Parse]:
    if " " in match["number"] and (amount := numbers.amount(match["number"], match["sign"])):
        yield SURELY_SPACED if numbers.is_one_number(match["number"]) else SPACED, amount


@grammar.typed(f"{ROMAN}|(?=[ivxl])l?x{{0,3}}(?:i[xv]|v?i{{0,3}})", at="[IVXLCDM]+$|[ivxl]+$")
def _roman(match: re.Match[str]) -> Iterator[Parse]:
    if not re.fullmatch("l?|.?[CDM]|[CDM].", match[0]):  # CD and MI are initials.
        yield ROMAN_NUMERAL, numbers.count(numbers.roman(match[0].upper()))


@grammar.typed("(I{1,3}|IV)([A-Ca-c])", at="(?:I{1,3}|IV)[A-Ca-c]$")
def _stage(match: re.Match[str]) -> Iterator[Parse]:
    yield ROMAN_NUMERAL, (numbers.count(numbers.roman(match[1])), Letters(match[2]))


@grammar.typed(rf"{numbers.RAISED}+|[₀-₉]+|\S", at=r"[^\0-\x7f]$")
def _character(match: re.Match[str]) -> Iterator[Parse]:
    """Read a circled number, a numeral in one character, or raised or lowered digits."""
    if unicodedata.category(match[0][0]) not in ("No", "Nl"):
        return
    if match[0][1:]:
        yield CHARACTER, Number(unicodedata.normalize("NFKC", match[0]))
        return
    value = Ratio(unicodedata.numeric(match[0], 0)).limit_denominator(1000)
    if value.denominator > 1:
        yield CHARACTER, Fraction(abs(value.numerator), value.denominator, negative=value < 0)
    else:
        yield CHARACTER, numbers.count(value.numerator)
        if "Ⅰ" <= match[0] <= "Ⅻ":
            yield ROMAN_NUMERAL, numbers.count(value.numerator)


grammar.token(_token, shapes="word integer mixed other")
