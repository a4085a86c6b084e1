"""The meaning of a span, independent of how it was typed and how it will be spoken.

Grammars parse text into these values, and a verbalizer turns them into words. A `str` is spoken as
it is, a plain tuple is a sequence of values, and `None` is silent. A new class can usually be
composed from these types, as in `(Number("3"), "out of", Number("5"))`.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias


class Number(NamedTuple):
    """An integer or a decimal. Its digits are strings, which keeps leading and trailing zeros.

    Args:
        whole: The digits before the point, without separators. Empty in ".5".
        decimals: The digits after the point.
        negative: Whether it has a minus sign.
        scale: A word such as "million" that follows the digits.
    """

    whole: str
    decimals: str = ""
    negative: bool = False
    scale: str = ""


class Ordinal(NamedTuple):
    """An ordinal number, such as 3rd."""

    number: int


class Digits(NamedTuple):
    """A code, said digit by digit."""

    digits: str


class Pairs(NamedTuple):
    """Up to four digits that are said in pairs, as years, rooms and roads are."""

    digits: str


class Fraction(NamedTuple):
    """A fraction, or with `whole` a mixed number such as 2 1/2."""

    numerator: int
    denominator: int
    whole: int | None = None
    negative: bool = False


class Date(NamedTuple):
    """A day or a month of the calendar. A part that is not given is 0 or None."""

    month: int
    day: int = 0
    year: "Value" = None
    order: Literal["mdy", "dmy", "ymd"] = "mdy"  # As written.
    in_digits: bool = False  # Whether the month was written as a number.
    last_day: int = 0  # Of a range of days.


class EitherOrder(NamedTuple):
    """A date such as 3/4, whose meaning depends on where the writer lives."""

    month_first: Date
    day_first: Date


class Time(NamedTuple):
    """A time of day."""

    hour: int
    minute: int | None = None
    half: str = ""  # "am" or "pm".


class Currency(NamedTuple):
    """The singular and plural names of a currency, and of its hundredth part if it has one."""

    one: str
    many: str
    coin: str = ""
    coins: str = ""


class Money(NamedTuple):
    """An amount of money.

    Args:
        amount: The number, with its sign and scale.
        currency: The names to say.
        modifier: Whether it precedes a noun and is therefore singular: "a five dollar bill".
    """

    amount: Number
    currency: Currency
    modifier: bool = False


class Unit(NamedTuple):
    """A unit of measure, such as square kilometers per hour.

    Args:
        one: The singular name.
        many: The plural name.
        prefix: A metric prefix such as "kilo", if the names do not include it.
        power: "square", "cubic" or empty.
        per: The units that divide it.
    """

    one: str
    many: str
    prefix: str = ""
    power: str = ""
    per: tuple["Unit", ...] = ()


class Measure(NamedTuple):
    """A quantity.

    Args:
        amount: The number, or None to say only the unit's name.
        unit: The unit.
        modifier: Whether it precedes a noun and is therefore singular: "a five mile walk".
        scale: A word such as "million" between the number and the unit.
    """

    amount: Number | Fraction | None
    unit: Unit
    modifier: bool = False
    scale: str = ""


class Score(NamedTuple):
    """One side's points in a game, where zero has a name of its own."""

    points: int


class Letters(NamedTuple):
    """Text that is said letter by letter. Punctuation other than & is skipped."""

    text: str


class Expansion(NamedTuple):
    """An abbreviation and its full form. The labels leave some abbreviations as they are."""

    written: str
    full: str
    in_labels: bool = True


class Mark(NamedTuple):
    """A symbol in a web address, and its name."""

    symbol: str
    name: str


class Address(NamedTuple):
    """A URL, an email address or a file name."""

    pieces: tuple[Mark | Expansion | Digits, ...]
    has_scheme: bool = False


class Suffixed(NamedTuple):
    """A value whose last word takes an ending: "s" makes "the sixties", and "'s" a possessive."""

    value: "Value"
    ending: str


class SpelledOut(NamedTuple):
    """A value whose words are spelled, as the labels do in addresses."""

    value: "Value"


class AsWritten(NamedTuple):
    """Text that no style changes, not even in its case."""

    text: str


class Pause(NamedTuple):
    """A short silence, as between the groups of a telephone number."""


PAUSE = Pause()

Value: TypeAlias = (
    "str | Number | Ordinal | Digits | Pairs | Fraction | Date | EitherOrder | Time | Money"
    " | Measure | Score | Letters | Expansion | Address | Suffixed | SpelledOut | AsWritten"
    " | Pause | tuple[Value, ...] | None"
)


def joined(separator: Value, parts: Iterable[Value]) -> Value:
    """Return a sequence of values with a separator between them.

    >>> joined("by", ["length", "width"])
    ('length', 'by', 'width')
    """
    return tuple(value for part in parts for value in (separator, part))[1:]
