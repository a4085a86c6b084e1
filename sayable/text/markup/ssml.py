"""Converts SSML to plain text, obeying `say-as` and `sub`."""

import re

from sayable.models.grammars import duration
from sayable.models.grammars.common import numbers
from sayable.models.grammars.common.scanner import Scanner
from sayable.models.grammars.electronic import marks
from sayable.models.values import PAUSE, Date, Digits, Letters, Ordinal, Pairs, Value
from sayable.models.verbalizers.base import Verbalizer
from sayable.text.markup.html import Attributes, HtmlConverter

_SPELLED = ("characters", "spell-out", "verbatim", "letters", "digits")
_CLASSES = {"number": "CARDINAL DECIMAL", "cardinal": "CARDINAL DECIMAL", "currency": "MONEY"}
_CLASSES |= {"unit": "MEASURE", "time": "TIME DURATION"}
_UNITS = {"h": "hour", "m": "minute", "s": "second"}
_LONGEST = 100


class SsmlConverter(HtmlConverter):
    """Converts one SSML text. A bare & or a missing `speak` element does no harm.

    Args:
        scanner: Finds the readings of a class that `say-as` names.
        verbalizer: Says them.
    """

    blocks = frozenset(("p", "s"))
    silent = frozenset(("desc", "metadata"))

    def __init__(self, scanner: Scanner, verbalizer: Verbalizer) -> None:
        super().__init__()
        self._scanner, self._verbalizer = scanner, verbalizer
        # A `say-as` or `sub` that is open, where it starts, and its attributes.
        self._open: tuple[str, int, dict[str, str]] | None = None
        self._content = ""

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if tag in ("say-as", "sub"):
            self._settle()
            self._open = tag, self.position, attributes
        elif tag == "break":
            if attributes.get("strength") != "none":
                self.writer.pause(self.position)
            self.writer.gap(self.position, self.position)
        else:
            super().handle_starttag(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        if self._open and (tag == self._open[0] or tag in self.blocks):
            self._settle()
        super().handle_endtag(tag)

    def handle_data(self, data: str) -> None:
        if self._open:
            self._content += data
        else:
            super().handle_data(data)

    def close(self) -> None:
        super().close()
        self._settle()

    def _settle(self) -> None:
        if self._open is None:
            return
        _, start, attributes = self._open
        content, self._content, self._open = " ".join(self._content.split()), "", None
        kind = attributes.get("interpret-as", "").lower().removeprefix("vxml:")
        order = attributes.get("format", "").lower()
        value = self._value(content, order if order in ("digits", "ordinal") else kind, order)
        words = self._verbalizer(value).rstrip("-") or attributes.get("alias", content)
        self.writer.replace(start, self.position, f" {words}", is_settled=bool(value))

    def _value(self, content: str, kind: str, order: str) -> Value:
        """Return what `say-as` asks for, or None if the content is no such thing."""
        runs = re.findall("[0-9]+", content)
        if kind in _SPELLED:
            return tuple(map(_spelled, re.findall(r"[0-9]+|[^\W\d_]+|\S", content)))
        if kind in ("expletive", "bleep"):
            return "bleep"
        if kind == "telephone" and not re.search("[A-Za-z]", content):
            groups = [part for run in runs for part in (PAUSE, Digits(run))]
            return "plus" if content.startswith("+") else None, *groups[1:]
        if len(content) > _LONGEST:
            return None
        if kind == "ordinal" and re.fullmatch("[0-9][0-9,]{0,18}", content):
            return Ordinal(numbers.integer(content))
        if kind == "date" and (date := _date(runs, order)):
            return date
        if kind in ("duration", "time") and (length := _duration(content, runs, order)):
            return length
        lattice = self._scanner.scan(content.replace("+", " ") if kind == "fraction" else content)
        whole = [c for c in lattice.candidates if lattice.span(c) == (0, len(content))]
        kinds = _CLASSES.get(kind, kind.upper()).split()
        return next((c.value for name in kinds for c in whole if c.rule.kind == name), None)


def _spelled(run: str) -> Value:
    if "0" <= run[0] <= "9":
        return Digits(run)
    return Letters(run) if run.isalpha() else marks().get(run)


def _duration(content: str, runs: list[str], order: str) -> Value:
    """Read numbers in an order such as "h:m", or PT1H30M, or 1'21"."""
    if content.startswith("PT"):
        order = content[2:].lower()
    letters = "ms" if "'" in content else dict.fromkeys(re.findall("[hms]", order))
    if not runs or len(runs) != len(letters) or order.startswith("hms1") or order == "hms24":
        return None
    return duration.span(**{_UNITS[letter]: run for letter, run in zip(letters, runs, strict=True)})


def _date(runs: list[str], order: str) -> Value:
    """Read numbers in an order such as "dmy" or "yyyy-mm-dd"."""
    fields = "".join(dict.fromkeys(re.findall("[dmy]", order.lower())))
    if len(runs) == 1 and len(fields) > 1:
        sizes = [order.count(f) if order.count(f) > 1 else 4 if f == "y" else 2 for f in fields]
        match = re.fullmatch("".join(f"(.{{{size}}})" for size in sizes), runs[0])
        runs = list(match.groups()) if match else []
    if not runs or len(runs) != len(fields):
        return None
    parts = dict(zip(fields, runs, strict=True))
    month, day = int(parts.get("m", 0)), int(parts.get("d", 0))
    year = Pairs(parts["y"]) if 2 <= len(parts.get("y", "")) <= 4 else None
    if fields in ("y", "d"):
        return year or Ordinal(day)
    exists = 1 <= month <= 12 and day <= 31
    return Date(month, day, year, "dmy" if fields[0] == "d" else "mdy") if exists else None
