"""The base class of the verbalizers, with the wording that both styles share."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from sayable.models import values
from sayable.models.values import Fraction, Number, Value
from sayable.models.verbalizers import words
from sayable.models.verbalizers.words import MONTHS, SMALL, phrase

_PARTS = {2: ("half", "halves"), 4: ("quarter", "quarters")}


class Verbalizer(ABC):
    """Turns a value into words when called. It has one method for each type of value.

    Args:
        day_first: Whether 3/4 is the third of April.
    """

    zero: str  # The word for 0 in a string of digits.
    oh: str  # The word for 0 at the start of a pair, as in 1905.
    with_and = False  # Whether 105 is "one hundred and five".

    def __init__(self, *, day_first: bool = False) -> None:
        self._day_first = day_first
        self._digit_names = dict(zip("0123456789", (self.zero, *SMALL[1:10]), strict=True))
        self._methods: dict[type, Callable[[Any], str]] = {
            type(None): lambda _: "",
            str: self.words,
            tuple: self.sequence,
            Number: self.number,
            Fraction: self.fraction,
            values.Ordinal: lambda value: self.ordinal(value.number),
            values.Digits: lambda value: self.digits(value.digits),
            values.Pairs: lambda value: self.pairs(value.digits),
            values.Date: self.date,
            values.EitherOrder: self.either_order,
            values.Time: self.time,
            values.Money: self.money,
            values.Measure: self.measure,
            values.Score: self.score,
            values.Letters: lambda value: self.letters(value.text),
            values.Expansion: self.expansion,
            values.Address: self.address,
            values.Suffixed: lambda value: words.with_ending(self(value.value), value.ending),
            values.SpelledOut: lambda value: " ".join(self(value.value).replace(" ", "")),
            values.AsWritten: lambda value: value.text,
            values.Pause: lambda _: self.pause(),
        }

    def __call__(self, value: Value) -> str:
        """Return the words for a value."""
        return self._methods[type(value)](value)

    @abstractmethod
    def words(self, text: str) -> str:
        """Return fixed words in this style's letter case."""

    @abstractmethod
    def letters(self, text: str) -> str:
        """Spell a text letter by letter."""

    @abstractmethod
    def pause(self) -> str:
        """Return what this style writes for a short silence."""

    @abstractmethod
    def decimals(self, number: Number) -> str:
        """Say the digits after a number's decimal point."""

    @abstractmethod
    def prefixed(self, prefix: str, unit: str) -> str:
        """Join a metric prefix to the name of a unit."""

    @abstractmethod
    def says_day_first(self, date: values.Date) -> bool:
        """Tell whether to say "the fifth of May" instead of "May fifth"."""

    @abstractmethod
    def expansion(self, value: values.Expansion) -> str:
        """Say an abbreviation."""

    @abstractmethod
    def address(self, value: values.Address) -> str:
        """Say a URL, an email address or a file name."""

    def sequence(self, parts: tuple[Value, ...]) -> str:
        return phrase(*map(self, parts))

    def cardinal(self, number: int) -> str:
        return words.cardinal(number, with_and=self.with_and)

    def ordinal(self, number: int) -> str:
        return words.ordinal(number, with_and=self.with_and)

    def digits(self, digits: str) -> str:
        return " ".join(map(self._digit_names.__getitem__, digits))

    def pairs(self, digits: str) -> str:
        if digits[0] == "0":
            return phrase(self.oh, self.pairs(digits[1:]) if digits[1:] else "")
        number = int(digits)
        if number < 100 or number % 1000 == 0 or 2000 < number < 2010:
            return self.cardinal(number)
        rest = self.pairs(digits[-2:]) if number % 100 else "hundred"
        return f"{self.cardinal(number // 100)} {rest}"

    def number(self, number: Number) -> str:
        whole, decimals, negative, scale = number
        if len(whole) > words.MOST_DIGITS or (whole[1:] and whole[0] == "0"):
            said = self.digits(whole)
        else:
            said = whole and self.cardinal(int(whole))
        if decimals:
            said = phrase(said, "point", self.decimals(number))
        return phrase("minus" * negative, said, scale) if negative or scale else said

    def fraction(self, fraction: Fraction) -> str:
        numerator, denominator, whole, negative = fraction
        count = self.cardinal(numerator)
        if denominator == 1:
            said = f"{count} over one"
        else:
            rank = self.ordinal(denominator)
            one, many = _PARTS.get(denominator) or (rank, f"{rank}s")
            if numerator == 1 and whole is not None:
                count = "an" if one.startswith("e") else "a"
            said = f"{count} {one if numerator == 1 else many}"
        if whole is not None:
            said = f"{self.cardinal(whole)} and {said}"
        return phrase("minus" * negative, said)

    def date(self, date: values.Date) -> str:
        month = self.words(MONTHS[date.month - 1])
        days = [self.ordinal(day) for day in (date.day, date.last_day) if day]
        if days and self.says_day_first(date):
            return phrase("the", " to the ".join(days), "of", month, self(date.year))
        return phrase(month, " to ".join(days), self(date.year))

    def either_order(self, dates: values.EitherOrder) -> str:
        return self.date(dates.day_first if self._day_first else dates.month_first)

    def time(self, time: values.Time) -> str:
        hour, minute, half = time
        if minute:
            past = self.pairs(f"{minute:02}")
        elif half or minute is None:
            past = ""
        else:
            past = "o'clock" if 1 <= hour <= 12 else "hundred"
        hour -= 12 if half and hour > 12 else 0
        return phrase(self.cardinal(hour), past, half and self.letters(half.upper()))

    def money(self, money: values.Money) -> str:
        amount, currency, modifier = money
        one, many, coin, coins = map(self.words, currency)
        if modifier:
            many, coins = one, coin
        if amount.scale or len(amount.decimals) > 2 or (amount.decimals and not coin):
            return f"{self.number(amount)} {many}"
        units = amount.whole.lstrip("0")
        said = f"{self.number(Number(units or '0'))} {one if units == '1' else many}"
        if cents := int(amount.decimals.ljust(2, "0")):
            count, name = self.cardinal(cents), coin if cents == 1 else coins
            country = one.rpartition(" ")[0]
            said = f"{said} and {count} {name}" if units else phrase(count, country, name)
        return phrase("minus" * amount.negative, said)

    def measure(self, measure: values.Measure) -> str:
        amount, unit, modifier, scale = measure
        if isinstance(amount, Fraction) and amount.whole is None and not (scale or modifier):
            name = self.unit(unit, plural=False)
            article = "an" if name.startswith(("a", "e", "i", "o", "hour")) else "a"
            if amount[:2] == (1, 2):
                return phrase("minus" * amount.negative, "half", article, name)
            return f"{self.fraction(amount)} of {article} {name}"
        is_one = isinstance(amount, Number) and amount[:2] == ("1", "") and not scale
        return phrase(self(amount), scale, self.unit(unit, plural=not (is_one or modifier)))

    def unit(self, unit: values.Unit, *, plural: bool) -> str:
        name = self.words(unit.many if plural else unit.one)
        name = self.prefixed(unit.prefix, name) if unit.prefix else name
        # If no unit precedes "per", the labels put the unit after it in the plural.
        divisors = [f"per {self.unit(per, plural=plural and not name)}" for per in unit.per]
        return phrase(unit.power, name, *divisors)

    def score(self, score: values.Score) -> str:
        return self.cardinal(score.points)
