"""The names of units of measure, built from the tables of units and metric prefixes."""

import re
from functools import cache
from typing import NamedTuple

from sayable.models.grammars import tables

_POWERED = re.compile(
    r"(?:(?P<square>square |sq\.? ?)|(?P<cubic>cubic |cu\.? ?))?(?P<unit>.+?)"
    r"(?P<power>(?<=[^\W0-9_])[2²3³])?"
)


class Unit(NamedTuple):
    """A unit's name after "one", and after any other amount."""

    one: str
    many: str


def unit(written: str) -> Unit | None:
    """Name a unit given by its symbol or in full, perhaps squared or cubed.

    >>> unit("km²").many, unit("kJ").one, unit("metres").many
    ('square kilometers', 'kilo joule', 'meters')
    """
    if found := _simple(written):
        return found
    match = _POWERED.fullmatch(written)
    if match is None or (base := _simple(match["unit"])) is None:
        return None
    power = "square" if match["square"] or match["power"] in ("2", "²") else "cubic"
    return Unit(f"{power} {base.one}", f"{power} {base.many}")


def symbols() -> list[str]:
    """Return every unit's symbol, with each metric prefix that it can take."""
    return list(_tables()[0])


def _simple(written: str) -> Unit | None:
    written = written.replace("µ", "μ")  # The micro sign and the Greek letter look alike.
    by_symbol, by_name = _tables()
    return by_symbol.get(written) or by_name.get(written.lower().replace("tre", "ter"))


@cache
def _tables() -> tuple[dict[str, Unit], dict[str, Unit]]:
    """Return the units by symbol, which keeps its case, and by name."""
    prefixes = [(symbols.split(), name) for symbols, name in tables.rows("prefixes")]
    rows = tables.rows("units")
    listed = {one: Unit(one, many) for _, one, many, _ in rows}
    symbols: dict[str, Unit] = {}
    names: dict[str, Unit] = {}
    for written, one, many, metric in rows:
        for marks, prefix in prefixes if metric == "metric" else ():
            # The labels say "kilometers" but "kilo joules": only listed units are one word.
            named = listed.get(prefix + one) or Unit(f"{prefix} {one}", f"{prefix} {many}")
            names[prefix + one] = names[prefix + many] = named
            symbols |= {mark + written.split("|")[0]: named for mark in marks if written}
    for written, one, many, _ in rows:
        names[one] = names[many] = Unit(one, many)
        symbols |= dict.fromkeys(filter(None, written.split("|")), names[one])
    return symbols, names
