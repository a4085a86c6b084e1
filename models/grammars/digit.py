"""DIGIT: a number that is a name and no amount, said digit by digit or in pairs."""

import re
from collections.abc import Iterator

from sayable.models.grammars.common import numbers
from sayable.models.grammars.common.grammar import Grammar, Parse
from sayable.models.values import Digits, Pairs

grammar = Grammar("DIGIT")
IDIOM = grammar.rule("idiom")
DIGITS = grammar.rule("digits", shares="name")
PAIRS = grammar.rule("pairs", shares="name")

_BOND = ("double", Pairs("07"))


def _token(written: str) -> Iterator[Parse]:
    if written == "007":
        yield IDIOM, _BOND
    if re.fullmatch(r"[0-9]{1,100}(?:, [0-9]{1,2})?(?:-|,? ?)", written):
        yield DIGITS, numbers.digits(written)


@grammar.typed("[0-9]{3,}", at="9", figure="9{3,}")
def _name(match: re.Match[str]) -> Iterator[Parse]:
    typed = match[0]
    if typed[0] != "0":  # With a zero in front, the cardinal says every digit already.
        yield DIGITS, Digits(typed)
    if len(typed) <= 4 and not typed.startswith("00"):
        yield PAIRS, Pairs(typed)
    if typed == "007":
        yield IDIOM, _BOND


grammar.token(_token, shapes="integer mixed other")
