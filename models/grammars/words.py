"""Number words in the labels' style (no "and", no hyphens, "o" for a zero among digits)."""

import re
from collections.abc import Iterable

# [0-9] because \d also matches digits that cardinal() cannot read, such as "٣".
INTEGER = (
    r"(?:[0-9]{1,3}(?:(?:, ?| )[0-9]{3}){1,5}"
    r"|[0-9]{1,2}(?:,[0-9]{2}){1,6},[0-9]{3}"  # Indian grouping: 12,34,567
    r"|[0-9]{1,18})"
)
NUMBER = rf"(?:{INTEGER}(?:\.[0-9]{{1,30}})?|\.[0-9]{{1,30}})"
MINUS = "[-−]"
# The corpus's tokens often keep a mark, or the letter of a road's name, that the label leaves out.
TAIL = r"(?: [ABCIM]| U\.S\.)?[,.:]? ?"
ROMAN = r"(?=[MDCLXVI])M{0,3}(?:C[MD]|D?C{0,3})(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})"

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen"),
)
_TENS = ("", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = ("thousand", "million", "billion", "trillion", "quadrillion")
_DIGITS = dict(zip("0123456789", ("o", *_SMALL[1:10]), strict=True))
_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
_ROMAN_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}
_SEPARATOR = re.compile("[, ]")


def value(integer: str) -> int:
    """Return the value of a match of INTEGER."""
    return int(_SEPARATOR.sub("", integer))


def roman_value(numeral: str) -> int:
    """Return the value of a match of ROMAN."""
    parts = [_ROMAN_VALUES[letter] for letter in numeral]
    return sum(-a if a < b else a for a, b in zip(parts, [*parts[1:], 0], strict=True))


def cardinal(number: int) -> str:
    """Say a whole number of up to 18 digits.

    >>> cardinal(1204)
    'one thousand two hundred four'
    """
    if number < 20:
        return _SMALL[number]
    if number < 100:
        head, rest = _TENS[number // 10], number % 10
    elif number < 1000:
        head, rest = f"{_SMALL[number // 100]} hundred", number % 100
    else:
        power = (len(str(number)) - 1) // 3
        count, rest = divmod(number, 1000**power)
        head = f"{cardinal(count)} {_SCALES[power - 1]}"
    return f"{head} {cardinal(rest)}" if rest else head


def ordinal(number: int) -> str:
    """Say a rank.

    >>> ordinal(42)
    'forty second'
    """
    head, space, last = cardinal(number).rpartition(" ")
    regular = f"{last[:-1]}ieth" if last.endswith("y") else f"{last}th"
    return head + space + _ORDINALS.get(last, regular)


def digits(text: str) -> str:
    """Say the digits of a text one by one, and skip its other characters.

    >>> digits("90-210")
    'nine o two one o'
    """
    return " ".join([_DIGITS[character] for character in text if character in _DIGITS])


def two_digits(text: str) -> str:
    """Say the end of a year or a time: "o five", "forty"."""
    return digits(text) if text[0] == "0" else cardinal(int(text))


def year(number: int) -> str:
    """Say a number below 10,000 in pairs of digits, as years and roads are said.

    >>> year(1905), year(2005), year(476)
    ('nineteen o five', 'two thousand five', 'four seventy six')
    """
    if number < 100 or number % 1000 == 0 or 2000 < number < 2010:
        return cardinal(number)
    century, rest = divmod(number, 100)
    return f"{cardinal(century)} {two_digits(f'{rest:02}') if rest else 'hundred'}"


def amount(number: str) -> str:
    """Say a match of NUMBER.

    >>> amount("3.05"), amount("3.0"), amount(".0")
    ('three point o five', 'three point zero', 'point o')
    """
    whole, point, decimals = number.partition(".")
    if not whole:
        return f"point {digits(decimals)}"
    if not point:
        return cardinal(value(whole))
    return f"{cardinal(value(whole))} point {'zero' if decimals == '0' else digits(decimals)}"


def plural(spoken: str) -> str:
    """Put number words in the plural: "nineteen sixties"."""
    if spoken.endswith("y"):
        return f"{spoken[:-1]}ies"
    return f"{spoken}es" if spoken.endswith("x") else f"{spoken}s"


def spell(text: str) -> str:
    """Say the letters of a text one by one, and skip its other characters."""
    return " ".join(filter(str.isalpha, text.lower()))


def phrase(*parts: str | None) -> str:
    """Join the parts that are present."""
    return " ".join(filter(None, parts))


def signed(sign: str | None, spoken: str) -> str:
    """Say the minus sign, if there is one, before a number."""
    return f"minus {spoken}" if sign else spoken


def distinct(readings: Iterable[str]) -> list[str]:
    """Drop repeated readings and keep the order."""
    return list(dict.fromkeys(readings))
