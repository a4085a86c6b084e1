"""LETTERS: a token said letter by letter."""

import re
from collections.abc import Iterator

from sayable.models.grammars.common.grammar import Grammar, Parse
from sayable.models.values import AsWritten, Letters, Suffixed, Value

grammar = Grammar("LETTERS")
# Speech engines cope with capitals as typed.
SPELLED = grammar.rule("spelled", threshold=0.85, shares="spelled")
# Capitals that could be said as a word, such as NASA. Spelling a word is the worse mistake.
PRONOUNCEABLE = grammar.rule("pronounceable", threshold=0.98, shares="spelled", split_from=SPELLED)
WITH_ENDING = grammar.rule("with_ending")  # A final s after capitals is a plural or possessive.
DOTTED = grammar.rule("dotted", required=True)
INITIALS = grammar.rule("initials", whole=True)
BESIDE_DIGIT = grammar.rule("beside_digit", required=True)
SLASHED = grammar.rule("slashed")

_LETTER = "[A-Za-zÀ-ÖØ-öø-ɏ]"
_ENDING = "(?P<ending>'?s)?"
_SYLLABLES = re.compile(
    r"""
    (?= .{4} | [^AEIOU][AEIOU][^AEIOU] )
    (?: S? [BCDFGKPT] [HLRW]? | S? [^AEIOU] )?      # Consonants that can start an English word
    (?: [AEIOUY]{1,2} [^AEIOU]{0,3} )+
    """,
    re.VERBOSE,
)


@grammar.typed(
    rf"""
    (?P<letters> [a-z]? [A-Z]{{2,9}}            # FBI, mRNA
               | [A-Z] [a-z] [A-Z]{{1,2}} )     # PhD
    {_ENDING}
    """,
    verbose=True,
    at="[a-z]?[A-Z][a-z]?[A-Z]",
    examples={"FBI": "F.B.I", "DVDs": "D.V.D's"},
)
def _capitals(match: re.Match[str]) -> Iterator[Parse]:
    """Spell a run of capitals."""
    yield PRONOUNCEABLE if _SYLLABLES.fullmatch(match["letters"]) else SPELLED, _spelled(match)


@grammar.typed(
    rf"""
    (?<! [.\w] ) (?! e\.g | i\.e | [ap]\.m )               # These have readings of their own.
    (?P<letters> (?: [A-Za-z] \. ){{2,12}} (?: [A-Z]\b )?  # U.S.  a.k.a.  U.S.A
               | [A-Z] \. [A-Z] \b                         # U.S
               | (?: (?: Ph | Ed ) \.D | [BM]\.Sc | LL\.[BDM] ) \.?
               | [A-Z]{{1,3}} & [A-Z]{{1,3}} )             # AT&T
    {_ENDING}
    """,
    verbose=True,
    at="[A-Za-z]$|[A-Z]{2,3}$|Ph$|Ed$",
    examples={"U.S.": "U.S", "AT&T": "A.T and T"},
)
def _dotted(match: re.Match[str]) -> Iterator[Parse]:
    """Spell letters that are joined by full stops or an ampersand."""
    yield DOTTED, _spelled(match)


@grammar.typed(
    r"(?<! [.\w] ) (?: [A-Z] \. [ ] ){1,5} [A-Z] \. (?! [A-Za-z] )",
    verbose=True,
    at="[A-Z]$",
    examples={"J. K. Rowling": "J.K"},
)
def _initials(match: re.Match[str]) -> Iterator[Parse]:
    """Join spaced initials, because a speech engine would end a sentence at each full stop."""
    yield INITIALS, Letters(match[0])


@grammar.typed(
    r"(?<! [./\w] ) (?P<letters> [A-Z] / [A-Z] ) (?P<ending> s )? (?! [/\w+\#] )",
    verbose=True,
    at="[A-Z]$",
    examples={"N/A": "N.A", "I/O": "I.O"},
)
def _slashed(match: re.Match[str]) -> Iterator[Parse]:
    """Spell two letters whose slash is silent."""
    yield SLASHED, _spelled(match)


@grammar.typed(
    "(?<=[0-9]) [Aa] | [Aa] (?=[0-9]) | A- (?=[0-9])",
    verbose=True,
    at="[Aa](?:$|')",
    examples={"seat 4A": "A-"},
)
def _beside_digit(match: re.Match[str]) -> Iterator[Parse]:
    """Mark the A of 4A or A40 as a letter. Next to a number's words it would be the article."""
    yield BESIDE_DIGIT, Letters(match[0])


def _spelled(match: re.Match[str]) -> Value:
    letters = Letters(match["letters"])
    return Suffixed(letters, "'s") if match["ending"] else letters


# The labels may spell any word at all, so the corpus has patterns of its own.


@grammar.token("[A-Za-z]", shapes="word", examples={"Q": "Q"})
def _one_letter(match: re.Match[str]) -> Iterator[Parse]:
    """Keep a single letter, as the labels do."""
    yield SPELLED, AsWritten(match[0])


@grammar.token(
    rf"(?! [A-Za-z] \Z ) (?P<letters> {_LETTER}{{1,40}} )",
    verbose=True,
    shapes="word other",
    examples={"BBC": "b b c", "DVDs": "d v d's"},
)
@grammar.token(
    rf"""
    (?! {_LETTER}+ \Z )
    (?! .+? (?: \.[A-Za-z]{{2}}. | ..\.[a-z]{{2}} | [a-z]{{4}}\. ) )      # Not a domain name.
    (?P<letters>
        ['.]? {_LETTER}{{1,40}}?
        (?: (?: ['’&] | (?<=[A-Z])/ | [ ]&[ ] | \.[ ]? | \.' ) {_LETTER}{{1,16}}? ){{0,12}}?
    )
    (?: [ ][ABCIM] | [ ]U\.S\. )? ['.]{{0,2}} [-,]? [ ]?                  # The labels skip these.
    """,
    verbose=True,
    shapes="other",
    examples={"J. K.": "j k", "TCP/IP": "t c p i p", "MP's": "m p's"},
)
def _any_letters(match: re.Match[str]) -> Iterator[Parse]:
    """Spell a word, or letters with marks between them."""
    letters = match["letters"]
    has_ending = (
        letters[-1] == "s"
        and any(map(str.isalpha, letters[:-1]))
        and not re.fullmatch("[a-z]+|.*-", match[0])
    )
    if not has_ending or letters.endswith(("és", "é's")) or letters == "Us":
        yield SPELLED, Letters(letters)
    if has_ending:
        yield WITH_ENDING, Suffixed(Letters(letters[:-1]), "'s")
