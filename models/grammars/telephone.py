"""TELEPHONE: groups of digits with a pause between them, as in a phone number or an ISBN."""

import re
from collections.abc import Callable, Iterator

from sayable.models.grammars import date, plain
from sayable.models.grammars.common.grammar import LIKELY, Grammar, Parse
from sayable.models.values import PAUSE, Digits, Letters, Number, Value, joined

grammar = Grammar("TELEPHONE")
# For a corpus token, these three differ in whether capitals among the groups are spelled.
GROUPS = grammar.rule("groups")
SPELLED = grammar.rule("spelled")
WORDS = grammar.rule("words")
NUMBER = grammar.rule("number", whole=True)
EXTENSION = grammar.rule("extension", threshold=LIKELY)
STAR_CODE = grammar.rule("star_code", threshold=LIKELY)

_START = "(?<![0-9]-)"  # Not in the middle of a longer code.
_DASH = "(?:[ ]?[-–][ ]?)"
_PRONOUNCEABLE = r"[^AEIOU]?[AEIOU]{1,2}(?:[^AEIOU][AEIOU]?){0,2}|(?=.*[AEIOU]).{5,}"


@grammar.typed(
    rf"""
    {_START}
    (?: (?: \+[0-9]{{1,3}} [- ]? | 1[- ]? )?
        \( [0-9]{{2,5}} \) [- ]? [0-9]{{3,4}} (?: [. ] | {_DASH} )? [0-9]{{3,4}}
      | \( \+[0-9]{{1,3}} \) (?: [- ]? [0-9]{{2,10}}+ ){{1,4}} (?<= [0-9]{{3}} )     # (+44) 20 7946
    )
    """,
    verbose=True,
    at=r"9[- ]?\(|\(|\+",
    examples={
        "(212) 555-0148": "two one two, five five five, zero one four eight",
        "(+34) 600 123": "plus three four, six zero zero, one two three",
    },
)
@grammar.typed(
    rf"""
    {_START} \+
    (?: [0-9]{{1,3}} (?: [ ]? \(0\) )? (?: [- .] [0-9]{{1,10}} ){{2,5}}      # In groups
      | [0-9]{{1,3}} [- ] [0-9]{{7,12}}                                     # After a country code
      | [0-9]{{8,14}} )
    """,
    verbose=True,
    at=r"\+",
    examples={"+44 20 7946": "plus four four, two zero, seven nine four six"},
)
@grammar.typed(
    rf"""
    {_START}
    (?: 1-8[0-9]{{2}} (?: - [0-9A-Z]{{2,7}} ){{1,3}}                # Toll-free, perhaps with words
      | (?: 1[- .] )? [2-9][0-9]{{2}}
        (?: [- /.] [0-9]{{3}} [-.] | \. [0-9]{{3}} [ ] ) [0-9]{{4}}    # Not with spaces alone
      | (?: 1 {_DASH} )? [2-9][0-9]{{2}} {_DASH} [0-9]{{3}} {_DASH} [0-9]{{4}} (?! [ ]?= ) )
    """,
    verbose=True,
    at="9",
    figure=r"(?:9|999|9\.999|.*999\.999)(?=[-– /][-– 9])|.*\.9999",
    examples={
        "1-800-FLOWERS": "one, eight hundred, FLOWERS",
        "734 - 555 - 0187": "seven three four, five five five, zero one eight seven",
        "734.555.0187": "seven three four, five five five, zero one eight seven",
    },
)
def _number(match: re.Match[str]) -> Iterator[Parse]:
    """Read an unambiguous phone number: it has brackets, a plus or the American grouping."""
    yield NUMBER, _typed(match)


@grammar.typed(
    rf"""
    {_START}
    (?: [0-9]{{1,6}} (?: - [0-9]{{1,10}} ){{2,6}} (?: -X\b )?        # An ISBN or an account
      | (?: 0[0-9]{{1,4}} | 1[38]00 | 1[ ]8[0-9]{{2}} | [0-9]{{2,4}} )
        (?: [- ] [0-9]{{3,4}} ){{2,3}} (?<= [0-9]{{4}} )             # 020 7946 0958, or a card
      | (?: 0[0-9]{{1,4}} | 1[38]00 ) (?: [ ] [0-9]{{2,4}} ){{2,4}}  # 01 23 45 67 89
      | 0[0-9]{{2,4}} [- ] [0-9]{{3,8}}                              # 01632 960983
      | [2-9][0-9]{{2}} [- ] [0-9]{{4}}                              # 555-0142
      | [0-9]{{3}} [ ] [0-9]{{3}} (?! [ ][0-9] )                     # 116 123
      | [0-9]{{5}} - [0-9]{{4}}                                      # ZIP+4
      | [0-9]{{2}} - [0-9]{{3}} [ ] [0-9]{{4}}                       # 03-555 0142
      | [2-9][0-9]{{2}} - (?: [0-9]{{3}} - [A-Z]{{4}}                # 212-555-HELP
          | (?<= 8(?:00|33|44|55|66|77|88)- )                        # A toll-free area code,
            (?: [A-Z]{{7}} | [A-Z]{{2,4}} - [A-Z]{{3,5}} ) )         # then only words
    )
    """,
    verbose=True,
    at="9(?:[- ]9|-[A-Z])",
    examples={
        "555-0142": "five five five, zero one four two",
        "0-19-8": "zero, one nine, eight",
        "877-555-HELP": "eight seven seven, five five five, HELP",
    },
)
def _grouped(match: re.Match[str]) -> Iterator[Parse]:
    """Read groups of digits that may be a phone number or a code, but may also be amounts."""
    yield GROUPS, _typed(match)


@grammar.typed(
    r"""
    (?<! [\w.] ) (?<! \b[0-9][ ] ) (?<! \b[0-9]{2}[ ] )      # "3 x100" is a product.
    [xX] (?: (?<= [-. ][0-9]{4}[ ]. ) [ ] )?                  # After a phone number: x 204
    (?P<number> [0-9]{3,5} | [0-9] - [0-9]{4} )
    """,
    verbose=True,
    at="[xX]$",
    examples={"555-0142 x204": "extension two zero four"},
)
def _extension(match: re.Match[str]) -> Iterator[Parse]:
    """Read an extension."""
    yield EXTENSION, ("extension", _groups(match["number"], Digits, Letters))


@grammar.typed(
    r"(?<! [\w*)] ) \* (?P<number> [0-9]{2,3} ) (?! [*%] )",
    verbose=True,
    at=r"\*",
    examples={"dial *67": "star six seven"},
)
def _star_code(match: re.Match[str]) -> Iterator[Parse]:
    """Read a code that is dialed for a service of the network."""
    yield STAR_CODE, ("star", Digits(match["number"]))


@grammar.token(
    r"""
    (?! (?: [1-9][0-9]* | 0[0-9]{0,3} ) [-, ]* \Z )      # Not one number,
    (?! [1-9][0-9]* [ ]? [A-Z] [A-Z ,]* \Z )             # nor a measure such as "40 MW".
    \+? \(? [0-9] (?: [-0-9A-Z() ] | ,[ ] ){2,120} ,?
    """,
    verbose=True,
    shapes="integer mixed",
    examples={
        "1-900-12": "one sil nine hundred sil one two",
        "2031-32 NFL": (
            "two o three one sil three two sil n f l",
            "two o three one sil three two sil nfl",
        ),
    },
)
def _any_groups(match: re.Match[str]) -> Iterator[Parse]:
    """Read any run of digits, capitals and dashes but a date, as the labels do."""
    written = match[0]
    if not date.grammar.parse_token(written):
        yield GROUPS, _groups(written, _rounded, _word_or_letters)
        if re.search("[A-Z]", written):
            yield SPELLED, _groups(written, _rounded, Letters)
            yield WORDS, _groups(written, _rounded, plain.usual)


@grammar.token("911|999", shapes="integer", examples={"911": "nine one one"})
def _emergency(match: re.Match[str]) -> Iterator[Parse]:
    """Read an emergency number."""
    yield GROUPS, Digits(match[0])


def _typed(match: re.Match[str]) -> Value:
    return "plus" if "+" in match[0] else None, _groups(match[0], _toll_free, _word_or_letters)


def _groups(written: str, digits: Callable[[str], Value], letters: Callable[[str], Value]) -> Value:
    groups = re.findall("[0-9]+|[A-Z]+", written)
    return joined(PAUSE, (digits(group) if group.isdigit() else letters(group) for group in groups))


def _rounded(group: str) -> Value:
    if re.fullmatch("[1-9]000", group):
        return Number(group)
    return (Digits(group[:-2]), "hundred") if re.fullmatch("[01]?[1-9]00", group) else Digits(group)


def _toll_free(group: str) -> Value:
    return _rounded(group) if group in ("800", "900", "1800", "1300") else Digits(group)


def _word_or_letters(group: str) -> Value:
    is_word = re.fullmatch(_PRONOUNCEABLE, group) or plain.usual(group) != group
    return plain.usual(group) if is_word else Letters(group)
