"""The style of the competition's labels: lowercase, no "and", "o" for zero, "sil" for a pause."""

import re
from itertools import zip_longest

from sayable.models.values import Address, Date, Digits, Expansion, Mark, Measure, Money, Number
from sayable.models.verbalizers.base import Verbalizer
from sayable.models.verbalizers.words import phrase

YEAR_IN_ADDRESS = re.compile("19[0-9]{2}|20[1-9][0-9]")

_LETTER_NAMES = {"é": "e acute", "&": "and"}
# The only pieces that the labels say as words in an address that starts with its scheme.
_SAID_AFTER_SCHEME = frozenset((":", "/", "-", "#", "com"))


class KaggleVerbalizer(Verbalizer):
    """Says values as the labels do, quirks included.

    >>> KaggleVerbalizer()(Number("3", "05"))
    'three point o five'
    """

    zero = oh = "o"

    def words(self, text: str) -> str:
        return text.lower()

    def letters(self, text: str) -> str:
        if text.isascii() and text.isalpha():
            return " ".join(text.lower())
        spelled = [c for c in text.lower() if c.isalpha() or c == "&"]
        return " ".join(map(_LETTER_NAMES.get, spelled, spelled))

    def pause(self) -> str:
        return "sil"

    def decimals(self, number: Number) -> str:
        return "zero" if number.whole and number.decimals == "0" else self.digits(number.decimals)

    def prefixed(self, prefix: str, unit: str) -> str:
        return f"{prefix} {unit}"

    def says_day_first(self, date: Date) -> bool:
        # The labels say a numeric date with a year day first, unless its day is above 12.
        return date.order != "mdy" or (date.in_digits and bool(date.year) and date.day <= 12)

    def measure(self, measure: Measure) -> str:
        # The labels never put a unit in the singular before a noun.
        return super().measure(measure._replace(modifier=measure.modifier and not measure.amount))

    def money(self, money: Money) -> str:
        money = money._replace(modifier=False)
        if money.amount.whole and money.amount.decimals == "0":
            if not (money.amount.scale or money.currency.coin):
                return (
                    f"{self.number(money.amount._replace(decimals=''))} {self(money.currency.many)}"
                )
            money = money._replace(amount=money.amount._replace(decimals=""))
        return super().money(money)

    def expansion(self, value: Expansion) -> str:
        return value.full.lower() if value.in_labels else value.written

    def address(self, value: Address) -> str:
        """Spell nearly everything, even the words for numbers and symbols.

        >>> KaggleVerbalizer()(Address(()))
        ''
        """
        said = []
        for piece, following in zip_longest(value.pieces, value.pieces[1:]):
            written = piece[0].lower()
            is_said = written == "." or (value.has_scheme and written in _SAID_AFTER_SCHEME)
            runs_on = written == "com" and isinstance(following, Digits)
            words = self._piece(piece)
            said.append(words if is_said and not runs_on else " ".join(words.replace(" ", "")))
        return phrase(*said)

    def _piece(self, piece: Mark | Expansion | Digits) -> str:
        if not isinstance(piece, Digits):
            return piece[1].lower()
        in_pairs = len(piece.digits) == 2 or YEAR_IN_ADDRESS.fullmatch(piece.digits)
        return self.pairs(piece.digits) if in_pairs else self.digits(piece.digits)
