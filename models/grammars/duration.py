"""DURATION: a length of time, such as 1h 30m or 3:31.5. Only running text has this class."""

import re
from collections.abc import Iterator

from sayable.models.grammars.common import numbers
from sayable.models.grammars.common.grammar import LIKELY, Grammar, Parse
from sayable.models.values import Digits, Measure, Pairs, Unit, Value

grammar = Grammar("DURATION")
LETTERED = grammar.rule("lettered", whole=True)
LETTERED_MODIFIER = grammar.rule("lettered_modifier", whole=True, shares="modifier")
HOURS = grammar.rule("hours", whole=True, shares="elapsed")  # 2:05:30
MINUTES = grammar.rule("minutes", threshold=LIKELY, shares="elapsed")  # 28:15
DOSING = grammar.rule("dosing", whole=True)
RACE = grammar.rule("race", whole=True)  # 3:31.5
LONG = grammar.rule("long", whole=True)
HOURS_AND_MINUTES = grammar.rule("hours_and_minutes", threshold=LIKELY, shares="elapsed")
BARE_HOURS = grammar.rule("bare_hours", threshold=LIKELY, shares="elapsed")
BEFORE_UNIT = grammar.rule("before_unit")
INTERVAL = grammar.rule("interval", whole=True)
CAPITAL_INTERVAL = grammar.rule("capital_interval", threshold=LIKELY)  # Q4 may be a quarter.

_PAST = "(?P<minute>[1-5][0-9]|0[1-9])"
_HOUR_UNIT = r"[ ]?(?:hours|hrs?|h)\b"
_INTERVALS = {"mi": "minute", "h": "hour", "d": "day", "w": "week", "mo": "month"}


def span(**amounts: str | None) -> Value:
    """Return a length of time, such as "one hour and five minutes".

    Args:
        **amounts: The digits of each part, under the singular name of its unit, largest first.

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
    r"""
    (?: (?P<day> [0-9]{1,3} ) d [ ]? )?
    (?: (?P<hour> [0-9]{1,3} ) [ ]? h (?: rs? )? [ ]? )?
    (?: (?P<minute> [0-9]{1,3} ) [ ]? m (?: ins? )? [ ]? )?
    (?: (?P<second> [0-9]{1,2} (?: \.[0-9]+ )? ) s (?: ecs? )? )?
    (?<! [ ] )
    """,
    verbose=True,
    at="9(?:d[9 ]| ?[hm])",
    examples={
        "1h 30m": "one hour and thirty minutes",
        "5m20s": "five minutes and twenty seconds",
        "a 2h 10m flight": "two hour ten minute",
    },
)
def _lettered(match: re.Match[str]) -> Iterator[Parse]:
    """Read two or more of days, hours, minutes and seconds, as a noun and as a modifier."""
    parts = {name: amount for name, amount in match.groupdict().items() if amount}
    if len(parts) > 1:
        yield LETTERED, span(**parts)
        yield LETTERED_MODIFIER, tuple((numbers.number(n), name) for name, n in parts.items())


@grammar.typed(
    r"(?P<year> [0-9]{1,2} ) y (?: rs? )? [ ]? (?P<month> 1[01] | [0-9] ) m (?: os? )? \b",
    verbose=True,
    at="9y",
    examples={"2y 6m": "two years and six months"},
)
@grammar.typed(
    r"(?P<week> [0-9]{1,2} ) w (?: ks? )? [ ]? (?P<day> [0-6] ) d \b",
    verbose=True,
    at="9w",
    examples={"38w2d": "thirty eight weeks and two days"},
)
def _long(match: re.Match[str]) -> Iterator[Parse]:
    """Read an age in years and months, or in weeks and days."""
    yield LONG, span(**match.groupdict())


@grammar.typed(
    r"[qQ] (?: (?P<least> [0-9]{1,2} ) - )? (?P<most> [0-9]{1,2} ) [hH]",
    verbose=True,
    at="[qQ]$",
    examples={"q4-6h": "every four to six hours"},
)
def _dosing(match: re.Match[str]) -> Iterator[Parse]:
    """Read the hours between doses."""
    yield DOSING, _every(match, "hour")


@grammar.typed(
    r"""
    [qQ] (?! [-0-9]+ [hH] \b ) \.? [ ]?               # Not q4h, which `_dosing` reads.
    (?: (?P<least> [0-9]{1,2} ) (?: - | [ ]to[ ] ) )? (?P<most> [0-9]{1,2} ) \.? [ ]?
    (?P<unit> (?ai: min(?:ute)?s? | h(?:ou)?rs? | h | d(?:ays?)? | w(?:ee)?ks? | w | mo(?:nths?)? ))
    \b
    (?: (?<= [^a-z]h ) \. (?= [ ][a-z] | , ) )?       # The period of "q.4h. for pain"
    """,
    verbose=True,
    at="[qQ]$",
    examples={"q.8 hours": "every eight hours", "Q15MIN": "every fifteen minutes"},
)
def _interval(match: re.Match[str]) -> Iterator[Parse]:
    """Read the interval between doses in its looser spellings, and in other units."""
    unit = match["unit"].lower()
    rule = INTERVAL if match[0][0] == "q" else CAPITAL_INTERVAL
    yield rule, _every(match, _INTERVALS.get(unit[0]) or _INTERVALS[unit[:2]])


def _every(match: re.Match[str], unit: str) -> Value:
    least = match["least"] and (numbers.number(match["least"]), "to")
    return "every", least, span(**{unit: match["most"]})


@grammar.typed(
    r"""
    (?<! [^ (] ) (?P<hour>) : (?P<second> [0-5][0-9] )
    (?= [ ] (?: left | remaining | to[ ]go | to[ ]play ) \b )
    """,
    verbose=True,
    at=":",
    examples={"with :38 left": "thirty eight seconds"},
)
@grammar.typed(
    r"""
    (?<! [0-9]: )
    (?: (?P<hour> [0-9]{1,3} ) : (?= [0-5][0-9]: ) )?
    (?P<minute> [0-9]{1,3} ) : (?P<second> [0-5][0-9] (?: \.[0-9]{1,3} )? )
    (?! :[0-9] )
    """,
    verbose=True,
    at="9:9",
    examples={
        "28:15": "twenty eight minutes and fifteen seconds",
        "2:05:30": "two hours five minutes and thirty seconds",
        "1:52.3": "one minute and fifty two point three seconds",
    },
)
def _with_colons(match: re.Match[str]) -> Iterator[Parse]:
    """Read a time on a stopwatch."""
    amounts = {name: amount for name, amount in match.groupdict().items() if float(amount or 0)}
    rule = RACE if "." in match[0] else HOURS if match["hour"] else MINUTES
    yield rule, span(**amounts or {"second": "0"})


@grammar.typed(
    r"""
    (?<! [0-9]: ) (?P<minute> [1-9][0-9]? ) : (?P<second> [0-5][0-9] ) \. (?P<decimals> [0-9]{1,3} )
    (?= [ ]? min )
    """,
    verbose=True,
    at="9:9",
    examples={"1:57.01 minutes": "one fifty seven point zero one"},
)
def _before_unit(match: re.Match[str]) -> Iterator[Parse]:
    """Read the time of a race without units, because the text gives one."""
    minute, second = numbers.number(match["minute"]), Pairs(match["second"])
    yield BEFORE_UNIT, (minute, second, "point", Digits(match["decimals"]))


@grammar.typed(
    rf"(?<! [0-9]: ) (?P<hour> [1-9][0-9]? ) : {_PAST} {_HOUR_UNIT}",
    verbose=True,
    at="9:9",
    examples={"2:45 hrs": "two hours and forty five minutes"},
)
def _hours_and_minutes(match: re.Match[str]) -> Iterator[Parse]:
    """Read a duration whose unit shows that it starts with hours."""
    yield HOURS_AND_MINUTES, span(**match.groupdict())


@grammar.typed(
    rf"(?<! [0-9]: ) (?P<hour> [1-9] | 1[0-9] ) : {_PAST} (?! :[0-9] | {_HOUR_UNIT} )",
    verbose=True,
    at="9:9",
    figure="99?",
    examples={"flight time 5:44": "five hours and forty four minutes"},
)
def _bare_hours(match: re.Match[str]) -> Iterator[Parse]:
    """Read hours and minutes that have no unit. Only the context tells them from a time of day."""
    yield BARE_HOURS, span(**match.groupdict())
