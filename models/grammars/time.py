"""TIME: a time of day."""

import re
from collections.abc import Iterator

from sayable.models.grammars import duration
from sayable.models.grammars.common.grammar import (
    IN_TEXT,
    IN_TOKEN,
    LIKELY,
    Grammar,
    Parse,
    is_token,
    piece,
)
from sayable.models.grammars.common.numbers import TAIL
from sayable.models.grammars.common.zones import OFFSET, ZONE, zone
from sayable.models.values import Letters, Pairs, Time, Value

grammar = Grammar("TIME")
CLOCK = grammar.rule("clock")
DURATION = grammar.rule("duration")  # The corpus has no class of durations.
HOUR = grammar.rule("hour", corpus=False)  # The 1:00 of "1:00 to 3:00 pm"
MARKED = grammar.rule("marked", whole=True, corpus=CLOCK)  # With am, pm or a zone
WITH_POINT = grammar.rule("with_point", threshold=LIKELY, corpus=CLOCK)
MILITARY = grammar.rule("military", threshold=LIKELY)
TIMESTAMP = grammar.rule("timestamp", whole=True)
UTC_OFFSET = grammar.rule("offset", whole=True)
SPACED = grammar.rule("spaced", whole=True)
SPACED_HOUR = grammar.rule("spaced_hour", threshold=LIKELY)
ONE_LETTER = grammar.rule("one_letter", threshold=LIKELY)
UNTIL = grammar.rule("until", whole=True)  # 9pm-midnight
MIDNIGHT = grammar.rule("midnight")

_HOUR = "(?<![0-9]:)(?P<hour>2[0-4]|[01]?[0-9])"
_HOUR_TO_TWELVE = "(?<![0-9]:)(?P<hour>1[0-2]|[1-9])"
_MINUTE = "(?P<minute>[0-5][0-9])"
# The labels read every token that has seconds as a duration.
_SECOND = rf"(?:{IN_TEXT}:(?P<second>[0-5][0-9](?:\.[0-9]{{1,6}})?))"
_COLON = rf"(?::|{IN_TOKEN}[ ]?:[ ]?)"
_AM_OR_PM = piece(rf"""
    (?: [ ] | {IN_TEXT} \. )?
    (?P<half> [AaPp] \. [ ]? [Mm] \b \.?       # p.m.  p. m.
            | [AaPp] [Mm]                      # pm  PM
            | {IN_TEXT} [ap] [ ] m \b (?!')
            | {IN_TOKEN} [AaPp] \.? [ ]? [Mm] \.? )
""")


@grammar.typed(
    rf"""
    {_HOUR}
    (?: (?: {_COLON} | \. | {IN_TEXT} h? ) {_MINUTE} {_SECOND}? )?      # 7:15, 7.15, 715
    {_AM_OR_PM} {ZONE}?
    """,
    verbose=True,
    at="9(?::|h9|[. ]?[AaPp])",
    examples={
        "7:05 pm": "seven oh five P.M",
        "715 AM CDT": "seven fifteen A.M C.D.T",
        "7:00 am UTC-6": "seven A.M U.T.C minus six",
    },
    corpus={"7.45 a.m.": "seven forty five a m", "11pm EST": "eleven p m e s t"},
    tail=TAIL,
    shapes="mixed",
)
def _twelve_hour(match: re.Match[str]) -> Iterator[Parse]:
    """Read a time with am or pm."""
    yield MARKED, _time(match)


@grammar.typed(
    rf"""
    {_HOUR_TO_TWELVE} [ ]
    (?! 1[0-2] ) {_MINUTE}      # "Table for 5 10 pm" gives the same words in parts.
    (?: {_AM_OR_PM} | (?<= 00 ) (?! [ ]?[0-9] ) )
    """,
    verbose=True,
    at="9 9",
    figure="99?",
    examples={"8 20 a.m.": "eight twenty A.M", "at 11 00": "eleven o'clock"},
)
def _spaced(match: re.Match[str]) -> Iterator[Parse]:
    """Read a time with a space for its colon, as dictation software writes it."""
    yield SPACED if match["half"] else SPACED_HOUR, _time(match)


@grammar.typed(
    rf"{_HOUR} {_COLON} {_MINUTE} {_SECOND}? (?! :[0-9] ) {ZONE}?",
    verbose=True,
    at="9:9",
    examples={
        "6:45": "six forty five",
        "10:28 GMT+5:30": "ten twenty eight G.M.T plus five thirty",
        "9:00": ("nine o'clock", "nine"),
    },
    corpus={"21:00": "twenty one hundred", "9:30 UTC+2": "nine thirty u t c plus two"},
    tail=TAIL,
    shapes="mixed",
)
def _clock(match: re.Match[str]) -> Iterator[Parse]:
    """Read a time with a colon."""
    if match["zone"] or "." not in match[0]:  # 1:05:09.5 is the time of a race.
        yield MARKED if match["zone"] else CLOCK, _time(match)
    if match[0].endswith(":00") and not match["second"] and 1 <= int(match["hour"]) <= 12:
        yield HOUR, Time(int(match["hour"]))


@grammar.typed(
    rf"{_HOUR} (?: \. | {IN_TEXT} h ) {_MINUTE} {ZONE}?",
    verbose=True,
    at="9",
    figure=r"99?(?:\.99|(?=h9))",
    examples={"17.45": "seventeen forty five", "9h30": "nine thirty"},
    corpus={"08.15": "eight fifteen"},
    tail=TAIL,
    shapes="mixed",
)
def _with_point(match: re.Match[str]) -> Iterator[Parse]:
    """Read a time as British and European writers type it."""
    # The labels take 6.22 for a decimal, but nobody writes a decimal as 06.22.
    if not is_token(match) or match["zone"] or re.fullmatch("0[0-9]", match["hour"]):
        yield WITH_POINT, _time(match)


@grammar.typed(
    rf"""
    {_HOUR_TO_TWELVE} (?: :{_MINUTE} (?: [ ] (?=p) )? )?
    (?P<half> [ap] ) (?! \.?[ ]?[Mm]\b | \w )
    """,
    verbose=True,
    at="9(?::9|[ap])",
    figure="99?",
    examples={"till 10p": "ten P.M", "7:30a": "seven thirty A.M"},
)
def _one_letter(match: re.Match[str]) -> Iterator[Parse]:
    """Read a time whose am or pm is shortened to one letter."""
    yield ONE_LETTER, _time(match)


@grammar.typed(
    rf"""
    (?<![0-9]:) (?P<hour> 2[0-3] | [01][0-9] ) (?: [.:] (?= [0-9]{{2}} [ ]?h ) )? {_MINUTE}
    (?: [ ]? (?P<hours> hrs | hours | h ) \b | {ZONE} )
    """,
    verbose=True,
    at="9(?: ?[A-Zcehgmpu]|:9)",
    figure=r"99(?:\.?99)?",
    examples={
        "0600 hrs": "oh six hundred hours",
        "18:00h": "eighteen hundred hours",
        "1430Z": "fourteen thirty Z",
    },
)
def _military(match: re.Match[str]) -> Iterator[Parse]:
    """Read four digits that are followed by "hours" or a zone."""
    minute = "hundred" if match["minute"] == "00" else Pairs(match["minute"])
    yield MILITARY, (Pairs(match["hour"]), minute, match["hours"] and "hours", zone(match))


@grammar.typed(
    r"""
    (?: (?<= [0-9][ap]m ) | (?<= [0-9][ ][ap]m ) | (?<= [0-9 ][AP]M ) | (?<= [ap]\.m\. )
      | (?<= :[0-9]{2} ) )
    [-–] (?P<end> (?i: midnight | noon | midday | late | close | closing | dusk | dawn ) )
    """,
    verbose=True,
    at="[-–]",
    examples={"9pm-midnight": "to midnight"},
)
def _until(match: re.Match[str]) -> Iterator[Parse]:
    """Read the end of a range of times that is a word."""
    yield UNTIL, ("to", match["end"])


@grammar.typed(
    rf"(?<![0-9]:) 00 : {_MINUTE} (?! :[0-9] | [ ]?[AaPp]\.?[Mm]\b )",
    verbose=True,
    at="9:9",
    figure="99",
    examples={"00:00": "midnight", "00:30": "twelve thirty A.M"},
)
def _midnight(match: re.Match[str]) -> Iterator[Parse]:
    """Read a time in the first hour of the day as people say it."""
    minute = int(match["minute"])
    yield MIDNIGHT, Time(12, minute, "am") if minute else "midnight"


@grammar.typed(
    rf"""
    (?<= [0-9]{{4}} - [0-9]{{2}} - [0-9]{{2}} )      # The date is a span of its own.
    T {_HOUR} : {_MINUTE} {_SECOND}? (?: (?P<utc> Z ) | {OFFSET} )?
    """,
    verbose=True,
    at="T$",
    examples={"2024-01-05T10:30:00-05:00": "at ten thirty U.T.C minus five"},
)
def _timestamp(match: re.Match[str]) -> Iterator[Parse]:
    """Read the time of an ISO 8601 timestamp."""
    time, offset = _time(match)
    utc = Letters("UTC") if match["utc"] or match["offset"] else None
    yield TIMESTAMP, ("at", time, utc, offset)


@grammar.typed(
    rf"(?P<zone> UTC | GMT ) [ ]? {OFFSET}",
    verbose=True,
    at="UTC$|GMT$",
    examples={"UTC+5:30": "U.T.C plus five thirty"},
)
def _offset(match: re.Match[str]) -> Iterator[Parse]:
    """Read a zone that is given as an offset."""
    yield UTC_OFFSET, zone(match)


@grammar.token(
    rf"{_HOUR} {ZONE} {TAIL}", verbose=True, shapes="mixed", examples={"18 UTC": "eighteen u t c"}
)
@grammar.token(
    "(?P<half>[AP]M) ?(?P<hour>1[0-2]|0?[1-9])", shapes="mixed", examples={"PM 10": "ten p m"}
)
def _hour_alone(match: re.Match[str]) -> Iterator[Parse]:
    """Read an hour that the labels take for a time: before a zone, or after AM or PM."""
    yield CLOCK, _time(match)


@grammar.token(
    rf"""
    (?! (?: 2[0-4] | [01]?[0-9] ) : [0-5][0-9] (?! [:.][0-9] ) )      # Not a time of day.
    (?: (?P<hour> [0-9]{{1,3}} ) : )? (?P<minute> [0-9]{{1,2}} ) : (?P<second> [0-9]{{2}} )
    (?: \. (?P<millisecond> [0-9]{{1,3}} ) )?
    {_AM_OR_PM}? {ZONE}? {TAIL}
    """,
    verbose=True,
    shapes="mixed",
    examples={"3:43.13": "three minutes forty three seconds and thirteen milliseconds"},
)
def _duration(match: re.Match[str]) -> Iterator[Parse]:
    """Read a length of time as the labels do, which say even the parts that are zero."""
    parts = {name: match[name] for name in ("hour", "minute", "second", "millisecond")}
    yield DURATION, (duration.span(**parts), Letters(match["half"] or ""), zone(match))


def _time(match: re.Match[str]) -> tuple[Value, Value]:
    """Return the time that a match found, and its zone."""
    found = match.groupdict()
    minute = int(found["minute"]) if found.get("minute") else None
    half = f"{found['half'][0].lower()}m" if found.get("half") else ""
    hour = int(found["hour"])
    time = Time(12 if half and not hour and not is_token(match) else hour, minute, half)
    if float(found.get("second") or 0):
        seconds = duration.span(second=found["second"])
        return (time._replace(half=""), "and", seconds, Letters(half)), zone(match)
    return time, zone(match)
