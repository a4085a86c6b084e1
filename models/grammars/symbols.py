"""More of VERBATIM: symbols and operators in running text.

&           and
2 + 2       two plus two
5-10        five to ten, or five minus ten
Ω           omega

To add a symbol, add a row to `tables/typed_symbols.tsv`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from sayable.models.grammars import tables
from sayable.models.grammars.common.grammar import LIKELY, Parse, piece, preceded_by
from sayable.models.grammars.common.numbers import SIGN, follows_number
from sayable.models.grammars.verbatim import corpus_symbols, grammar
from sayable.models.values import PAUSE, AsWritten, Letters, Number

# The rules that typed_symbols.tsv names.
_TYPED = {"always": grammar.rule("always", required=True)} | {
    name: grammar.rule(name)
    for name in (
        *("to", "minus", "plus", "times", "by", "divided_by", "over", "out_of", "per", "slash"),
        *("or", "of", "in", "compared", "stated", "limit", "about", "roughly", "percentage"),
        *("number", "hash", "sharp", "key", "stars", "at", "factorial", "caret", "notation"),
        *("arrow", "approaches", "becomes", "leads_to", "silent", "ornament", "operator"),
    )
}
_TYPED["modulo"] = grammar.rule("modulo", threshold=0.9)
PRODUCT = grammar.rule("product", threshold=LIKELY)  # 2(x + 1)
SEPARATOR = grammar.rule("separator", required=True)
COUNT = grammar.rule("count", threshold=LIKELY)  # 2x batteries
TEST_RESULT = grammar.rule("test_result", threshold=LIKELY)  # HER2+

_SIGNED = re.compile(rf"{SIGN}(?(sign)[$£€¥]?\.?[0-9]|(?!))")
_RUNS_ON = re.compile("(?<=00)|(?<=0).[0-9](?![0-9])")  # 300-20, 20-5
# Where a mark can only be punctuation.
_PUNCTUATION = piece(r"""
    (?<=[a-z]{2}) - (?![0-9$£€.A-Z(])           # well-known
  | (?<![0-9 ]) : | : (?![ ]?[0-9]+\b)          # Note: this
  | (?<![0-9 ]) -- | (?<=-) - (?![0-9])         # so--and
  | (?<=[a-z]{2}) ! | (?<![0-9a-z)]) ! (?!=)    # Hello!
  | (?<![0-9][ ]) (?<![0-9]) — (?![0-9])        # so—and
  | ~/                                          # ~/bin
  | <-(?![0-9$.])                               # <- an arrow
  | (?<![0-9][ ]) // | /\* | (?<=[/*]) /        # Comments in code, but not 7 // 2
  | (?<![0-9][ ]) (?: << | >> ) | (?<=<) < | (?<=>) >       # >> a quoted line
""")
# <name> or <jo@mail.org>, but not the signs in "x<5 and y>3" or "a<b and c>d".
_ANGLE_BRACKETS = re.compile(
    r"(?P<joined>(?<=\w))?<(?![\s=])[^<>]{1,80}(?<![\s=-])>(?![=0-9]|(?(joined)\w|(?!)))"
)
_COMPARES_NUMBERS = re.compile(r"(?:(?<=[0-9])|(?<=[0-9] ))[<>] ?[0-9]")
_PROBABILITY = re.compile(r"\b(?:[PpE]|Pr)[(\[][^()|]+\Z")


@cache
def typed_symbols() -> dict[str, list[Parse]]:
    """Map each symbol that people type, and each Greek letter, to its readings."""
    found: defaultdict[str, list[Parse]] = defaultdict(list)
    for symbols, rule, name in tables.rows("typed_symbols"):
        for symbol in symbols.split():
            found[symbol].append((_TYPED[rule], name))
    for letter, names in corpus_symbols().items():
        if "Α" <= letter <= "ω":
            found[letter].append((_TYPED["always"], names[0][1]))
    return dict(found)


@grammar.typed(
    rf"""
    (?!{_PUNCTUATION})
    (?: \+/- | \+-(?=[ ]?[0-9])                     # Plus or minus
      | (?<![-=]) (?:--?|==?)>                      # An arrow
      | [<>!=]=(?!=) | !==                          # A comparison
      | //
      | §[ ]?§ | ¶[ ]?¶ | \+\+ | ={{3,}}
      | (?<!-[0-9]) (?<!-[0-9]{{2}}) -- (?!-)       # 5--10, but not -5--2
      | (?<!~) ~ (?!~)                              # Two tildes strike text out.
      | [^~]                                        # Any other character in the table.
    )
    """,
    verbose=True,
    at=lambda: {symbol[0] for symbol in typed_symbols()},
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
        "a === b": "equals",
        "a !== b": "is not equal to",
    },
)
def _symbol(match: re.Match[str]) -> Sequence[Parse]:
    """Offer each reading that the table has for a symbol."""
    # A minus sign is read with its number, unless it may also join that to an earlier one.
    symbol = match[0]
    is_sign = symbol[0] in "-–−" and _SIGNED.match(match.string, match.start())
    if (is_sign and not follows_number(match)) or (symbol in "<>" and _is_bracket(match)):
        return ()
    parses = typed_symbols().get(symbol.replace(" ", "")[:3], ())
    if _COMPARES_NUMBERS.match(match.string, match.start()):  # It must be read, by any rule.
        return [(rule._replace(required=True), name) for rule, name in parses]
    return parses


def _is_bracket(match: re.Match[str]) -> bool:
    """Tell whether a < or a > is one of a pair of angle brackets."""
    opening = match.string.rfind("<", max(match.start() - 81, 0), match.end())
    pair = _ANGLE_BRACKETS.match(match.string, opening) if opening >= 0 else None
    return pair is not None and match.end() <= pair.end()


@grammar.typed(r"\|(?=[^()|]{1,40}[)\]])", at=r"\|", examples={"P(A | B)": "given"})
def _given(match: re.Match[str]) -> Iterator[Parse]:
    """Read the bar of a conditional probability."""
    if preceded_by(_PROBABILITY, match, 40):
        yield _TYPED["always"], "given"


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
