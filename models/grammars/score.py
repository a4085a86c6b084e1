"""SCORE: a game's result, a team's record, or odds. Only running text has it."""

import re
from collections.abc import Iterator

from sayable.models.grammars.common.grammar import LIKELY, Grammar, Parse
from sayable.models.grammars.common.numbers import count
from sayable.models.values import Score

grammar = Grammar("SCORE")
RESULT = grammar.rule("result", threshold=LIKELY)
SHUTOUT = grammar.rule("shutout", threshold=LIKELY)
LOVE = grammar.rule("love", threshold=LIKELY)
RECORD = grammar.rule("record", threshold=LIKELY)
ATTEMPTS = grammar.rule("attempts", threshold=LIKELY)
WICKETS = grammar.rule("wickets", threshold=LIKELY)
ODDS = grammar.rule("odds", threshold=LIKELY)

_POINTS = "(0|[1-9][0-9]{0,2})"


@grammar.typed(rf"(?<![0-9][-–]){_POINTS}(?:[-–]| [-–] ){_POINTS}(?![-–][0-9])", at="9 ?[-–]")
def _result(match: re.Match[str]) -> Iterator[Parse]:
    first, second = map(int, match.groups())
    if first and second:
        yield RESULT, (count(first), "to", count(second))
    else:
        yield SHUTOUT, (Score(first), Score(second))
        if first + second == 6:
            yield LOVE, (count(first), "love") if first else ("love", count(second))
    yield RECORD, (count(first), "and", count(second))
    if first <= second or second <= 10:
        yield ATTEMPTS, (count(first), "for", count(second))


@grammar.typed(rf"{_POINTS}/{_POINTS}(?!/[0-9])", at="9/9")
def _slashed(match: re.Match[str]) -> Iterator[Parse]:
    first, second = map(int, match.groups())
    if first <= second:
        yield ATTEMPTS, (count(first), "for", count(second))
    elif min(first, second) <= 10 < max(first, second):
        yield WICKETS, (count(first), "for", count(second))
    if 0 < second <= 13:
        yield ODDS, (count(first), "to", count(second))
