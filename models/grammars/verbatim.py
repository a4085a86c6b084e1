"""VERBATIM: symbols, letters of other scripts, and fragments that the labels spell out.

&           and
2 + 2       two plus two
5-10        five to ten, or five minus ten
Ω           omega

To add a symbol, add a row to `tables/typed_symbols.tsv`, or to `tables/symbols.tsv` for the corpus.
"""

import html
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from sayable.models.grammars import electronic, tables
from sayable.models.grammars.common.grammar import LIKELY, Grammar, Parse, piece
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
# The rules that symbols.tsv names, for corpus tokens.
_IN_CORPUS = {name: grammar.rule(name) for name in ("name", "kept", "other_name", "power")}
CONSONANTS = grammar.rule("consonants")
SCRAP = grammar.rule("scrap")
# The rules that typed_symbols.tsv names, for running text.
_TYPED = {"always": grammar.rule("always", required=True)} | {
    name: grammar.rule(name)
    for name in (
        *("to", "minus", "plus", "times", "by", "divided_by", "over", "out_of", "per", "slash"),
        *("compared", "number", "about", "at", "arrow", "factorial", "sharp", "caret", "silent"),
        *("or", "of", "in", "stated", "limit", "key"),
        *("notation", "approaches", "becomes", "roughly", "hash", "stars"),
        *("leads_to", "ornament", "percentage"),
    )
}
_TYPED["modulo"] = grammar.rule("modulo", threshold=0.9)
PRODUCT = grammar.rule("product", threshold=LIKELY)  # 2(x + 1)
SEPARATOR = grammar.rule("separator", required=True)
STEP = grammar.rule("step")  # File => Save
COUNT = grammar.rule("count", threshold=LIKELY)  # 2x batteries
TEST_RESULT = grammar.rule("test_result", threshold=LIKELY)  # HER2+
OPTION = grammar.rule("option", threshold=LIKELY)  # --help
TRADEMARK = grammar.rule("trademark", threshold=LIKELY)
EMOTICON = grammar.rule("emoticon", threshold=LIKELY)
HEART = grammar.rule("heart", threshold=LIKELY)  # I <3 you
ENTITY = grammar.rule("entity", whole=True)  # &amp;


@cache
def _symbols() -> dict[str, list[Parse]]:
    found: defaultdict[str, list[Parse]] = defaultdict(list)
    for marks, rule, name in tables.rows("symbols"):
        for mark in marks:
            found[mark].append((_IN_CORPUS[rule], name))
    return dict(found)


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


# Running text.

_SIGNED = re.compile(rf"{SIGN}(?(sign)[$£€¥]?\.?[0-9]|(?!))")
_RUNS_ON = re.compile("(?<=00)|(?<=0).[0-9](?![0-9])")
# Where a mark can only be punctuation.
_PUNCTUATION = piece(r"""
    (?<=[a-z]{2}) - (?![0-9$£€.A-Z(])           # well-known
  | (?<![0-9 ]) : | : (?![ ]?[0-9]+\b)          # Note: this
  | (?<![0-9 ]) -- | (?<=-) - (?![0-9])         # so--and
  | (?<=[a-z]{2}) ! | (?<![0-9a-z)]) ! (?!=)    # Hello!
  | (?<![0-9][ ]) (?<![0-9]) — (?![0-9])        # so—and
  | ~/                                          # ~/bin
""")


@grammar.typed(
    rf"""
    (?!{_PUNCTUATION})
    (?: \+/- | \+-(?=[ ]?[0-9]) | (?<![-=]) (?:--?|==?)> | [<>!=]=(?!=) | §§ | ¶¶ | \+\+
      | ={{3,}}
      | (?<!-[0-9]) (?<!-[0-9]{{2}}) -- (?!-)       # 5--10, but not -5--2
      | (?<!~) ~ (?!~)                              # Two tildes strike text out.
      | [^~]                                        # Any other character in the table.
    )
    """,
    verbose=True,
    at=lambda: {symbol[0] for symbol in _typed_symbols()},
    examples={
        "salt & pepper": "and",
        "5-10": ("to", "minus"),
        "2 + 2": ("plus", ""),
        "3 x 4": ("times", "by"),
        "6 / 8": ("divided by", "over", "out of", "per", "slash", "or", "of", "in"),
        "p < 1": ("less than", "is less than", "under"),
        "#": ("number", "sharp", "pound", "hash"),
        "~5 @ 3! ^ n % m": ("about", "at", "factorial", "to the power of", "mod"),
        "x -> 0": ("gives", "approaches"),
        "old => new": ("implies", "to"),
        "A ∪ B": "union",
        "≈ 4★": ("about", "stars"),
        "win %": "percentage",
        "heat --> thirst": "leads to",
        "== News": ("equals", ""),
    },
)
def _symbol(match: re.Match[str]) -> Sequence[Parse]:
    """Offer each reading that the table has for a symbol."""
    # A minus sign is read with its number, unless it may also join that to an earlier one.
    symbol = match[0]
    is_sign = symbol[0] in "-–−" and _SIGNED.match(match.string, match.start())
    return () if is_sign and not follows_number(match) else _typed_symbols().get(symbol[:3], ())


@grammar.typed(
    r"""
    (?<=[0-9)]) (?<![0-9]-[0-9])        # Not the tiebreak of 7-6(4).
    \( (?= [-−$]? \.? [0-9] | [a-zA-Z]\b )
    """,
    verbose=True,
    at=r"\(",
    examples={"2(x + 1)": "times ("},
)
def _implied_product(match: re.Match[str]) -> Iterator[Parse]:
    """Read a bracket that touches a number as multiplication."""
    yield PRODUCT, ("times", AsWritten("("))


@grammar.typed(r"(?<=[0-9])[-–/:*](?=[0-9])", at="[-–/:*]", examples={"24/7": " ", "20-5": ","})
def _separator(match: re.Match[str]) -> Iterator[Parse]:
    """Say nothing between two numbers, but pause where they would run together as 20 and 5 do."""
    yield SEPARATOR, PAUSE if _RUNS_ON.match(match.string, match.start()) else " "


@grammar.typed(r"(?<=[A-Za-z][ ])=>(?=[ ][A-Z])", at="=", examples={"File => Save": ","})
def _step(_: re.Match[str]) -> Iterator[Parse]:
    """Pause at an arrow between the items of a menu."""
    yield STEP, PAUSE


@grammar.typed(
    r"""
    (?<![0-9][ ][xX×][ ]) (?<![0-9xX×.,]) [1-9][0-9]? [ ]? [xX×]
    (?= [ ] (?: [A-Za-z]{2} | [0-9.]+ [ ]? (?:k?g|ml|oz|lb|[lL])\b ) )     # 2 x 400g tins
    """,
    verbose=True,
    at="9 ?[xX×]",
    figure="99?",
    examples={"2x batteries": "two"},
)
def _count(match: re.Match[str]) -> Iterator[Parse]:
    """Omit the x between a count and the things that are counted."""
    yield COUNT, Number(match[0][:-1].rstrip())


@grammar.typed(
    r"(?P<test> Rh | ER | PR | HIV | HER2 ) (?P<sign> [-+−] ) (?![-+\w])",
    verbose=True,
    at="(?:Rh|ER|PR|HIV|HER)$",
    examples={"HER2+": "HER two positive", "Rh- donors": "R.H negative"},
)
def _test_result(match: re.Match[str]) -> Iterator[Parse]:
    """Read the sign after the name of a medical test."""
    name = ("HER", Number("2")) if match["test"] == "HER2" else Letters(match["test"])
    yield TEST_RESULT, (name, "positive" if match["sign"] == "+" else "negative")


@grammar.typed(
    r"(?<=[ (`]) (?: -- (?=[a-z]{2}) | - (?=[A-Za-z]{1,3}(?![A-Za-z'])) )",
    verbose=True,
    at="-",
    examples={"use --help or -h": ("dash dash", "dash")},
)
def _option(match: re.Match[str]) -> Iterator[Parse]:
    """Read the dashes of a command-line option."""
    yield OPTION, ("dash",) * len(match[0])


@grammar.typed(
    r"(?: (?<=[A-Za-z]{2}) | (?<=[A-Za-z]{2}[ ])(?!\(R) ) \( (?: R | TM | tm ) \)",
    verbose=True,
    at=r"\(",
    examples={"Acme(R) glue": ""},
)
def _trademark(_: re.Match[str]) -> Iterator[Parse]:
    """Omit a trademark sign that is typed in letters."""
    yield TRADEMARK, ""


@grammar.typed(
    r"""
    (?<![0-9]) (?<![0-9][ ]) </?3+ (?! [-/%a-z] )
  | (?<! [^\s!?.] ) (?<![0-9][ ])
    (?: [:;] [-']? [DPpOo03] | = [-']? [)(DP/\]] | >:[()] | [xX]D+
      | [>^] [._-]? [<^] | [oO0T] _ [oO0T] ) (?! [\w(:] )
  | \( [ ]? \u0361 ° [^()]{3,8} ° [ ]? \)
    """,
    verbose=True,
    at="[<=:;>^(]|[xX]D|[oOT]$|9_",
    examples={"thank you <3": "", "see you =)": "", "cute :3": "", "I <3 tea": "love"},
)
def _emoticon(match: re.Match[str]) -> Iterator[Parse]:
    """Omit an emoticon that would be read as letters or mathematics. A heart may be a verb."""
    yield EMOTICON, ""
    if match[0] == "<3":
        yield HEART, "love"


@grammar.typed(
    r"""
    & (?: amp (?: ;amp )* ;? | (?: nbsp | quot | [lr][ds]quo | [mn]dash | hellip | [lg]t ) ;
        | (?: apos | \#0?39 | \#x27 | \#8217 ) ; [a-z]{0,2} )
    """,
    verbose=True,
    at="&",
    examples={"salt &amp; pepper": "and", "it&#39;s": "'s"},
)
def _entity(match: re.Match[str]) -> Iterator[Parse]:
    """Read an HTML entity that was left in plain text as the character that it stands for."""
    text = html.unescape(match[0])
    yield ENTITY, "and" if text[0] == "&" else AsWritten(text)
    if text in ("<", ">"):
        yield from _typed_symbols()[text]


# Corpus tokens.


@grammar.token(
    r"(?s:[^A-Za-z0-9])",
    shapes="word other",
    examples={"#": ("number", "hash"), "²": "squared", "語": "語"},
)
def _token_symbol(match: re.Match[str]) -> Iterator[Parse]:
    """Name a symbol that the table has. Any other character stays as it is."""
    yield from _symbols().get(match[0]) or [(_IN_CORPUS["kept"], AsWritten(match[0]))]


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
    names = [name for rule, name in _symbols().get(part, ()) if rule is _IN_CORPUS["name"]]
    return names[0] if names else AsWritten(part) if part.isalnum() else None
