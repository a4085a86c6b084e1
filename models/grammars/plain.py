"""PLAIN: a word. Most stay as they are; abbreviations and British spellings are rewritten."""

import re
from collections.abc import Iterator

from sayable.models.grammars import tables
from sayable.models.grammars.common import abbreviations, formulas
from sayable.models.grammars.common.grammar import LIKELY, Grammar, Parse, piece
from sayable.models.grammars.common.spelling import respelling
from sayable.models.values import AsWritten, Expansion

grammar = Grammar("PLAIN")
# For corpus tokens.
EXPANSION = grammar.rule("expansion")
SECOND_EXPANSION = grammar.rule("second_expansion")
COMPOUND = grammar.rule("compound")
RESPELLING = grammar.rule("respelling")
WORD = grammar.rule("word")
RARE_EXPANSION = grammar.rule("rare_expansion")
RARE_SECOND_EXPANSION = grammar.rule("rare_second_expansion")
POSSESSIVE = grammar.rule("possessive")
PIECEWISE = grammar.rule("piecewise")  # For a token with digits that no other class reads.
FORMULA = grammar.rule("formula")
ELISION = grammar.rule("elision")

# For running text. Each row of the table of abbreviations names one of these rules.
ALWAYS = grammar.rule("always", required=True)
_TYPED = {"always": ALWAYS} | {
    name: grammar.rule(
        name, threshold=0.9 if name == "state_code" else LIKELY, shares="abbreviation"
    )
    for name in (
        *("title", "street", "suffix", "numbered", "calendar", "initial", "court", "between"),
        *("state", "state_code", "compass", "other"),
        *("role", "place", "cited", "shorthand", "clinical", "legal", "business", "sport"),
        *("weather", "key"),
    )
}
# These two are for forms that nearly always have one meaning but may be a word or a name, such as
# "Corp". Add new rows under "common". Earlier models must always expand the rows of "usual".
_TYPED["usual"] = grammar.rule("usual", shares="usual", split_from=ALWAYS)
_TYPED["common"] = grammar.rule("common", shares="usual")
PHRASE = grammar.rule("phrase", shares="usual")  # Ct. App.
LONG_PHRASE = grammar.rule("long_phrase", whole=True)  # Fed. R. Civ. P.
DISTRICT = grammar.rule("district", shares="usual")  # N.D. Cal.
PARTY = grammar.rule("party", shares="usual")  # R-Calif.
AMERICAN = grammar.rule("american", required=True)

_BY_SENSE = {
    ("first", True): EXPANSION,
    ("second", True): SECOND_EXPANSION,
    ("first", False): RARE_EXPANSION,
    ("second", False): RARE_SECOND_EXPANSION,
}
_LETTER = r"[^\W0-9_]"
_WORD = re.compile(rf"{_LETTER}{{1,60}}(?:['’-]{_LETTER}{{1,60}}){{0,9}}['’]?")
_STREET = re.compile(rf"(?P<name>{_LETTER}{{3,40}})stra(?:ss|ß)e")
_ABBREVIATION = piece(r"""
    (?: (?<! [.'/_] ) | (?<= \.\. ) | (?<= [NSEW]/ ) )      # Not inside an address or a name.
    (?: (?! W/[NSEW]{1,3} \b ) [wW]/ (?: (?: (?i: out | in | [cdeouw] ) | i ) \b )?    # w/, w/o
      | (?! [NSEW]/[EW] | [NEW]/[NS] ) [A-Za-z] / (?: [A-Za-z] | up | sx ) \b   # b/c, f/up
      | (?i: ww ) [12]
      | [CNRS] \. [A-Z] \b                                  # N.W, R.I
      | [EIa-z] (?: \.[a-z] ){1,2} \b                       # e.g, b.i.d
      | &? [A-Za-z]+ (?: '[A-Za-z]{1,4} \b )? )             # Dr, &c, Gov't
""")
_AFTER_TOKEN = "(?<=.)[^A-Za-z']|(?<=[^A-Za-z'])"
_PHRASES = {form: full for full, *forms in tables.rows("phrases") for form in forms}
_UNSPACED = {form.replace(" ", ""): full for form, full in _PHRASES.items()}
_ON_SCORECARD = {"c": "caught", "b": "bowled", "st": "stumped", "d": "defeated"}
_DISTRICTS = {"N": "Northern", "S": "Southern", "E": "Eastern", "W": "Western"}
_DISTRICTS |= {"C": "Central", "M": "Middle"}
_PARTIES = {"R": "Republican", "D": "Democrat", "I": "independent"}
_STATE = piece(r"""
    (?P<state> [A-Z] \. [A-Z] a? \.? | [A-Z]{2}
              | (?: (?: New | North | South | West | Rhode ) [ ] )? [A-Z][a-z]+ \.? )
""")


def _first_tokens() -> frozenset[str]:
    return frozenset(re.split(_AFTER_TOKEN, form)[0] for form in abbreviations.as_typed())


@grammar.typed(
    rf"{_ABBREVIATION} \. (?! \. | [A-Za-z]\. )",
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


@grammar.typed(
    r"(?<![\w./])(?:{})(?![\w/])".format(
        "|".join(re.escape(form).replace(r"\ ", " ?") for form in sorted(_PHRASES, reverse=True))
    ),
    at=lambda: {token for form in _PHRASES for token in _first_of_phrase(form)},
    examples={"Fed. R. Evid. 702": "Federal Rule of Evidence", "d/b/a": "doing business as"},
)
def _phrase(match: re.Match[str]) -> Iterator[Parse]:
    """Expand an abbreviation of several tokens. Only short ones and initials are ambiguous."""
    is_long = match[0].count(".") >= 3 and not match[0].isupper()
    yield LONG_PHRASE if is_long else PHRASE, _UNSPACED[match[0].replace(" ", "")]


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
    (?<= [a-z)] [ ] ) (?: c | b | st | d ) (?= [ ] (?: [A-Z][a-z] | and [ ] b [ ] [A-Z] ) )
  | (?<! [^ (] ) ss? (?= [ ] [0-9] )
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


def _first_of_phrase(form: str) -> Iterator[str]:
    """Yield the tokens that a form may start with, as more of its spaces are left out."""
    for spaces in range(form.count(" ") + 1):
        yield re.split(_AFTER_TOKEN, form.replace(" ", "", spaces))[0]


def _state(written: str) -> str:
    """Return the state that a name, an abbreviation or a postal code stands for, if any."""
    return abbreviations.states().get(written.replace(".", "").upper(), "")


@grammar.typed(f"{_LETTER}+", at="[A-Za-z]{4}", labels_only=True, examples={"Harbour": "harbor"})
def _british(match: re.Match[str]) -> Iterator[Parse]:
    """Respell a British word, as the labels do."""
    if american := respelling(match[0]):
        yield AMERICAN, american


@grammar.token(
    "[^0-9]+",
    shapes="word other",
    examples={
        "st": ("saint", "street", "st"),
        "ave": "avenue",
        "Harbour": "harbor",
        "Harbour's": "harbor's",
        "Hauptstrasse": "haupt strasse",
        "km": ("kilometer", "kilometers"),
    },
)
def _word(match: re.Match[str]) -> list[Parse]:
    """Read a word of the corpus: as it is, and in each way that the labels may rewrite it."""
    return _word_parses(match[0])


@grammar.token(
    "(?=.*[0-9₀-₉])[A-Z][A-Za-z0-9₀-₉()]{2,15}",
    shapes="mixed other",
    examples={"Fe2O3": "iron three oxide", "CaCO₃": "calcium carbonate"},
)
def _formula(match: re.Match[str]) -> Iterator[Parse]:
    """Name a chemical formula."""
    if name := formulas.name(match[0]):
        yield FORMULA, name


@grammar.token(
    "'(?:em|[Tt]ill?|[Tt]is|[Tt]was|cause|bout)", shapes="other", examples={"'em": "'em"}
)
def _elision(match: re.Match[str]) -> Iterator[Parse]:
    """Keep a word whose apostrophe stands for its first letters."""
    yield ELISION, AsWritten(match[0])


def usual(word: str) -> str:
    """Return how the labels usually rewrite a word, for the classes whose tokens contain words.

    Args:
        word: A word of the corpus.
    """
    found = dict(_word_parses(word))
    value = next((found[rule] for rule in (EXPANSION, COMPOUND, RESPELLING) if rule in found), word)
    return value.full if isinstance(value, Expansion) else str(value)


def _word_parses(written: str) -> list[Parse]:
    found: list[Parse] = []
    if entries := abbreviations.in_corpus().get(written.lower()):
        for entry in entries:
            rule = _BY_SENSE[entry.sense, written in entry.usual.split("|")]
            found.append((rule, Expansion(written, entry.full)))
    elif not (written.isalpha() or _WORD.fullmatch(written)):
        return []
    elif "-" in written:
        pass
    elif written.endswith(("strasse", "straße")) and (match := _STREET.fullmatch(written)):
        found.append((COMPOUND, f"{match['name']} strasse"))
    elif written.endswith("'s") and (stem := usual(written[:-2])) != written[:-2]:
        found.append((POSSESSIVE, f"{stem}'s"))
    elif american := respelling(written):
        found.append((RESPELLING, american))
    found.append((WORD, AsWritten(written)))
    return found
