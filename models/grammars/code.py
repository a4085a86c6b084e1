"""CODE: letters mixed with digits, as in a booking reference. Only running text has it."""

import re
from collections.abc import Iterator

from sayable.models.grammars.common.grammar import LIKELY, Grammar, Parse
from sayable.models.values import Digits, Letters, Number, Pairs, Suffixed, Value

grammar = Grammar("CODE")
CHARACTERS = grammar.rule("characters")
PLAN = grammar.rule("plan", whole=True)  # 401(k)
SHOTS = grammar.rule("shots", threshold=LIKELY)  # The 3Pt of a box score.
STRAND = grammar.rule("strand", whole=True)  # 5'-phosphate
STANDARD = grammar.rule("standard", whole=True)  # 802.11ac
TEAM = grammar.rule("team", whole=True)  # 49ers


@grammar.typed(
    r"(?<![A-Za-z0-9])(?![0-9](?:e|ft)[0-9]{1,2}(?:in)?\b)(?=[A-Za-z]*[0-9]+[A-Za-z]+[0-9]|[0-9]*[A-Za-z]+[0-9]+[A-Za-z])[A-Za-z0-9]{4,64}(?![A-Za-z0-9])",
    near="[0-9][A-Za-z]",
)
def _characters(match: re.Match[str]) -> Iterator[Parse]:
    runs = re.findall("[0-9]+|[A-Za-z]+", match[0])
    parts: list[Value] = [Digits(run) if run.isdigit() else Letters(run) for run in runs]
    yield CHARACTERS, tuple(parts)


@grammar.typed(r"(40[13]|457|501)(?:\(([bck])\)|([kK])(?<=401.))", at=r"9[(kK]")
def _plan(match: re.Match[str]) -> Iterator[Parse]:
    yield PLAN, (Pairs(match[1]), Letters(match[2] or match[3]))


@grammar.typed("3(?:Pt|PT|pt)", at="9[Pp]", figure="9")
def _shots(_: re.Match[str]) -> Iterator[Parse]:
    yield SHOTS, (Number("3"), "pointers")


@grammar.typed("([35])['′](?=-[A-Za-z])", at="9['′]-")
def _strand(match: re.Match[str]) -> Iterator[Parse]:
    yield STRAND, (Number(match[1]), "prime")


@grammar.typed(r"802\.11([a-z]{0,2})", at="9", figure=r"999\.99")
def _standard(match: re.Match[str]) -> Iterator[Parse]:
    yield STANDARD, (Pairs("802"), "dot", Number("11"), Letters(match[1]))


@grammar.typed("([2-9][69])ers", at="9er")
def _team(match: re.Match[str]) -> Iterator[Parse]:
    yield TEAM, Suffixed(Number(match[1]), "ers")
