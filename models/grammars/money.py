"""MONEY: an amount with a currency before or after it.

    $3.16           three dollars and sixteen cents
    €2.5bn          two point five billion euros
    40 CHF          forty Swiss francs
    $5-10 million   five to ten million dollars

The main patterns also read corpus tokens. `common/currencies.py` has the marks. `prices.py` and
`coins.py` have the class's other forms.
"""

import re
from collections.abc import Iterator, Mapping

from sayable.models.grammars.common import currencies, numbers
from sayable.models.grammars.common.currencies import CURRENCY_SIGN, MARK
from sayable.models.grammars.common.grammar import (
    IN_TEXT,
    IN_TOKEN,
    LIKELY,
    Grammar,
    Parse,
    Rule,
    is_token,
    piece,
)
from sayable.models.grammars.common.numbers import (
    AMOUNT,
    NUMBER,
    NUMBER_OR_SPACED,
    SCALE,
    SIGN,
    SPACED,
    size,
)
from sayable.models.grammars.common.variants import variants
from sayable.models.values import Currency, Money, Number, Value

grammar = Grammar("MONEY")
SUM = grammar.rule("sum", whole=True, shares="plural")
RANGE = grammar.rule("range", whole=True, shares="plural")  # $5-10
WORDED_RANGE = grammar.rule("worded_range", shares="plural", corpus=False)  # $5 to $10
MODIFIER = grammar.rule("modifier", shares="modifier", corpus=False)  # a $5 bill
RANGE_MODIFIER = grammar.rule("range_modifier", shares="modifier", corpus=False)
DOUBTFUL = grammar.rule("doubtful", threshold=LIKELY, corpus=SUM)  # TRY 5, a code or a word

# These change the amount as written, so they always compete with it.
_SUMS, _RANGES = (SUM, MODIFIER, DOUBTFUL), (RANGE, WORDED_RANGE, RANGE_MODIFIER)
_SHARED_SCALE = variants(grammar, "shared_scale", _SUMS)  # The $1 of "$1 to $2 billion"
_JOINED = variants(grammar, "joined", _SUMS + _RANGES)  # $2 400
_THOUSANDS_POINT = variants(grammar, "thousands_point", _SUMS + _RANGES)  # €1.650
_SPACED_DASH = variants(grammar, "spaced", [RANGE])  # $2 - 3 million
# €1.234 and $25.000, where a thousands point is less likely
RARE_POINT = grammar.rule("rare_point", threshold=LIKELY, shares="thousands_point plural")

_NOT_A_SCALE = piece(r"""
    (?<=[- ]) (?: [tT]\b | mill\b                     # $5 t-shirt
                | [kmbKMB] (?: [-&'] | /[A-Z]\b ) )   # $5 K-pop, £10 M&S voucher, $30 B/W
""")
BEFORE_SCALE = rf"(?:[ ]{{0,2}}|-[ ]?)(?!{_NOT_A_SCALE})"
RUPEE = "(?P<rupee>(?=[₹₨৳]|(?i:rs|tk)|INR))?"  # Matches no text. OPTIONAL_SCALE tests it.
OPTIONAL_SCALE = piece(rf"""
    (?: {BEFORE_SCALE}
        (?P<scale> (?(rupee) (?: {SCALE} | L )       # After rupees, L is a lakh.
                           | (?!(?i:cr)\b) {SCALE} ) # Elsewhere, CR is a credit and not a crore.
        ) (?![A-Za-z])
    )?+
""")
NAMED_AGAIN = "(?:dollar|euro|pound)s?"  # $5 million dollars
_CODE = "|".join((*currencies.SURE_CODES, NAMED_AGAIN, "US[ ]dollars"))

# Corpus tokens have more marks, in any case. The table of currencies decides what is one.
_MARK = rf"(?P<mark>{IN_TEXT}{MARK}|{IN_TOKEN}[^-0-9 .]{{1,5}}(?:\.(?<=[a-zA-Z]\.))?)"
_TAIL = "[ ]{0,2}(?:[ ][AI])?[,.]?[ ]?"
_POINT_OR_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_BROKEN = r"[0-9]{1,3}[ ][.,][0-9]{1,3}(?:[.,][0-9]+)*"  # Text from a PDF has "SEK5 .8".


def _mark_first(number: str) -> str:
    """Build the pattern of an amount after its mark, given the pattern of its digits."""
    return piece(rf"""
    {SIGN} {RUPEE} {_MARK} [ ]{{0,2}}
    (?!000\b)
    (?P<late_sign> (?<![A-Z]) [-−–] )?                          # $-50
    (?P<open> \( )?                                             # Accounts put a loss in brackets,
    (?P<number> {number} )
    (?(open) (?: \) | (?=[^()]{{1,10}}\)) (?P<unclosed>) ) )    # as in $(9.8) million
    {OPTIONAL_SCALE}
    (?(unclosed) \) )                                           # or $(9.8 million).
    (?: [ ] (?P<code> {_CODE} | reais | pesos ) )?              # $5 CAD, $5 million dollars
    (?=                                                         # A later amount with a scale.
        (?: (?: [ ]?[-–—][ ]? | [ ](?:to|and|or)[ ] ) (?P=mark)? [ ]?
            (?P<high> {AMOUNT} ) (?: [ ]? | - ) (?P<high_scale> {SCALE} ) \b
        )?
    )
    """)


def _currency(match: re.Match[str], mark: str) -> Currency | None:
    """Look up a mark. The labels name many currencies differently from how people do."""
    return currencies.in_corpus(mark) if is_token(match) else currencies.typed(mark)


def _is_doubtful(match: re.Match[str]) -> bool:
    """Tell whether a mark may be no currency. Beside a small number, INR is a blood test."""
    is_small = not match["scale"] and re.fullmatch(r"1?[0-9](?:\.[0-9]+)?", match["number"])
    return currencies.is_doubtful(match["mark"]) or bool(match["mark"] == "INR" and is_small)


def parse_amount(match: re.Match[str], digits: str) -> Number | None:
    """Parse some digits with the sign and the scale that a match found."""
    found = match.groupdict()
    sign = found.get("sign") or found.get("late_sign") or found.get("open")
    return numbers.amount(digits, sign, "lakh" if found["scale"] == "L" else found["scale"])


def _amounts(match: re.Match[str]) -> Iterator[tuple[Number, Mapping[Rule, Rule]]]:
    """Yield each value that an amount may have, with the variants that offer it, if any."""
    typed = numbers.digits_of(match)
    if amount := parse_amount(match, typed.replace(" .", ".").replace(" ,", ",")):
        yield amount, _JOINED if numbers.may_be_two(typed) else {}
    if amount and _POINT_OR_THOUSANDS.fullmatch(typed) and not (amount.scale or is_token(match)):
        thousands = amount._replace(whole=typed.replace(".", ""), decimals="")
        is_usual = match["mark"] in currencies.WITH_THOUSANDS_POINT
        if is_usual and typed.endswith("0"):
            yield thousands, _THOUSANDS_POINT
        elif is_usual or typed.endswith("00"):
            yield thousands, dict.fromkeys(_SUMS + _RANGES, RARE_POINT)


def _offer(
    rule: Rule, variant: Mapping[Rule, Rule], money: Money, before: Value = None
) -> Iterator[Parse]:
    """Offer an amount as a noun ("five dollars") and as a modifier ("a five dollar bill")."""
    yield variant.get(rule, rule), (before, money)
    modifier = MODIFIER if rule is SUM else RANGE_MODIFIER
    modifier = variant.get(modifier, modifier)
    if rule is not DOUBTFUL and money.amount != Number("1") and modifier is not RARE_POINT:
        yield modifier, (before, money._replace(modifier=True))


@grammar.typed(
    _mark_first(NUMBER),
    at=currencies.first_tokens,
    examples={
        "$3.16": "three dollars and sixteen cents",
        "a $20 note": "twenty dollar",
        "-€2.5bn": "minus two point five billion euros",
        "$(9.8) million": "minus nine point eight million dollars",
        "$5 CAD": "five Canadian dollars",
        "€1.650": ("one point six five zero euros", "one thousand six hundred fifty euros"),
        "$2 and 3 million": ("two dollars", "two million dollars"),
    },
    corpus={
        "NZ$ 9m": "nine million dollars",
        "€1.099,50": "one thousand ninety nine euros and fifty cents",
    },
    tail=_TAIL,
    shapes="mixed",
)
@grammar.typed(
    _mark_first(f"{_BROKEN}|{SPACED}"),
    at=currencies.first_tokens,
    examples={
        "$2 400": "two thousand four hundred dollars",
        "$5 .80": "five dollars and eighty cents",
    },
)
def _sum(match: re.Match[str]) -> Iterator[Parse]:
    """Read an amount after its mark."""
    mark, code = match["mark"], match["code"]
    currency = _currency(match, mark)
    if currency and code and not re.fullmatch(NAMED_AGAIN, code):  # $5 CAD
        currency = _currency(match, code)
    if currency is None:
        return
    rule = DOUBTFUL if _is_doubtful(match) else SUM
    high = match["high"] and not match["scale"] and numbers.amount(match["high"])
    for amount, variant in _amounts(match):
        yield from _offer(rule, variant, Money(amount, currency))
        if high and size(amount) < size(high):
            shared = amount._replace(scale=numbers.TYPED_SCALES[match["high_scale"].lower()])
            yield from _offer(rule, _SHARED_SCALE, Money(shared, currency))


@grammar.typed(
    rf"""
    {SIGN} (?P<number> {NUMBER_OR_SPACED} )
    (?: {BEFORE_SCALE} (?P<scale> {SCALE} ) (?![A-Za-z]) )?+
    (?: [ ]? | {IN_TOKEN} [ ]{{2}} )
    (?P<mark> {CURRENCY_SIGN} (?![ ]?[0-9]) | [A-Z]{{3}} | {IN_TEXT} (?: usd | eur | gbp )
            | {IN_TOKEN} [^0-9 ,]{{1,30}}? )
    """,
    verbose=True,
    at=rf"9(?: ?(?:{CURRENCY_SIGN}|[A-Zkmbtclqegu9])|[- ] |-[A-Za-z])",
    examples={
        "3,20 €": "three euros and twenty cents",
        "2.5m USD": "two point five million US dollars",
    },
    corpus={"5 million yen": "five million yen"},
    tail=_TAIL,
    shapes="mixed",
)
def _sum_then_mark(match: re.Match[str]) -> Iterator[Parse]:
    """Read an amount before its mark."""
    if currency := _currency(match, match["mark"]):
        rule = DOUBTFUL if _is_doubtful(match) else SUM
        for amount, variant in _amounts(match):
            yield from _offer(rule, variant, Money(amount, currency))


@grammar.typed(
    rf"""
    {RUPEE} {_MARK} [ ]?
    (?P<low> {NUMBER_OR_SPACED} ) (?P<low_scale> [kKmMbB] | bn )?
    (?P<link> [ ]?[-–][ ]? | [ ]to[ ] )
    (?P=mark)? (?P<number> {NUMBER_OR_SPACED} ) {OPTIONAL_SCALE} (?![-%])
    (?: {IN_TEXT} [ ] {NAMED_AGAIN} \b )?
    """,
    verbose=True,
    at=currencies.first_tokens,
    examples={
        "$5-10 million": "five to ten million dollars",
        "£20 to £35": "twenty to thirty five pounds",
        "$6 to $7 billion dollars": "six to seven billion dollars",
        "$100-$1M": "one hundred dollars to one million dollars",
    },
    corpus={"€20–30": "twenty to thirty euros"},
    tail=_TAIL,
    shapes="mixed",
)
def _range(match: re.Match[str]) -> Iterator[Parse]:
    """Read a rising range, and name its currency only once where that is clear."""
    low = numbers.amount(numbers.digits_of(match, "low"), scale=match["low_scale"])
    currency = _currency(match, match["mark"])
    if not (low and currency) or (_is_doubtful(match) and not is_token(match)):
        return
    rule = WORDED_RANGE if match["link"] == " to " else RANGE
    for high, high_variant in _amounts(match):
        rises = size(low) < size(high) and not re.fullmatch(r"[0-9]+\.[0-9]{3}", match["low"])
        if is_token(match):  # The labels read any range, and always name its currency once.
            yield rule, (low, "to", Money(high, currency))
        elif rises or (high.scale and high.scale != low.scale):
            has_cents = len(low.decimals) == 2 and not high.scale
            start = Money(low, currency) if has_cents or not (rises or low.scale) else low
            variant = _JOINED if numbers.may_be_two(match["low"]) else high_variant
            variant = variant or (_SPACED_DASH if " " in match["link"] else {})
            yield from _offer(rule, variant, Money(high, currency), (start, "to"))


@grammar.token(
    r"""
    (?P<number> [0-9]{1,9} (?: \.[0-9]+ )? ) [ ]?
    (?P<scale> [kKmMbB] | bn ) (?P<mark> [A-Za-z]{2,5} ) [,.]? [ ]?
    """,
    verbose=True,
    shapes="mixed",
    examples={"3 MSEK": "three million swedish kronor"},
)
def _token_fused(match: re.Match[str]) -> Iterator[Parse]:
    """Read a token whose scale is joined to its currency's code."""
    if currency := currencies.in_corpus(match["mark"]):
        scale = numbers.SCALES[match["scale"].lower()]
        yield SUM, Money(numbers.number(match["number"], scale=scale), currency)
