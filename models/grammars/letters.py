"""LETTERS: a token said letter by letter."""

import re
from collections.abc import Iterator

from sayable.models.grammars.common.grammar import Grammar, Parse
from sayable.models.values import AsWritten, Letters, Suffixed, Value

grammar = Grammar("LETTERS")
SPELLED = grammar.rule("spelled", threshold=0.85)  # An engine copes with capitals as typed.
WITH_ENDING = grammar.rule("with_ending")  # A final s after capitals is no letter of its own.
DOTTED = grammar.rule("dotted", required=True)
INITIALS = grammar.rule("initials", whole=True)
BESIDE_DIGIT = grammar.rule("beside_digit", required=True)

_LETTER = "[A-Za-zÀ-ÖØ-öø-ɏ]"
_MARKED = (
    rf"(?P<body>['.]?{_LETTER}{{1,40}}?"
    rf"(?:(?:['’&]|(?<=[A-Z])/| & |\. ?|\.'){_LETTER}{{1,16}}?){{0,12}}?)"
    r"(?: [ABCIM]| U\.S\.)?['.]{0,2}[-,]? ?"
)
_WORD = re.compile(rf"{_LETTER}{{1,16}}")
_DOMAIN = re.compile(r"\.[A-Za-z]{2}.|..\.[a-z]{2}|[a-z]{4}\.")


def _token(written: str) -> Iterator[Parse]:
    if _WORD.fullmatch(written):
        if len(written) == 1 and written.isascii():
            yield SPELLED, AsWritten(written)
            return
        body = written
    elif (match := re.fullmatch(_MARKED, written)) and not _DOMAIN.search(written[1:]):
        body = match["body"]
    else:
        return
    has_ending = (
        body.endswith("s")
        and any(map(str.isalpha, body[:-1]))
        and not re.fullmatch("[a-z]+|.*-", written)
    )
    if not has_ending or body.endswith(("és", "é's")) or body == "Us":
        yield SPELLED, Letters(body)
    if has_ending:
        yield WITH_ENDING, Suffixed(Letters(body[:-1]), "'s")


def _spelled(match: re.Match[str]) -> Value:
    letters = Letters(match["letters"])
    return Suffixed(letters, "'s") if match["ending"] else letters


@grammar.typed(
    r"(?P<letters>[a-z]?[A-Z]{2,9}|[A-Z][a-z][A-Z]{1,2})(?P<ending>'?s)?",
    at="[a-z]?[A-Z][a-z]?[A-Z]",
)
def _capitals(match: re.Match[str]) -> Iterator[Parse]:
    yield SPELLED, _spelled(match)


@grammar.typed(
    r"(?<![.\w])(?!e\.g|i\.e|[ap]\.m)(?P<letters>(?:[A-Za-z]\.){2,12}(?:[A-Z]\b)?|[A-Z]\.[A-Z]\b"
    r"|Ph\.D\.?|[A-Z]{1,3}&[A-Z]{1,3})(?P<ending>'?s)?",
    at="[A-Za-z]$|[A-Z]{2,3}$|Ph$",
)
def _dotted(match: re.Match[str]) -> Iterator[Parse]:
    yield DOTTED, _spelled(match)


@grammar.typed(r"(?<![.\w])(?:[A-Z]\. ){1,5}[A-Z]\.(?![A-Za-z])", at="[A-Z]$")
def _initials(match: re.Match[str]) -> Iterator[Parse]:
    """An engine would end a sentence at each stop of "J. K. Rowling"."""
    yield INITIALS, Letters(match[0])


@grammar.typed(r"(?<=[0-9])[Aa]|[Aa](?=[0-9])|A-(?=[0-9])", at="[Aa]$")
def _beside_digit(match: re.Match[str]) -> Iterator[Parse]:
    """The A of 4A or A40 would be taken for the article once the number is a word."""
    yield BESIDE_DIGIT, Letters(match[0])


grammar.token(_token, shapes="word other")
