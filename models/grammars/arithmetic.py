"""ARITHMETIC: powers, functions and footnote marks in running text. Operators are VERBATIM."""

import re
import unicodedata
from collections.abc import Iterator

from sayable.models.grammars.common import numbers
from sayable.models.grammars.common.grammar import LIKELY, Grammar, Parse
from sayable.models.grammars.common.numbers import FIGURE, RAISED
from sayable.models.values import Letters, Value

grammar = Grammar("ARITHMETIC")
POWER = grammar.rule("power", whole=True)
ANY_POWER = grammar.rule("any_power", required=True)
RAISED_POWER = grammar.rule("raised_power")
FOOTNOTE = grammar.rule("footnote", threshold=LIKELY)
REFERENCE = grammar.rule("reference", threshold=LIKELY)  # [3]
PRODUCT = grammar.rule("product", threshold=0.8)  # 2·5, which may also be a decimal
SUBSCRIPT = grammar.rule("subscript", required=True)
INDEX = grammar.rule("index")  # x₁, unlike H₂O
FUNCTION = grammar.rule("function")
NAMED_FUNCTION = grammar.rule("named_function", required=True)

_BASE = re.compile(r"(?<=[\w)])(?<!illion)")  # What a power may follow.
_FUNCTIONS = {"sin": "sine", "cos": "cosine", "tan": "tangent", "ln": "natural log"}


def _power(exponent: str) -> Value:
    if exponent in ("2", "3"):
        return "squared" if exponent == "2" else "cubed"
    digits = exponent.lstrip("-−–")
    return "to the power of", numbers.amount(digits, exponent.removesuffix(digits))


@grammar.typed(
    r"(?<=[\w)])(?:\^|\*\*(?=[0-9]+\b(?!\*)))(?P<open>\()?(?P<power>[-−–]?[0-9]+(?:\.[0-9]+)?)(?(open)\))",
    at=r"\^|\*",
)
def _caret(match: re.Match[str]) -> Iterator[Parse]:
    yield POWER, _power(match["power"])


@grammar.typed(r"(?<=[\w)])\^(?=[-−–]?[\w(])", at=r"\^")
def _any_power(_: re.Match[str]) -> Iterator[Parse]:
    yield ANY_POWER, "to the power of"


@grammar.typed(rf"⁻?{RAISED}+(?![/⁄][₁-₉])", at=f"⁻|{RAISED}")
def _raised(match: re.Match[str]) -> Iterator[Parse]:
    if _BASE.match(match.string, match.start()):
        yield RAISED_POWER, _power(unicodedata.normalize("NFKC", match[0]))
    if match[0][0] != "⁻" and match.string[match.start() - 1 : match.start()].strip():
        yield FOOTNOTE, ""


@grammar.typed(r"[0-9.]+(?:·[0-9.]*[0-9])+", at="9", figure=".*·.*")
def _product(match: re.Match[str]) -> Iterator[Parse]:
    factors = list(map(numbers.amount, match[0].split("·")))
    if all(factors) and not re.search(r"(?<![0-9.])0(?!\.)", match[0]):
        yield PRODUCT, tuple(value for factor in factors for value in ("times", factor))[1:]


@grammar.typed(r"[a-z]+(?=[(²^]| ?(?:[0-9]+°|[xθ]\b))", at=lambda: _FUNCTIONS)
def _named_function(match: re.Match[str]) -> Iterator[Parse]:
    if match[0] in _FUNCTIONS:
        yield NAMED_FUNCTION, _FUNCTIONS[match[0]]


@grammar.typed("[₀-₉]{1,9}", at="[₀-₉]")
def _index(match: re.Match[str]) -> Iterator[Parse]:
    yield INDEX, ("sub", numbers.amount(unicodedata.normalize("NFKC", match[0])))


@grammar.typed("[ₐₑₒₓₕ-ₜᵢᵣⱼ]", at="[ₐₑₒₓₕ-ₜᵢᵣⱼ]")
def _subscript(match: re.Match[str]) -> Iterator[Parse]:
    yield SUBSCRIPT, ("sub", Letters(unicodedata.normalize("NFKC", match[0])))


@grammar.typed(r"(?<=[.,;:\"”])(?:\[[0-9]{1,3}(?:[-–,] ?[0-9]{1,3}){0,9}\]){1,9}", at=r"\[")
def _reference(match: re.Match[str]) -> Iterator[Parse]:
    yield REFERENCE, ""


@grammar.typed(rf"(?<=(?<![A-Za-z])[A-Za-z])\((?P<argument>[a-z]|[-−]?{FIGURE})\)", at=r"\(")
def _function(match: re.Match[str]) -> Iterator[Parse]:
    digits = match["argument"].lstrip("-−")
    amount = numbers.amount(digits, match["argument"].removesuffix(digits))
    if amount or digits.isalpha():
        yield FUNCTION, ("of", amount or digits)
