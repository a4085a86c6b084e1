"""The style in which people speak, in American or British English."""

import re
from typing import Literal

from sayable.models.values import (
    Address,
    Date,
    Digits,
    Expansion,
    Fraction,
    Mark,
    Measure,
    Money,
    Number,
    Score,
    Unit,
    Value,
)
from sayable.models.verbalizers.base import Verbalizer
from sayable.models.verbalizers.kaggle import YEAR_IN_ADDRESS

Locale = Literal["en-US", "en-GB"]
LetterStyle = Literal["dotted", "spaced", "typed"]

LONE_A = "A-"  # With a hyphen to the next word, engines say the letter and not the article.

_CAMEL_CASE = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^A-Z]+")
_VOWEL = re.compile("[aeiouy]")
# Parts of addresses that have a vowel and are still spelled out.
_SPELLED = frozenset(("ac", "ai", "api", "au", "ca", "de", "edu", "eu", "io", "ru", "uk", "url"))


class NaturalVerbalizer(Verbalizer):
    """Says values as a person would.

    Args:
        locale: "en-GB" says "one hundred and five", "the fifth of May" and "nil".
        letters: How spelled letters are written: "dotted" (A.P.I), "spaced" (A P I) or "typed".
        day_first: Whether 3/4 is the third of April.

    >>> NaturalVerbalizer(locale="en-GB")((Number("105", "05"), Date(5, 5)))
    'one hundred and five point zero five the fifth of May'
    """

    zero, oh = "zero", "oh"

    def __init__(
        self, *, locale: Locale = "en-US", letters: LetterStyle = "dotted", day_first: bool = False
    ) -> None:
        super().__init__(day_first=day_first)
        self._british = self.with_and = locale == "en-GB"
        self._letter_style = letters

    def words(self, text: str) -> str:
        return text

    def sequence(self, parts: tuple[Value, ...]) -> str:
        return super().sequence(parts).replace(" ,", ",").replace(f"{LONE_A} ", LONE_A)

    def letters(self, text: str) -> str:
        if self._letter_style == "typed":
            return text
        if "&" in text:
            return " and ".join(map(self.letters, text.split("&")))
        capitals = [*filter(str.isalpha, text.upper())]
        if self._letter_style == "spaced":
            return " ".join(capitals)
        # Engines take a last dot for the end of a sentence, and a lone A for the article.
        return LONE_A if capitals == ["A"] else ".".join(capitals)

    def pause(self) -> str:
        return ","

    def decimals(self, number: Number) -> str:
        return self.digits(number.decimals)

    def prefixed(self, prefix: str, unit: str) -> str:
        return prefix + unit

    def says_day_first(self, date: Date) -> bool:
        return self._british or date.order == "dmy"

    def money(self, money: Money) -> str:
        amount, currency, _ = money
        has_coins = len(amount.decimals) == 2 and int(amount.decimals) > 9 and not amount.scale
        if has_coins and currency.coin == "penny" and amount.whole.lstrip("0"):
            pounds = money._replace(amount=amount._replace(decimals=""))
            return f"{super().money(pounds)} {self.cardinal(int(amount.decimals))}"
        return super().money(money)

    def measure(self, measure: Measure) -> str:
        amount, unit, modifier, _ = measure
        if not (modifier and isinstance(amount, Fraction) and amount.whole is None):
            return super().measure(measure)
        part = self.fraction(amount).removesuffix("s")  # "A three quarter inch nail."
        part = part.removeprefix("one ") if amount[:2] in ((1, 2), (1, 4)) else part
        return f"{part} {self.unit(unit, plural=False)}"

    def unit(self, unit: Unit, *, plural: bool) -> str:
        return super().unit(unit, plural=plural).replace("square second", "second squared")

    def score(self, score: Score) -> str:
        return super().score(score) if score.points else "nil" if self._british else "nothing"

    def expansion(self, value: Expansion) -> str:
        written, full, _ = value
        return full[0].upper() + full[1:] if written[0].isupper() else full

    def address(self, value: Address) -> str:
        """Say an address without "https://" or a trailing slash, as people do."""
        pieces = value.pieces[4:] if value.has_scheme else value.pieces
        if len(pieces) > 1 and pieces[-1][0] == "/":
            pieces = pieces[:-1]
        return self.sequence(tuple(map(self._piece, pieces)))

    def _piece(self, piece: Mark | Expansion | Digits) -> str:
        if isinstance(piece, Mark):
            return piece.name
        if isinstance(piece, Expansion):
            return self.sequence(tuple(map(self._word, _CAMEL_CASE.findall(piece.written))))
        if YEAR_IN_ADDRESS.fullmatch(piece.digits):
            return self.pairs(piece.digits)
        is_short = len(piece.digits) <= 3 and not piece.digits.startswith("0")
        return self.pairs(piece.digits) if is_short else self.digits(piece.digits)

    def _word(self, word: str) -> str:
        is_word = _VOWEL.search(word.lower()) and word.lower() not in _SPELLED and word[1:]
        return word if is_word or not word.isascii() else self.letters(word)
