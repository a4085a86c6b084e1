"""ADDRESS: the name of a road, such as I-95 or A40, and any code that looks like one."""

import re
from collections.abc import Iterator

from sayable.models.grammars.common.grammar import Grammar, Parse, Rule
from sayable.models.values import Digits, Letters, Pairs, Value
from sayable.models.verbalizers.words import HEADINGS

grammar = Grammar("ADDRESS")
# American roads are usually said in pairs of digits, and others digit by digit unless round.
PAIRS = grammar.rule("pairs")
DIGITS = grammar.rule("digits")
RARE_PAIRS = grammar.rule("rare_pairs")
LETTERED = grammar.rule("lettered")
HIGHWAY = grammar.rule("highway", whole=True)

_SYSTEM = "(?:I|US|SR|CR|SH)"  # Interstates, US routes, state and county roads, state highways.


@grammar.typed(
    rf"(?P<letters> {_SYSTEM} ) - (?P<number> [1-9][0-9]{{0,2}} )",
    verbose=True,
    at=f"{_SYSTEM}$",
    examples={"I-805": "I eight oh five"},
)
def _highway(match: re.Match[str]) -> Iterator[Parse]:
    """Read an American highway. Running text reads other roads as letters and a number."""
    yield HIGHWAY, (Letters(match["letters"]), Pairs(match["number"]))


@grammar.token(
    rf"""
    (?: (?P<word> Interstate | Highway | Route ) [ ]
      | (?P<letters> U\.S\. | {_SYSTEM} ) [- ]?
      | (?P<code> [A-Z] )                                  # A40, or a code such as C20417
    )
    (?P<number> [0-9]{{1,12}} )
    (?: [ ]? (?P<heading> [NSEW] ) | [ ][ABCIM] )? [,.]? [ ]?
    """,
    verbose=True,
    shapes="mixed",
    examples={
        "Interstate 69E": "interstate sixty nine east",
        "A382": ("a three eight two", "a three eighty two"),
    },
)
def _road(match: re.Match[str]) -> Iterator[Parse]:
    """Read whatever the labels take for a road."""
    name = match["word"] or Letters(match["letters"] or match["code"])
    for rule, number in _numbers(match["number"], american=not match["code"]):
        yield rule, (name, number, HEADINGS.get(match["heading"]))


@grammar.token("([1-9][0-9]{0,2})([kKMBCF])", shapes="mixed", examples={"14C": "fourteen c"})
def _lettered(match: re.Match[str]) -> Iterator[Parse]:
    """Read a number with a letter that might also be a scale or a temperature's unit."""
    yield LETTERED, (Pairs(match[1]), Letters(match[2]))


def _numbers(number: str, *, american: bool) -> list[tuple[Rule, Value]]:
    """Return the ways in which the labels say a road's number."""
    digits = Digits(number)
    if len(number) > 4 or (
        len(number) > 2 and number[0] == "0" and not re.match("0[1-9].$", number)
    ):
        return [(DIGITS, digits)]
    if int(number) == 0:
        return [(PAIRS if american else RARE_PAIRS, "zero"), (DIGITS, digits)]
    if len(number) <= 2:
        return [(PAIRS, Pairs(number))]
    is_usual = american or number[0] == "0" or int(number) % 10 ** (len(number) - 2) == 0
    return [(PAIRS if is_usual else RARE_PAIRS, Pairs(number.lstrip("0"))), (DIGITS, digits)]
