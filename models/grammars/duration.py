"""DURATION: a length of time, such as 1h 30m or a race's 3:31.5. Only running text has it."""

import re
from collections.abc import Iterator

from sayable.models.grammars.common import numbers
from sayable.models.grammars.common.grammar import LIKELY, Grammar, Parse
from sayable.models.values import Measure, Unit, Value

grammar = Grammar("DURATION")
LETTERED = grammar.rule("lettered", whole=True)
HOURS = grammar.rule("hours", whole=True, shares="elapsed")  # 2:05:30
MINUTES = grammar.rule("minutes", threshold=LIKELY, shares="elapsed")  # 28:15
DOSING = grammar.rule("dosing", whole=True)  # q6h
RACE = grammar.rule("race", whole=True)  # 3:31.5


def span(**amounts: str | None) -> Value:
    """Return a length of time, given the amount of each unit under its name.

    >>> span(hour="1", minute="05")[1]
    'and'
    """
    *parts, last = (
        Measure(numbers.number(amount), Unit(name, f"{name}s"))
        for name, amount in amounts.items()
        if amount
    )
    return (*parts, "and", last) if parts else last


@grammar.typed(
    r"(?:(?P<day>[0-9]{1,3})d ?)?(?:(?P<hour>[0-9]{1,3}) ?h(?:rs?)? ?)?"
    r"(?:(?P<minute>[0-9]{1,3}) ?m(?:ins?)? ?)?"
    r"(?:(?P<second>[0-9]{1,2}(?:\.[0-9]+)?)s(?:ecs?)?)?(?<! )",
    at="9(?:[dhm][9 ]| ?(?:h|m))",
)
def _lettered(match: re.Match[str]) -> Iterator[Parse]:
    if len([*filter(None, match.groups())]) > 1:
        yield LETTERED, span(**match.groupdict())


@grammar.typed("[qQ]([0-9]{1,2})(?:-([0-9]{1,2}))?[hH]", at="[qQ]$")
def _dosing(match: re.Match[str]) -> Iterator[Parse]:
    least = (numbers.number(match[1]), "to") if match[2] else None
    yield DOSING, ("every", least, span(hour=match[2] or match[1]))


@grammar.typed(
    r"(?<![0-9]:)(?:(?P<hour>[0-9]{1,3}):(?=[0-5][0-9]:))?(?P<minute>[0-9]{1,3}):"
    r"(?P<second>[0-5][0-9](?:\.[0-9]{1,3})?)(?!:[0-9])",
    at="9:9",
)
def _with_colons(match: re.Match[str]) -> Iterator[Parse]:
    amounts = {name: amount for name, amount in match.groupdict().items() if float(amount or 0)}
    rule = RACE if "." in match[0] else HOURS if match["hour"] else MINUTES
    yield rule, span(**amounts or {"second": "0"})
