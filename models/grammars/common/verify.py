"""Checks that a reading says the numbers that were written. It shares no code with the grammars.

The written digits are joined into one string, with a record of where each run starts. A search then
aligns that string with the spoken words. Each spoken number must match the next digits, and no
number may be left over on either side.
"""

import re
import unicodedata
from collections.abc import Iterator

from sayable.models.grammars.common.spoken import MONTHS, SCALES, Speech
from sayable.models.values import (
    Date,
    Digits,
    EitherOrder,
    Fraction,
    Measure,
    Money,
    Number,
    Ordinal,
    Pairs,
    Score,
    Time,
    Value,
)

_LONGEST = 2000
_GROUP = "group of thousands"
_GROUP_SIZES = {",": (2, 3), " ": (3,), ", ": (3,)}
_RUN = re.compile("[0-9]+")
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_POWER = re.compile(r"(?<=[^\W0-9_])[23](?![0-9])")
_SAYS_POWER = re.compile(r"square|cubic|\bc c\b")
_NOTHING_PAST = re.compile(r"(?<=[0-9])(?: ?: ?|\.)00?(?![0-9])")
_AFTERNOON = re.compile(r"^(?:1[3-9]|2[0-4])(?![0-9])(?=.*[AaPp]\.? ?[Mm])")
_TENTHS = re.compile(r"(?<![A-Za-z])\.[0-9](?![0-9])")
_NO_UNITS = re.compile(r"^[^1-9]*0\.")
_DATE = re.compile(r"([0-9]+)([-/.])([0-9]+)\2([0-9]+)")
_YEAR_FIRST = re.compile(r"([0-9]{4})([^0-9]+)([0-9]+)")


def says_number(written: str, spoken: str) -> bool:
    """Tell whether a reading says the token's digits, all of them and no others.

    The result is true for a token without digits and for one that is left unchanged. Otherwise it
    is false for a token of more than 2,000 characters.

    Args:
        written: The token.
        spoken: A reading of it.

    >>> says_number("007", "double o seven"), says_number("30", "three")
    (True, False)
    """
    if spoken == written or not _RUN.search(written):
        return True
    if len(written) > _LONGEST or len(spoken) > 40 * _LONGEST:
        return False
    speech = Speech(spoken)
    forms = dict.fromkeys(_forms(written, spoken, speech))
    return any(_matches(form, speech) for form in forms)


def verify(value: Value, spoken: str) -> bool:
    """Tell whether a reading, in either style, says the numbers of a value and no others.

    Args:
        value: What a grammar parsed.
        spoken: What a verbalizer made of it.

    >>> verify(Number("3", "05"), "three point oh five")
    True
    >>> verify(Number("3", negative=True), "three")
    False
    >>> verify(EitherOrder(Date(1, 2), Date(2, 1)), "the first of February")
    True
    """
    words = re.sub(r"[-,.]", " ", spoken)
    if isinstance(value, Measure) and value.modifier:  # "Half inch" omits its numerator.
        words = re.sub(r"^(?=(?:half|quarter) (?!an? ))", "one ", words)
    if isinstance(value, tuple) and any(isinstance(part, Score) for part in value):
        words = words.replace("zero", "nil")  # A score of zero is not checked as a digit.
    written = {_as_digits(_in_order(value, day_first)) for day_first in (False, True)}
    forms = words, re.sub("(?<=hundred|housand|million|billion|rillion|tillion) and ", " ", words)
    return any(
        words.split().count("minus") == digits.count("−") and says_number(digits, form)
        for digits in written
        for form in forms
    )


def _in_order(value: object, day_first: bool) -> object:
    """Choose one order for each date that may be read in either."""
    if isinstance(value, EitherOrder):
        return value.day_first if day_first else value.month_first
    return tuple(_in_order(part, day_first) for part in value) if type(value) is tuple else value


def _as_digits(value: object) -> str:
    """Write a value's numbers as digits, with the punctuation that `_forms` needs."""
    match value:
        case Number(whole, decimals, negative, scale):
            return f"{'−' * negative}{whole}{'.' * bool(decimals)}{decimals} {scale}"
        case Fraction(numerator, denominator, whole, negative):
            return f"{'−' * negative}{'' if whole is None else whole} {numerator}/{denominator}"
        case Ordinal(number) | Score(number):
            return str(number or "")
        case Digits(digits) | Pairs(digits):
            return digits
        case Time(hour, minute, half):
            return f"{hour}{'' if minute is None else f':{minute:02}'} {half}"
        case Date(month, day, year, _, _, last_day):
            days = "-".join(str(number) for number in (day, last_day) if number)
            return f"{list(MONTHS)[month - 1]} {days}; {_as_digits(year)}"
        case Money(amount, currency):
            return f"{_as_digits(amount)} {currency.many}"
        case Measure(amount, unit, _, scale):
            return f"{_as_digits(amount)} {scale} {_as_digits(unit)}".lower()
        case tuple():
            return " ; ".join(map(_as_digits, value))
        case str():
            return value.lower().replace("minus", "−")
    return ""


def _forms(written: str, spoken: str, speech: Speech) -> Iterator[str]:
    """Yield variants of the token, because a correct reading may omit or reorder digits."""
    written = _VULGAR.sub(
        lambda match: ";" if match[0] in spoken else f" {unicodedata.normalize('NFKC', match[0])}",
        written,
    )
    has_month = any(word in MONTHS for word in speech.words)
    if not (has_month or ":" in written or {"point", "dot"}.intersection(speech.words)):
        written = _TENTHS.sub(r"\g<0>0", written)  # $7.5 has fifty cents, not five.
        yield _NO_UNITS.sub(".", written)
    yield written
    if _SAYS_POWER.search(spoken):
        yield _POWER.sub("", written)
    for clock in (written, _AFTERNOON.sub(lambda match: str(int(match[0]) - 12), written)):
        yield clock
        yield _NOTHING_PAST.sub("", clock)
    if has_month:
        yield _DATE.sub(r"\3\2\1\2\4", written)
        yield _DATE.sub(r"\4\2\3\2\1", written)
        yield _YEAR_FIRST.sub(r"\3\2\1", written)


def _matches(written: str, speech: Speech) -> bool:
    """Search depth first for an alignment. A state is (words consumed, digits consumed)."""
    digits, gaps = _runs(written)
    lower = written.lower()
    pending, seen = [(0, 0)], {(0, 0)}
    while pending:
        at, done = pending.pop()
        if at == len(speech.words):
            if done == len(digits):
                return True
            continue
        steps = set(_steps(digits, gaps, done, speech, at))
        if _is_filler(speech, at, lower, gaps.get(done, "")):
            steps.add((at + 1, done))
        pending += sorted(steps - seen, key=lambda step: step[1])  # Try the longest match first.
        seen |= steps
    return False


def _runs(written: str) -> tuple[str, dict[int, str]]:
    """Return all the digits, and the text before each run by the offset where the run starts."""
    runs = _RUN.findall(written)
    gaps, offset = {}, 0
    for before, gap, run in zip(["", *runs], _RUN.split(written), runs, strict=False):
        sizes = _GROUP_SIZES.get(gap, ()) if 0 < len(before) <= 3 else ()
        gaps[offset] = _GROUP if len(run) in sizes else gap or "^"
        offset += len(run)
    return "".join(runs), gaps


def _steps(
    digits: str, gaps: dict[int, str], done: int, speech: Speech, at: int
) -> Iterator[tuple[int, int]]:
    """Yield the next (word, digit) for each number at word `at` that matches the next digits."""
    gap = gaps.get(done, "")
    after_point = gap.endswith(".") and speech.words[at - 1] == "point"
    past_zeros = done
    if gap and gap != _GROUP and not after_point:  # Leading zeros may be omitted.
        while digits.startswith("0", past_zeros) and _continues(digits, gaps, past_zeros + 1):
            past_zeros += 1
    for heard, following, is_whole in speech.numbers(at):
        for start in {done, past_zeros}:
            end = start + len(heard)
            if (
                digits.startswith(heard, start)
                and all(_continues(digits, gaps, offset) for offset in range(start + 1, end))
                # "twenty five" may be 20 and then 5 in 20/5, but never in 205.
                and (is_whole or end == len(digits) or end in gaps)
            ):
                yield following, end


def _continues(digits: str, gaps: dict[int, str], offset: int) -> bool:
    """Tell whether the digit at an offset can belong to the same number as the one before it."""
    return offset < len(digits) and gaps.get(offset, _GROUP) == _GROUP


def _is_filler(speech: Speech, at: int, written: str, gap: str) -> bool:
    """Tell whether a word can be said without using up any digits."""
    word = speech.words[at]
    if word == "point":
        return "." in gap or word in written
    if word == "o":
        return word in written or speech.is_spelled(at)
    if word in SCALES:
        return word[0] in written or (word == "thousand" and "k" in written)
    if word in MONTHS:
        return word[:3] in written
    if word in ("second", "seconds"):
        return "s" in written or ":" in written
    return not speech.is_number(at) or word in written
