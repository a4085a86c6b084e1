"""DECIMAL: a number with a decimal point, or one that counts millions and the like."""

import re
import unicodedata
from collections.abc import Iterator

from sayable.models.grammars.common import numbers, units
from sayable.models.grammars.common.grammar import LIKELY, Grammar, Parse
from sayable.models.grammars.common.numbers import (
    AMOUNT,
    FIGURE,
    MINUS,
    RAISED,
    SCALE,
    SCALE_WORD,
    SCALES,
    SIGN,
    TAIL,
)
from sayable.models.grammars.common.units import SYMBOL
from sayable.models.values import Measure, Number, Pairs

grammar = Grammar("DECIMAL")
NUMBER = grammar.rule("number", required=True)
SCALE_LETTER = grammar.rule("scale_letter", threshold=LIKELY)  # 5k, 2m
SCALE_MARK = grammar.rule("scale_mark", whole=True)  # 3bn, 5 mln
COMMA = grammar.rule("comma", required=True)  # 2,5
NO_POINT = grammar.rule("no_point", threshold=LIKELY)  # A batter's .312, or a .38 revolver.
SCIENTIFIC = grammar.rule("scientific", whole=True)

_DECIMAL = rf"(?P<sign>{MINUS})?(?P<number>{numbers.NUMBER})(?: ?(?P<scale>{SCALE_WORD}))?{TAIL}"


def _token(written: str) -> Iterator[Parse]:
    if match := re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]{1,3})?)([kKmMB]|bn)", written):
        yield SCALE_LETTER, numbers.number(match[1], scale=SCALES[match[2].lower()])
    elif match := re.fullmatch(_DECIMAL, written):
        number = numbers.number(match["number"], match["sign"], (match["scale"] or "").lower())
        # The corpus also calls a short whole number DECIMAL when the next token is its scale.
        if number.decimals or number.scale or re.fullmatch("[0-9]{1,3}", written):
            yield NUMBER, number


@grammar.typed(rf"{SIGN}(?=[0-9]*[.,·])(?P<number>{FIGURE})", at="9", figure=".*[.,·].*")
def _decimal(match: re.Match[str]) -> Iterator[Parse]:
    typed = match["number"]
    if (amount := numbers.amount(typed, match["sign"])) and amount.decimals:
        yield COMMA if typed[-len(amount.decimals) - 1] == "," else NUMBER, amount


@grammar.typed(r"\.([1-9][0-9]{1,2})", at="9", figure=r"\.999?")
def _no_point(match: re.Match[str]) -> Iterator[Parse]:
    yield NO_POINT, Pairs(match[1])


@grammar.typed(
    rf"{SIGN}(?P<number>{AMOUNT}) ?(?!{SCALE_WORD}|m[mM]|[kmbKMB]&)(?P<scale>{SCALE})",
    at="9 ?[kKmMbBtTcl]",
)
def _scaled(match: re.Match[str]) -> Iterator[Parse]:
    if amount := numbers.amount(match["number"], match["sign"], match["scale"]):
        is_sure = match["scale"].lower() in ("bn", "bln", "mln", "mn", "tn", "trn")
        yield SCALE_MARK if is_sure else SCALE_LETTER, amount


_SCIENTIFIC = (
    rf"(?<![\w.#]){SIGN}(?P<number>[0-9]{{1,3}}(?:\.[0-9]{{1,15}})?)"
    r"(?:(?:e|E(?=[-+])|(?<=\.[0-9])E| ?[x×*·] ?10(?:\^|(?=[-−][0-9]+\b(?! ?=))))"
    r"(?P<open>\()?(?P<power>[-+−–]?[0-9]{1,3})(?(open)\))"
    rf"| ?[x×*·] ?10(?P<raised>⁻?{RAISED}{{1,3}}))(?!\w)"
)


@grammar.typed(rf"{_SCIENTIFIC}(?P<unit>)", at="9 ?[eEx×*·]")
@grammar.typed(rf"{_SCIENTIFIC} (?!in\b)(?P<unit>{SYMBOL}(?:/{SYMBOL})?)", at="9 ?[eEx×*·]")
def _scientific(match: re.Match[str]) -> Iterator[Parse]:
    power = match["power"] or unicodedata.normalize("NFKC", match["raised"])
    exponent = Number(str(numbers.integer(power)), negative=power[0] in "-−–")
    value = numbers.amount(match["number"], match["sign"]), "times ten to the power of", exponent
    if not match["unit"]:
        yield SCIENTIFIC, value
    elif unit := next(iter(units.senses(match["unit"]).values()), None):
        yield SCIENTIFIC, (value, Measure(None, unit))


grammar.token(_token, shapes="integer mixed other")
