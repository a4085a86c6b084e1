"""More of MEASURE: a fraction of a unit, as recipes write it.

3/4 hour        three quarters of an hour
1/2-inch        half inch
1 - 1/2 tsp     one and a half teaspoons
"""

import re
from collections.abc import Iterator

from sayable.models.grammars.common import numbers, units
from sayable.models.grammars.common.grammar import LIKELY, Parse
from sayable.models.grammars.common.numbers import DASHED_FRACTION, FRACTION, VULGAR
from sayable.models.grammars.measure import AFTER_UNIT, UNIT, grammar
from sayable.models.values import Measure

PART_OF = grammar.rule("part_of", shares="fraction plural")  # 3/4 hour
MIXED_OF = grammar.rule("mixed_of", shares="fraction plural")  # 1 1/2 cup
PART_MODIFIER = grammar.rule("part_modifier", shares="fraction modifier")  # 1/2-inch
DASHED = grammar.rule("dashed", threshold=LIKELY, shares="dashed plural")  # 1 - 1/2 tsp


@grammar.typed(
    rf"(?P<fraction> {FRACTION} ) (?P<gap> [- ] ) (?P<name> [a-z]{{3,13}} )",
    verbose=True,
    at=rf"9(?:[/⁄]9|[- ][ 9a]| ?[^\0-\x7f])|{VULGAR}|{numbers.RAISED}",
    examples={
        "3/4 hour": "three quarters of an hour",
        "a 1/2-inch nail": "half inch",
        "1 1/2 cup": "one and a half cups",
    },
)
def _part_of(match: re.Match[str]) -> Iterator[Parse]:
    """Read a fraction of a unit whose name is written out."""
    part, name = numbers.fraction(match["fraction"]), match["name"]
    unit = units.named(name)
    if unit is None or name != unit.one or part.numerator >= part.denominator:
        return
    if part.whole is None:
        if match["gap"] == " ":
            yield PART_OF, Measure(part, unit)
        yield PART_MODIFIER, Measure(part, unit, modifier=True)
    elif match["gap"] == " " and unit.one != unit.many:
        yield MIXED_OF, Measure(part, unit)


@grammar.typed(
    rf"(?P<fraction>{DASHED_FRACTION})[ ]?{UNIT}{AFTER_UNIT}",
    at="9(?: [-–]|[-–] )",
    figure="99?",
    examples={"1 - 1/2 tsp": "one and a half teaspoons"},
)
def _dashed(match: re.Match[str]) -> Iterator[Parse]:
    """Read a mixed number that has a spaced dash after its whole part."""
    if unit := units.senses(match["unit"]).get("kitchen") or units.first_sense(match["unit"]):
        yield DASHED, Measure(numbers.fraction(match["fraction"]), unit)
