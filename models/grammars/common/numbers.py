"""Numbers, signs, separators and scales, as the corpus writes them and as people type them."""

import re
import unicodedata
from functools import lru_cache

from sayable.models.grammars import tables
from sayable.models.grammars.common.grammar import IN_TEXT, IN_TOKEN, is_token, piece, preceded_by
from sayable.models.values import Digits, Fraction, Number

# Pieces for corpus tokens. All pieces use [0-9], because \d also matches digits such as "٣".
INTEGER = piece(r"""
    [0-9]{1,3} (?: (?: ,[ ]? | [ ] ) [0-9]{3} ){1,5}    # 1,234  1, 234  1 234
  | [0-9]{1,2} (?: ,[0-9]{2} ){1,6} ,[0-9]{3}           # Indian grouping: 12,34,567
  | [0-9]{1,18}
""")
MINUS = "[-−]"
# A token often ends in punctuation, or in the letter of a road's name, that its label omits.
TAIL = r"(?:[ ][ABCIM]|[ ]U\.S\.)?[,.:]?[ ]?"

# Pieces for running text.
# A run of digits with the separators inside it. The scanner makes it one token.
FIGURE = piece(r"""
    (?>
        (?: [0-9]+
          | (?<![\w.)%]) \.                                     # .5
            (?! [0-9]+\.[0-9] | [0-9]{1,3},[0-9]{3}(?![0-9]) )  # but not .1.2 or .1,000
            [0-9]+
        )
        (?: [.,·][0-9]+ | '[0-9]{3}(?![0-9]) )*                 # 1,099.50  0·72  3'400
    )
""")
# A number with spaces between its thousands, which may also be two numbers: 12 500.
SPACED = piece(r"""
    [1-9][0-9]{0,2} (?: [ ]{1,2} [0-9]{3} )+ (?![0-9]) (?: [.,][0-9]+ )?
    (?! [/:][0-9] )
""")
AMOUNT = f"(?:{SPACED}|{FIGURE})"
# A figure, in a pattern that also reads corpus tokens. `digits_of` removes their quirks.
NUMBER = piece(rf"""
    (?: {IN_TEXT} | (?![0-9]{{19}}) )
    (?: {IN_TOKEN} {INTEGER} (?: \.[0-9]+ )? | {FIGURE} )
""")
NUMBER_OR_SPACED = f"(?:{IN_TEXT}{SPACED}|{NUMBER})"
# An optional minus sign. A dash that joins the number to what precedes it is not one.
SIGN = piece(r"""
    (?P<sign> (?=[-–−])
        (?: (?<![-–\w)\]%°.!?/]) (?<![0-9]["'′″]) [-–]
          | (?<![\w)]) −
          | (?: (?<=[0-9CF%][–/]) | (?<=-[0-9]-) | (?<=-[0-9]{2}-) ) -    # -5–-2  -5--2
        )
    )?
""")

ROMAN = r"(?=[MDCLXVI])M{0,3}(?:C[MD]|D?C{0,3})(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})"
LAW_SERIES = "(?:[23]d|4th)"  # Of American law reports, as in F.3d.
VULGAR = "[¼-¾⅐-⅞]"
UNUSUAL = r"[^\0-\x7f§°·×‐-‧]"  # Neither ASCII nor common punctuation.
RAISED = "[⁰¹²³⁴-⁹]"
_ANY_FRACTION = piece(rf"""
    (?: (?<![0-9]/) (?<![A-Z])                                          # Not the 5 of D5 1/2.
        [0-9]{{1,4}} (?: [ ]{{1,2}} | - | [ ]and[ ] )                   # A whole part: 2 1/2,
        (?= [1-9]/[2-9](?![0-9])                                        # before usual fractions.
          | [0-9]{{1,2}} (?: ⁄ | /(?:1[026]|32|64)(?![0-9]) ) )
    )?
    [1-9][0-9]{{0,2}} [/⁄] (?: 1000 | [1-9][0-9]{{0,2}} )               # 3/4
    (?! [0-9] | [/.,][0-9] )
  | (?: [0-9]{{1,4}} [ ]? )?
    (?: {VULGAR} | {RAISED}{{1,2}} [/⁄] [₁-₉][₀-₉]? )                   # 2½  1¹⁄₂
""")
# The lookahead only saves time: it rejects most numbers at once.
FRACTION = rf"(?:(?=[-0-9 and]{{0,12}}+[/⁄¼-¾⅐-⅞⁰¹²³⁴-⁹]){_ANY_FRACTION})"
# A mixed number with a spaced dash, which may also be a range or a subtraction: 1 - 3/4.
DASHED_FRACTION = piece(r"""
    (?<![0-9]/) [1-9][0-9]? (?: [ ][-–][ ]? | [-–][ ] )
    (?: 1/[2348] | 2/3 | 3/4 | [357]/8 ) (?! [0-9] | [/.,][0-9] )
""")

SCALE_WORD = "(?ai:thousand|million|billion|trillion|quadrillion)"
SCALES = {mark: name for name, marks, _ in tables.rows("scales") for mark in (*marks.split(), name)}
TYPED_SCALES = SCALES | {
    mark: name for name, _, marks in tables.rows("scales") for mark in marks.split()
}
SCALE = f"(?ai:{'|'.join(sorted(TYPED_SCALES, key=len, reverse=True))})"

_ROMAN_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}
_NUMBER_BEFORE = re.compile(r"[0-9](?:%| ?[ap]m|st|nd|rd|th)? $")
_AFTER_YEAR = re.compile(r"(?<=\b[12][0-9]{3} ).[0-9]{1,3}\b")  # "In 2019 -5%" is no range.
_CORPUS_INTEGER = re.compile(rf"{INTEGER}(?=(?:\.[0-9]+)?$)")
_NO_DIGIT = re.compile("[^0-9]")
_SEPARATED = re.compile(
    r"""
    (?P<whole>
        [0-9]* (?=\.[0-9]+$)                        # A single point is a decimal point.
      | [1-9][0-9]{0,2} (?P<mark> [,.'] | [ ]+ ) [0-9]{3}
        (?: (?: (?P=mark) | [ ]+ ) [0-9]{3} )*      # 1,234,567  1.234.567  1'234  1 234
      | [1-9][0-9]? (?: ,[0-9]{2} )+ ,[0-9]{3}      # Indian grouping: 12,34,567
      | [0-9]+
    )
    (?: (?!(?P=mark)) [.,·] (?P<decimals> [0-9]+ ) )?
    """,
    re.VERBOSE,
)
_PROBABLY_ONE = re.compile(
    r"""
    [ ]0 | [0-9]{2}[ ]                      # 2 000  12 500
  | [ ][0-9]+ (?: [ ] | ,[0-9]{1,2}$ )      # 1 250 300  2 250,50
  | ^ (?!0[0-9]) [^ ]+ $                    # No space, and no leading zero.
    """,
    re.VERBOSE,
)
_ROUND_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]00")
_ONE_CHARACTER = re.compile(rf"(?<=[0-9])(?={VULGAR}|{RAISED})")


def integer(written: str) -> int:
    """Return the value of a match of INTEGER."""
    return int(_NO_DIGIT.sub("", written))


def digits(written: str) -> Digits:
    """Return the digits of a text, without its other characters."""
    return Digits(_NO_DIGIT.sub("", written))


def roman(numeral: str) -> int:
    """Return the value of a match of ROMAN."""
    parts = [_ROMAN_VALUES[letter] for letter in numeral]
    return sum(-a if a < b else a for a, b in zip(parts, [*parts[1:], 0], strict=True))


def count(number: int) -> Number:
    """Return a whole number as a value."""
    return Number(str(number))


def number(written: str, sign: str | None = None, scale: str = "") -> Number:
    """Parse digits with an optional decimal point, and drop any leading zeros."""
    whole, _, decimals = written.partition(".")
    return Number(whole and str(integer(whole)), decimals, bool(sign), scale)


def digits_of(match: re.Match[str], group: str = "number") -> str:
    """Return a group's digits and separators, ready for `amount`.

    The labels ignore a token's leading zeros and the spaces between its groups, as in "01, 200".
    """
    written = match[group]
    if is_token(match) and (whole := _CORPUS_INTEGER.match(written)):
        return f"{integer(whole[0])}{written[whole.end() :]}"
    return written


@lru_cache(4096)
def amount(typed: str, sign: str | None = None, scale: str | None = None) -> Number | None:
    """Parse a match of AMOUNT in any locale's separators. Return None if it is not one number.

    A single point is a decimal point. A single comma before three digits separates thousands.

    >>> amount("1.099,50")[:2], amount("1,099")[:2], amount("1.099")[:2], amount("1,2,3")
    (('1099', '50'), ('1099', ''), ('1', '099'), None)
    """
    name = TYPED_SCALES[scale.lower()] if scale else ""
    if typed.isdigit():
        return Number(typed, "", bool(sign), name)
    if match := _SEPARATED.fullmatch(typed):
        return Number(_NO_DIGIT.sub("", match["whole"]), match["decimals"] or "", bool(sign), name)
    return None


def with_thousands_point(typed: str, sign: str | None = None) -> Number | None:
    """Parse a decimal whose zeros suggest that its point separates thousands.

    >>> with_thousands_point("25.000").whole, with_thousands_point("25.125")
    ('25000', None)
    """
    return amount(typed.replace(".", ""), sign) if _ROUND_THOUSANDS.fullmatch(typed) else None


def may_be_two(typed: str) -> bool:
    """Tell whether a match of AMOUNT could also be two numbers side by side.

    >>> may_be_two("12 500"), may_be_two("12 000"), may_be_two("12,500")
    (True, False, False)
    """
    _, space, last = typed.rpartition(" ")
    return bool(space) and last[0] != "0"


def is_probably_one(typed: str) -> bool:
    """Tell whether a match of AMOUNT is usually one number, as "12 500" is and "2 250" is not."""
    return bool(_PROBABLY_ONE.search(typed))


def size(value: Number) -> float:
    """Return the magnitude of a number's digits, without its sign or scale."""
    return float(f"0{value.whole}.{value.decimals}")


def follows_number(match: re.Match[str]) -> bool:
    """Tell whether a match comes after a number and a space, where a minus may mean "to"."""
    is_after_year = _AFTER_YEAR.match(match.string, match.start())
    return preceded_by(_NUMBER_BEFORE, match, within=12) and not is_after_year


def in_digits(written: str) -> str:
    """Write a fraction such as 2½ as 2 1⁄2."""
    return unicodedata.normalize("NFKC", _ONE_CHARACTER.sub(" ", written))


def fraction(typed: str, sign: str | None = None) -> Fraction:
    """Parse a match of FRACTION or DASHED_FRACTION."""
    *whole, numerator, denominator = map(int, re.findall("[0-9]+", in_digits(typed)))
    return Fraction(numerator, denominator, whole[0] if whole else None, bool(sign))
