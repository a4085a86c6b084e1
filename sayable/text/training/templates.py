"""Fills in the templates of chat, news, books and assistants' replies. slots.txt has the syntax."""

import re
from importlib.resources import files
from random import Random

_DRAWS = 60
_INNERMOST = re.compile(
    r"\[(?P<choices>[^][]*)\]|%(?P<slot>[a-z_]+)|<(?P<low>[0-9]+)-(?P<high>[0-9]+)>"
)


def sentences(seed: int) -> list[str]:
    """Return distinct sentences, with their labels in braces, from every template."""
    random = Random(seed)
    slots = {}
    for line in _lines("slots.txt"):
        name, _, choices = line.partition(" = ")
        slots[name] = f"[{choices}]"

    def fill(match: re.Match[str]) -> str:
        if match["slot"]:
            return slots[match["slot"]]
        if match["low"]:
            return str(random.randint(int(match["low"]), int(match["high"]))).zfill(
                len(match["low"])
            )
        return random.choice(match["choices"].split("|"))

    def draw(template: str) -> str:
        sentence, filled = _INNERMOST.subn(fill, template)
        return draw(sentence) if filled else sentence[0].upper() + sentence[1:]

    return list(
        dict.fromkeys(draw(line) for line in _lines("sentences.txt") for _ in range(_DRAWS))
    )


def _lines(name: str) -> list[str]:
    lines = files(__package__).joinpath(name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("# ")]
