"""Currency marks (signs, codes and abbreviations), and the currencies that they name."""

import re
import unicodedata
from functools import cache

from sayable.models.grammars import tables
from sayable.models.grammars.common.grammar import piece
from sayable.models.values import Currency

CURRENCY_SIGN = "[$£€¥¢₠-₿฿৳￥]"
COMMON_SIGN = "[$£€]"
# A mark that people type before an amount.
MARK = piece(rf"""
    (?: (?: US | (?:US|CA|AU|NZ)D ) [ ] (?=\$) | [A-Z]{{1,3}} | Can | Mex )?    # US $5  HK$5
    {CURRENCY_SIGN}
    (?: (?<=\$) (?:US|AU?|NZ) (?=[ ]?[0-9]) )?                                  # $US5
  | R[sp]\.? | SFr | [A-Z]{{3}}                                                 # Rs. 5  EUR 5
""")
# Abbreviations in letters, which may also be something else.
LOCAL_MARK = f"(?:{'|'.join(row[0].replace(' ', '|') for row in tables.rows('local_currencies'))})"

# Beside a number these codes are always money. Others, such as PHP and BSD, often are not.
SURE_CODES = (
    *("AED", "AUD", "BRL", "BTC", "CAD", "CHF", "CNY", "CZK", "DKK", "EUR", "GBP", "HKD", "HUF"),
    *("IDR", "ILS", "INR", "JPY", "KRW", "MXN", "MYR", "NGN", "NOK", "NZD", "PKR", "PLN", "RMB"),
    *("RUB", "SEK", "SGD", "THB", "TWD", "USD", "VND", "ZAR"),
)
# Those who use these currencies usually write 25,000 as 25.000.
WITH_THOUSANDS_POINT = ("€", "EUR", "R$", "Rp", "Rp.", "₫")

# The labels do not say whose dollars US$ or $NZ are.
_ANY_DOLLAR = r"[A-Z]{1,3}\$|\$[A-Z]{1,2}|(?i:u\$s|\$us|\$au|us\$|a\$)"


@cache
def first_tokens() -> frozenset[str]:
    """Return every token that can start a match of MARK which names a currency."""
    marks = " ".join((*_table("currencies"), *_table("typed_currencies"), "Rs"))
    signs = re.findall(CURRENCY_SIGN, "".join(map(chr, (*range(0x20C0), 0xFFE5))))
    return frozenset((*re.findall(r"\b(?:[A-Z]{1,3}|R[sp]|SFr|Can|Mex)\b", marks), *signs))


def typed(mark: str) -> Currency | None:
    """Return the currency that a mark in running text names.

    >>> typed("C$").many, typed("₲").many, typed("XYZ")
    ('Canadian dollars', 'guaranis', None)
    """
    mark = "USD" if mark in ("US dollars", "US $") else mark.removesuffix(" $").removesuffix(".")
    if found := _table("typed_currencies").get(mark) or _table("currencies").get(mark):
        return found
    if mark.startswith("Rs"):
        return in_corpus(mark)
    if unicodedata.category(mark[-1]) == "Sc" and not mark[1:]:
        name = unicodedata.name(mark).lower().removesuffix(" sign")
        return Currency(name, f"{name}s")
    return None


def local(mark: str) -> Currency:
    """Return the currency of a match of LOCAL_MARK."""
    return _table("local_currencies")[mark]


def is_doubtful(mark: str) -> bool:
    """Tell whether a mark is a code that is often something else, as PHP and TRY are."""
    return len(mark) == 3 and mark.isalpha() and mark.isupper() and mark not in SURE_CODES


def in_corpus(written: str) -> Currency | None:
    """Return the currency that the labels give a mark."""
    currencies, mark = _table("currencies"), written.removesuffix(".")
    found = currencies.get(mark) or currencies.get(mark.lower())
    return found or (currencies["$"] if re.fullmatch(_ANY_DOLLAR, written) else None)


@cache
def _table(name: str) -> dict[str, Currency]:
    return {mark: Currency(*names) for marks, *names in tables.rows(name) for mark in marks.split()}
