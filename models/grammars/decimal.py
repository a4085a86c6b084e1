"""DECIMAL: a number with a decimal point, a scale such as "million", or an exponent.

-0.07       minus zero point zero seven
2,5         two point five
3bn         three billion
1e-5        one times ten to the power of minus five
"""

import re
import unicodedata
from collections.abc import Iterator

from sayable.models.grammars.common import numbers, units
from sayable.models.grammars.common.grammar import IN_TOKEN, LIKELY, Grammar, Parse, is_token, piece
from sayable.models.grammars.common.numbers import AMOUNT, RAISED, SCALE, SCALE_WORD, SIGN, TAIL
from sayable.models.grammars.common.units import SYMBOL
from sayable.models.values import Digits, Measure, Number, Pairs

grammar = Grammar("DECIMAL")
NUMBER = grammar.rule("number", required=True)
SCALE_LETTER = grammar.rule("scale_letter", threshold=LIKELY)  # 5k, 2m
SCALE_MARK = grammar.rule("scale_mark", whole=True)  # 3bn, 5 mln
COMMA = grammar.rule("comma", required=True, corpus=NUMBER)  # 2,5
NO_POINT = grammar.rule("no_point", threshold=LIKELY)  # .312
SCIENTIFIC = grammar.rule("scientific", whole=True)
PRICE = grammar.rule("price", threshold=LIKELY)  # The total is 26.50
LABEL = grammar.rule("label", threshold=LIKELY, shares="name")  # 101.5 FM
MILLIONS = grammar.rule("millions", threshold=LIKELY)  # 5mm shares
JOINED = grammar.rule("joined", threshold=LIKELY, shares="joined")  # 2 400bn


@grammar.typed(
    rf"""
    {SIGN} (?P<number> {numbers.NUMBER} )
    (?: {IN_TOKEN} [ ]? (?P<scale> {SCALE_WORD} ) )?    # A token includes its scale word.
    """,
    verbose=True,
    at="9",
    figure=".*[.,·].*",
    examples={"-0.07": "minus zero point zero seven", "2,5": "two point five"},
    corpus={"06.5,": "six point five", "12 Billion": "twelve billion"},
    tail=TAIL,
    shapes="mixed",
)
def _decimal(match: re.Match[str]) -> Iterator[Parse]:
    """Read a number with a decimal point or a decimal comma."""
    typed = numbers.digits_of(match)
    amount = numbers.amount(typed, match["sign"], match["scale"])
    if is_token(match) and not ("." in typed or match["scale"]):  # In the corpus, 2,5 is a list.
        return
    if amount and (amount.decimals or amount.scale):
        yield COMMA if typed.endswith(f",{amount.decimals}") else NUMBER, amount


@grammar.typed(
    r"(?<![\w.)])\.(?P<digits>[1-9][0-9]{1,2}|0[1-9][0-9])",
    at="9",
    figure=r"\.999?",
    examples={"hit .312": "three twelve", "a .38 revolver": "thirty eight"},
)
def _no_point(match: re.Match[str]) -> Iterator[Parse]:
    """Read a batting average or a caliber, whose point is not said."""
    yield NO_POINT, Pairs(match["digits"])


@grammar.typed(
    r"""
    (?<![$£€]) (?P<whole> [1-9][0-9]{0,2} | [1-9][0-9]{0,2} ,? [0-9]{3} (?=\.00) )
    \. (?P<cents> [0-9]{2} ) (?![ ]?%)
    """,
    verbose=True,
    at="9",
    figure=r"[9,]+\.99",
    examples={"26.50": "twenty six fifty", "6.00 each": "six", "2,000.00": "two thousand"},
)
def _price(match: re.Match[str]) -> Iterator[Parse]:
    """Read a price that has no currency sign."""
    cents = match["cents"]
    yield PRICE, (numbers.amount(match["whole"]), None if cents == "00" else Pairs(cents))


@grammar.typed(
    r"(?P<whole> [1-9][0-9]{2,7} ) \. (?P<decimals> [0-9]{1,4} )",
    verbose=True,
    at="9",
    figure=r"9{3,8}\.9{1,4}",
    examples={
        "101.5 FM": "one oh one point five",
        "§ 226.19": "two twenty six point nineteen",
        "deal 54916.1": "five four nine one six point one",
    },
)
def _label(match: re.Match[str]) -> Iterator[Parse]:
    """Read the number of a section, a radio station or a record, which is not an amount."""
    whole = Digits(match["whole"]) if match["whole"][4:] else Pairs(match["whole"])
    yield LABEL, (whole, "point", Pairs(match["decimals"]))


@grammar.typed(
    rf"""
    {SIGN} (?P<number> {AMOUNT} ) [ ]?
    (?! {SCALE_WORD} | m[mM] | [kmbKMB]& | [CL] )   # Not 5 million, 5 mm, 5 M&Ms or 5 CR.
    (?P<scale> {SCALE} )
    """,
    verbose=True,
    at="9(?: ?[kKmMbBtTcl]| [ 9])",
    examples={"250k": "two hundred fifty thousand", "1.5 bln": "one point five billion"},
)
def _scaled(match: re.Match[str]) -> Iterator[Parse]:
    """Read a number with an abbreviated scale."""
    if amount := numbers.amount(match["number"], match["sign"], match["scale"]):
        is_sure = match["scale"].lower() in ("bn", "bln", "mln", "mn", "tn", "trn", "trln")
        rule = SCALE_MARK if is_sure else SCALE_LETTER
        yield JOINED if " " in match["number"] else rule, amount


@grammar.typed(
    rf"{SIGN}(?P<number>{numbers.FIGURE})[ ]?(?:mm|MM)",
    at="9 ?[mM]",
    examples={"2.5MM shares": "two point five million"},
)
def _millions(match: re.Match[str]) -> Iterator[Parse]:
    """Read the bankers' mark for a million, which is more often millimeters."""
    if amount := numbers.amount(match["number"], match["sign"], "million"):
        yield MILLIONS, amount


_AT_SCIENTIFIC = rf"9(?: ?[eEx×*·]|[\^⁻]|{RAISED})"
_TIMES_TEN = "[ ]?[x×*·][ ]?10"
_SCIENTIFIC = piece(rf"""
    (?<![\w.\#]) {SIGN} (?P<number> [0-9]{{1,3}} (?: \.[0-9]{{1,15}} )? )
    (?: (?: e | E(?=[-+]) | (?<=\.[0-9])E                           # 1e5  1E-5  1.5E5
          | {_TIMES_TEN} (?: \^ | (?<!·10) (?=[-−][0-9]+\b(?![ ]?=)) )  # 3 x 10^8  3 x 10-8
        )
        (?P<open> \( )? (?P<power> [-+−–]? [0-9]{{1,3}} ) (?(open) \) )
      | {_TIMES_TEN} (?P<raised> ⁻? {RAISED}{{1,3}} )               # 6.02×10²³
    )
    (?!\w)
""")


@grammar.typed(
    rf"{_SCIENTIFIC}(?P<unit>)",
    at=_AT_SCIENTIFIC,
    examples={"1e-5": "one times ten to the power of minus five"},
)
@grammar.typed(
    rf"{_SCIENTIFIC}[ ](?!in\b)(?P<unit>{SYMBOL}(?:/{SYMBOL})?)",
    at=_AT_SCIENTIFIC,
    examples={"3×10⁸ m/s": "three times ten to the power of eight meters per second"},
)
def _scientific(match: re.Match[str]) -> Iterator[Parse]:
    """Read scientific notation, with any unit after it."""
    power = match["power"] or unicodedata.normalize("NFKC", match["raised"])
    exponent = Number(str(numbers.integer(power)), negative=power[0] in "-−–")
    value = numbers.amount(match["number"], match["sign"]), "times ten to the power of", exponent
    if not match["unit"]:
        yield SCIENTIFIC, value
    elif unit := units.first_sense(match["unit"]):
        yield SCIENTIFIC, (value, Measure(None, unit))


# Quirks of the corpus.


@grammar.token("[0-9]{1,3}", shapes="integer", examples={"48": "forty eight"})
def _token_whole(match: re.Match[str]) -> Iterator[Parse]:
    """The corpus labels a short whole number DECIMAL when the next token is its scale."""
    yield NUMBER, numbers.number(match[0])


@grammar.token(
    r"(?P<number> [0-9]{1,3} (?: \.[0-9]{1,3} )? ) (?P<scale> [kKmMB] | bn )",
    verbose=True,
    shapes="mixed",
    examples={"40k": "forty thousand"},
)
def _token_scaled(match: re.Match[str]) -> Iterator[Parse]:
    """In a token, a letter after a space is a unit and never a scale."""
    scale = numbers.SCALES[match["scale"].lower()]
    yield SCALE_LETTER, numbers.number(match["number"], scale=scale)
