"""More of MONEY: amounts in the notations of accounts, exchanges and advertisements.

($42.00)        minus forty two dollars
$25 1/4         twenty five and a quarter dollars
£35pp           thirty five pounds per person
R400bn          four hundred billion rand
"""

import re
from collections.abc import Iterator

from sayable.models.grammars.common import currencies, numbers
from sayable.models.grammars.common.currencies import COMMON_SIGN, MARK
from sayable.models.grammars.common.grammar import LIKELY, Parse
from sayable.models.grammars.common.numbers import FIGURE, FRACTION, SCALE, SCALE_WORD
from sayable.models.grammars.money import (
    BEFORE_SCALE,
    MODIFIER,
    NAMED_AGAIN,
    OPTIONAL_SCALE,
    RUPEE,
    SUM,
    grammar,
    parse_amount,
)
from sayable.models.values import Money, Number

COMMA_JOINED = grammar.rule("comma_joined", threshold=LIKELY, shares="joined plural")  # £318, 204
LOSS = grammar.rule("loss", threshold=LIKELY)  # ($42.00)
QUOTED = grammar.rule("quoted", threshold=LIKELY)  # $25 1/4
PERIODIC = grammar.rule("periodic", shares="plural")  # £35pp
LOCAL = grammar.rule("local", threshold=LIKELY)  # R400bn
MULTIBUY = grammar.rule("multibuy", threshold=LIKELY)  # 2/$5
SLANG = grammar.rule("slang")  # $5 bucks
MILL = grammar.rule("mill", threshold=LIKELY)  # $10 mill

_PERIODS = {
    "pp": "per person",
    "pw": "per week",
    "pa": "per annum",
    "ph": "per hour",
    "pm": "per month",
    "pcm": "per calendar month",
    "pppn": "per person per night",
    "pn": "per night",
    "p/h": "per hour",
    "p/w": "per week",
    "p/m": "per month",
    "p/a": "per annum",
}


def _money(match: re.Match[str]) -> Money | None:
    """Parse the mark, number and scale of a match. The number may have stray spaces."""
    currency = currencies.typed(match["mark"])
    amount = parse_amount(match, match["number"].replace(" ", ""))
    return Money(amount, currency) if amount and currency else None


@grammar.typed(
    rf"""
    {RUPEE} (?P<mark> {MARK} ) [ ]?
    (?P<number> [1-9][0-9]{{0,2}} (?: ,[0-9]{{3}} )*
        (?: ,[ ][0-9]{{3}} (?: ,[ ]?[0-9]{{3}} )* (?: \.[0-9]+ )?
          | \.[ ][0-9]{{1,2}} (?= [ ]{SCALE_WORD} )       # $2. 1 billion
        )
    ) {OPTIONAL_SCALE}
    """,
    verbose=True,
    at=currencies.first_tokens,
    examples={"$45, 300": "forty five thousand three hundred dollars"},
)
def _comma_joined(match: re.Match[str]) -> Iterator[Parse]:
    """Read an amount with a stray space after a comma or a point."""
    if money := _money(match):
        yield COMMA_JOINED, money


@grammar.typed(
    rf"\( {RUPEE} (?P<mark> {MARK} ) [ ]? (?P<number> {FIGURE} ) {OPTIONAL_SCALE} \)",
    verbose=True,
    at=r"\(",
    examples={"($42.00)": "minus forty two dollars"},
)
def _loss(match: re.Match[str]) -> Iterator[Parse]:
    """Read brackets as a minus sign, as accounts mean them."""
    if money := _money(match):
        yield LOSS, money._replace(amount=money.amount._replace(negative=True))


@grammar.typed(
    rf"(?P<mark> {MARK} ) (?P<part> {FRACTION} ) [ ] (?P<scale> {SCALE_WORD} )",
    verbose=True,
    at=currencies.first_tokens,
    examples={"£2½ billion": "two and a half billion pounds"},
)
def _fractional_sum(match: re.Match[str]) -> Iterator[Parse]:
    """Read a fraction of a scale."""
    if currency := currencies.typed(match["mark"]):
        yield SUM, (numbers.fraction(match["part"]), match["scale"], currency.many)


@grammar.typed(
    r"""
    [$] (?: (?P<dollars> [0-9]{1,2} ) \. (?= [0-9]{2} [- ] ) )?
    (?P<part> [0-9]{1,3} [- ] [1-9][0-9]? / (?: [248] | 16 | 32 ) ) (?! /[0-9] )
    """,
    verbose=True,
    at=r"\$",
    examples={
        "$25 1/4": "twenty five and a quarter dollars",
        "$2.84-1/2": "two dollars eighty four and a half cents",
    },
)
def _quoted(match: re.Match[str]) -> Iterator[Parse]:
    """Read a price with a fraction of a dollar or a cent, as exchanges quote it."""
    part, dollar = numbers.fraction(match["part"]), currencies.typed("$")
    if dollar and match["dollars"]:
        yield QUOTED, (Money(Number(match["dollars"]), dollar), part, dollar.coins)
    elif dollar:
        yield QUOTED, (part, dollar.many)


@grammar.typed(
    rf"""
    (?P<mark> {COMMON_SIGN} ) (?P<number> {FIGURE} ) \+
    (?: {BEFORE_SCALE} (?P<scale> {SCALE_WORD} | mil | bn | [kKMB] ) \b )?
    (?: [ ] {NAMED_AGAIN} )? (?<! \+ )
    """,
    verbose=True,
    at=COMMON_SIGN,
    examples={
        "$100+ million": "one hundred plus million dollars",
        "$20+ dollars": "twenty plus dollars",
    },
)
def _at_least(match: re.Match[str]) -> Iterator[Parse]:
    """Read a plus sign that comes between an amount and its scale or its currency's name."""
    if money := _money(match):
        amount, currency, _ = money
        words = (amount._replace(scale=""), "plus", amount.scale)
        yield SUM, (words, currency.many)
        yield MODIFIER, (words, currency.one)


@grammar.typed(
    rf"""
    (?P<mark> {COMMON_SIGN} ) (?P<number> {FIGURE} ) (?P<scale> [kK] )?
    [ ]? (?P<period> {"|".join(_PERIODS)} )
    """,
    verbose=True,
    at=COMMON_SIGN,
    examples={
        "£35pp": "thirty five pounds per person",
        "£30k pa": "thirty thousand pounds per annum",
    },
)
def _periodic(match: re.Match[str]) -> Iterator[Parse]:
    """Read a price with an abbreviated period, as British advertisements write it."""
    if money := _money(match):
        yield PERIODIC, (money, _PERIODS[match["period"]])


@grammar.typed(
    r"(?P<mark>£)(?P<number>[0-9]{1,4}\.[0-9]{2})(?P<scale>)p(?![/.]\w)",
    at="£",
    examples={"£8.70p": "eight pounds seventy"},
)
def _pounds_and_pence(match: re.Match[str]) -> Iterator[Parse]:
    """Read a price that has the marks of both pounds and pence."""
    if money := _money(match):
        yield SUM, money


@grammar.typed(
    rf"""
    (?! [A-Z] [0-9]+ (?! [0-9] | [,.][0-9] | [ ]?{SCALE}\b ) )      # R5 and N95 are names.
    {RUPEE} (?P<mark> {currencies.LOCAL_MARK} ) (?: (?<=..) \.?[ ]? )?
    (?P<number> {FIGURE} ) {OPTIONAL_SCALE}
    """,
    verbose=True,
    at=f"{currencies.LOCAL_MARK}$",
    examples={"R400bn": "four hundred billion rand", "RM 50": "fifty ringgit"},
)
@grammar.typed(
    rf"(?P<number>{FIGURE})(?P<scale>)[ ]?(?P<mark>kr|zł|fr)",
    at="9 ?[kzf]",
    examples={"20 zł": "twenty zlotys"},
)
def _local(match: re.Match[str]) -> Iterator[Parse]:
    """Read an amount whose currency is abbreviated in letters."""
    if amount := parse_amount(match, match["number"]):
        yield LOCAL, Money(amount, currencies.local(match["mark"]))


@grammar.typed(
    r"(?<![\w$.,/]) (?P<count> [2-9] | 10 ) / (?= [$£€][0-9] )",
    verbose=True,
    at="9/",
    figure="99?",
    examples={"2/$5": "two for"},
)
def _multibuy(match: re.Match[str]) -> Iterator[Parse]:
    """Read how many items a shop sells for the price that follows."""
    yield MULTIBUY, (Number(match["count"]), "for")


@grammar.typed(
    rf"[$£](?P<number>{FIGURE})(?=[ ](?:bucks|quid)\b)", at="[$£]", examples={"$20 bucks": "twenty"}
)
def _slang(match: re.Match[str]) -> Iterator[Parse]:
    """Omit a sign whose currency is named again in slang."""
    if amount := numbers.amount(match["number"]):
        yield SLANG, amount


@grammar.typed(
    rf"(?P<mark>{COMMON_SIGN})(?P<number>{FIGURE})[ ]mill",
    at=COMMON_SIGN,
    examples={"$10 mill": "ten million dollars"},
)
def _mill(match: re.Match[str]) -> Iterator[Parse]:
    """Read "mill" as million. It may also be a mill at that price."""
    currency = currencies.typed(match["mark"])
    if currency and (amount := numbers.amount(match["number"], scale="million")):
        yield MILL, Money(amount, currency)
