"""ORDINAL: a rank, in digits or Roman numerals."""

import re
import unicodedata
from collections.abc import Iterator

from sayable.models.grammars.common import numbers
from sayable.models.grammars.common.calendar import ANY_MONTH, ANY_WEEKDAY, DAY_NUMBER, DAY_SUFFIX
from sayable.models.grammars.common.grammar import IN_TEXT, IN_TOKEN, LIKELY, Grammar, Parse
from sayable.models.grammars.common.numbers import INTEGER, LAW_SERIES, ROMAN, TAIL
from sayable.models.values import Letters, Ordinal, Suffixed

grammar = Grammar("ORDINAL")
NUMBER = grammar.rule("number", whole=True)
REGNAL = grammar.rule("regnal", shares="numeral")  # Henry the eighth
ROMAN_NUMERAL = grammar.rule("roman", shares="numeral")
SHORT = grammar.rule("short", threshold=LIKELY)
BOOK = grammar.rule("book")
BARE = grammar.rule("bare", threshold=LIKELY)
MINUTE = grammar.rule("minute", threshold=LIKELY)
LISTED_DAY = grammar.rule("listed_day", threshold=LIKELY)
SERIES = grammar.rule("series", whole=True)  # F.3d

_BOOKS = "Samuel|Kings|Chronicles|Maccabees|Corinthians|Thessalonians|Timothy|Peter|John"
_SHORT_BOOKS = r"(?:Sam|Kgs|Chron|Cor|Thess|Tim|Pet)\.?"
_SUFFIXES = {1: "st", 2: "nd", 3: "rd"}
_JOINER = "(?:,|,? (?:and|or|&|through|thru|until|to)|-)"
_ANOTHER_DAY = f"{DAY_NUMBER}{DAY_SUFFIX}?"
_EARLIER_DAYS = rf"{ANY_MONTH}\.? (?:{_ANOTHER_DAY}{_JOINER} ?)+"  # "Oct. 12 and "
_LATER_DAYS = rf"(?:{_JOINER} {_ANOTHER_DAY}){{1,5}} (?:of )?{ANY_MONTH}\b"  # " and 13 March"
_DAYS_BEFORE = rf"\b(?:{_EARLIER_DAYS}|{ANY_WEEKDAY} )\Z"


@grammar.typed(
    rf"""
    (?P<number> {IN_TEXT} (?: [0-9]{{1,3}} (?: ,[0-9]{{3}} ){{1,4}} | [0-9]{{1,15}} )
              | {IN_TOKEN} {INTEGER} )
    (?: (?: (?i: st | nd | rd | th ) | ˢᵗ | ⁿᵈ | ʳᵈ | ᵗʰ
          | {IN_TEXT} (?: (?: (?<= [04-9] ) | (?<= 1[123] ) ) [-' ]th
                      | (?<= 1 ) 'st | (?<= 2 ) [-' ]nd | (?<= 3 ) [-' ]rd
                      | (?: (?<= the[ ]1 ) | (?<= the[ ].1 ) | (?<= 31 ) ) [- ]st ) )  # Not 9 st
        (?P<ending> '?s )?
      | ª
      | {IN_TOKEN} \.? [ºª]      # In running text, º is more often a degree sign.
    )
    """,
    verbose=True,
    at="9(?:(?i:st|nd|rd|th)|[ˢⁿʳᵗª]|[-' ][snrt])",
    examples={"21st": "twenty first", "2'nd": "second", "5ths": "fifths"},
    corpus={"2,000th": "two thousandth", "1º": "first"},
    tail=TAIL,
    shapes="mixed",
)
def _arabic(match: re.Match[str]) -> Iterator[Parse]:
    """Read a number with an ordinal suffix."""
    yield NUMBER, Suffixed(Ordinal(numbers.integer(match["number"])), match["ending"] or "")


@grammar.typed(
    rf"""
    (?P<numeral> {IN_TEXT} (?: (?=[IVXL]) (?: XL | L?X{{0,3}} ) (?: I[XV] | V?I{{0,3}} ) | [Ⅰ-Ⅻ] )
               | {IN_TOKEN} {ROMAN} )      # In running text, only up to 89.
    (?: (?P<suffix> st | nd | rd | th ) | (?P<ending> 's ) | {IN_TOKEN} \. )?
    """,
    verbose=True,
    at="[IVXL]+(?:st|nd|rd|th|'s)?$|[Ⅰ-Ⅻ]",
    examples={"Henry VIII": ("the eighth", "eighth")},
    corpus={"XXth": "twentieth", "VI's": "the sixth's"},
    shapes="word other",
)
def _roman(match: re.Match[str]) -> Iterator[Parse]:
    """Read a Roman numeral as a rank."""
    if not match["numeral"]:
        return
    number = numbers.roman(unicodedata.normalize("NFKC", match["numeral"]))
    rank = Suffixed(Ordinal(number), match["ending"] or "")
    if not match["suffix"]:
        yield REGNAL, ("the", rank)
        yield ROMAN_NUMERAL, rank
    elif match["suffix"] == ("th" if 10 < number % 100 < 14 else _SUFFIXES.get(number % 10, "th")):
        yield ROMAN_NUMERAL, rank


@grammar.typed("([0-9]?[23])d", at="9d", examples={"2d Cir.": "second"})
def _short(match: re.Match[str]) -> Iterator[Parse]:
    """Read 2d and 3d, as lawyers write 2nd and 3rd."""
    yield SHORT, Ordinal(int(match[1]))


@grammar.typed(
    rf"(?P<reports> [AFP] ) \. (?P<series> {LAW_SERIES} )",
    verbose=True,
    at="[AFP]$",
    examples={"45 F.3d 112": "F third"},
)
def _series(match: re.Match[str]) -> Iterator[Parse]:
    """Read a series of American law reports."""
    yield SERIES, (Letters(match["reports"]), Ordinal(int(match["series"][0])))


@grammar.typed(
    rf"[123] (?= [ ] (?: {_BOOKS} | {_SHORT_BOOKS} ) [ ] [0-9] )",
    verbose=True,
    at="9 [A-T]",
    figure="9",
    examples={"1 Kings 3:5": "first"},
)
def _book(match: re.Match[str]) -> Iterator[Parse]:
    """Read the number of a book of the Bible."""
    yield BOOK, Ordinal(int(match[0]))


@grammar.typed(
    r"""
    (?<= \bthe[ ] ) (?: [12][0-9] | 3[01] | [1-9] )
    (?= [ ] (?: of | [Cc]entury ) \b | [.,?!] | $ )
    """,
    verbose=True,
    at="9(?: [oCc]|[.,?!]|$)",
    figure="99?",
    examples={"on the 5.": "fifth", "the 12 century": "twelfth"},
)
def _bare(match: re.Match[str]) -> Iterator[Parse]:
    """Read a day of the month or a century that was typed without its suffix."""
    yield BARE, Ordinal(int(match[0]))


@grammar.typed(
    r"(?<! [^ (] ) (?P<minute> [1-9][0-9]? | 1[01][0-9] | 120 ) ['′] (?= [,;)] | [ ][A-Z(] | $ )",
    verbose=True,
    at="9['′]",
    figure="9{1,3}",
    examples={"Kane (67')": "sixty seventh minute"},
)
def _minute(match: re.Match[str]) -> Iterator[Parse]:
    """Read the minute of a goal or a card in football."""
    yield MINUTE, (Ordinal(int(match["minute"])), "minute")


@grammar.typed(
    rf"""
    (?: (?<= [,&][ ] ) | (?<= or[ ] )       # The end of a weekday or a joiner, to save time.
      | (?<= (?: day | and | ugh | hru | til ) [ ] )
      | (?<= (?: Mon | Tue | Wed | Thu | Fri | Sat | Sun ) [ ] ) )
    {DAY_NUMBER} (?! [0-9A-Za-z:/%] | [ ]{ANY_MONTH}\b | [ ]?[ap]\.?m\b )
    """,
    verbose=True,
    at="9(?![A-Za-z:/%])",
    figure="99?",
    examples={"Oct. 12 and 13": "thirteenth", "Friday 13": "thirteenth"},
)
def _later_day(match: re.Match[str]) -> Iterator[Parse]:
    """Read a day that follows a weekday, or other days of the same month."""
    if re.search(_DAYS_BEFORE, match.string[max(match.start() - 40, 0) : match.start()]):
        yield LISTED_DAY, Ordinal(int(match[0]))


@grammar.typed(
    f"{DAY_NUMBER}(?={_LATER_DAYS})",
    at="9(?:[,-] | [aotu&])",
    figure="99?",
    examples={"12 and 13 March": "the twelfth"},
)
def _earlier_day(match: re.Match[str]) -> Iterator[Parse]:
    """Read a day that comes before other days of the same month."""
    yield LISTED_DAY, ("the", Ordinal(int(match[0])))
