"""More of PLAIN: abbreviations in running text.

Dr.             Doctor, or Drive
Fed. R. Evid.   Federal Rule of Evidence
R-Calif.        Republican of California

To add one, add a row to `tables/abbreviations.tsv`, or to `tables/phrases.tsv` if it has several
tokens.
"""

import re
from collections.abc import Iterator

from sayable.models.grammars import tables
from sayable.models.grammars.common import abbreviations
from sayable.models.grammars.common.grammar import LIKELY, Parse, piece
from sayable.models.grammars.common.numbers import LAW_SERIES
from sayable.models.grammars.plain import grammar
from sayable.models.values import Expansion, Ordinal

# Each row of the table of abbreviations names one of these rules.
ALWAYS = grammar.rule("always", required=True)
_TYPED = {"always": ALWAYS} | {
    name: grammar.rule(
        name, threshold=0.9 if name == "state_code" else LIKELY, shares="abbreviation"
    )
    for name in (
        *("title", "street", "suffix", "numbered", "calendar", "initial", "court", "between"),
        *("state", "state_code", "compass", "role", "place", "cited", "shorthand", "clinical"),
        *("legal", "business", "sport", "weather", "key", "other"),
    )
}
# "usual" and "common" are for forms that nearly always have one meaning but may be a word or a
# name, such as "Corp". Add new rows under "common". Older models always expand "usual" rows.
_TYPED["usual"] = grammar.rule("usual", shares="usual", split_from=ALWAYS)
_TYPED["common"] = grammar.rule("common", shares="usual")
PHRASE = grammar.rule("phrase", shares="usual")  # Ct. App.
LONG_PHRASE = grammar.rule("long_phrase", whole=True)  # Fed. R. Civ. P.
DISTRICT = grammar.rule("district", shares="usual")  # N.D. Cal.
PARTY = grammar.rule("party", shares="usual")  # R-Calif.

_ABBREVIATION = piece(r"""
    (?: (?<! [.'/_] ) | (?<= \.\. ) | (?<= [NSEW]/ )        # Not inside an address or a name,
      | (?<= ' ) (?<! [\w.]' ) (?! [a-z] )                  # but after a quotation mark,
      | (?<= [a-z] [./] ) (?= [A-Z][a-z] ) )                # or in Sat/Sun and Ill.App.
    (?: (?! W/[NSEW]{1,3} \b )                              # Not a wind such as W/NW.
        [wW]/ (?: (?: (?i: out | in | [cdeouvw] ) | i ) \b )?   # w/, w/o
      | (?! [NSEW]/[EW] | [NEW]/[NS] )
        [A-Za-z] / (?: [A-Za-z] | up | sx ) \b              # b/c, f/up
      | (?i: ww ) [12]                                      # WW2
      | [CNRS] \. [A-Z] \b                                  # N.W, R.I
      | [EIa-z] (?: \.[a-z] ){1,2} \b                       # e.g, b.i.d
      | &? [A-Za-z]+ (?: '[A-Za-z]{1,5} \b ){0,2} )         # Dr, &c, Gov't
""")
# Where the scanner ends the first token of a form.
_TOKEN_END = "(?<=.)[^A-Za-z']|(?<=[^A-Za-z'])"
_PHRASES = {form: full for full, *forms in tables.rows("phrases") for form in forms}
_UNSPACED = {form.replace(" ", ""): full for form, full in _PHRASES.items()}
# In reverse order, a form comes before any shorter form that it starts with.
_ANY_PHRASE = "|".join(map(re.escape, sorted(_PHRASES, reverse=True))).replace(r"\ ", " ?")
_ON_SCORECARD = {"c": "caught", "b": "bowled", "st": "stumped", "d": "defeated"}
_DAYS = {
    day[:2]: day
    for day in ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
}
_DAY = "|".join(_DAYS)
_DISTRICTS = {
    "N": "Northern",
    "S": "Southern",
    "E": "Eastern",
    "W": "Western",
    "C": "Central",
    "M": "Middle",
}
_PARTIES = {"R": "Republican", "D": "Democrat", "I": "independent"}
_STATE = piece(r"""
    (?P<state> [A-Z] \. [A-Z] a? \.? | [A-Z]{2}
              | (?: (?: New | North | South | West | Rhode ) [ ] )? [A-Z][a-z]+ \.? )
""")


def _first_tokens() -> frozenset[str]:
    return frozenset(re.split(_TOKEN_END, form)[0] for form in abbreviations.as_typed())


@grammar.typed(
    rf"{_ABBREVIATION} \. (?! \. | [a-z]\. | (?<! [a-z]{{2}}\. ) [A-Z]\. )",
    verbose=True,
    at=_first_tokens,
    examples={"Dr. Wu": ("Doctor", "Drive"), "e.g. this": "for example"},
)
@grammar.typed(
    rf"{_ABBREVIATION} (?! \.[A-Za-z]\. )",
    verbose=True,
    at=_first_tokens,
    examples={"Elm St": ("Saint", "Street"), "w/o": "without"},
)
def _abbreviation(match: re.Match[str]) -> Iterator[Parse]:
    """Expand an abbreviation of the table, with its full stop or without one."""
    forms, after = abbreviations.as_typed(), match.string[match.end() : match.end() + 2]
    # If a full stop follows and may belong to the abbreviation, the other pattern reads both.
    with_stop = forms.get(f"{match[0]}.", []) if after[:1] == "." and after != ".." else []
    for entry in forms.get(match[0], ()):
        if entry not in with_stop:
            yield _TYPED[entry.rule], Expansion(match[0], entry.full, bool(entry.written))


def _first_of_phrase(form: str) -> Iterator[str]:
    """Yield the tokens that a form may start with, as more of its spaces are left out."""
    for spaces in range(form.count(" ") + 1):
        yield re.split(_TOKEN_END, form.replace(" ", "", spaces))[0]


@grammar.typed(
    rf"(?<![\w/])(?:(?<!\.)|(?<=[a-z]{{2}}\.))"
    rf"(?P<phrase>{_ANY_PHRASE})(?P<series>(?<=\.){LAW_SERIES})?(?![\w/])",
    at=lambda: {token for form in _PHRASES for token in _first_of_phrase(form)},
    examples={
        "Fed. R. Evid. 702": "Federal Rule of Evidence",
        "d/b/a": "doing business as",
        "88 L.Ed.2d 12": "Lawyers' Edition second",
    },
)
def _phrase(match: re.Match[str]) -> Iterator[Parse]:
    """Expand an abbreviation of several tokens. Only short ones and initials are ambiguous."""
    written, series = match.group("phrase", "series")
    full = _UNSPACED[written.replace(" ", "")]
    if series:
        yield LONG_PHRASE, (full, Ordinal(int(series[0])))
    else:
        yield LONG_PHRASE if written.count(".") >= 3 and not written.isupper() else PHRASE, full


def _state(written: str) -> str:
    """Return the state that a name, an abbreviation or a postal code stands for, if any."""
    return abbreviations.states().get(written.replace(".", "").upper(), "")


@grammar.typed(
    rf"(?<! [\w.] ) (?: (?P<side> [NSEWCM] ) \. [ ]? )? D \. [ ]? {_STATE}",
    verbose=True,
    at="[NSEWCMD]$",
    examples={"(N.D. Cal. 2019)": "Northern District of California"},
)
def _district(match: re.Match[str]) -> Iterator[Parse]:
    """Name a federal district court."""
    written = match["state"]
    may_be_court = match["side"] or (written[-1] == "." and written in abbreviations.as_typed())
    if may_be_court and (state := _state(written)):  # Not the name in "John D. Washington."
        yield DISTRICT, (_DISTRICTS.get(match["side"]), "District of", state)


@grammar.typed(
    rf"(?: (?<= ,[ ] ) | (?<= \( ) ) (?P<party> [RDI] ) (?: [-–] | \.,[ ] ) {_STATE}",
    verbose=True,
    at="[RDI]$",
    examples={"Lee, R-Calif., said": "Republican of California", "(D-NY)": "Democrat of New York"},
)
def _party(match: re.Match[str]) -> Iterator[Parse]:
    """Read the party and state after the name of an American legislator."""
    if state := _state(match["state"]):
        yield PARTY, (_PARTIES[match["party"]], "of", state)


@grammar.typed(
    r"""
    (?<= [a-z)] [ ] ) (?: c | b | st | d )                  # Between names on a scorecard
    (?= [ ] (?: [A-Z][a-z] | and [ ] b [ ] [A-Z] ) )
  | (?<! [^ (] ) ss? (?= [ ] [0-9] )                        # Before the number of a section
    """,
    verbose=True,
    at="(?:[bcd]|s[st]?)$",
    examples={"Root c Pant b Ashwin": ("caught", "bowled"), "under s 12": "section"},
)
def _short_form(match: re.Match[str]) -> Iterator[Parse]:
    """Expand letters that are too common for the table: only between names or before a number."""
    if full := _ON_SCORECARD.get(match[0]):
        yield _TYPED["sport"], full
    else:
        yield _TYPED["cited"], "section" if match[0] == "s" else "sections"


@grammar.typed(
    rf"(?P<first>{_DAY})(?: ?[-–] ?(?P<last>{_DAY})|(?<!We)(?=:? [0-9]{{1,2}}(?:[-–:]| ?[ap]m)))",
    at=lambda: _DAYS,
    examples={"Mo-Fr 9-5": "Monday to Friday", "Sa 9-1": "Saturday"},
)
def _days(match: re.Match[str]) -> Iterator[Parse]:
    """Expand two letters of a weekday, in a range of days or before opening hours."""
    yield PHRASE, " to ".join(_DAYS[day] for day in match.groups() if day)
