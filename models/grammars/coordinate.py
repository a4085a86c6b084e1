"""COORDINATE: a latitude or a longitude. Only running text has it.

51°28′N     fifty one degrees twenty eight minutes north
24.5N       twenty four point five north
"""

import re
from collections.abc import Iterator

from sayable.models.grammars.common import numbers
from sayable.models.grammars.common.grammar import LIKELY, Grammar, Parse
from sayable.models.values import Measure, Unit
from sayable.models.verbalizers.words import HEADINGS

grammar = Grammar("COORDINATE")
DEGREES = grammar.rule("degrees", whole=True)
BARE = grammar.rule("bare", threshold=LIKELY)

_PART = r"[0-9]{1,3}(?:\.[0-9]+)?"


@grammar.typed(
    rf"""
    (?P<degree> {_PART} ) [°º˚]
    (?: [ ]? (?P<minute> {_PART} ) ['′]
        (?: [ ]? (?P<second> {_PART} ) (?: ["″] | '' ) )?
    )?
    (?: [ ]? (?P<heading> [NSEW] ) | (?(minute) | (?!) ) )      # Degrees alone need a heading.
    """,
    verbose=True,
    at="9[°º˚]",
    examples={"51°28′N": "fifty one degrees twenty eight minutes north"},
)
def _degrees(match: re.Match[str]) -> Iterator[Parse]:
    """Read degrees with their minutes, seconds and heading."""
    names = [name for name in ("degree", "minute", "second") if match[name]]
    parts = [Measure(numbers.number(match[name]), Unit(name, f"{name}s")) for name in names]
    yield DEGREES, (*parts, HEADINGS.get(match["heading"]))


@grammar.typed(
    r"(?P<degree> [0-9]{1,3} \. [0-9]+ ) [ ]? (?P<heading> [NSEW] )",
    verbose=True,
    at="9 ?[NSEW]",
    examples={"24.5N": "twenty four point five north"},
)
def _bare(match: re.Match[str]) -> Iterator[Parse]:
    """Read a position with no degree sign, as weather bulletins give it."""
    yield BARE, (numbers.number(match["degree"]), HEADINGS[match["heading"]])
