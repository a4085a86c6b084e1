"""Fills sentence templates with random values, which gives labelled sentences.

A template is a labelled sentence with fields in angle brackets:

- `<red|green>` is one of the options.
- `<a=2..9,20>` draws a number, writes its digits and names it `a`. `01..59` pads with zeros,
  `1..9*50` multiplies, and `a+1..5` or `a-1..5` is relative to an earlier number.
- `<u=km:kilometer|mi:mile>` draws a pair, writes its first half and names its second half `u`.
- `<c=~LL9N>` draws a code: L is a capital, 9 a digit, and N a digit from 2 to 9.
- `<a>` is what was drawn, in words. `<a:pairs>` and `<a=1..31:st>` use one of `_FORMS`.
- `<clock>` is a slot, which a line `clock := TEMPLATE` defines. If several lines define it, one
  is drawn. After `count 2..99 := {<a=@>→<a>}`, `<count>` puts 2..99 for the @, and `<count 5..9>`
  puts 5..9.

The slots of `slots.txt` serve every file. Those of another file serve only that file.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from string import ascii_uppercase, digits
from typing import NamedTuple

from sayable.models.verbalizers.natural import NaturalVerbalizer
from sayable.models.verbalizers.words import MONTHS, cardinal, ordinal, with_ending

TEMPLATES = Path(__file__).with_name("templates")

_FIELD = re.compile(r"<([^<>]*\|[^<>]*|[a-z][^<>]*)>")
_DEFINITION = re.compile(r"(?P<name>\w+)(?: (?P<default>\S+))? := (?P<body>.*)")
_RANGE = re.compile(r"(?:(?P<base>[a-z])(?P<sign>[-+]))?(\d+)(?:\.\.(\d+))?(?:\*(\d+))?")
_POOLS = {"L": ascii_uppercase, "9": digits, "N": digits[2:]}
_say = NaturalVerbalizer()


def _roman(number: int) -> str:
    return (
        "X" * (number // 10)
        + ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")[number % 10]
    )


# The ways to write or say a drawn number, given its digits.
_FORMS: dict[str, Callable[[str], str]] = {
    "typed": str,
    "hidden": lambda _: "",
    "comma": lambda drawn: f"{int(drawn):,}",
    "st": lambda drawn: drawn + ordinal(int(drawn))[-2:],
    "roman": lambda drawn: _roman(int(drawn)),
    "month": lambda drawn: MONTHS[int(drawn) - 1],
    "mon": lambda drawn: MONTHS[int(drawn) - 1][:3],
    "words": lambda drawn: cardinal(int(drawn)),
    "nth": lambda drawn: ordinal(int(drawn)),
    "pairs": _say.pairs,
    "decade": lambda drawn: with_ending(_say.pairs(drawn), "s"),
    "digits": lambda drawn: " ".join(_say.digits(c) if c in digits else c for c in drawn),
    "points": lambda drawn: cardinal(int(drawn)) if int(drawn) else "(nothing|nil|zero)",
    "s": lambda drawn: "" if int(drawn) == 1 else "s",
}


class Definition(NamedTuple):
    """One line that defines a slot."""

    default: str | None
    body: str


class Template(NamedTuple):
    """A line of a template file, and the slots that it may use."""

    text: str
    slots: Mapping[str, Sequence[Definition]]

    def fill(self, random: Random) -> str:
        """Return a labelled sentence.

        >>> Template("Gate {<n=12..12>→<n>}, <left|left>.", {}).fill(Random(0))
        'Gate {12→twelve}, left.'
        """
        drawn: dict[str, str] = {}
        filled = _FIELD.sub(lambda field: self._field(field[1], drawn, random), self.text)
        return re.sub(r"(\.→[^{}]*\})\.", r"\1", filled)  # "p.m." also ends the sentence.

    def _field(self, field: str, drawn: dict[str, str], random: Random) -> str:
        if re.match("[a-z]=", field):
            name, source = field[0], field[2:]
            if source.startswith("~"):
                drawn[name] = "".join(random.choice(_POOLS.get(c, c)) for c in source[1:])
                return drawn[name]
            if "|" in source:
                typed, _, drawn[name] = random.choice(source.split("|")).rpartition(":")
                return typed
            ranges, _, form = source.partition(":")
            drawn[name] = _number(random.choice(ranges.split(",")), drawn, random)
            return _FORMS[form or "typed"](drawn[name])
        if "|" in field:
            return random.choice(field.split("|"))
        name, _, form = field.partition(":")
        if name in drawn:
            return _FORMS[form or ("words" if drawn[name].isdigit() else "typed")](drawn[name])
        name, _, argument = field.partition(" ")
        default, body = random.choice(self.slots[name])
        return self._replace(text=body.replace("@", argument or default) if default else body).fill(
            random
        )


def _number(source: str, drawn: Mapping[str, str], random: Random) -> str:
    if (found := _RANGE.fullmatch(source)) is None:
        raise ValueError(f"{source} is not a range such as 2..9")
    base, sign, low, high, factor = found.groups()
    number = random.randint(int(low), int(high or low)) * int(factor or 1)
    if base:
        return str(max(int(drawn[base]) + int(f"{sign}{number}"), 0))
    return str(number).zfill(len(low) if low.startswith("0") else 0)


def own_templates() -> list[Template]:
    """Return the project's model-written, model-labelled templates."""
    return [
        template for path in sorted(TEMPLATES.glob("*.txt")) for template in read_templates(path)
    ]


def read_templates(path: Path) -> Iterator[Template]:
    """Yield the templates of a file. A line that starts with "# " is a comment."""
    shared, _ = _parse(TEMPLATES / "slots.txt")
    own, lines = _parse(path)
    slots = shared | own
    return (Template(line, slots) for line in lines)


def _parse(path: Path) -> tuple[dict[str, list[Definition]], list[str]]:
    slots: defaultdict[str, list[Definition]] = defaultdict(list)
    lines = []
    for line in path.read_text(encoding="utf-8").splitlines():
        if found := _DEFINITION.fullmatch(line):
            slots[found["name"]].append(Definition(found["default"], found["body"]))
        elif line.strip() and not line.startswith("# "):
            lines.append(line)
    return dict(slots), lines


def slot_options(name: str) -> list[str]:
    """Return the options of a shared slot that is a plain list, such as "surname"."""
    [definition] = _parse(TEMPLATES / "slots.txt")[0][name]
    return definition.body.strip("<>").split("|")
