"""How a class declares its rules, and the patterns that offer them."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from sayable.models.values import Value

# No span ends inside a number or a word.
_END = r"(?!(?<=[0-9])[.,]?[0-9]|(?<=[A-Za-z])[^\W0-9_²³¹⁰-₉¼-¾⅐-⅞])"
LIKELY = 0.5  # A reading that invents something must be likelier than not.


class Rule(NamedTuple):
    """One way of reading. Stored models know it by name, so a name keeps its meaning for good."""

    name: str
    kind: str  # Its class.
    required: bool = False  # For this and the rest, see `Grammar.rule`.
    whole: bool = False
    threshold: float = 0.0
    shares: tuple[str, ...] = ()
    split_from: str = ""


Candidate = tuple[Rule, Value]
TokenParser = Callable[[str], Iterable[Candidate]]
SpanParser = Callable[[re.Match[str]], Iterable[Candidate]]
Tokens = Callable[[], Iterable[str]]


@dataclass(eq=False)
class Pattern:
    """What some spans of a class look like as people type them. See `Grammar.typed`."""

    source: str
    parse: SpanParser
    at: str | Tokens | None = None
    figure: str = ".*"
    near: str | None = None
    labels_only: bool = False
    examples: Mapping[str, str] = field(default_factory=dict)
    regex: re.Pattern[str] | None = (
        None  # No `cached_property`, whose lock a fork may inherit held.
    )

    def compile(self) -> re.Pattern[str]:
        """Set `regex` and return it. Compiling all patterns at once would slow the first answer."""
        self.regex = re.compile(f"(?:{self.source}){_END}")
        return self.regex


class Grammar:
    """The rules and patterns of one class. Each module of the package makes one, as `grammar`.

    Args:
        kind: The class's name, in capitals.
    """

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.rules: list[Rule] = []
        self.patterns: list[Pattern] = []
        self.parse_token: TokenParser = lambda _: ()

    def rule(
        self,
        name: str,
        *,
        required: bool = False,
        whole: bool = False,
        threshold: float = 0.0,
        shares: str = "",
        split_from: Rule | None = None,
    ) -> Rule:
        """Declare a rule. Of those that read a token, the usual one is declared first.

        Args:
            name: The rule's name within the class.
            required: Whether running text may never keep what it covers as typed.
            whole: Whether its form is so plain that running text never reads it in parts, as
                $2.5 million is. Such a rule is also required.
            threshold: The least probability at which running text takes it. Give `LIKELY` if it
                adds a unit, date or fraction that the text may not mean.
            shares: Names, parted by spaces, under which it learns together with other rules.
            split_from: The rule that offered this reading in an earlier release. A speech model
                that was trained before the split takes this rule for that one, so its readings
                do not change.
        """
        name = f"{self.kind.lower()}.{name}"
        parent = split_from.name if split_from else ""
        rule = Rule(
            name, self.kind, required or whole, whole, threshold, (*shares.split(),), parent
        )
        self.rules.append(rule)
        return rule

    def token(self, parse: TokenParser) -> TokenParser:
        """Decorate the function that reads a token of the corpus, whose span is given."""
        self.parse_token = parse
        return parse

    def typed(
        self,
        pattern: str,
        *,
        at: str | Tokens | None = None,
        figure: str = ".*",
        near: str | None = None,
        labels_only: bool = False,
        verbose: bool = False,
        examples: Mapping[str, str] | None = None,
    ) -> Callable[[SpanParser], SpanParser]:
        """Decorate a function that reads each match of a pattern in running text.

        Either `at` or `near` says where the pattern is worth trying, which saves most of the work.

        Args:
            pattern: A regular expression for the span.
            at: The span's first token, after any minus sign: a regular expression for its start,
                or a function that lists the tokens. A number is given as "9" and the two
                characters that follow it, as in "9 k".
            figure: A regular expression for that number, with every digit a 9.
            near: A regular expression that is found in any sentence with such a span.
            labels_only: Whether only the style of the labels rewrites the span.
            verbose: Whether the pattern may have spaces and comments, as with `re.VERBOSE`.
            examples: Texts that the pattern reads, each with one of the readings that it offers.
        """
        source = f"(?x:{pattern}\n)" if verbose else pattern

        def register(parse: SpanParser) -> SpanParser:
            self.patterns.append(
                Pattern(source, parse, at, figure, near, labels_only, examples or {})
            )
            return parse

        return register
