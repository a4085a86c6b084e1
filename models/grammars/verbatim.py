"""VERBATIM: symbols, letters of other scripts, and fragments that the labels spell out.

This file reads corpus tokens. To add a symbol, add a row to `tables/symbols.tsv`. `symbols.py` and
`online.py` read running text.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from sayable.models.grammars import electronic, tables
from sayable.models.grammars.common.grammar import Grammar, Parse
from sayable.models.values import AsWritten, Digits, Letters, Number, SpelledOut, Suffixed, Value

grammar = Grammar("VERBATIM")
# The rules that symbols.tsv names.
_IN_CORPUS = {name: grammar.rule(name) for name in ("name", "kept", "other_name", "power")}
CONSONANTS = grammar.rule("consonants")
SCRAP = grammar.rule("scrap")


@cache
def corpus_symbols() -> dict[str, list[Parse]]:
    """Map each symbol of the corpus to its readings."""
    found: defaultdict[str, list[Parse]] = defaultdict(list)
    for marks, rule, name in tables.rows("symbols"):
        for mark in marks:
            found[mark].append((_IN_CORPUS[rule], name))
    return dict(found)


@grammar.token(
    r"(?s:[^A-Za-z0-9])",
    shapes="word other",
    examples={"#": ("number", "hash"), "²": "squared", "語": "語"},
)
def _token_symbol(match: re.Match[str]) -> Iterator[Parse]:
    """Name a symbol that the table has. Any other character stays as it is."""
    yield from corpus_symbols().get(match[0]) or [(_IN_CORPUS["kept"], AsWritten(match[0]))]


@grammar.token(
    r"(?![A-Z]+$)[b-df-hj-np-tv-xzB-DF-HJ-NP-TV-XZ]{2,12}", shapes="word", examples={"Mfg": "m f g"}
)
def _token_consonants(match: re.Match[str]) -> Iterator[Parse]:
    """Spell a word that has no vowel."""
    yield CONSONANTS, Letters(match[0])


@grammar.token(
    r"\. [0-9]{1,9} [-.] [-.0-9A-Za-z]{1,60}",
    verbose=True,
    shapes="mixed",
    examples={".6-ton": "dot s i x d a s h t o n"},
)
def _token_scrap(match: re.Match[str]) -> Iterator[Parse]:
    """Spell what is left of "1.2.3" or "2.5-litre" after the corpus splits off the first number."""
    yield SCRAP, tuple(map(_in_scrap, match[0]))


@grammar.token("[A-Za-z]#", shapes="other", examples={"F#": "f hash"})
def _token_sharp(match: re.Match[str]) -> Iterator[Parse]:
    """The labels read a sharp as "hash"."""
    yield SCRAP, (match[0][0], "hash")


def _in_scrap(character: str) -> Value:
    name = electronic.marks().get(character, character)
    return name if character == "." else SpelledOut(Digits(name) if name.isdigit() else name)


_PIECE = re.compile(
    r"""
    [0-9]{0,3} (?<!1) [69] ers\b                        # 49ers
  | [0-9]+ (?:\.[0-9]+)? | (?<![A-Za-z]) \.[0-9]+       # A number
  | [A-Z]?[a-z]+ | [A-Z]+ (?![a-z])                     # A word, or capitals
  | [^\x00-/:-@] | [\#$%&]                              # A symbol that is not ASCII punctuation
    """,
    re.VERBOSE,
)


def piece_by_piece(written: str) -> Value:
    """Read any token: numbers as numbers, words as words, capitals as letters, symbols by name."""
    return tuple(map(_piece, _PIECE.findall(written)))


def _piece(part: str) -> Value:
    if part[0] in ".0123456789":
        whole, _, decimals = part.removesuffix("ers").partition(".")
        number = Number(whole) if re.fullmatch("0|[1-9][0-9]{0,3}", whole) else Digits(whole)
        if part.endswith("ers"):  # The names of teams: 49ers.
            return Suffixed(number, "ers")
        return (number, "point", Digits(decimals)) if decimals else number
    if part.isascii() and part.isalpha():
        is_word = len(part) > (4 if part.isupper() else 2) and re.search("(?i)[aeiouy]", part)
        return part if is_word else Letters(part)
    names = [name for rule, name in corpus_symbols().get(part, ()) if rule is _IN_CORPUS["name"]]
    return names[0] if names else AsWritten(part) if part.isalnum() else None
