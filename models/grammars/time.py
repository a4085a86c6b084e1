"""TIME: a time of day, or a duration in hours, minutes and seconds."""

import re

from sayable.models.grammars import words

_ZONE = (
    r"(?: ?(?P<zone>(?ai:utc|gmt|[ecmp][sd]t)|[A-Z]{1,3}[SDE]T|[ECMP]T|MSK|HKT|SGT|WAT|CAT|EAT|Z)"
    r"(?:(?P<sign>[-+−])(?P<offset>[0-9]{1,2}))?)?"
)
_HALF = r"(?P<half>[AaPp]\.? ?[Mm])\.?"
_CLOCK = re.compile(
    r"(?P<hour>[01]?[0-9]|2[0-4])(?:(?P<mark> ?: ?|\.)(?P<minute>[0-5][0-9]))?"
    rf"(?: ?{_HALF})?{_ZONE}{words.TAIL}"
)
_HALF_FIRST = re.compile(r"(?P<half>[AP]M) ?(?P<hour>1[0-2]|0?[1-9])")
_DURATION = re.compile(
    r"(?:(?P<hour>[0-9]{1,3}):)?(?P<minute>[0-9]{1,2}):(?P<second>[0-9]{2})"
    rf"(?:\.(?P<millisecond>[0-9]{{1,3}}))?(?: ?{_HALF})?{_ZONE}{words.TAIL}"
)


def readings(written: str) -> list[str]:
    """Return the token's reading as a time.

    >>> readings("9:05 pm"), readings("17:00"), readings("1:02:03")
    (['nine o five p m'], ['seventeen hundred'], ['one hour two minutes and three seconds'])
    """
    if match := _CLOCK.fullmatch(written):
        return _clock(match)
    if match := _DURATION.fullmatch(written):
        return [words.phrase(_duration(match), _suffix(match))]
    if match := _HALF_FIRST.fullmatch(written):
        return [f"{words.cardinal(int(match['hour']))} {words.spell(match['half'])}"]
    return []


def _clock(match: re.Match[str]) -> list[str]:
    hour, minute = int(match["hour"]), match["minute"]
    # With nothing to mark it as a time, 6.22 is a decimal, but nobody writes a decimal as 06.22.
    padded = minute and len(match["hour"]) == 2 and hour < 10
    if not (match["half"] or match["zone"] or padded or ":" in (match["mark"] or "")):
        return []
    if match["half"] and hour > 12:
        hour -= 12
    if minute and minute != "00":
        past = words.two_digits(minute)
    elif match["half"] or not minute:
        past = ""
    else:
        past = "o'clock" if 1 <= hour <= 12 else "hundred"
    return [words.phrase(words.cardinal(hour), past, _suffix(match))]


def _duration(match: re.Match[str]) -> str:
    parts = [
        f"{words.cardinal(int(match[unit]))} {unit}{'' if int(match[unit]) == 1 else 's'}"
        for unit in ("hour", "minute", "second", "millisecond")
        if match[unit]
    ]
    return f"{' '.join(parts[:-1])} and {parts[-1]}"


def _suffix(match: re.Match[str]) -> str:
    """Say "p m" and the time zone."""
    letters = words.spell((match["half"] or "") + (match["zone"] or ""))
    if not match["offset"]:
        return letters
    sign = "plus" if match["sign"] == "+" else "minus"
    return f"{letters} {sign} {words.cardinal(int(match['offset']))}"
