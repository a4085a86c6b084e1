"""MONEY: an amount with a currency before or after it."""

import re
from functools import cache
from typing import NamedTuple

from sayable.models.grammars import tables, words

_MONEY = re.compile(
    rf"(?P<sign>{words.MINUS})?(?P<before>[^-0-9 .]{{1,5}}(?:\.(?<=[a-zA-Z]\.))?)? {{0,2}}"
    rf"(?P<number>{words.NUMBER}) {{0,2}}(?P<after>[^0-9]{{0,30}}?)(?: [AI])?[,.]? ?"
)
_RANGE = re.compile(rf"(?P<mark>[^-0-9 .]{{1,5}})(?P<low>{words.NUMBER})[-–](?P<high>[0-9].*)")
# The labels do not say whose dollars US$ or $NZ are.
_DOLLAR = re.compile(r"[A-Z]{1,3}\$|\$[A-Z]{1,2}|(?i:u\$s|\$us|\$au|us\$|a\$)")
_SCALES = {
    **dict.fromkeys(("k", "thousand"), "thousand"),
    **dict.fromkeys(("m", "mn", "mil", "mln", "million"), "million"),
    **dict.fromkeys(("b", "bn", "bln", "billion"), "billion"),
    **dict.fromkeys(("t", "tn", "trillion"), "trillion"),
    **dict.fromkeys(("lac", "lacs", "lakh", "lakhs"), "lakh"),
    **dict.fromkeys(("cr", "crore", "crores"), "crore"),
    "": "",
}


class _Currency(NamedTuple):
    one: str
    many: str
    coin: str = ""
    coins: str = ""


def readings(written: str) -> list[str]:
    """Return the token's reading as a sum of money.

    >>> readings("$3.16"), readings("2.5m CHF")
    (['three dollars and sixteen cents'], ['two point five million swiss francs'])
    >>> readings("$5-10m")
    ['five to ten million dollars']
    """
    if match := _RANGE.fullmatch(written):
        low = words.amount(match["low"])
        return [f"{low} to {high}" for high in _sums(match["mark"] + match["high"])]
    return _sums(written)


def currency_name(mark: str) -> str | None:
    """Name a currency's sign or code, in the singular."""
    currency = _currency(mark)
    return currency and currency.one


def _sums(written: str) -> list[str]:
    match = _MONEY.fullmatch(written)
    if match is None or not (match["before"] or match["after"]):
        return []
    if match["before"]:
        currency, scale = _currency(match["before"]), _SCALES.get(match["after"].lower())
    else:
        currency, scale = _scaled_currency(match["after"])
    if currency is None or scale is None:
        return []
    return [words.signed(match["sign"], _sum(match["number"], scale, currency))]


def _sum(number: str, scale: str, currency: _Currency) -> str:
    whole, _, decimals = number.partition(".")
    if scale or len(decimals) > 2 or (decimals and not currency.coin):
        exact = whole if whole and decimals == "0" else number
        return words.phrase(words.amount(exact), scale, currency.many)
    units, coins = words.value(whole or "0"), int(decimals.ljust(2, "0"))
    spoken = f"{words.cardinal(units)} {currency.one if units == 1 else currency.many}"
    if not coins:
        return spoken
    coin = currency.coin if coins == 1 else currency.coins
    if units:
        return f"{spoken} and {words.cardinal(coins)} {coin}"
    country = currency.one.rpartition(" ")[0]
    return words.phrase(words.cardinal(coins), country, coin)


def _scaled_currency(written: str) -> tuple[_Currency | None, str | None]:
    """Split what follows an amount, as in "million yen" or "MNOK"."""
    if written in _currencies():
        return _currencies()[written], ""
    lower = written.lower()
    for mark, scale in _SCALES.items():
        if lower.startswith(mark) and (currency := _currency(written[len(mark) :].lstrip())):
            return currency, scale
    return None, None


def _currency(written: str) -> _Currency | None:
    currencies, mark = _currencies(), written.removesuffix(".")
    found = currencies.get(mark) or currencies.get(mark.lower())
    return found or (currencies["$"] if _DOLLAR.fullmatch(written) else None)


@cache
def _currencies() -> dict[str, _Currency]:
    return {
        mark: _Currency(*names)
        for marks, *names in tables.rows("currencies")
        for mark in marks.split()
    }
