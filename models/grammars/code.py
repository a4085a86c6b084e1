"""CODE: letters mixed with digits, as in a booking reference. Only running text has this class."""

import re
from collections.abc import Iterator
from functools import cache

from sayable.models.grammars import tables
from sayable.models.grammars.common.grammar import LIKELY, Grammar, Parse, piece, preceded_by
from sayable.models.grammars.common.numbers import count
from sayable.models.values import PAUSE, Digits, Letters, Number, Pairs, Suffixed, Value, joined

grammar = Grammar("CODE")
CHARACTERS = grammar.rule("characters")
HEXADECIMAL = grammar.rule("hexadecimal", whole=True)  # 0x1F
PLAN = grammar.rule("plan", whole=True)  # 401k
SHOTS = grammar.rule("shots", threshold=LIKELY)  # 3Pt
STRAND = grammar.rule("strand", whole=True)  # 5'-phosphate
STANDARD = grammar.rule("standard", whole=True)  # 802.11ac
TEAM = grammar.rule("team", whole=True)  # 49ers
REFERENCE = grammar.rule("reference", shares="name")  # INV-20-417
MASKED = grammar.rule("masked", shares="name")  # ****5512
SHORT_MASK = grammar.rule("short_mask", threshold=LIKELY)  # x4821
AGE_GROUP = grammar.rule("age_group", threshold=LIKELY)  # U21
RUNWAY = grammar.rule("runway", whole=True)
BLOOD_TYPE = grammar.rule("blood_type", threshold=LIKELY)
GRADE = grammar.rule("grade", threshold=LIKELY)  # BBB-
EPISODE = grammar.rule("episode", threshold=LIKELY)
EDITION = grammar.rule("edition", whole=True)  # 2K19
REBUS = grammar.rule("rebus", threshold=LIKELY)  # gr8
LINK = grammar.rule("link", threshold=LIKELY)  # word2vec

_START = "(?<![0-9A-Za-z]-)(?<![0-9A-Za-z])"  # Not in the middle of a longer code.
_RANGE_OF_YEARS = piece(r"""
    (?: 1[0-9]{3} - (?:1[0-9])? | (?:19|20)[0-9]{2} - (?:20)? ) [0-9]{2} \b     # 1914-18, 1998-2004
""")
_SAYS_ENDING = re.compile(r"(?i)\bend(?:s|ing)(?: in| with)?:? \Z")


@grammar.typed(
    r"""
    (?<! [A-Za-z0-9] )
    (?! [0-9] (?: e | ft ) [0-9]{1,2} (?: in )? \b )      # Not 1e10 or 5ft11.
    (?= [A-Za-z]* [0-9]+ [A-Za-z]+ [0-9] | [0-9]* [A-Za-z]+ [0-9]+ [A-Za-z] )      # 1A2 or A1B
    [A-Za-z0-9]{4,64} (?! [A-Za-z0-9] )
    """,
    verbose=True,
    near="[0-9][A-Za-z]",
    examples={"B3N07L": "B three N zero seven L"},
)
def _characters(match: re.Match[str]) -> Iterator[Parse]:
    """Spell a code that switches between letters and digits at least twice."""
    yield CHARACTERS, _spelled(match[0])


@grammar.typed(r"(?<![\w.,])0x[0-9A-Fa-f]{2,16}(?!\w)", at="9x", examples={"0x1F": "zero X one F"})
def _hexadecimal(match: re.Match[str]) -> Iterator[Parse]:
    """Spell a hexadecimal number, whose x is neither "by" nor "times"."""
    yield HEXADECIMAL, _spelled(match[0])


@grammar.typed(
    rf"""
    {_START}
    (?! {_RANGE_OF_YEARS} )
    (?: [0-9]{{1,10}} - [0-9]{{4,12}} | [0-9]{{3,10}} - [0-9]{{2,3}} )      # Two groups
    (?! -?[0-9A-Za-z] )
    """,
    verbose=True,
    at="9-9",
    examples={
        "case 24-1187": "two four, one one eight seven",
        "2024-1187": "two zero two four, one one eight seven",
    },
)
@grammar.typed(
    rf"""
    {_START}
    (?= [-A-Z]{{0,12}} [0-9] [-A-Z0-9]{{2}} )      # Not just a short number, as in F-16.
    [A-Z]{{1,4}} (?: [0-9] [A-Z0-9]{{0,11}} )? (?: - [A-Z0-9]{{1,12}} ){{1,6}} (?! -?[0-9A-Za-z] )
    """,
    verbose=True,
    at="[A-Z]{1,4}$",
    examples={"INV-20-417": "I.N.V, two zero, four one seven"},
)
def _reference(match: re.Match[str]) -> Iterator[Parse]:
    """Spell a hyphenated order, case or part number, with a pause for each hyphen."""
    yield REFERENCE, joined(PAUSE, map(_spelled, match[0].split("-")))


@grammar.typed(
    r"""
    (?<! [\w*•] ) (?: [*•xX]{3,12} [- ]? | [*•xX]{2} - ){1,4}      # The hidden digits
    (?P<number> [0-9]{4} ) (?! [*•] )
    """,
    verbose=True,
    at="[*•]|[xX]+$",
    examples={
        "Visa ****5512": "ending in five five one two",
        "ending in XXX-1200": "one two zero zero",
    },
)
def _masked(match: re.Match[str]) -> Iterator[Parse]:
    """Read the last digits of a card or an account."""
    is_said = preceded_by(_SAYS_ENDING, match, within=16)
    yield MASKED, (None if is_said else "ending in", Digits(match["number"]))


@grammar.typed(
    r"(?<![-\w*.]) (?: [xX]{1,2} | \*{1,2} ) (?P<number> [0-9]{4} ) (?! [-*] )",
    verbose=True,
    at=r"\*|[xX]+$",
    examples={"card x4821": "ending in four eight two one"},
)
def _short_mask(match: re.Match[str]) -> Iterator[Parse]:
    """Read the last digits of a card after a mark that may also be an extension's."""
    is_said = preceded_by(_SAYS_ENDING, match, within=16)
    yield SHORT_MASK, (None if is_said else "ending in", Digits(match["number"]))


@grammar.typed(
    r"(?<! [-\w] ) (?P<group> AB | [ABO] ) (?P<sign> [-+−] ) (?! [-+\w] )",
    verbose=True,
    at="(?:AB|[ABO])$",
    examples={"AB+": "A.B positive", "O-": "O negative"},
)
def _blood_type(match: re.Match[str]) -> Iterator[Parse]:
    """Read a blood type. A school grade looks the same, but says plus or minus."""
    yield BLOOD_TYPE, (Letters(match["group"]), "positive" if match["sign"] == "+" else "negative")


@grammar.typed(
    r"(?<! [-\w] ) (?P<grade> A{1,3} | B{1,3} | C{1,3} | D ) [-−] (?! [-+\w] | [ ][A-Z0-9] )",
    verbose=True,
    at="(?:A{1,3}|B{1,3}|C{1,3}|D)$",
    examples={"cut to BBB-": "triple B minus", "a B- essay": "B minus"},
)
def _grade(match: re.Match[str]) -> Iterator[Parse]:
    """Read a school grade or a credit rating that ends in a minus sign."""
    grade = match["grade"]
    yield GRADE, ({2: "double", 3: "triple"}.get(len(grade)), Letters(grade[0]), "minus")


@grammar.typed(
    r"""
    (?P<section> 40[13] | 457 | 501 )
    (?P<letter> \( [bck] \) | (?<= 401 ) [kK] | (?<= 403 ) b | (?<= 501 ) [cC] (?= \(? [346] ) )
    """,
    verbose=True,
    at="9[(kKbcC]",
    figure="999",
    examples={"401k": "four oh one K", "403(b)": "four oh three B", "501c3": "five oh one C"},
)
def _plan(match: re.Match[str]) -> Iterator[Parse]:
    """Read a section of the US tax code that names a retirement plan or a charity."""
    yield PLAN, (Pairs(match["section"]), Letters(match["letter"].strip("()")))


@grammar.typed("3(?:Pt|PT|pt)", at="9[Pp]", figure="9", examples={"2-5 3Pt": "three pointers"})
def _shots(_: re.Match[str]) -> Iterator[Parse]:
    """Read the three-point shots of a basketball box score."""
    yield SHOTS, (Number("3"), "pointers")


@grammar.typed("([35])['′](?=-[A-Za-z])", at="9['′]-", examples={"5'-phosphate": "five prime"})
def _strand(match: re.Match[str]) -> Iterator[Parse]:
    """Read an end of a DNA strand."""
    yield STRAND, (Number(match[1]), "prime")


@grammar.typed(
    r"802\.11([a-z]{0,2})",
    at="9",
    figure=r"999\.99",
    examples={"802.11ac": "eight oh two dot eleven A.C"},
)
def _standard(match: re.Match[str]) -> Iterator[Parse]:
    """Read a Wi-Fi standard."""
    yield STANDARD, (Pairs("802"), "dot", Number("11"), Letters(match[1]))


@grammar.typed("([2-9][69])'?(er(?:'?s)?)", at="9'?e", examples={"49ers": "forty niners"})
def _team(match: re.Match[str]) -> Iterator[Parse]:
    """Read a team that is named after a number."""
    yield TEAM, Suffixed(Number(match[1]), match[2])


@grammar.typed(
    r"(?<! [-\w] ) U -? (?P<age> [6-9] | 1[0-9] | 2[013] ) (?P<ending> '?s )?",
    verbose=True,
    at="U$",
    examples={"England U21s": "under twenty ones"},
)
def _age_group(match: re.Match[str]) -> Iterator[Parse]:
    """Read the age limit of a youth team."""
    yield AGE_GROUP, ("under", Suffixed(Number(match["age"]), match["ending"] or ""))


@grammar.typed(
    r"(?<= [Rr]unway[ ] ) (?P<heading> [0-3]?[0-9] ) (?P<side> [LCR] )",
    verbose=True,
    at="9[LCR]",
    figure="99?",
    examples={"runway 22L": "two two left"},
)
def _runway(match: re.Match[str]) -> Iterator[Parse]:
    """Read one of an airport's parallel runways."""
    side = {"L": "left", "C": "center", "R": "right"}[match["side"]]
    yield RUNWAY, (Digits(match["heading"]), side)


@grammar.typed(
    r"[Ss] (?P<season> [0-9]{1,2} ) [ :]? (?: [Ee]p? | EP ) (?P<episode> [0-9]{1,2} )",
    verbose=True,
    at="[Ss]$",
    examples={"S01E05": "season one episode five"},
)
def _episode(match: re.Match[str]) -> Iterator[Parse]:
    """Read the number of an episode of a series."""
    season, episode = (count(int(number)) for number in match.groups())
    yield EPISODE, ("season", season, "episode", episode)


@grammar.typed(
    r"(?<![-\w])2[kK]([012][0-9])(?![-\w])", at="9[kK]9", examples={"2K19": "two K nineteen"}
)
def _edition(match: re.Match[str]) -> Iterator[Parse]:
    """Read a year in which K stands for the thousands."""
    yield EDITION, (count(2), Letters("K"), Pairs(match[1]))


@cache
def _rebuses() -> dict[str, str]:
    return tables.pairs("rebuses")


@grammar.typed(
    r"(?<! [-\w] ) (?: [A-Za-z]{1,5} [1248] [A-Za-z]{0,4} | [24] [A-Za-z]{2,6} ) (?! \w )",
    verbose=True,
    near=r"[1248](?:(?<=[A-Za-z].)|[A-Za-z]{2})",
    examples={"gr8": "great", "see you 2nite": "tonight"},
)
def _rebus(match: re.Match[str]) -> Iterator[Parse]:
    """Read a word in which a digit stands for its sound."""
    if word := _rebuses().get(match[0].lower()):
        yield REBUS, word


@grammar.typed(
    r"(?<= [A-Za-z][a-z]{2} ) 2 (?= [A-Za-z][a-z] )",
    verbose=True,
    at="9[A-Za-z][a-z]",
    figure="9",
    examples={"word2vec": "to"},
)
def _link(_: re.Match[str]) -> Iterator[Parse]:
    """Read the 2 that joins two words in a name."""
    yield LINK, "to"


def _spelled(code: str) -> Value:
    runs = re.findall("[0-9]+|[A-Za-z]+", code)
    return tuple(Digits(run) if run.isdigit() else Letters(run) for run in runs)
