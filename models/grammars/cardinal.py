"""CARDINAL: a whole number, in digits, Roman numerals or a character of its own.

-1,204      minus one thousand two hundred four
12 500      twelve thousand five hundred
XIV         fourteen
④           four
"""

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction as Ratio

from sayable.models.grammars.common import numbers
from sayable.models.grammars.common.grammar import (
    IN_TEXT,
    IN_TOKEN,
    LIKELY,
    Grammar,
    Parse,
    is_token,
    preceded_by,
)
from sayable.models.grammars.common.numbers import RAISED, ROMAN, SIGN, TAIL
from sayable.models.values import PAUSE, Fraction, Letters, Number, Pairs, Suffixed, Value, joined

grammar = Grammar("CARDINAL")
NUMBER = grammar.rule("number", required=True, shares="count")
ROMAN_NUMERAL = grammar.rule("roman", shares="numeral")
NEGATIVE = grammar.rule("negative", required=True, corpus=NUMBER)
SPACED = grammar.rule("spaced", shares="count joined")  # 2 500
SURELY_SPACED = grammar.rule("surely_spaced", whole=True)  # 2 000
LIST = grammar.rule("list", required=True, corpus=False)  # 1,2,3
CHARACTER = grammar.rule("character", required=True)
# 12 500 and 1 250 300, which are usually one number.
GROUPED = grammar.rule("grouped", shares="joined count", split_from=SURELY_SPACED)
# 12.480.316, which is a count far more often than it is a version.
POINT_GROUPED = grammar.rule(
    "point_grouped", required=True, shares="count", split_from=NUMBER, corpus=False
)
THOUSANDS_POINT = grammar.rule(
    "thousands_point", threshold=LIKELY, shares="thousands_point", corpus=False
)
CONTINUED = grammar.rule("continued", threshold=LIKELY)  # 12(a)-3 and -4
SUSPENDED = grammar.rule("suspended", threshold=LIKELY)  # COX-1 and -2
AFTER_ARTICLE = grammar.rule("after_article", shares="count")  # a 100
COMMA_JOINED = grammar.rule("comma_joined", threshold=LIKELY, shares="joined count")
# CLI, XL and the V of V60, which are usually letters.
RARE_ROMAN = grammar.rule(
    "rare_roman", threshold=0.8, shares="numeral", split_from=ROMAN_NUMERAL, corpus=ROMAN_NUMERAL
)
SLASHED_RANGE = grammar.rule("slashed_range", threshold=LIKELY)  # 15/20 minutes
SPREAD = grammar.rule("spread", threshold=LIKELY)  # 46.40/46.50
RACE = grammar.rule("race", threshold=LIKELY)  # the 1500m
OCCASIONS = grammar.rule("occasions", threshold=LIKELY)  # a 4x champion

_CITATION = re.compile(r"\w\)-[0-9]")
_HYPHENATED_NAME = re.compile(r"[A-Za-z0-9]-[0-9]{1,3}(?:, -[0-9]{1,3})*(?:,|,? and|,? or) \Z")
_INITIALS = re.compile("l?|.?[CDM]|[CDM].")  # C, DC, MD
_USUALLY_LETTERS = re.compile(
    r"""
    (?: XL | [CDM].. ) \b       # XL, CLI
  | [A-Za-z]+ [0-9]             # V60
  | (?<=[0-9]) [A-Za-z]         # 60V
    """,
    re.VERBOSE,
)
_BEFORE_SCALE = re.compile(f" {numbers.SCALE_WORD}")
_YEAR = re.compile("(?:19|20)[0-9]{2}")


@grammar.typed(
    rf"{SIGN}(?P<number>{numbers.NUMBER})",
    at="9",
    examples={
        "-1,204": "minus one thousand two hundred four",
        "1.250.000": "one million two hundred fifty thousand",
        "25.000": "twenty five thousand",
        "1,2,3": "one, two, three",
        "1986,87,89": "nineteen eighty six, eighty seven, eighty nine",
    },
    corpus={"013": "thirteen", "1, 200, ": "one thousand two hundred"},
    tail=TAIL,
    shapes="integer mixed",
)
def _figure(match: re.Match[str]) -> Iterator[Parse]:
    """Read a run of digits and separators as one whole number, or else as a list."""
    typed = numbers.digits_of(match)
    if typed.isdigit() and not match["sign"]:  # Most numbers need no more work.
        yield NUMBER, Number(typed)
        return
    amount = numbers.amount(typed, match["sign"])
    if amount and not amount.decimals:
        yield NEGATIVE if amount.negative else POINT_GROUPED if "." in typed else NUMBER, amount
    elif not amount or ("," in typed and "." not in typed):
        if amount and _BEFORE_SCALE.match(match.string, match.end()):  # 1,5 million is a decimal.
            return
        items = re.split(r"[,·']" if "," in typed else r"(?!^)[.·']", typed)
        yield LIST, ("minus" if match["sign"] else None, joined(PAUSE, map(_list_item, items)))
    elif thousands := numbers.with_thousands_point(typed, match["sign"]):
        yield THOUSANDS_POINT, thousands


def _list_item(typed: str) -> Value:
    return (
        Pairs(typed) if _YEAR.fullmatch(typed) else numbers.amount(typed) or numbers.digits(typed)
    )


@grammar.typed(
    rf"{SIGN}(?<![A-Z])(?P<number>{numbers.SPACED})",  # Not the 4 of "CD4 350".
    at="9 [9 ]",
    examples={"2 000": "two thousand", "12 500": "twelve thousand five hundred"},
)
def _spaced(match: re.Match[str]) -> Iterator[Parse]:
    """Read groups of three digits after spaces as one number."""
    typed = match["number"]
    if amount := numbers.amount(typed, match["sign"]):
        if not numbers.may_be_two(typed):
            yield SURELY_SPACED, amount
        else:
            yield GROUPED if numbers.is_probably_one(typed) else SPACED, amount


@grammar.typed(
    r"[1-9][0-9]{0,2} (?: ,[ ]?[0-9]{3} )* ,[ ]0[0-9]{2}",
    verbose=True,
    at="9,[ 9]",
    examples={"40, 000": "forty thousand"},
)
def _comma_joined(match: re.Match[str]) -> Iterator[Parse]:
    """Read a number with a stray space after a comma. Its last group cannot stand alone."""
    yield COMMA_JOINED, Number(numbers.digits(match[0]).digits)


@grammar.typed(
    r"(?<=[ ])-(?P<number>[1-9][0-9]?)",
    near=r"\)-[0-9]",
    examples={"comments 12(a)-3 and -4": "dash four"},
)
def _continued(match: re.Match[str]) -> Iterator[Parse]:
    """Read the last part of a citation that repeats only what differs from an earlier one."""
    if preceded_by(_CITATION, match, within=40):
        yield CONTINUED, ("dash", Number(match["number"]))


@grammar.typed(
    r"(?<=[ ])-(?P<number>[1-9][0-9]{0,2})",
    near=r"(?:,|and|or) -[1-9]",
    examples={"COX-1 and -2": "two"},
)
def _suspended(match: re.Match[str]) -> Iterator[Parse]:
    """Read a hyphen that stands for the first part of an earlier name, and so is no minus sign."""
    if preceded_by(_HYPHENATED_NAME, match, within=32):
        yield SUSPENDED, Number(match["number"])


@grammar.typed(
    r"(?<=\b[Aa][ ])(?:100|1,?000)",
    at="9",
    figure="999|9,?999",
    examples={"a 100 times": "hundred"},
)
def _after_article(match: re.Match[str]) -> Iterator[Parse]:
    """Let the article stand for "one"."""
    yield AFTER_ARTICLE, "hundred" if match[0] == "100" else "thousand"


@grammar.typed(
    r"(?<![0-9][-/]) (?P<low> [1-9][0-9]{0,2} ) / (?= (?P<high> [1-9][0-9]{0,2} ) [ ]?[a-z%] )",
    verbose=True,
    at="9/9",
    figure="9{1,3}",
    examples={"15/20 minutes": "fifteen to"},
)
def _slashed_range(match: re.Match[str]) -> Iterator[Parse]:
    """Read the start of a rough estimate that has a slash between its close ends."""
    low, high = map(int, match.group("low", "high"))
    if low < high <= 1.5 * low:
        yield SLASHED_RANGE, (Number(match["low"]), "to")


@grammar.typed(
    r"""
    (?<![0-9]/) (?P<low> [0-9]{1,4} \. [0-9]{1,5} | [1-9][0-9]{0,2} (?: ,[0-9]{3} ){1,2} ) /
    (?= (?P<high> [0-9][0-9.,]{0,10} (?<=[0-9]) ) (?! [0-9/] ) )
    """,
    verbose=True,
    at="9/9",
    figure="9+[.,].*",
    examples={
        "8,000/9,000 tons": "eight thousand to",
        "1.8270/80 marks": "one point eight two seven zero to",
    },
)
def _spread(match: re.Match[str]) -> Iterator[Parse]:
    """Read the first of two close prices. A dealer's quote gives only the second's last digits."""
    low, high = numbers.amount(match["low"]), numbers.amount(match["high"])
    if not (low and high):
        return
    is_shortened = match["high"].isdigit() and 2 <= len(high.whole) <= len(low.decimals)
    if is_shortened or numbers.size(low) < numbers.size(high) <= 1.5 * numbers.size(low):
        yield SPREAD, (low, "to")


@grammar.typed(
    r"1,?500 (?: [ ]? (?P<unit> m ) | (?= [- ] met(?:er|re) ) )",
    verbose=True,
    at="9[- m]",
    figure="9,?999",
    examples={"the 1500m final": "fifteen hundred meters", "1,500 metres": "fifteen hundred"},
)
def _race(match: re.Match[str]) -> Iterator[Parse]:
    """Read the one racing distance that is counted in hundreds."""
    yield RACE, (Pairs("1500"), match["unit"] and "meters")


@grammar.typed(
    r"(?P<number> [1-9][0-9]? ) [xX] (?: (?P<plural> '?s ) | (?= [- ][A-Za-z]{3} ) )",
    verbose=True,
    at="9[xX]",
    figure="99?",
    examples={"a 4x champion": "four time", "2x's as much": "two times"},
)
def _occasions(match: re.Match[str]) -> Iterator[Parse]:
    """Read the x that counts someone's titles, or an x with a plural ending."""
    yield OCCASIONS, (Number(match["number"]), "times" if match["plural"] else "time")


@grammar.typed(
    rf"""
    (?P<numeral> {ROMAN}
      | {IN_TEXT} (?=[ivxl]) l? x{{0,3}} (?: i[xv] | v?i{{0,3}} )   # Small numbers in lowercase
    )
    (?: {IN_TOKEN} (?: \. | (?P<ending> 's | (?<=..)s ) ) )?        # But "Is" and "Ms" are words.
    """,
    verbose=True,
    at="[IVXLCDM]+$|[ivxl]+$",
    examples={"Chapter XIV": "fourteen", "page xii": "twelve"},
    corpus={"CD": "four hundred", "II's": "two's"},
    shapes="word other",
)
def _roman(match: re.Match[str]) -> Iterator[Parse]:
    """Read a Roman numeral. Running text skips those that are usually initials, as CD is."""
    if is_token(match) or not _INITIALS.fullmatch(match[0]):
        value = numbers.count(numbers.roman(match["numeral"].upper()))
        is_rare = _USUALLY_LETTERS.match(match.string, match.start())
        rule = RARE_ROMAN if is_rare else ROMAN_NUMERAL
        yield rule, Suffixed(value, "'s") if match["ending"] else value


@grammar.typed(
    "(?P<numeral>I{1,3}|IV)(?P<letter>[A-Ca-c])",
    at="(?:I{1,3}|IV)[A-Ca-c]$",
    examples={"stage IIIb": "three B"},
)
def _stage(match: re.Match[str]) -> Iterator[Parse]:
    """Read the stage of a disease or the phase of a trial."""
    yield ROMAN_NUMERAL, (numbers.count(numbers.roman(match["numeral"])), Letters(match["letter"]))


@grammar.typed(
    rf"{RAISED}+ | [₀-₉]+ | {numbers.UNUSUAL}",
    verbose=True,
    at=f"{numbers.UNUSUAL}$",
    examples={"④": "four", "Ⅸ": "nine", "C₁₂": "twelve"},
)
def _character(match: re.Match[str]) -> Iterator[Parse]:
    """Read a circled number, a numeral in one character, or superscript or subscript digits."""
    if unicodedata.category(match[0][0]) not in ("No", "Nl"):
        return
    if match[0][1:]:
        yield CHARACTER, Number(unicodedata.normalize("NFKC", match[0]))
        return
    value = Ratio(unicodedata.numeric(match[0], 0)).limit_denominator(1000)
    if value.denominator > 1:
        yield CHARACTER, Fraction(abs(value.numerator), value.denominator, negative=value < 0)
    else:
        yield CHARACTER, numbers.count(value.numerator)
        if "Ⅰ" <= match[0] <= "Ⅻ":
            yield ROMAN_NUMERAL, numbers.count(value.numerator)
