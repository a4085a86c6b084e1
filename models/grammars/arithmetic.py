"""ARITHMETIC: powers, functions and footnote marks in running text. Operators are VERBATIM.

x^2         x squared
f(3)        f of three
x₁          x sub one
done.[3]    done.
"""

import re
import unicodedata
from collections.abc import Iterator

from sayable.models.grammars.common import numbers
from sayable.models.grammars.common.citations import may_be_citation
from sayable.models.grammars.common.grammar import LIKELY, Grammar, Parse, piece
from sayable.models.grammars.common.numbers import FIGURE, RAISED
from sayable.models.values import Letters, Number, Value, joined

grammar = Grammar("ARITHMETIC")
POWER = grammar.rule("power", whole=True)
ANY_POWER = grammar.rule("any_power", required=True)
RAISED_POWER = grammar.rule("raised_power")
FOOTNOTE = grammar.rule("footnote", threshold=LIKELY)
REFERENCE = grammar.rule("reference", threshold=LIKELY, shares="reference")  # done.[3]
PRODUCT = grammar.rule("product", threshold=0.8)  # 2·5, which may also be a decimal
SUBSCRIPT = grammar.rule("subscript", required=True)
INDEX = grammar.rule("index")  # x₁, unlike H₂O
FUNCTION = grammar.rule("function")
NAMED_FUNCTION = grammar.rule("named_function", required=True)
CITATION = grammar.rule("citation", threshold=LIKELY, shares="reference")  # as shown [3]
FLAT_FOOTNOTE = grammar.rule("flat_footnote", threshold=LIKELY)  # done.3
FLAT_SQUARE = grammar.rule("flat_square", threshold=LIKELY)  # R2 = 0.9
FLAT_POWER = grammar.rule("flat_power", threshold=LIKELY)  # 10(6)
LETTER_POWER = grammar.rule("letter_power")  # 2ⁿ
ABSOLUTE = grammar.rule("absolute", threshold=LIKELY)
PRIME = grammar.rule("prime", threshold=LIKELY)
ROOT_FACTOR = grammar.rule("root_factor", whole=True)  # 2√3

_BASE = re.compile(r"(?<=[\w)])(?<!illion)")  # What a power may follow.
_FUNCTIONS = {"sin": "sine", "cos": "cosine", "tan": "tangent", "ln": "natural log"}


def _signed(typed: str) -> Number | None:
    digits = typed.lstrip("-−–")
    return numbers.amount(digits, typed.removesuffix(digits))


def _power(exponent: str) -> Value:
    if exponent in ("2", "3"):
        return "squared" if exponent == "2" else "cubed"
    return "to the power of", _signed(exponent)


@grammar.typed(
    r"""
    (?<=[\w)]) (?: \^ | \*\* (?=[0-9]+\b(?!\*)) )       # x^2 or x**2, but not **2** in bold
    (?P<open> \( )? (?P<power> [-−–]? [0-9]+ (?:\.[0-9]+)? ) (?(open) \) )
    """,
    verbose=True,
    at=r"\^|\*",
    examples={"x^2": "squared", "2**10": "to the power of ten"},
)
def _caret(match: re.Match[str]) -> Iterator[Parse]:
    """Read an exponent that is a number."""
    yield POWER, _power(match["power"])


@grammar.typed(r"(?<=[\w)])\^(?=[-−–]?[\w(])", at=r"\^", examples={"2^n": "to the power of"})
def _any_power(_: re.Match[str]) -> Iterator[Parse]:
    """Read the caret before any other exponent."""
    yield ANY_POWER, "to the power of"


@grammar.typed(
    rf"⁻?{RAISED}+(?![/⁄][₁-₉])",
    at=f"⁻|{RAISED}",
    examples={"10⁻⁶": "to the power of minus six", "a survey²": ("squared", "")},
)
def _raised(match: re.Match[str]) -> Iterator[Parse]:
    """Read superscript digits as an exponent, or omit them as a footnote mark."""
    if _BASE.match(match.string, match.start()):
        yield RAISED_POWER, _power(unicodedata.normalize("NFKC", match[0]))
    if match[0][0] != "⁻" and match.string[match.start() - 1 : match.start()].strip():
        yield FOOTNOTE, ""


@grammar.typed(
    r"""
    10 (?: \( (?P<bracketed> [-−]? [0-9]{1,2} ) \) (?!:)    # But 10(6):45 cites a journal.
         | (?P<negative> − [0-9]{1,2} | - [3-9] (?= [ ]?(?:M|mol)\b ) )
    )
    """,
    verbose=True,
    at="9[-−(]",
    figure="99",
    examples={"10(6) cells": "ten to the power of six", "10−5 M": "ten to the power of minus five"},
)
def _flat_power(match: re.Match[str]) -> Iterator[Parse]:
    """Read a power of ten whose superscript was lost, as in the abstracts of papers."""
    yield FLAT_POWER, (numbers.count(10), _power(match["bracketed"] or match["negative"]))


@grammar.typed(r"(?<=[\w)])ⁿ", at="ⁿ", examples={"2ⁿ": "to the power of N"})
def _letter_power(_: re.Match[str]) -> Iterator[Parse]:
    """Read a superscript n."""
    yield LETTER_POWER, ("to the power of", Letters("n"))


@grammar.typed(
    r"[35] ['′] (?= [ ]? (?: UTR | ends?\b | untranslated | flanking | splice | termin ) )",
    verbose=True,
    at="9['′]",
    figure="9",
    examples={"the 5′ end": "five prime"},
)
def _strand(match: re.Match[str]) -> Iterator[Parse]:
    """Read an end of a DNA strand, which looks like a length in feet."""
    yield PRIME, (numbers.count(int(match[0][0])), "prime")


@grammar.typed(
    r"""
    (?<= \b[RrχI] ) 2 (?= [ ]?[=<>≥] | [ ](?:of|value) )      # R2 = 0.91, an I2 of 40%
  | (?<= [= ]mc ) 2                                          # E=mc2
    """,
    verbose=True,
    at="9",
    figure="9",
    examples={"R2 = 0.91": "squared", "E=mc2": "squared"},
)
def _flat_square(_: re.Match[str]) -> Iterator[Parse]:
    """Read the exponent of a statistic or a formula whose superscript was lost."""
    yield FLAT_SQUARE, "squared"


@grammar.typed(
    rf"(?=(?:\.?[0-9]++)++·[0-9]){FIGURE}",
    at="9",
    figure=".*·.*",
    examples={"2·5": "two times five"},
)
def _product(match: re.Match[str]) -> Iterator[Parse]:
    """Read a middle dot between numbers as multiplication."""
    factors = list(map(numbers.amount, match[0].split("·")))
    if all(factors) and not re.search(r"(?<![0-9.])0(?!\.)", match[0]):
        yield PRODUCT, joined("times", factors)


@grammar.typed(
    r"(?<![\w/^.,])(?P<factor>[0-9]{1,4})√",
    at="9√",
    examples={"2√3": "two times the square root of"},
)
def _root_factor(match: re.Match[str]) -> Iterator[Parse]:
    """Read a number that multiplies a square root."""
    yield ROOT_FACTOR, (numbers.amount(match["factor"]), "times the square root of")


@grammar.typed(
    r"[a-z]+ (?= [(²^] | [ ]? (?: [0-9]+° | [xθ]\b ) )      # sin(x), cos², tan 30°, ln x",
    verbose=True,
    at=lambda: _FUNCTIONS,
    examples={"cos(x)": "cosine"},
)
def _named_function(match: re.Match[str]) -> Iterator[Parse]:
    """Read the name of a function that has an argument."""
    if match[0] in _FUNCTIONS:
        yield NAMED_FUNCTION, _FUNCTIONS[match[0]]


@grammar.typed(
    rf"(?<=(?<![A-Za-z])[A-Za-z]) \( (?P<argument> [a-z] | [-−]?{FIGURE} ) \)",
    verbose=True,
    at=r"\(",
    examples={"f(3)": "of three"},
)
def _function(match: re.Match[str]) -> Iterator[Parse]:
    """Read the argument of a function whose name is one letter."""
    argument = match["argument"]
    if value := argument if argument.isalpha() else _signed(argument):
        yield FUNCTION, ("of", value)


@grammar.typed(
    r"(?<=\b[A-Za-z]) ['′] (?: \( (?P<argument> [a-z] | [0-9]{1,3} ) \) | (?= \( | [ ]?= ) )",
    verbose=True,
    at="['′]",
    examples={"f'(x)": "prime of x", "y' = 2": "prime"},
)
def _prime(match: re.Match[str]) -> Iterator[Parse]:
    """Read the mark of a derivative, with any simple argument."""
    argument = match["argument"]
    yield PRIME, ("prime", argument and ("of", numbers.amount(argument) or argument))


@grammar.typed(
    r"""
    (?<![\w|]) \|
    (?= [-−]? (?: [a-z] | [0-9.]+[a-z]? ) (?: [ ]?[-+−][ ]? [a-z0-9]{1,3} )? \| )   # |x|  |2x - 1|
    """,
    verbose=True,
    at=r"\|",
    examples={"|x - 1|": "the absolute value of"},
)
def _absolute(_: re.Match[str]) -> Iterator[Parse]:
    """Read the opening bar of an absolute value."""
    yield ABSOLUTE, "the absolute value of"


@grammar.typed("[₀-₉]{1,9}", at="[₀-₉]", examples={"x₁": "sub one"})
def _index(match: re.Match[str]) -> Iterator[Parse]:
    """Read subscript digits as an index."""
    yield INDEX, ("sub", numbers.amount(unicodedata.normalize("NFKC", match[0])))


@grammar.typed("[ₐₑₒₓₕ-ₜᵢᵣⱼ]", at="[ₐₑₒₓₕ-ₜᵢᵣⱼ]", examples={"aₙ": "sub N"})
def _subscript(match: re.Match[str]) -> Iterator[Parse]:
    """Read a subscript letter."""
    yield SUBSCRIPT, ("sub", Letters(unicodedata.normalize("NFKC", match[0])))


_NOTES = piece(r"[0-9]{1,3} (?: [-–,] [ ]? [0-9]{1,3} ){0,9}")  # 3  4, 11  5-7
_REFERENCES = rf"(?:\[{_NOTES}\]){{1,9}}"


@grammar.typed(rf"(?<=[.,;:\"”]){_REFERENCES}", at=r"\[", examples={"It failed.[3][4]": ""})
def _reference(_: re.Match[str]) -> Iterator[Parse]:
    """Omit references in square brackets after punctuation."""
    yield REFERENCE, ""


@grammar.typed(
    rf"""
    (?: (?<=[\w%)]) | (?<=[\w%).,][ ]) ) {_REFERENCES}
  | \[ citation[ ]needed \]
    """,
    verbose=True,
    at=r"\[",
    examples={"as others found [4, 11]": "", "It sank.[citation needed]": ""},
)
def _citation(match: re.Match[str]) -> Iterator[Parse]:
    """Omit references after a word, where they may also be a key to press or an array's index."""
    if may_be_citation(match[0], match.string[max(match.start() - 40, 0) : match.start()]):
        yield CITATION, ""


@grammar.typed(
    rf"""
    (?: (?<= [a-z]{{3}}[.,] ) | (?<= [a-z)]\.["”] ) | (?<= [)%]\. ) )   # After punctuation.
    (?: (?! [0-9]{{3}} )                                # Three digits need more evidence:
      | (?<= [a-z]{{4}}\. | ...\)\. ) (?<! prox\. )     # a longer word than "No.", not "approx.",
        (?! [0-9]{{3}} [ ] [a-z] )                      # and no lowercase word after them.
    )
    {_NOTES} (?= [ ][A-Za-z] | $ )
    """,
    verbose=True,
    at="9(?: [A-Za-z]|[-–,]|$)",
    examples={"It is common.12 Few are treated.": "", "It was repealed.177": ""},
)
def _flat_footnote(_: re.Match[str]) -> Iterator[Parse]:
    """Omit a footnote's number that lost its superscript, and so touches the punctuation."""
    yield FLAT_FOOTNOTE, ""
