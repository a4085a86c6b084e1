"""DIGIT: a number that is a label and not an amount, said digit by digit or in pairs.

94107       nine four one zero seven
1408        fourteen oh eight
"""

import re
from collections.abc import Iterator

from sayable.models.grammars.common import numbers
from sayable.models.grammars.common.grammar import Grammar, Parse
from sayable.models.values import Digits, Pairs, Suffixed

grammar = Grammar("DIGIT")
IDIOM = grammar.rule("idiom")
DIGITS = grammar.rule("digits", shares="name")
# With this many digits and no separators, a number is nearly always a phone number or an ID.
LONG = grammar.rule("long", shares="name", split_from=DIGITS)
PAIRS = grammar.rule("pairs", shares="name")
PLURAL = grammar.rule("plural")

_LONG = 8


@grammar.typed(
    "[0-9]{3,}",
    at="9",
    figure="9{3,}",
    examples={"94107": "nine four one zero seven", "room 1408": "fourteen oh eight"},
)
def _label(match: re.Match[str]) -> Iterator[Parse]:
    """Read a code, or the number of a room, flight or house."""
    typed = match[0]
    if typed[0] != "0":  # With a leading zero, the cardinal already says every digit.
        yield LONG if len(typed.rstrip("0")) >= _LONG else DIGITS, Digits(typed)
    if len(typed) <= 4 and not typed.startswith("00"):
        yield PAIRS, Pairs(typed)


@grammar.typed(
    "(?P<number>[1-9][0-9]{2}[1-9])'?s",
    at="9'?s",
    figure="9999",
    examples={"two 1099s": "ten ninety nines"},
)
def _plural(match: re.Match[str]) -> Iterator[Parse]:
    """Read the plural of a form or a model. DATE reads the numbers that could be decades."""
    yield PLURAL, Suffixed(Pairs(match["number"]), "s")


@grammar.typed(
    "007",
    at="9",
    figure="999",
    examples={"007": "double oh seven"},
    corpus={"007": "double o seven"},
    shapes="integer",
)
def _bond(_: re.Match[str]) -> Iterator[Parse]:
    """Read the one number that has a name of its own."""
    yield IDIOM, ("double", Pairs("07"))


@grammar.token(
    r"[0-9]{1,100} (?: ,[ ][0-9]{1,2} )? (?: - | ,?[ ]? )",
    verbose=True,
    shapes="integer mixed",
    examples={"44-": "four four", "0": "o"},
)
def _token(match: re.Match[str]) -> Iterator[Parse]:
    """The labels may say a number of any length digit by digit."""
    yield DIGITS, numbers.digits(match[0])
