"""More of MONEY: coins, banknotes, old British money, and currency signs with no amount.

50p             fifty pence
£3 10s. 6d.     three pounds ten shillings six pence
£'000           thousands of pounds
"""

import re
import unicodedata
from collections.abc import Iterator

from sayable.models.grammars.common import currencies, numbers
from sayable.models.grammars.common.currencies import COMMON_SIGN, CURRENCY_SIGN, MARK
from sayable.models.grammars.common.grammar import LIKELY, Parse
from sayable.models.grammars.common.numbers import FIGURE, SCALE_WORD, VULGAR
from sayable.models.grammars.money import SUM, grammar
from sayable.models.values import Currency, Letters, Money, Number, Suffixed, Value

OLD = grammar.rule("old", whole=True)  # £3 10s. 6d.
OLD_COIN = grammar.rule("old_coin", threshold=LIKELY)  # 6s.
COINS = grammar.rule("coins", threshold=LIKELY)  # 50p
COINS_MODIFIER = grammar.rule("coins_modifier", threshold=LIKELY, shares="modifier")  # a 99c store
THOUSANDS = grammar.rule("thousands", whole=True)  # $000s
NAME = grammar.rule("name", required=True)  # A sign with no amount
NAMES = grammar.rule("names")
PART_PENCE = grammar.rule("part_pence", required=True)  # 389½p
MUCH = grammar.rule("much")  # $$$
TICKER = grammar.rule("ticker")  # The $ of $ACME
PLACEHOLDER = grammar.rule("placeholder")  # $X
BAND = grammar.rule("band", threshold=LIKELY)  # the low $300s

_COINS = {
    "l": Currency("pound", "pounds"),
    "s": Currency("shilling", "shillings"),
    "d": Currency("penny", "pence"),
    "p": Currency("penny", "pence"),
    "c": Currency("cent", "cents"),
}
_PENCE = r"(?P<d>1?[0-9])(?P<half>-1/2|½)?[ ]?d"


@grammar.typed(
    rf"""
    (?: [£L] (?P<l> [0-9]{{1,4}} ) [,.]? [ ] )?     # Pounds
    (?P<s> [0-9]{{1,2}} ) s                         # Shillings
    (?: \.? ,? [ ] {_PENCE} )? \.?
    """,
    verbose=True,
    at="9s|£|L$",
    examples={"£3 10s. 6d.": "three pounds ten shillings six pence", "6s.": "six shillings"},
)
@grammar.typed(rf"{_PENCE}\.?", at="9(?:[-d½]| d)", examples={"4½d.": "four pence halfpenny"})
def _old(match: re.Match[str]) -> Iterator[Parse]:
    """Read British money from before decimal currency."""
    found = match.groupdict()
    coins: list[Value] = [Money(Number(found[c]), _COINS[c]) for c in "lsd" if found.get(c)]
    rule = OLD if coins[1:] or found["half"] else OLD_COIN
    yield rule, (*coins, "halfpenny" if found["half"] else None)


@grammar.typed(
    rf"(?P<number>{FIGURE})(?P<coin>[pc])",
    at="9[pc]",
    examples={"50p": "fifty pence", "99c": ("ninety nine cents", "ninety nine cent")},
)
@grammar.typed(
    r"(?<![\w-]) (?P<coin> L ) (?P<number> [1-9][0-9]* (?:,[0-9]{3})* )",
    verbose=True,
    at="L$",
    examples={"L300": "three hundred pounds"},
)
@grammar.typed(
    rf"(?P<number>{FIGURE})(?P<coin>l)\.(?= [a-z])",
    at=r"9l\.",
    examples={"40l. a year": "forty pounds"},
)
def _coins(match: re.Match[str]) -> Iterator[Parse]:
    """Read pence and cents, and pounds as old books print them."""
    if amount := numbers.amount(match["number"]):
        yield COINS, Money(amount, _COINS[match["coin"].lower()])
        if match["coin"] == "c" and amount.whole != "1":
            yield COINS_MODIFIER, Money(amount, _COINS["c"], modifier=True)


@grammar.typed(
    rf"(?P<fraction>[0-9]{{1,4}}{VULGAR})p",
    at=f"9{VULGAR}p",
    examples={"42½p": "forty two and a half pence"},
)
def _part_pence(match: re.Match[str]) -> Iterator[Parse]:
    """Read a share price with a fraction of a penny."""
    yield PART_PENCE, (numbers.fraction(match["fraction"]), "pence")


@grammar.typed(
    rf"(?P<mark> {MARK} ) (?P<number> [1-9][0-9]?0 | [1-9] ) '?s",
    verbose=True,
    at=currencies.first_tokens,
    examples={"$20s": ("twenty dollar bills", "twenties"), "the low $300s": "three hundreds"},
)
def _notes(match: re.Match[str]) -> Iterator[Parse]:
    """Read the plural of a banknote, or a band of prices."""
    if currency := currencies.typed(match["mark"]):
        yield SUM, (Number(match["number"]), currency.one, "bills")
        yield BAND, Suffixed(Number(match["number"]), "s")


@grammar.typed(
    rf"(?P<mark> (?:US[ ]?)? {CURRENCY_SIGN} ) '? 000 (?:'?s)? (?![,.]?[0-9])",
    verbose=True,
    at=currencies.first_tokens,
    examples={"£'000": "thousands of pounds"},
)
def _thousands(match: re.Match[str]) -> Iterator[Parse]:
    """Read the heading of a column in accounts."""
    if currency := currencies.typed(match["mark"].replace(" ", "")):
        yield THOUSANDS, ("thousands of", currency.many)


@grammar.typed(
    f"[$]|{numbers.UNUSUAL}", at=f"(?:[$]|{numbers.UNUSUAL})$", examples={"in €": ("euro", "euros")}
)
def _name(match: re.Match[str]) -> Iterator[Parse]:
    """Name a currency sign that has no amount."""
    if unicodedata.category(match[0]) == "Sc" and (currency := currencies.typed(match[0])):
        yield NAME, currency.one
        yield NAMES, currency.many


@grammar.typed(r"(?<![\w$])[$](?=[A-Z]{2,5}\b(?![ ]?[0-9]))", at=r"\$", examples={"buy $ACME": ""})
def _ticker(_: re.Match[str]) -> Iterator[Parse]:
    """Omit the dollar sign before a stock's symbol."""
    yield TICKER, ""


@grammar.typed(
    rf"""
    (?<![\w$]) (?P<mark> {COMMON_SIGN} ) (?P<letters> X+ (?: [,.] X+ )* | [YZ] ) (?! [\w$] )
    (?: [ ] (?P<scale> {SCALE_WORD} ) )?
    """,
    verbose=True,
    at=COMMON_SIGN,
    examples={"$X million": "X million dollars"},
)
def _placeholder(match: re.Match[str]) -> Iterator[Parse]:
    """Read letters that stand for an amount."""
    if currency := currencies.typed(match["mark"]):
        yield PLACEHOLDER, (Letters(match["letters"]), match["scale"], currency.many)


@grammar.typed(r"(?<![\w$])[$]{2,5}(?![\w$])", at=r"\$", examples={"big $$$": "money"})
def _much(_: re.Match[str]) -> Iterator[Parse]:
    """Read a row of dollar signs."""
    yield MUCH, "money"
