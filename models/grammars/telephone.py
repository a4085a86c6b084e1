"""TELEPHONE: groups of digits with a pause between them, as in a phone number or an ISBN."""

import re
from collections.abc import Callable, Iterator

from sayable.models.grammars import date, plain
from sayable.models.grammars.common.grammar import Grammar, Parse
from sayable.models.values import PAUSE, Digits, Letters, Number, Value

grammar = Grammar("TELEPHONE")
# The three differ in whether capitals among the groups are spelled.
GROUPS = grammar.rule("groups")
SPELLED = grammar.rule("spelled")
WORDS = grammar.rule("words")
NUMBER = grammar.rule("number", whole=True)

_TELEPHONE = r"\+?\(?[0-9](?:[-0-9A-Z() ]|, ){2,120},?"
# A number and a word, such as "40 MW", make a measure.
_NOT_GROUPED = r"(?:[1-9][0-9]*|0[0-9]{0,3})[-, ]*|[1-9][0-9]* ?[A-Z][A-Z ,]*"
_PRONOUNCEABLE = r"[^AEIOU]?[AEIOU]{1,2}(?:[^AEIOU][AEIOU]?){0,2}|(?=.*[AEIOU]).{5,}"


def _groups(written: str, digits: Callable[[str], Value], letters: Callable[[str], Value]) -> Value:
    parts: list[Value] = []
    for group in re.findall("[0-9]+|[A-Z]+", written):
        parts += digits(group) if group.isdigit() else letters(group), PAUSE
    return tuple(parts[:-1])


def _rounded(group: str) -> Value:
    if re.fullmatch("[1-9]000", group):
        return Number(group)
    return (Digits(group[:-2]), "hundred") if re.fullmatch("[01]?[1-9]00", group) else Digits(group)


def _word_or_letters(group: str) -> Value:
    is_word = re.fullmatch(_PRONOUNCEABLE, group) or plain.usual(group) != group
    return plain.usual(group) if is_word else Letters(group)


def _token(written: str) -> Iterator[Parse]:
    if written in ("911", "999"):
        yield GROUPS, Digits(written)
    elif (
        re.fullmatch(_TELEPHONE, written)
        and not re.fullmatch(_NOT_GROUPED, written)
        and not any(date.grammar.parse_token(written))
    ):
        yield GROUPS, _groups(written, _rounded, _word_or_letters)
        if re.search("[A-Z]", written):
            yield SPELLED, _groups(written, _rounded, Letters)
            yield WORDS, _groups(written, _rounded, plain.usual)


_SURE = (
    r"(?:\+[0-9]{1,3}[- ]?|1[- ])?\([0-9]{2,5}\)[- ]?[0-9]{3,4}[- ]?[0-9]{3,4}",
    r"\+[0-9]{1,3}(?: ?\(0\))?(?:[- .][0-9]{1,10}){2,5}|\+[0-9]{1,3}[- ][0-9]{7,12}|\+[0-9]{8,14}",
    r"1-8[0-9]{2}-[0-9A-Z]{2,7}(?:-[0-9A-Z]{2,7}){0,2}",
    r"(?:1[- .])?[2-9][0-9]{2}(?:[- ][0-9]{3}-|\.[0-9]{3}\.)[0-9]{4}",
)
_LIKELY = (
    r"[0-9]{1,6}(?:-[0-9]{1,10}){2,6}(?:-X\b)?",
    r"(?:0[0-9]{1,4}|1[38]00|1 8[0-9]{2}|[0-9]{2,4})(?:[- ][0-9]{3,4}){2,3}(?<=[0-9]{4})"
    r"|(?:0[0-9]{1,4}|1[38]00)(?: [0-9]{2,4}){2,4}|0[0-9]{2,4}[- ][0-9]{3,8}",
    r"[2-9][0-9]{2}[- ][0-9]{4}|[0-9]{3} [0-9]{3}(?! [0-9])"
    r"|[0-9]{5}-[0-9]{4}|[0-9]{2}-[0-9]{3} [0-9]{4}",
)


def _toll_free(group: str) -> Value:
    return _rounded(group) if group in ("800", "900", "1800", "1300") else Digits(group)


def _typed(match: re.Match[str]) -> Value:
    return "plus" if match[0][0] == "+" else None, _groups(match[0], _toll_free, _word_or_letters)


@grammar.typed(f"(?<![0-9]-)(?:{'|'.join(_SURE)})", at=r"9[- ][9(]|\(|\+")
@grammar.typed(_SURE[-1], at="9", figure=r".*\.9999")
def _number(match: re.Match[str]) -> Iterator[Parse]:
    yield NUMBER, _typed(match)


@grammar.typed(f"(?<![0-9]-)(?:{'|'.join(_LIKELY)})", at="9[- ]9")
def _grouped(match: re.Match[str]) -> Iterator[Parse]:
    yield GROUPS, _typed(match)


grammar.token(_token, shapes="integer mixed other")
