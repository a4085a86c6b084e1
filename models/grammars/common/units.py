"""Units of measure, from the tables of units and metric prefixes."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

from sayable.models.grammars import tables
from sayable.models.values import Unit

SYMBOL = r"[A-Za-zμΩΩÅ]{1,7}+(?:[²³]|[23](?![\w.,]?[0-9]))?"  # The shape of a typed unit.
# The period of "2 oz. of", which ends no sentence.
INNER_PERIOD = r"(?:(?<=[a-zT])\.(?=[ ][a-z0-9(]|[,;:)]))?"

# Symbols with only these senses may always stay as typed.
OPTIONAL_SENSES = ("technical", "product", "sport", "medical")

_POWERED = re.compile(
    r"""
    (?: (?P<square> square[ ] | sq\.?[ ]? ) | (?P<cubic> cubic[ ] | cu\.?[ ]? ) )?    # sq. ft
    (?P<unit> .+? )
    (?P<power> (?<=[^\W0-9_]) [2²3³] )?                                             # m2, m³
    """,
    re.VERBOSE,
)
_PER = re.compile(r" ?(?:\bp/|/) ?|(?:^| )per ")
# Most prefixed symbols, such as TV and am, are not units in practice. These are.
_USUAL_PREFIXED = re.compile(
    r"""
    [kmμn][A-Z].* | μ.+                         # kV, mW, μg
  | [kKMGT] (?: Hz | Wh | Pa | bps | eV | Ω )   # GHz, MWh
  | [mnp]mol | [KP]B | [MG][Jb] | TW | d[Ll] | [np]g | hPa | kcal
    """,
    re.VERBOSE,
)
_WITH_POWERS = frozenset(
    (
        *("meter", "kilometer", "decimeter", "centimeter", "millimeter", "micrometer"),
        *("inch", "foot", "yard", "mile", "second"),
    )
)


class _Tables(NamedTuple):
    by_symbol: dict[str, Unit]  # A symbol keeps its case.
    by_name: dict[str, Unit]
    senses: dict[str, dict[str, Unit]]  # For each symbol that people type, its unit by sense.


def unit(written: str) -> Unit | None:
    """Return the unit that the labels give a symbol or a name, perhaps squared or cubed.

    >>> unit("km²")
    Unit(one='kilometer', many='kilometers', prefix='', power='square', per=())
    """
    if found := _simple(written):
        return found
    base, power = _split_power(written)
    found = _simple(base)
    return found and found._replace(power=power)


def rate(written: str) -> Unit | None:
    """Return one unit per another, as in "km/h" or "per acre"."""
    top, *bottom = _PER.split(written)
    divisors = tuple(filter(None, map(unit, bottom)))
    dividend = unit(top) if top else Unit("", "")
    if not (bottom and dividend) or len(divisors) < len(bottom):
        return None
    return dividend._replace(per=divisors)


@lru_cache(1 << 12)
def senses(typed: str) -> dict[str, Unit]:
    """Return the units that a typed symbol or rate may mean, by the sense that its row names.

    >>> {sense: found.many for sense, found in senses("nm").items()}
    {'unit': 'nanometers', 'nautical': 'nautical miles'}
    """
    known = _tables().senses
    if typed in known:
        return known[typed]
    if typed.isalpha() and not typed.startswith(("sq", "cu")):
        return {}
    top, *bottom = typed.split("/")
    if bottom:
        divisors = tuple(filter(None, map(divisor, bottom)))
        if len(divisors) < len(bottom) or not (found := senses(top)):
            return {}
        # A divisor settles what a letter such as m means, but "tabs" may still be said as typed.
        sense, first = next(iter(found.items()))
        return {sense if sense in OPTIONAL_SENSES else "unit": first._replace(per=divisors)}
    base, power = _split_power(typed)
    lengths = [found for found in known.get(base, {}).values() if found.one in _WITH_POWERS]
    return {"unit": lengths[0]._replace(power=power)} if lengths else {}


def first_sense(typed: str) -> Unit | None:
    """Return the first unit that the table lists for a typed symbol or rate."""
    return next(iter(senses(typed).values()), None)


@cache
def lone_symbols() -> frozenset[str]:
    """Return the typed symbols that may be a unit even with no number before them."""
    sure = (symbol for symbol, found in _tables().senses.items() if "unit" in found)
    return frozenset(("°", *(symbol for symbol in sure if symbol[1:] and symbol.isascii())))


def divisor(typed: str) -> Unit | None:
    """Return the unit that a typed symbol or name means after "per"."""
    found = (unit for sense, unit in senses(typed).items() if sense not in ("product", "sport"))
    return next(found, None) or named(typed)


def named(word: str) -> Unit | None:
    """Return the unit of a name, in the singular or the plural."""
    return _tables().by_name.get(word)


def _split_power(written: str) -> tuple[str, str]:
    match = _POWERED.fullmatch(written)
    if match is None:
        return "", ""
    return match["unit"], "square" if match["square"] or match["power"] in ("2", "²") else "cubic"


def _simple(written: str) -> Unit | None:
    written = written.replace("µ", "μ")  # The micro sign and the Greek letter look alike.
    known = _tables()
    return known.by_symbol.get(written) or known.by_name.get(written.lower().replace("tre", "ter"))


@cache
def _tables() -> _Tables:
    prefixes = [(marks.split(), name) for marks, name in tables.rows("prefixes")]
    rows = [[*row, "", ""][:6] for row in tables.rows("units")]
    in_labels = [row for row in rows if row[3] != "typed"]
    listed = {one: Unit(one, many) for _, one, many, *_ in in_labels}
    symbols: dict[str, Unit] = {}
    names: dict[str, Unit] = {}
    for written, one, many, metric, *_ in in_labels:
        for marks, prefix in prefixes if metric == "metric" else ():
            # The labels say "kilometers" but "kilo joules": only listed units are one word.
            named = listed.get(prefix + one) or Unit(one, many, prefix)
            names[prefix + one] = names[prefix + many] = named
            symbols |= {mark + written.split("|")[0]: named for mark in marks if written}
    typed: defaultdict[str, dict[str, Unit]] = defaultdict(dict)
    for symbol in filter(_USUAL_PREFIXED.fullmatch, symbols):
        typed[symbol]["unit"] = symbols[symbol]
    for written, one, many, source, sense, more in rows:
        marks = [*filter(None, written.split("|"))]
        if source != "typed":
            names[one.lower()] = names[many.lower()] = Unit(one, many)
            symbols |= dict.fromkeys(marks, Unit(one, many))
        for mark in (*marks, *filter(None, more.split("|"))) if sense != "never" else ():
            typed[mark][sense or "unit"] = Unit(one, many)
    return _Tables(symbols, names, dict(typed))
