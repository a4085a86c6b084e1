"""Reads text as the kind that a `say-as` element or one of the user's patterns names.

The kinds and formats are those that Google, Amazon and Azure document for SSML.
"""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from sayable.models.grammars import duration
from sayable.models.grammars.common import abbreviations, numbers, units
from sayable.models.grammars.common.scanner import Scanner
from sayable.models.grammars.electronic import marks
from sayable.models.values import (
    PAUSE,
    AsWritten,
    Date,
    Digits,
    Fraction,
    Letters,
    Measure,
    Number,
    Ordinal,
    Pairs,
    Time,
    Value,
)
from sayable.models.verbalizers.base import Verbalizer
from sayable.text.typography import plain

_ALIASES = {"number": "cardinal", "bleep": "expletive", "phone": "telephone"}
_ALIASES |= dict.fromkeys(("digit", "number_digit"), "digits")
_ALIASES |= dict.fromkeys(("alphanumeric", "letters", "spell-out", "verbatim"), "characters")
_LONGEST = 200  # Longer content can be spelled, but is not parsed.

_RUN = re.compile(r"[0-9]+|[^\W\d_]+|\S")
_KEYS = {"*": "star", "#": "hash", "+": "plus"}
_KEYS |= dict.fromkeys(("x", "ext", "extension"), "extension")
_ADDRESS_MARKS: dict[str, Value] = {",": PAUSE, "#": "number", "-": None}
_DURATION_UNITS = {"d": "day", "h": "hour", "m": "minute", "s": "second"}
_ERA = re.compile(r"B\.? ?C\.?(?: ?E\.?)?|A\.? ?D\.?|C\.? ?E\.?", re.IGNORECASE)
_CLOCK = re.compile(
    r"""(?P<hour>[0-9]{1,2}?) (?: [:.h ]? (?P<minute>[0-5][0-9]) | [:. ] (?P<digit>[0-9]) )?
    (?: [:. ]? (?P<second>[0-5][0-9]) )??
    (?: [ ]? (?P<half>[AaPp]) \.?[ ]?[Mm] \.? )? (?: [ ]? (?P<zone>[A-Z]{1,4}) )?""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class SayAs:
    """Reads content as a given kind.

    Args:
        scanner: Finds the grammars' readings of the content.
        verbalizer: Turns values into words.
    """

    scanner: Scanner
    verbalizer: Verbalizer

    def words(self, content: str, kind: str, format: str = "", detail: str = "") -> str:
        """Return the words for `value`, or "" if there are none."""
        return self.verbalizer(self.value(content, kind, format, detail)).rstrip("-")

    def value(self, content: str, kind: str, format: str = "", detail: str = "") -> Value:
        """Return the content's value, or None if it is not of that kind.

        Args:
            content: The text.
            kind: The value of `interpret-as`, such as "date".
            format: The order of the fields, such as "dmy".
            detail: For a time, "1" for the 24-hour clock and "2" for the 12-hour clock.
        """
        content, format = plain(content), format.lower()
        kind = canonical(format if format in ("digits", "ordinal") else kind)
        if kind in _SPELLERS:
            return _SPELLERS[kind](self, content) or None
        if kind not in _PARSERS or len(content) > _LONGEST:
            return None
        parse, classes = _PARSERS[kind]
        return parse(content, format, detail) or self.scanned(content, classes.split())

    def scanned(self, content: str, classes: list[str]) -> Value:
        """Return the grammars' first reading of the whole content as one of some classes."""
        lattice = self.scanner.scan(content)
        whole = [c for c in lattice.candidates if lattice.span(c) == (0, len(content))]
        return next((c.value for name in classes for c in whole if c.rule.kind == name), None)

    def _characters(self, content: str) -> Value:
        return tuple(map(self._spelled, _RUN.findall(_in_ascii_digits(content))))

    def _digits(self, content: str) -> Value:
        """Spell a number, with a pause for each separator between its groups."""
        runs = _RUN.findall(re.sub("(?<=[0-9]),(?=[0-9]{3})", "", _in_ascii_digits(content)))
        names: dict[str, Value] = {"-": PAUSE, "–": PAUSE, "/": PAUSE, ",": PAUSE, ".": "point"}
        said = [names.get(run, self._spelled(run)) if run not in "()" else None for run in runs]
        return ("minus", *said[1:]) if runs[:1] == ["-"] else tuple(said)

    def _telephone(self, content: str) -> Value:
        said: list[Value] = []
        for run in _RUN.findall(_in_ascii_digits(content)):
            if run.isdigit():
                groups = re.fullmatch("(?:(1)?(...))?(...)(....)", run)
                for group in filter(None, groups.groups()) if groups else [run]:
                    said += [PAUSE] * (bool(said) and isinstance(said[-1], Digits))
                    said.append(Digits(group))
            elif run.lower() in _KEYS:
                said.append(_KEYS[run.lower()])
            elif run.isalpha():
                said.append(run.title() if len(run) > 3 else Letters(run))
            elif run not in "-–().,/:":
                said.append(self._spelled(run))
        return tuple(said)

    def _spelled(self, run: str) -> Value:
        if "0" <= run[0] <= "9":
            return Digits(run)
        if run.isalpha():
            return Letters(run)
        name = marks().get(run) or self.scanned(run, ["VERBATIM", "MONEY"])
        if unicodedata.category(run[0]) == "Sc" and isinstance(name, str):
            return name.removesuffix("s")
        return name or " ".join(unicodedata.name(character, "").lower() for character in run)


def canonical(kind: str) -> str:
    """Return the name by which a kind is listed in `KINDS`, if it is known."""
    kind = kind.strip().lower().removeprefix("vxml:")
    return _ALIASES.get(kind, kind)


def _in_ascii_digits(content: str) -> str:
    """Rewrite raised, circled and other numerals, such as ², in ordinary digits."""
    return "".join(
        unicodedata.normalize("NFKC", c).replace("⁄", "/") if c.isnumeric() else c for c in content
    )


def _cardinal(content: str, *_: str) -> Value:
    match = re.fullmatch(r"([-−])?\+?([0-9][0-9,. ]*)", _in_ascii_digits(content))
    return numbers.amount(re.sub("^0+(?=[0-9])", "", match[2]), match[1]) if match else None


def _ordinal(content: str, *_: str) -> Value:
    match = re.fullmatch(r"([0-9][0-9,]{0,18})(?:st|nd|rd|th|\.)?", _in_ascii_digits(content))
    return Ordinal(numbers.integer(match[1])) if match else None


def _fraction(content: str, *_: str) -> Value:
    pattern = r"([-−])?(?:([0-9]{1,9}) ?[-+ ] ?)?([0-9]{1,9}) ?[/⁄] ?([1-9][0-9]{0,8})"
    if not (match := re.fullmatch(pattern, numbers.in_digits(content))):
        return None
    sign, whole, numerator, denominator = match.groups()
    return Fraction(int(numerator), int(denominator), int(whole) if whole else None, bool(sign))


def _unit(content: str, *_: str) -> Value:
    """Read an amount and a unit's name, which need not agree in number: 10 foot."""
    match = re.fullmatch(r"([-−+0-9.,/⁄¼-¾ ]+)([^\W\d].*)", content)
    if not (match and (unit := units.named(match[2].lower()) or units.divisor(match[2]))):
        return None
    fraction = _fraction(match[1].strip())
    amount = fraction or _cardinal(match[1].strip())
    return Measure(amount, unit) if isinstance(amount, Fraction | Number) else None


def _date(content: str, format: str, _: str) -> Value:
    """Read numbers in an order such as "dmy". With no order, eight characters are YYYYMMDD."""
    era = _ERA.search(content)
    if re.search(r"[^\W\d]", content := _ERA.sub("", content)):
        return None
    runs = re.findall("[0-9?]+", content)
    if not format and [*map(len, runs)] == [8]:
        format = "ymd"
    fields = "".join(dict.fromkeys(re.findall("[dmy]", format)))
    if len(runs) == 1 and len(fields) > 1:
        sizes = [format.count(f) if format.count(f) > 1 else 4 if f == "y" else 2 for f in fields]
        match = re.fullmatch("".join(f"(.{{{size}}})" for size in sizes), runs[0])
        runs = list(match.groups()) if match else []
    if len(runs) != len(fields) or any(len(run) > 4 for run in runs):
        return None
    known = {field: run for field, run in zip(fields, runs, strict=True) if "?" not in run}
    month, day = int(known.get("m", 0)), int(known.get("d", 0))
    if (
        not known
        or ("m" in known and not 1 <= month <= 12)
        or ("d" in known and not 1 <= day <= 31)
    ):
        return None
    year = (Pairs(known["y"]), era and Letters(era[0].upper())) if "y" in known else None
    if not month:
        return Ordinal(day) if day else None, year
    return Date(month, day, year, "dmy" if fields[0] == "d" else "mdy")


def _time(content: str, format: str, detail: str) -> Value:
    """Read a time of day. For Amazon, a time such as 1'21" is a duration."""
    if "'" in content or format in ("ms", "m", "s"):
        return _duration(content, format, detail)
    if not (match := _CLOCK.fullmatch(content)) or (hour := int(match["hour"])) > 24:
        return None
    half = f"{match['half'].lower()}m" if match["half"] else ""
    if detail == "1" and half:
        hour, half = hour % 12 + 12 * (half == "pm"), ""
    elif not half and (detail == "2" or ("12" in format and hour > 12 and detail != "1")):
        is_known = "24" in format or not 1 <= hour <= 12
        hour, half = hour % 12 or 12, ("pm" if 12 <= hour < 24 else "am") * is_known
    time = Time(hour, int(match["minute"] or match["digit"] or 0), half)
    seconds = ("and", duration.span(second=match["second"])) if int(match["second"] or 0) else None
    return time, seconds, match["zone"] and Letters(match["zone"])


def _duration(content: str, format: str, _: str) -> Value:
    """Read numbers in an order such as "h:m", or PT1H30M, or 1'21"."""
    runs = re.findall(r"[0-9]+(?:\.[0-9]+)?", content)
    if re.fullmatch("P(?:[0-9]+D)?(?:T(?:[0-9.]+[HMS])+)?", content):
        format = content.lower()
    elif re.search(r"[^\W\d]", content):
        return None
    elif "'" in content or not format:
        format = "hms" if len(runs) == 3 else "ms"
    fields = dict.fromkeys(re.findall("[dhms]", format))
    if not runs or len(runs) != len(fields):
        return None
    amounts = {_DURATION_UNITS[field]: run for field, run in zip(fields, runs, strict=True)}
    return duration.span(**{unit: run for unit, run in amounts.items() if float(run)} or amounts)


def _address(content: str, *_: str) -> Value:
    """Read a street address, in which each abbreviation has its postal meaning."""
    said: list[Value] = []
    words = re.findall(r"[0-9]+(?:st|nd|rd|th)?|[^\W\d_]+(?:'[a-z]+)?\.?|[^\s.]", content)
    for previous, word in zip(["", *words], words, strict=False):
        if "0" <= word[0] <= "9":
            number = Pairs(word) if len(word) <= 4 else Digits(word)
            said.append(number if word.isdigit() else _ordinal(word) or numbers.digits(word))
            continue
        if not (word[0].isalpha() or word in _ADDRESS_MARKS):
            return None
        forms = abbreviations.as_typed()
        senses = {e.rule: e.full for form in (word.title(), word) for e in forms.get(form, ())}
        order = ["state_code", "state"] if previous == "," else []
        order += ["title"] if previous in ("", ",") or previous.isdigit() else []
        order += ["street", "compass", "numbered", "always", "state_code" * word.isupper()]
        full = next((senses[rule].title() for rule in order if rule in senses), word.rstrip("."))
        said.append(_ADDRESS_MARKS.get(word, AsWritten(full)))
    return tuple(said)


def _name(content: str, *_: str) -> Value:
    """Keep a name in capitals from being spelled."""
    return AsWritten(content.title()) if content.isupper() and content.isalpha() else None


def _only_by_grammars(*_: str) -> Value:
    return None


_SPELLERS: dict[str, Callable[[SayAs, str], Value]] = {
    "characters": SayAs._characters,
    "digits": SayAs._digits,
    "telephone": SayAs._telephone,
    "expletive": lambda _, __: "bleep",
}
# For each kind: its parser, and the grammar classes to fall back on if that fails.
_PARSERS: dict[str, tuple[Callable[[str, str, str], Value], str]] = {
    "cardinal": (_cardinal, "CARDINAL DECIMAL"),
    "ordinal": (_ordinal, "ORDINAL"),
    "fraction": (_fraction, "FRACTION"),
    "unit": (_unit, "MEASURE"),
    "currency": (_only_by_grammars, "MONEY"),
    "date": (_date, "DATE"),
    "time": (_time, "TIME DURATION"),
    "duration": (_duration, "DURATION MEASURE"),
    "address": (_address, ""),
    "name": (_name, ""),
}
KINDS = (*_SPELLERS, *_PARSERS)
