"""MONEY: an amount with a currency before or after it."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from sayable.models.grammars import tables
from sayable.models.grammars.common import numbers
from sayable.models.grammars.common.grammar import LIKELY, Grammar, Parse, Rule
from sayable.models.grammars.common.numbers import (
    AMOUNT,
    FRACTION,
    MINUS,
    NUMBER,
    SCALE,
    SCALE_WORD,
    SCALES,
    SIGN,
)
from sayable.models.values import Currency, Money, Number, Value

grammar = Grammar("MONEY")
SUM = grammar.rule("sum", whole=True, shares="plural")
RANGE = grammar.rule("range", whole=True, shares="plural")
WORDED_RANGE = grammar.rule("worded_range", shares="plural")
MODIFIER = grammar.rule("modifier", shares="modifier")
RANGE_MODIFIER = grammar.rule("range_modifier", shares="modifier")
DOUBTFUL = grammar.rule("doubtful", threshold=LIKELY)  # TRY 5, where the code is also a word
OLD = grammar.rule("old", whole=True)  # £3 10s. 6d.
OLD_COIN = grammar.rule("old_coin", threshold=LIKELY)  # 6s.
COINS = grammar.rule("coins", threshold=LIKELY)  # 50p
THOUSANDS = grammar.rule("thousands", whole=True)  # $000s
NAME = grammar.rule("name", required=True)
NAMES = grammar.rule("names")

_MONEY = (
    rf"(?P<sign>{MINUS})?(?P<before>[^-0-9 .]{{1,5}}(?:\.(?<=[a-zA-Z]\.))?)? {{0,2}}"
    rf"(?P<number>{NUMBER}) {{0,2}}(?P<after>[^0-9]{{0,30}}?)(?: [AI])?[,.]? ?"
)
# The labels do not say whose dollars US$ or $NZ are.
_DOLLAR = r"[A-Z]{1,3}\$|\$[A-Z]{1,2}|(?i:u\$s|\$us|\$au|us\$|a\$)"


@cache
def _table(name: str) -> dict[str, Currency]:
    return {mark: Currency(*names) for marks, *names in tables.rows(name) for mark in marks.split()}


def _currency(written: str) -> Currency | None:
    currencies, mark = _table("currencies"), written.removesuffix(".")
    found = currencies.get(mark) or currencies.get(mark.lower())
    return found or (currencies["$"] if re.fullmatch(_DOLLAR, written) else None)


# Tokens of the corpus.


def _token(written: str) -> Iterator[Parse]:
    if match := re.fullmatch(rf"([^-0-9 .]{{1,5}})({NUMBER})[-–]([0-9].*)", written):
        if high := _sum(match[1] + match[3]):
            yield RANGE, (numbers.number(match[2]), "to", high)
    elif money := _sum(written):
        yield SUM, money


def _sum(written: str) -> Money | None:
    match = re.fullmatch(_MONEY, written)
    if match is None or not (match["before"] or match["after"]):
        return None
    after = match["after"]
    if match["before"]:
        currency, scale = _currency(match["before"]), SCALES.get(after.lower()) if after else ""
    else:
        currency, scale = _scaled_currency(after)
    if currency is None or scale is None:
        return None
    return Money(numbers.number(match["number"], match["sign"], scale), currency)


def _scaled_currency(written: str) -> tuple[Currency | None, str]:
    """Split what follows an amount, as in "million yen" or "MNOK"."""
    if found := _table("currencies").get(written):
        return found, ""
    for mark, scale in SCALES.items():
        if written.lower().startswith(mark) and (found := _currency(written[len(mark) :].lstrip())):
            return found, scale
    return _currency(written.lstrip()), ""


# Running text.

_SIGNS = "[$£€¥¢₠-₿฿৳￥]"
_MARK = (
    r"(?P<rupee>(?=₹|Rs|INR))?"
    rf"(?P<mark>(?:(?:US|(?:US|CA|AU|NZ)D) (?=\$)|[A-Z]{{1,3}}|Can|Mex)?{_SIGNS}"
    r"(?:(?<=\$)(?:US|AU?|NZ)(?= ?[0-9]))?|R[sp]\.?|SFr|[A-Z]{3})"
)
# These only look like scales: $5 t-shirt, $5 K-pop, £10 M&S voucher, $30 B/W, $5 m'lady.
_NO_SCALE = r"(?<=[- ])(?:[tT]\b|[kmbKMB](?:[-&']|/[A-Z]\b)|mill\b)"
_SCALE = rf"(?:(?: {{0,2}}|- ?)(?!{_NO_SCALE}|%s)(?P<scale>{SCALE}|%s)(?![A-Za-z]))?+"
# After rupees L is a lakh, and only there is CR a crore and not a credit.
_SCALE_AFTER_MARK = _SCALE % (r"(?(rupee)(?!)|(?i:cr)\b)", "(?(rupee)L|(?!))")
_STARTS_SUM = rf"(?:{_SIGNS}|[A-Z]{{1,3}}|R[sp]|SFr|Can|Mex)$"
_BROKEN = "[0-9]{1,3} [.,][0-9]{1,3}(?:[.,][0-9]+)*"  # As text from a PDF has it: SEK5 .8
_NAMES = "dollars?|euros?|pounds?|US dollars|reais|pesos"
_JOINER = r"(?: ?[-–—] ?| to | and | or )"
_POINT_GROUPS = ("€", "EUR", "R$", "Rp", "Rp.", "₫")  # With these, 25.000 is in thousands.
# Beside a number these codes are always money. Others, such as PHP and BSD, often are not.
_SURE_CODES = {
    *("AED", "AUD", "BRL", "BTC", "CAD", "CHF", "CNY", "CZK", "DKK", "EUR", "GBP", "HKD", "HUF"),
    *("IDR", "ILS", "INR", "JPY", "KRW", "MXN", "MYR", "NGN", "NOK", "NZD", "PKR", "PLN", "RMB"),
    *("RUB", "SEK", "SGD", "THB", "TWD", "USD", "VND", "ZAR"),
}


def _rule_for(mark: str) -> Rule:
    is_code = len(mark) == 3 and mark.isalpha() and mark.isupper()
    return DOUBTFUL if is_code and mark not in _SURE_CODES else SUM


def _typed_currency(mark: str) -> Currency | None:
    mark = re.sub(r"^US (?:dollars|\$)", "USD", mark).removesuffix(" $").removesuffix(".")
    if found := _table("typed_currencies").get(mark) or _table("currencies").get(mark):
        return found
    if mark.startswith("Rs"):
        return _currency(mark)
    if unicodedata.category(mark[-1]) == "Sc" and not mark[1:]:
        name = unicodedata.name(mark).lower().removesuffix(" sign")
        return Currency(name, f"{name}s")
    return None


def _offer(rule: Rule, money: Money, before: Value = None) -> Iterator[Parse]:
    yield rule, (before, money)
    if rule is not DOUBTFUL and money.amount != Number("1"):
        yield MODIFIER if rule is SUM else RANGE_MODIFIER, (before, money._replace(modifier=True))


@grammar.typed(
    rf"{SIGN}{_MARK} {{0,2}}(?!000\b)(?P<late_sign>(?<![A-Z])[-−–])?"
    rf"(?P<open>\()?(?P<number>{_BROKEN}|{AMOUNT})"
    rf"(?(open)(?:\)|(?=[^()]{{1,10}}\))(?P<unclosed>))){_SCALE_AFTER_MARK}(?(unclosed)\))"
    rf"(?: (?P<code>{'|'.join(sorted(_SURE_CODES))}|{_NAMES}))?"
    rf"(?=(?:{_JOINER}(?P=mark)? ?(?P<high>{AMOUNT})(?: ?|-)(?P<shared>{SCALE})\b)?)",
    at=_STARTS_SUM,
)
def _marked_sum(match: re.Match[str]) -> Iterator[Parse]:
    code = match["code"] or ""
    currency = _typed_currency(
        match["mark"] if code.startswith(("dollar", "euro", "pound")) else code or match["mark"]
    )
    sign = match["sign"] or match["late_sign"] or match["open"]  # Accounts bracket a loss.
    amount = _amount(match, sign)
    if currency is None or amount is None:
        return
    high = match["shared"] and not match["scale"] and numbers.amount(match["high"])
    if high and _size(amount) < _size(high):
        # "$1.2 to $1.5 billion": the scale at the end belongs to both sums.
        amount = amount._replace(scale=numbers.TYPED_SCALES[match["shared"].lower()])
    yield from _offer(_rule_for(match["mark"]), Money(amount, currency))


def _amount(match: re.Match[str], sign: str | None) -> Number | None:
    typed = re.sub(" (?=[.,])", "", match["number"])
    if match["mark"] in _POINT_GROUPS and re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{2}0", typed):
        typed = typed if match["scale"] else typed.replace(".", "")
    return numbers.amount(typed, sign, "lakh" if match["scale"] == "L" else match["scale"])


@grammar.typed(rf"{_MARK}(?P<part>{FRACTION}) (?P<scale>{SCALE_WORD})", at=_STARTS_SUM)
def _fractional_sum(match: re.Match[str]) -> Iterator[Parse]:
    if currency := _typed_currency(match["mark"]):
        yield SUM, (numbers.fraction(match["part"]), match["scale"], currency.many)


@grammar.typed(rf"{_MARK}(?P<number>[1-9]0{{0,2}})'?s", at=_STARTS_SUM)
def _notes(match: re.Match[str]) -> Iterator[Parse]:
    if currency := _typed_currency(match["mark"]):
        yield SUM, (Number(match["number"]), currency.one, "bills")


def _size(amount: Number) -> float:
    return float(f"0{amount.whole}.{amount.decimals}")


@grammar.typed(
    rf"{_MARK} ?(?P<low>{AMOUNT})(?P<low_scale>[kKmMbB]|bn)?"
    rf"(?: ?[-–] ?| to )(?P=mark)?(?P<number>{AMOUNT}){_SCALE_AFTER_MARK}(?![-%])",
    at=_STARTS_SUM,
)
def _range(match: re.Match[str]) -> Iterator[Parse]:
    low, high = numbers.amount(match["low"], scale=match["low_scale"]), _amount(match, None)
    currency = _typed_currency(match["mark"])
    if not (low and high and currency) or _rule_for(match["mark"]) is not SUM:
        return
    rises = _size(low) < _size(high) and not re.fullmatch(r"[0-9]+\.[0-9]{3}", match["low"])
    if rises or (high.scale and high.scale != low.scale):
        has_cents = len(low.decimals) == 2 and not high.scale
        start = Money(low, currency) if has_cents or not (rises or low.scale) else low
        rule = WORDED_RANGE if " to " in match[0] else RANGE
        yield from _offer(rule, Money(high, currency), (start, "to"))


@grammar.typed(
    rf"{SIGN}(?P<number>{AMOUNT}){_SCALE % ('(?!)', '(?!)')}"
    rf" ?(?P<mark>{_SIGNS}(?! ?[0-9])|[A-Z]{{3}})",
    at=rf"9 ?(?:{_SIGNS}|[A-Zkmbt9])",
)
def _sum_then_mark(match: re.Match[str]) -> Iterator[Parse]:
    currency = _typed_currency(match["mark"])
    if currency and (amount := _amount(match, match["sign"])):
        yield from _offer(_rule_for(match["mark"]), Money(amount, currency))


_COINS = {
    "l": Currency("pound", "pounds"),
    "s": Currency("shilling", "shillings"),
    "d": Currency("penny", "pence"),
    "p": Currency("penny", "pence"),
    "c": Currency("cent", "cents"),
}
_PENCE = r"(?P<d>1?[0-9])(?P<part>-1/2|½)? ?d"


@grammar.typed(
    rf"(?:[£L](?P<l>[0-9]{{1,4}})[,.]? )?(?P<s>[0-9]{{1,2}})s(?:\.?,? {_PENCE})?\.?", at="9s|£|L$"
)
@grammar.typed(rf"{_PENCE}\.?", at="9(?:[-d½]| d)")
def _old(match: re.Match[str]) -> Iterator[Parse]:
    found = match.groupdict()
    coins: list[Value] = [Money(Number(found[c]), _COINS[c]) for c in "lsd" if found.get(c)]
    yield (
        OLD if coins[1:] or found["part"] else OLD_COIN,
        (*coins, "halfpenny" if found["part"] else None),
    )


@grammar.typed(rf"(?P<number>{AMOUNT})(?P<coin>[pc])", at="9[pc]")
@grammar.typed(r"(?<![\w-])(?P<coin>L)(?P<number>[1-9][0-9]*(?:,[0-9]{3})*)", at="L$")
@grammar.typed(rf"(?P<number>{AMOUNT})(?P<coin>l)\.(?= [a-z])", at=r"9l\.")
def _coins(match: re.Match[str]) -> Iterator[Parse]:
    """Read 50p and 50c, and pounds as old books print them."""
    if amount := numbers.amount(match["number"]):
        yield COINS, Money(amount, _COINS[match["coin"].lower()])


@grammar.typed(rf"(?:US ?)?{_SIGNS}'?000(?:'?s)?(?![,.]?[0-9])", at=_STARTS_SUM)
def _thousands(match: re.Match[str]) -> Iterator[Parse]:
    """Read the head of a column in accounts."""
    if currency := _typed_currency(match[0].partition("0")[0].replace(" ", "").rstrip("'")):
        yield THOUSANDS, ("thousands of", currency.many)


@grammar.typed(r"\S", at=r"(?:\$|[^\0-\x7f])$")
def _name(match: re.Match[str]) -> Iterator[Parse]:
    """Name a sign that has no amount."""
    if unicodedata.category(match[0]) == "Sc" and (currency := _typed_currency(match[0])):
        yield NAME, currency.one
        yield NAMES, currency.many


grammar.token(_token, shapes="mixed other")
