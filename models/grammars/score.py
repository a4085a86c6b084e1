"""SCORE: a game's result, a team's record, or odds. Only running text has it.

3-1         three to one, or three and one
2-0         two nothing, or two nil
245/6       two hundred forty five for six
5/2         five to two
"""

import re
from collections.abc import Iterator

from sayable.models.grammars.common.grammar import LIKELY, Grammar, Parse
from sayable.models.grammars.common.numbers import count
from sayable.models.values import PAUSE, Pairs, Score, Suffixed, Value, joined

grammar = Grammar("SCORE")
RESULT = grammar.rule("result", threshold=LIKELY)
SHUTOUT = grammar.rule("shutout", threshold=LIKELY)
LOVE = grammar.rule("love", threshold=LIKELY)  # A set in tennis
RECORD = grammar.rule("record", threshold=LIKELY)  # Wins and losses
ATTEMPTS = grammar.rule("attempts", threshold=LIKELY)  # A batter who went 2-4
WICKETS = grammar.rule("wickets", threshold=LIKELY)
ODDS = grammar.rule("odds", threshold=LIKELY)
GAME = grammar.rule("game", threshold=LIKELY)  # A game in tennis
LEVEL = grammar.rule("level", threshold=LIKELY)
LONG_RECORD = grammar.rule("long_record", threshold=LIKELY)  # Wins, losses and ties
NIL = grammar.rule("nil", threshold=LIKELY)
NOT_OUT = grammar.rule("not_out", threshold=LIKELY)
ONE_ON_ONE = grammar.rule("one_on_one", threshold=LIKELY)
DECLARED = grammar.rule("declared", threshold=LIKELY)
PART_SET = grammar.rule("part_set", threshold=LIKELY)  # An unfinished set in tennis
UNOPPOSED = grammar.rule("unopposed", threshold=LIKELY)  # A vote of 9-0
GOALLESS = grammar.rule("goalless", threshold=LIKELY)
NO_WICKET = grammar.rule("no_wicket", threshold=LIKELY)
ADDED_TIME = grammar.rule("added_time", whole=True)  # 90+4'
ROUNDS = grammar.rule("rounds", whole=True)  # A golfer's rounds and their total

_POINTS = "(0|[1-9][0-9]{0,2})"
# By the points of the side that has any.
_IN_TENNIS = {6: LOVE, 15: GAME, 30: GAME, 40: GAME} | dict.fromkeys(range(1, 6), PART_SET)
_TEAMS_AND_GOALS = re.compile(
    r"""
    [A-Z][a-z]+ [ ] [0-9] ,? [ ]                                # Hull 2,
    (?: [A-Z][a-z]+ [ ] ){1,3} [0-9] (?! [.,:/-]? [0-9] )       # Stoke City 0
    """,
    re.VERBOSE,
)


def _tally(number: int) -> Value:
    """Return a count of wins, losses or hits, in which zero is said "oh"."""
    return Pairs("0") if number == 0 else count(number)


@grammar.typed(
    rf"(?<![0-9][-–]) {_POINTS} (?: [-–] | [ ][-–][ ] ) {_POINTS} (?![-–][0-9])",
    verbose=True,
    at="9 ?[-–]",
    examples={
        "3-4": ("three to four", "three and four", "three for four"),
        "6-0": ("six nothing", "six love", "six and oh"),
        "12-0": ("twelve to zero", "twelve for no wicket"),
        "0-0": "nil nil",
        "0-30": "love thirty",
        "2-2": "two all",
    },
)
def _result(match: re.Match[str]) -> Iterator[Parse]:
    """Read two numbers around a dash in the ways that different sports do."""
    first, second = map(int, match.groups())
    if first and second:
        yield RESULT, (count(first), "to", count(second))
    else:
        yield SHUTOUT, (Score(first), Score(second))
        if first:
            yield UNOPPOSED, (count(first), "to", count(0))
            yield NO_WICKET, (count(first), "for no wicket")
        elif not second:
            yield GOALLESS, "nil nil"
        if rule := _IN_TENNIS.get(first + second):
            yield rule, (count(first), "love") if first else ("love", count(second))
    yield RECORD, (_tally(first), "and", _tally(second))
    if first <= second or second <= 10:
        yield ATTEMPTS, (_tally(first), "for", count(second))
    if 0 < first == second < 40:
        yield LEVEL, (count(first), "all")


@grammar.typed(
    rf"([1-9][05]00|0|[1-9][0-9]{{0,2}})/{_POINTS}(?!/[0-9])",
    at="9/9",
    examples={
        "245/6": "two hundred forty five for six",
        "5/2": "five to two",
        "5000/1": "five thousand to one",
        "7/9": "seven for nine",
    },
)
def _slashed(match: re.Match[str]) -> Iterator[Parse]:
    """Read two numbers around a slash as attempts, a cricket score or odds."""
    first, second = map(int, match.groups())
    if first <= second:
        yield ATTEMPTS, (_tally(first), "for", count(second))
    elif min(first, second) <= 10 < max(first, second):
        yield WICKETS, (count(first), "for", count(second) if second else "no wicket")
    if 0 < second <= 13:
        yield ODDS, (count(first), "to", count(second))


@grammar.typed(
    rf"(?<![0-9][-–]) {_POINTS} [-–] {_POINTS} [-–] (1?[0-9]) (?![-–][0-9])",
    verbose=True,
    at="9[-–]9",
    examples={"10-5-1": "ten, five and one"},
)
def _long_record(match: re.Match[str]) -> Iterator[Parse]:
    """Read a record that includes ties."""
    wins, losses, ties = (_tally(int(number)) for number in match.groups())
    yield LONG_RECORD, (wins, PAUSE, losses, "and", ties)


@grammar.typed(
    r"""
    (?<![0-9]-) (?P<rounds> [5-8][0-9] (?: - [5-8][0-9] ){1,3} )
    [ ]? (?P<mark> -- | [-–—=] ) [ ]? (?P<total> [123][0-9]{2} )
    """,
    verbose=True,
    at="9-9",
    figure="99",
    examples={"70-68--138": "seventy, sixty eight, one hundred thirty eight"},
)
def _rounds(match: re.Match[str]) -> Iterator[Parse]:
    """Read a golfer's rounds, which look like a subtraction but add up to the total."""
    rounds, total = [*map(int, match["rounds"].split("-"))], int(match["total"])
    if sum(rounds) == total:
        link = "equals" if match["mark"] == "=" else None
        yield ROUNDS, (joined(PAUSE, map(count, rounds)), PAUSE, link, count(total))


@grammar.typed(
    r"(?<=[a-z][ ])0(?![-–/:%])", near=" 0(?![.,]?[0-9])", examples={"Hull 2, Stoke City 0": "nil"}
)
def _nil(match: re.Match[str]) -> Iterator[Parse]:
    """Read the zero of a result in which each team's name precedes its goals."""
    start = match.start()
    nearby = _TEAMS_AND_GOALS.finditer(match.string, max(start - 60, 0), match.end() + 60)
    if any(result.start() < start < result.end() for result in nearby):
        yield NIL, "nil"


@grammar.typed(
    r"(?<=[0-9]) \* (?= [,.;)] | [ ][a-z(] | $ )",
    verbose=True,
    at=r"\*",
    examples={"made 87* off 52 balls": "not out"},
)
def _not_out(_: re.Match[str]) -> Iterator[Parse]:
    """Read the asterisk after a cricketer's runs."""
    yield NOT_OUT, "not out"


@grammar.typed(
    r"(?: (?<= [0-9]{2}[-/][0-9] ) | (?<= [0-9]{2}[-/][0-9][ ] ) ) d (?:ec)?",
    verbose=True,
    at="d(?:ec)?$",
    examples={"England 410-8d": "declared"},
)
def _declared(_: re.Match[str]) -> Iterator[Parse]:
    """Read the mark of a cricket innings that its captain ended."""
    yield DECLARED, "declared"


@grammar.typed(
    r"(45|90|105|120) ['′]? \+ (1?[0-9]) ['′] (?!\w)",
    verbose=True,
    at="9['′+]",
    figure="999?",
    examples={"Kane 90+4'": "ninety plus four"},
)
def _added_time(match: re.Match[str]) -> Iterator[Parse]:
    """Read the minute of a goal in stoppage time."""
    yield ADDED_TIME, (count(int(match[1])), "plus", count(int(match[2])))


@grammar.typed(
    r"(?<![0-9]:) 1:1 (?P<ending> '?s )? (?!:[0-9])",
    verbose=True,
    at="9:9",
    figure="9",
    examples={"our 1:1": "one on one", "weekly 1:1s": "one on ones"},
)
def _one_on_one(match: re.Match[str]) -> Iterator[Parse]:
    """Read the name of a meeting of two people."""
    yield ONE_ON_ONE, Suffixed((count(1), "on", count(1)), "s" if match["ending"] else "")
