"""COORDINATE: a latitude or a longitude, such as 51°28′N. Only running text has it."""

import re
from collections.abc import Iterator

from sayable.models.grammars.common import numbers
from sayable.models.grammars.common.grammar import LIKELY, Grammar, Parse
from sayable.models.values import Measure, Unit

grammar = Grammar("COORDINATE")
DEGREES = grammar.rule("degrees", whole=True)
BARE = grammar.rule("bare", threshold=LIKELY)  # 24.5N

_HEADINGS = {"N": "north", "S": "south", "E": "east", "W": "west"}
_PART = r"[0-9]{1,3}(?:\.[0-9]+)?"


@grammar.typed(
    rf"(?P<degree>{_PART})°(?: ?(?P<minute>{_PART})['′](?: ?(?P<second>{_PART})(?:[\"″]|''))?)?"
    r"(?: ?(?P<heading>[NSEW])|(?(minute)|(?!)))",
    at="9°",
)
def _degrees(match: re.Match[str]) -> Iterator[Parse]:
    names = [name for name in ("degree", "minute", "second") if match[name]]
    parts = [Measure(numbers.number(match[name]), Unit(name, f"{name}s")) for name in names]
    yield DEGREES, (*parts, _HEADINGS.get(match["heading"]))


@grammar.typed(r"([0-9]{1,3}\.[0-9]+) ?([NSEW])", at="9 ?[NSEW]")
def _bare(match: re.Match[str]) -> Iterator[Parse]:
    yield BARE, (numbers.number(match[1]), _HEADINGS[match[2]])
