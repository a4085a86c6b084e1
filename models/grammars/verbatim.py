"""VERBATIM: symbols, letters of other scripts, and scraps that the labels spell out."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from sayable.models.grammars import electronic, tables
from sayable.models.grammars.common.grammar import LIKELY, Grammar, Parse
from sayable.models.grammars.common.numbers import SIGN, follows_number
from sayable.models.values import (
    PAUSE,
    AsWritten,
    Digits,
    Letters,
    Number,
    SpelledOut,
    Suffixed,
    Value,
)

grammar = Grammar("VERBATIM")
# The table of symbols names these for the corpus's tokens.
_IN_CORPUS = {name: grammar.rule(name) for name in ("name", "kept", "other_name", "power")}
CONSONANTS = grammar.rule("consonants")
SCRAP = grammar.rule("scrap")
# The table of typed symbols names these.
_TYPED = {"always": grammar.rule("always", required=True)} | {
    name: grammar.rule(name)
    for name in (
        *("to", "minus", "plus", "times", "by", "divided_by", "over", "out_of", "per", "slash"),
        *("compared", "number", "about", "at", "arrow", "factorial", "sharp", "caret", "silent"),
        *("or", "of", "in", "stated", "limit", "key"),
    )
}
_TYPED["modulo"] = grammar.rule("modulo", threshold=0.9)
PRODUCT = grammar.rule("product", threshold=LIKELY)  # 2(x + 1)
SEPARATOR = grammar.rule("separator", required=True)

_SIGNED = re.compile(rf"{SIGN}(?(sign)[$£€¥]?\.?[0-9]|(?!))")
_RUNS_ON = re.compile("(?<=00)|(?<=0).[0-9](?![0-9])")
_CONSONANTS = re.compile(r"(?![A-Z]+$)[b-df-hj-np-tv-xzB-DF-HJ-NP-TV-XZ]{2,12}")


@cache
def _symbols() -> dict[str, list[Parse]]:
    found: defaultdict[str, list[Parse]] = defaultdict(list)
    for marks, rule, name in tables.rows("symbols"):
        for mark in marks:
            found[mark].append((_IN_CORPUS[rule], name))
    return dict(found)


def _token(written: str) -> Iterator[Parse]:
    if written in _symbols():
        yield from _symbols()[written]
    elif len(written) == 1:
        if not (written.isascii() and written.isalnum()):
            yield _IN_CORPUS["kept"], AsWritten(written)
    elif written.isalpha():
        if _CONSONANTS.fullmatch(written):
            yield CONSONANTS, Letters(written)
    elif re.fullmatch(r"\.[0-9]{1,9}[-.][-.0-9A-Za-z]{1,60}", written):
        # What is left of "1.2.3" or "2.5-litre" once the corpus has split off the first number.
        yield SCRAP, tuple(map(_in_scrap, written))
    elif re.fullmatch("[A-Za-z]#", written):
        yield SCRAP, (written[0], "hash")


def _in_scrap(character: str) -> Value:
    name = electronic.marks().get(character, character)
    return name if character == "." else SpelledOut(Digits(name) if name.isdigit() else name)


_PIECE = (
    r"[0-9]{0,3}(?<!1)[69]ers\b|[0-9]+(?:\.[0-9]+)?|(?<![A-Za-z])\.[0-9]+"
    r"|[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\x00-/:-@]|[#$%&]"
)


def piece_by_piece(written: str) -> Value:
    """Read any token: numbers as numbers, words as words, capitals as letters, symbols by name."""
    return tuple(map(_piece, re.findall(_PIECE, written)))


def _piece(piece: str) -> Value:
    if piece[0] in ".0123456789":
        whole, _, decimals = piece.removesuffix("ers").partition(".")
        number = Number(whole) if re.fullmatch("0|[1-9][0-9]{0,3}", whole) else Digits(whole)
        if piece.endswith("ers"):  # The names of teams: 49ers.
            return Suffixed(number, "ers")
        return (number, "point", Digits(decimals)) if decimals else number
    if piece.isascii() and piece.isalpha():
        is_word = len(piece) > (4 if piece.isupper() else 2) and re.search("(?i)[aeiouy]", piece)
        return piece if is_word else Letters(piece)
    names = [name for rule, name in _symbols().get(piece, ()) if rule is _IN_CORPUS["name"]]
    return names[0] if names else AsWritten(piece) if piece.isalnum() else None


@cache
def _typed_symbols() -> dict[str, list[Parse]]:
    found: defaultdict[str, list[Parse]] = defaultdict(list)
    for symbols, rule, name in tables.rows("typed_symbols"):
        for symbol in symbols.split():
            found[symbol].append((_TYPED[rule], name))
    for letter, names in _symbols().items():
        if "Α" <= letter <= "ω":
            found[letter].append((_TYPED["always"], names[0][1]))
    return dict(found)


# Where these marks can only be punctuation: "well-known", "Note: this", "so--and", "Hi!", "~/bin".
_PUNCTUATION = (
    r"(?<=[a-z]{2})-(?![0-9$£€.A-Z(])|(?<![0-9 ]):|:(?! ?[0-9]+\b)|(?<![0-9 ])--"
    r"|(?<=-)-(?![0-9])|(?<=[a-z]{2})!|(?<![0-9a-z)])!(?!=)|(?<![0-9] )(?<![0-9])—(?![0-9])|~/"
)


@grammar.typed(
    rf"(?!{_PUNCTUATION})"
    r"(?:\+/-|\+-(?= ?[0-9])|[<>!=]=(?!=)|[-=]>|(?<!-[0-9])(?<!-[0-9]{2})--(?!-)"
    r"|§§|¶¶|\+\+|={3,}|(?<!~)~(?!~)|[^~])",
    at=lambda: {symbol[0] for symbol in _typed_symbols()},
)
def _symbol(match: re.Match[str]) -> Iterator[Parse]:
    # A minus sign is read with its number, unless it may also join that to an earlier one.
    if not _SIGNED.match(match.string, match.start()) or follows_number(match):
        yield from _typed_symbols().get(match[0][:3], ())


@grammar.typed(r"(?<=[0-9)])(?<![0-9]-[0-9])\((?=[-−$]?\.?[0-9]|[a-zA-Z]\b)", at=r"\(")
def _implied_product(match: re.Match[str]) -> Iterator[Parse]:
    yield PRODUCT, ("times", AsWritten("("))


@grammar.typed(r"(?<=[0-9])[-–/:*](?=[0-9])", at="[-–/:*]")
def _separator(match: re.Match[str]) -> Iterator[Parse]:
    """Say nothing between two numbers, but pause where they would run together as 20 and 5 do."""
    yield SEPARATOR, PAUSE if _RUNS_ON.match(match.string, match.start()) else " "


grammar.token(_token, shapes="word mixed other")
