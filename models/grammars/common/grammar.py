"""How a class declares its rules, and the patterns that offer them."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import NamedTuple, overload

from sayable.models.values import Value

# No span ends inside a number or a word.
_END = r"(?!(?<=[0-9])[.,]?[0-9]|(?<=[A-Za-z])[^\W0-9_²³¹⁰-₉¼-¾⅐-⅞])"
LIKELY = 0.5  # A reading that adds something to the text must be more likely than not.

# In a pattern that reads both running text and corpus tokens, an alternative that starts with one
# of these markers applies to only one of them. For example, `(?: {IN_TOKEN} , )?` allows a comma
# in a token. Each marker is a regular expression's comment, which `Grammar.typed` replaces.
IN_TEXT, IN_TOKEN = "(?#in text)", "(?#in token)"
_NEVER = "(?!)"

# Every corpus token has one of these shapes: only letters, only the digits 0-9, digits mixed with
# other characters, or anything else.
SHAPES = ("word", "integer", "mixed", "other")
_ANY_SHAPE = " ".join(SHAPES)


class Rule(NamedTuple):
    """One way of reading. Stored models know it by name, so a name never changes its meaning."""

    name: str
    kind: str  # Its class.
    required: bool = False  # For this and the rest, see `Grammar.rule`.
    whole: bool = False
    threshold: float = 0.0
    shares: tuple[str, ...] = ()
    split_from: str = ""


Parse = tuple[Rule, Value]
MatchParser = Callable[[re.Match[str]], Iterable[Parse]]
TokenParser = Callable[[str], Iterable[Parse]]
Examples = Mapping[str, str | tuple[str, ...]]
FirstTokens = Callable[[], Iterable[str]]


@dataclass(eq=False)
class Pattern:
    """A form that people type in running text. See `Grammar.typed` for the fields."""

    source: str
    parse: MatchParser
    at: str | FirstTokens | None = None
    figure: str = ".*"
    near: str | None = None
    labels_only: bool = False
    examples: Examples = field(default_factory=dict)
    # Not a `cached_property`, because a forked process may inherit its lock while it is held.
    regex: re.Pattern[str] | None = None

    def compile(self) -> re.Pattern[str]:
        """Set `regex` and return it. Compiling all patterns at once would slow the first answer."""
        self.regex = re.compile(f"(?:{self.source}){_END}")
        return self.regex


class TokenPattern(NamedTuple):
    """A form of corpus token. See `Grammar.token` for the fields."""

    source: str  # It matches from the start of a token, and checks the end itself.
    parse: MatchParser
    shapes: tuple[str, ...]
    examples: Examples


class Grammar:
    """The rules and patterns of one class. Each module of the package makes one, as `grammar`.

    Args:
        kind: The class's name, in capitals.
    """

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.rules: list[Rule] = []
        self.patterns: list[Pattern] = []
        self.token_patterns: list[TokenPattern] = []
        self.on_change: Callable[[], None] = lambda: None  # Set when the grammar is registered.
        self._in_corpus: dict[str, Rule | None] = {}

    def rule(
        self,
        name: str,
        *,
        required: bool = False,
        whole: bool = False,
        threshold: float = 0.0,
        shares: str = "",
        split_from: Rule | None = None,
        corpus: Rule | bool = True,
    ) -> Rule:
        """Declare a rule. Among the rules that read the same token, declare the usual one first.

        Args:
            name: The rule's name within the class.
            required: Whether running text must rewrite what the rule covers, by some rule.
            whole: Whether the form is so unambiguous that running text never reads it in parts,
                such as $2.5 million. Such a rule is also required.
            threshold: The lowest probability at which running text takes it. Use `LIKELY` if it
                adds a unit, date or fraction that the writer may not have meant.
            shares: Space-separated names of weights that it shares with other rules.
            split_from: The rule that offered this reading in an earlier release. A speech model
                that was trained before the split treats this rule as that one, so its readings
                do not change.
            corpus: What happens when a `typed` pattern offers the rule for a corpus token: it is
                kept (True), dropped (False), or offered under the name of another rule.
        """
        name = f"{self.kind.lower()}.{name}"
        if any(rule.name == name for rule in self.rules):
            raise ValueError(f'There is already a rule "{name}". Give the new rule another name.')
        parent = split_from.name if split_from else ""
        rule = Rule(
            name, self.kind, required or whole, whole, threshold, (*shares.split(),), parent
        )
        self.rules.append(rule)
        if corpus is not True:
            self._in_corpus[name] = corpus or None
        self.on_change()
        return rule

    def typed(
        self,
        pattern: str,
        *,
        at: str | FirstTokens | None = None,
        figure: str = ".*",
        near: str | None = None,
        labels_only: bool = False,
        verbose: bool = False,
        examples: Examples | None = None,
        corpus: Examples | None = None,
        tail: str = "",
        shapes: str = _ANY_SHAPE,
    ) -> Callable[[MatchParser], MatchParser]:
        """Decorate a function that yields (rule, value) for a match of a pattern in running text.

        `at`, `figure` and `near` are speed hints, which say where the pattern is worth trying.
        With none of them, every sentence is searched.

        Args:
            pattern: A regular expression for the span.
            at: The span's first token, after any minus sign: a regular expression for its start,
                or a function that lists the tokens. A number is given as "9" and the two
                characters that follow it, as in "9 k".
            figure: A regular expression for that number, with every digit written as 9. A
                lookahead at its end can see the next two characters.
            near: A regular expression that is found in any sentence with such a span.
            labels_only: Whether only the style of the labels rewrites the span.
            verbose: Whether the pattern may have spaces and comments, as with `re.VERBOSE`.
            examples: Texts in which the pattern finds a span, each with one or more of the
                natural readings that it offers.
            corpus: Corpus tokens, each with one or more of its readings in the labels' style. If
                this is given, the pattern also reads every corpus token that it matches in full.
            tail: A regular expression for what a corpus token may have after the match.
            shapes: For corpus tokens, as in `token`.
        """
        both = piece(pattern) if verbose else pattern
        source, as_token = both.replace(IN_TOKEN, _NEVER), both.replace(IN_TEXT, _NEVER)
        near = source if at is None and near is None else near

        def register(parse: MatchParser) -> MatchParser:
            @wraps(parse)  # The harness tells a user's grammar by its functions' modules.
            def parse_token(match: re.Match[str]) -> list[Parse]:
                renamed = self._in_corpus.get
                return [(new, v) for rule, v in parse(match) if (new := renamed(rule.name, rule))]

            self.patterns.append(
                Pattern(source, parse, at, figure, near, labels_only, examples or {})
            )
            if corpus is not None:
                self._add_token(rf"(?:{as_token})(?=(?:{tail})\Z)", parse_token, shapes, corpus)
            return parse

        return register

    @overload
    def token(self, pattern: TokenParser, *, shapes: str = ...) -> TokenParser: ...

    @overload
    def token(
        self, pattern: str, *, shapes: str = ..., verbose: bool = ..., examples: Examples = ...
    ) -> Callable[[MatchParser], MatchParser]: ...

    def token(
        self,
        pattern: str | TokenParser,
        *,
        shapes: str = _ANY_SHAPE,
        verbose: bool = False,
        examples: Examples | None = None,
    ) -> TokenParser | Callable[[MatchParser], MatchParser]:
        """Decorate a function that yields (rule, value) for a token of the competition's corpus.

        Use it for forms that only the corpus has, and `typed(corpus=...)` for the others. A class
        may have any number of these functions, and all of them are asked. As a bare decorator,
        `@grammar.token` passes every token to the function as a string.

        Args:
            pattern: A regular expression for the whole token. The function receives the match.
            shapes: A speed hint: the space-separated `SHAPES` of the tokens that it can read.
            verbose: Whether the pattern may have spaces and comments, as with `re.VERBOSE`.
            examples: Tokens, each with one or more of its readings in the labels' style.
        """
        if not isinstance(pattern, str):
            self._add_token("", wraps(pattern)(lambda match: pattern(match.string)), shapes, {})
            return pattern

        def register(parse: MatchParser) -> MatchParser:
            source = piece(pattern) if verbose else pattern
            source = source.replace(IN_TEXT, _NEVER)
            self._add_token(rf"(?:{source})\Z", parse, shapes, examples or {})
            return parse

        return register

    def parse_token(self, written: str) -> list[Parse]:
        """Return what this class alone makes of a corpus token.

        Args:
            written: The token.
        """
        own_shape = shape(written)
        return [
            found
            for source, parse, shapes, _ in self.token_patterns
            if own_shape in shapes and (match := re.match(source, written))
            for found in parse(match)
        ]

    def _add_token(self, source: str, parse: MatchParser, shapes: str, examples: Examples) -> None:
        if unknown := sorted({*shapes.split()} - {*SHAPES}):
            raise ValueError(f'There is no shape "{unknown[0]}". Choose from: {_ANY_SHAPE}.')
        source = IN_TOKEN + source
        self.token_patterns.append(TokenPattern(source, parse, (*shapes.split(),), examples))
        self.on_change()


_has_digit = re.compile("[0-9]").search


def shape(written: str) -> str:
    """Return which of `SHAPES` a corpus token has.

    >>> [shape(token) for token in ("km", "12", "12 km", "km/h")]
    ['word', 'integer', 'mixed', 'other']
    """
    if written.isalpha():
        return "word"
    if written.isascii() and written.isdigit():
        return "integer"
    return "mixed" if _has_digit(written) else "other"


def is_token(match: re.Match[str]) -> bool:
    """Tell whether a match is of a corpus token, and not of running text."""
    return match.re.pattern.startswith(IN_TOKEN)


def preceded_by(pattern: re.Pattern[str], match: re.Match[str], within: int) -> bool:
    """Tell whether a pattern is found in the last `within` characters before a match."""
    return bool(pattern.search(match.string, max(match.start() - within, 0), match.start()))


def piece(fragment: str) -> str:
    """Wrap a verbose regular expression so that any pattern, verbose or not, can include it."""
    return f"(?x:{fragment}\n)"
