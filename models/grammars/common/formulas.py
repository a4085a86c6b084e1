"""Names chemical formulas as the corpus's labels do: PbSO4 is "lead two sulphate".

Only a formula whose charges balance gets a name. Most tokens that look like formulas are fragments
of longer ones (CH₃) or codes (CB₂), and they get none.
"""

import re
from functools import cache

from sayable.models.grammars import tables

_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_NUMBERS = ("", "one", "two", "three", "four", "five", "six", "seven")
_PREFIXES = ("", "mono", "di", "tri", "tetra", "penta", "hexa", "hepta")


def name(formula: str) -> str | None:
    """Return a compound's name, or None if the formula is not that of a known kind of compound.

    Args:
        formula: A formula with ordinary or subscript digits.

    >>> name("Al2O3"), name("CO₂"), name("CH₃")
    ('aluminium oxide', 'carbon dioxide', None)
    """
    formula = formula.translate(_SUBSCRIPTS)
    if common := _common_names().get(formula):
        return common
    if not (match := _compound().fullmatch(formula)):
        return None
    kind, first_name, charges = _ions()[match["first"], True]
    _, anion_name, (anion_charge,) = _ions()[match["anion"], False]
    count, anion_count = int(match["count"] or 1), int(match["anion_count"] or 1)
    is_element = sum(map(str.isupper, match["anion"])) == 1
    if not is_element and anion_count > 1 and not match["bracket"]:
        return None  # The digit belongs to the anion's last element.
    charge, remainder = divmod(anion_charge * anion_count, count)
    if remainder or charge not in charges:
        return None
    is_dioxide = (count, match["anion"], anion_count) == (1, "O", 2)
    if kind == "metal" and not is_dioxide:
        # A metal with several oxidation states is named with the one that it has here.
        state = f" {_NUMBERS[charge]}" if len(charges) > 1 else ""
        return f"{first_name}{state} {anion_name}"
    if not is_element:
        return None
    prefix = _PREFIXES[anion_count]
    prefix = prefix.rstrip("ao") if anion_name == "oxide" else prefix  # monoxide, pentoxide
    return f"{_PREFIXES[count] if count > 1 else ''}{first_name} {prefix}{anion_name}"


@cache
def _common_names() -> dict[str, str]:
    return {row[0]: row[2] for row in tables.rows("formulas") if row[1] == "compound"}


@cache
def _ions() -> dict[tuple[str, bool], tuple[str, str, list[int]]]:
    """Return each ion's kind, name and charges, by its formula and whether it comes first."""
    return {
        (row[0], row[1] != "anion"): (row[1], row[2], list(map(int, row[3].split())))
        for row in tables.rows("formulas")
        if row[1] != "compound"
    }


@cache
def _compound() -> re.Pattern[str]:
    def any_ion(written_first: bool) -> str:
        return "|".join(formula for formula, first in _ions() if first == written_first)

    return re.compile(
        rf"""
        (?P<first> {any_ion(True)} ) (?P<count> [2-7] )?                    # Al2
        (?P<bracket> \( )? (?P<anion> {any_ion(False)} ) (?(bracket) \) )   # O, (SO4)
        (?P<anion_count> [2-7] )?
        """,
        re.VERBOSE,
    )
