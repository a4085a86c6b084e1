"""TIME: a time of day."""

import re
from collections.abc import Iterator

from sayable.models.grammars import duration
from sayable.models.grammars.common.grammar import LIKELY, Grammar, Parse
from sayable.models.grammars.common.numbers import TAIL
from sayable.models.grammars.common.zones import OFFSET, TYPED_ZONE, ZONE, zone
from sayable.models.values import Letters, Pairs, Time, Value

grammar = Grammar("TIME")
CLOCK = grammar.rule("clock")
DURATION = grammar.rule("duration")  # The corpus has no class of durations.
HOUR = grammar.rule("hour")  # The 1:00 of "1:00 to 3:00 pm".
MARKED = grammar.rule("marked", whole=True)  # By am, pm or a zone.
WITH_POINT = grammar.rule("with_point", threshold=LIKELY)  # 17.45
MILITARY = grammar.rule("military", threshold=LIKELY)  # 0600
TIMESTAMP = grammar.rule("timestamp", whole=True)
UTC_OFFSET = grammar.rule("offset", whole=True)

_HOUR = "(?P<hour>2[0-4]|[01]?[0-9])"
_MINUTE = "(?P<minute>[0-5][0-9])"
_SECOND = r"(?::(?P<second>[0-5][0-9](?:\.[0-9]{1,6})?))?"
_HALF = r"(?P<half>[AaPp]\.? ?[Mm])"
_CLOCK = rf"{_HOUR}(?:(?P<mark> ?: ?|\.){_MINUTE})?(?: ?{_HALF}\.?)?{ZONE}{TAIL}"
_DURATION = (
    r"(?:(?P<hour>[0-9]{1,3}):)?(?P<minute>[0-9]{1,2}):(?P<second>[0-9]{2})"
    rf"(?:\.(?P<millisecond>[0-9]{{1,3}}))?(?: ?{_HALF}\.?)?{ZONE}{TAIL}"
)


def _time(match: re.Match[str]) -> tuple[Value, Value]:
    """Return the time that a match found, and its zone."""
    found = match.groupdict()
    minute = int(found["minute"]) if found.get("minute") else None
    half = f"{found['half'][0].lower()}m" if found.get("half") else ""
    time = Time(int(found["hour"]), minute, half)
    if float(found.get("second") or 0):
        return (time, "and", duration.span(second=found["second"])), zone(match)
    return time, zone(match)


def _token(written: str) -> Iterator[Parse]:
    if match := re.fullmatch(_CLOCK, written):
        # With nothing to mark it as a time, 6.22 is a decimal, but nobody writes one as 06.22.
        is_padded = match["minute"] and len(match["hour"]) == 2 and int(match["hour"]) < 10
        if match["half"] or match["zone"] or is_padded or ":" in (match["mark"] or ""):
            yield CLOCK, _time(match)
    elif match := re.fullmatch(_DURATION, written):
        parts = {name: match[name] for name in ("hour", "minute", "second", "millisecond")}
        yield DURATION, (duration.span(**parts), Letters(match["half"] or ""), zone(match))
    elif match := re.fullmatch(r"(?P<half>[AP]M) ?(?P<hour>1[0-2]|0?[1-9])", written):
        yield CLOCK, _time(match)


_TYPED_HALF = r" ?(?P<half>[AaPp]\. ?[Mm]\b\.?|[AaPp][Mm])"


@grammar.typed(
    rf"(?<![0-9]:){_HOUR}(?:[:.]?{_MINUTE}{_SECOND})?{_TYPED_HALF}{TYPED_ZONE}",
    at="9(?::| ?[AaPp])",
)
def _marked(match: re.Match[str]) -> Iterator[Parse]:
    yield MARKED, _time(match)


@grammar.typed(rf"(?<![0-9]:){_HOUR}:{_MINUTE}{_SECOND}(?!:[0-9]){TYPED_ZONE}", at="9:9")
def _clock(match: re.Match[str]) -> Iterator[Parse]:
    if match["zone"] or "." not in match[0]:  # 1:05:09.5 is a race's time.
        yield MARKED if match["zone"] else CLOCK, _time(match)
    if match[0].endswith(":00") and not match["second"] and 1 <= int(match["hour"]) <= 12:
        yield HOUR, Time(int(match["hour"]))


@grammar.typed(rf"{_HOUR}\.{_MINUTE}{TYPED_ZONE}", at="9", figure=r"99?\.99")
@grammar.typed(rf"{_HOUR}h{_MINUTE}{TYPED_ZONE}", at="9h9")
def _with_point(match: re.Match[str]) -> Iterator[Parse]:
    yield WITH_POINT, _time(match)


@grammar.typed(
    rf"(?P<clock>(?:2[0-3]|[01][0-9])[0-5][0-9])"
    rf"(?: ?(?P<hours>hrs|hours|h)\b|{TYPED_ZONE}(?(zone)|(?!)))",
    at="9 ?[A-Zh]",
)
def _military(match: re.Match[str]) -> Iterator[Parse]:
    clock = match["clock"]
    rest = "hundred" if clock.endswith("00") else Pairs(clock[2:])
    yield MILITARY, (Pairs(clock[:2]), rest, match["hours"] and "hours", zone(match))


@grammar.typed(
    rf"(?<=[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}})T{_HOUR}:{_MINUTE}{_SECOND}(?:(?P<utc>Z)|{OFFSET})?",
    at="T$",
)
def _timestamp(match: re.Match[str]) -> Iterator[Parse]:
    time, offset = _time(match)
    utc = Letters("UTC") if match["utc"] or match["offset"] else None
    yield TIMESTAMP, ("at", time, utc, offset)


@grammar.typed(rf"(?P<zone>UTC|GMT) ?{OFFSET}", at="UTC$|GMT$")
def _offset(match: re.Match[str]) -> Iterator[Parse]:
    yield UTC_OFFSET, zone(match)


grammar.token(_token, shapes="mixed other")
