"""ADDRESS: the name of a road, such as I-95 or A40, and any code that looks like one."""

import re
from collections.abc import Iterator

from sayable.models.grammars.common.grammar import Grammar, Parse, Rule
from sayable.models.values import Digits, Letters, Pairs, Value

grammar = Grammar("ADDRESS")
# American roads are usually said in pairs of digits, and others digit by digit unless round.
PAIRS = grammar.rule("pairs")
DIGITS = grammar.rule("digits")
RARE_PAIRS = grammar.rule("rare_pairs")
LETTERED = grammar.rule("lettered")  # 12B, where the letter may also be a scale or a temperature's
HIGHWAY = grammar.rule("highway", whole=True)

_ROAD = (
    r"(?:(?P<word>Interstate|Highway|Route) "
    r"|(?P<letters>U\.S\.|US|SR|CR|SH|I)[- ]?|(?P<code>[A-Z]))"
    r"(?P<number>[0-9]{1,12})(?: ?(?P<heading>[NSEW])| [ABCIM])?[,.]? ?"
)
_HEADINGS = {"N": "north", "S": "south", "E": "east", "W": "west"}


def _token(written: str) -> Iterator[Parse]:
    if match := re.fullmatch("([1-9][0-9]{0,2})([kKMBCF])", written):
        yield LETTERED, (Pairs(match[1]), Letters(match[2]))
    elif match := re.fullmatch(_ROAD, written):
        name = match["word"] or Letters(match["letters"] or match["code"])
        for rule, number in _numbers(match["number"], american=not match["code"]):
            yield rule, (name, number, _HEADINGS.get(match["heading"]))


def _numbers(number: str, *, american: bool) -> list[tuple[Rule, Value]]:
    digits = Digits(number)
    if len(number) > 4 or (
        len(number) > 2 and number[0] == "0" and not re.match("0[1-9].$", number)
    ):
        return [(DIGITS, digits)]
    if int(number) == 0:
        return [(PAIRS if american else RARE_PAIRS, "zero"), (DIGITS, digits)]
    if len(number) <= 2:
        return [(PAIRS, Pairs(number))]
    is_usual = american or number[0] == "0" or int(number) % 10 ** (len(number) - 2) == 0
    return [(PAIRS if is_usual else RARE_PAIRS, Pairs(number.lstrip("0"))), (DIGITS, digits)]


@grammar.typed(r"(?P<letters>I|US|SR|CR|SH)-(?P<number>[1-9][0-9]{0,2})", at="(?:I|US|SR|CR|SH)$")
def _highway(match: re.Match[str]) -> Iterator[Parse]:
    yield HIGHWAY, (Letters(match["letters"]), Pairs(match["number"]))


grammar.token(_token, shapes="mixed other")
