"""DATE: a year, a decade, or a day of the calendar."""

import re
from collections.abc import Iterator

from sayable.models.grammars.common.grammar import LIKELY, Grammar, Parse, Rule
from sayable.models.grammars.common.numbers import count
from sayable.models.values import Date, EitherOrder, Letters, Pairs, Suffixed, Value
from sayable.models.verbalizers.words import MONTHS, WEEKDAYS

grammar = Grammar("DATE")
YEAR = grammar.rule("year", shares="year")
DECADE = grammar.rule("decade")
CALENDAR = grammar.rule("calendar")
DAYS = grammar.rule("days")
MONTH_FIRST = grammar.rule("month_first")
DAY_FIRST = grammar.rule("day_first")
MONTH_AND_DAY = grammar.rule("month_and_day", threshold=LIKELY)
DAY_AND_MONTH = grammar.rule("day_and_month", threshold=LIKELY)
EARLY_YEAR = grammar.rule("early_year")  # 605 as "six o five".
NAMED_MONTH = grammar.rule("named_month", whole=True)
MONTH_AND_NUMBER = grammar.rule("month_and_number")  # "In March 15 people came" has no date.
DAY_RANGE = grammar.rule("day_range", threshold=LIKELY)  # 6/1-6/30
IN_DIGITS = grammar.rule("in_digits", whole=True)
DOUBTFUL = grammar.rule("doubtful", threshold=LIKELY)
YEAR_AND_MONTH = grammar.rule("year_and_month", threshold=LIKELY)
YEARS = grammar.rule("years", shares="year")
SHORT_YEAR = grammar.rule("short_year")

_WEEKDAYS = {name[:3].lower(): name for name in WEEKDAYS}
_MONTHS = {name[:3].lower(): number for number, name in enumerate(MONTHS, 1)}
_MONTH = rf"(?P<month>(?ai:{'|'.join((*MONTHS, 'sept', 'febr', *_MONTHS))}))"
_DAY = r"(?P<day>[12][0-9]|3[01]|0?[1-9])(?:st|nd|rd|th)?"
_ANY_MONTH = _MONTH.replace("P<month>", ":")
_LAST_DAY = _DAY.replace("<day>", "<last>")
_ERA = r"(?P<era>b\.?c\.?e|b\.?c|a\.?d|c\.?e)"


def _date(match: re.Match[str], year: Value) -> Date:
    found = match.groupdict()
    day, last = (int(found.get(name) or 0) for name in ("day", "last"))
    is_day_first = day and match.start("day") < match.start("month")
    month = _MONTHS[found["month"][:3].lower()]
    return Date(month, day, year, "dmy" if is_day_first else "mdy", last_day=last)


def _exists(date: Date) -> bool:
    return 1 <= date.day <= 31 and 1 <= date.month <= 12


def _both_orders(first: str, second: str, year: Value = None) -> tuple[Date, Date]:
    a, b = int(first), int(second)
    return Date(a, b, year, "mdy", in_digits=True), Date(b, a, year, "dmy", in_digits=True)


# Tokens of the corpus.

_WEEKDAY = rf"(?P<weekday>{'|'.join((*WEEKDAYS, *_WEEKDAYS))}|tues|thurs?|weds)"
_ANY_YEAR = rf"(?P<year>[1-9][0-9]{{2,3}}|[0-9]{{1,2}})(?: ?{_ERA})?"
_GAP = r"(?:[,.]? {1,2}|[-/,])"
_FRAME = rf"(?ai)(?:{_WEEKDAY}\.?,? )?(?:the )?(?:%s)(?: [abcim])?[,./]? ?"
_YEAR_FIRST = _FRAME % rf"(?P<year>[0-9]{{4}})[- /]{_MONTH}\.?[- /]{_DAY}"
_WORDED = (
    _FRAME % rf"{_DAY}(?: of |{_GAP})?{_MONTH}\.?(?:{_GAP}?{_ANY_YEAR})?",
    _YEAR_FIRST,
    _FRAME % rf"{_MONTH}\.?{_GAP}?(?:the )?{_DAY}(?:{_GAP}{_ANY_YEAR})?",
    _FRAME % rf"{_MONTH}\.?{_GAP}?{_ANY_YEAR}",
    _FRAME % rf"(?P<year>[0-9]{{1,4}}) ?{_ERA}",
    _FRAME % rf"{_DAY}[-–]{_LAST_DAY}(?: of)? {_MONTH}\.?(?:{_GAP}{_ANY_YEAR})?",
    _FRAME % rf"{_MONTH}\.? {_DAY}[-–]{_LAST_DAY}(?:{_GAP}{_ANY_YEAR})?",
)
_NUMERIC = _FRAME % r"(?P<a>[0-9]{1,4})(?P<mark>[-/.])(?P<b>[0-9]{1,2})(?P=mark)(?P<c>[0-9]{1,4})"


def _token(written: str) -> Iterator[Parse]:
    if match := re.fullmatch(r"(1[0-9]{3}|20[0-9]{2})[,./]? ?", written):
        yield from _years(YEAR, match[1])
    elif written.isdigit():
        return
    elif match := re.fullmatch(r"['’]?([0-9]{2,4}) ?['’]?[sS][,.]? ?", written):
        yield from ((rule, Suffixed(year, "s")) for rule, year in _years(DECADE, match[1]))
    elif match := re.fullmatch("([0-9]{1,2})/([0-9]{1,2})", written):
        dates = zip((MONTH_AND_DAY, DAY_AND_MONTH), _both_orders(match[1], match[2]), strict=True)
        yield from ((rule, date) for rule, date in dates if _exists(date))
    elif match := re.fullmatch(_NUMERIC, written):
        yield from ((rule, (_weekday(match), date)) for rule, date in _numeric(match))
    elif match := next(filter(None, (re.fullmatch(form, written) for form in _WORDED)), None):
        found = match.groupdict()
        for rule, year in _years(DAYS if "last" in found else CALENDAR, found["year"]):
            date = _date(match, year) if "month" in found else year
            if isinstance(date, Date) and match.re.pattern == _YEAR_FIRST:
                date = date._replace(order="ymd")
            yield rule, (_weekday(match), date, Letters(found.get("era") or ""))


def _weekday(match: re.Match[str]) -> Value:
    return match["weekday"] and _WEEKDAYS[match["weekday"][:3].lower()]


def _years(rule: Rule, written: str | None) -> list[Parse]:
    if not written or len(written) == 2:
        return [(rule, written and Pairs(written))]
    number = int(written)
    pairs = Pairs(str(number)) if number else count(0)
    if number % 100 in range(1, 10) and 100 < number < 1010:
        return [(rule, count(number)), (EARLY_YEAR, pairs)]
    return [(rule, pairs)]


def _numeric(match: re.Match[str]) -> list[tuple[Rule, Date]]:
    """Read three numbers in each order of day, month and year that makes a date."""
    a, b, c = match.group("a", "b", "c")
    dates = []
    if len(a) == 4 or (len(a) == 2 and (len(c) == 1 or int(a) > 31)):
        dates = [(CALENDAR, Date(int(b), int(c), _years(YEAR, a)[0][1], "ymd", in_digits=True))]
    elif len(c) in (2, 4):
        both = _both_orders(a, b, _years(YEAR, c)[0][1])
        dates = [*zip((MONTH_FIRST, DAY_FIRST), both, strict=True)]
    return [(rule, date) for rule, date in dates if _exists(date)]


# Running text.

_YEAR = "(?P<year>[12][0-9]{3})"
_MAY_COUNT = re.compile(r"(?<=[0-9]) (?!(?:a[nt]?|and|by|for|from|in|is|of|on|or|the|to)\b)[a-z]")
_WHOLE = r"(?![:/][0-9]|%| ?[ap]\.?m\b)"  # Nothing follows that makes the number something else.
_THEN_YEAR = rf"(?:\.?(?: ?,)? {{1,2}}{_YEAR}{_WHOLE})?"
_TO_DAY = rf"(?:(?: ?[-–] ?|/| to ){_LAST_DAY})?"


@grammar.typed(
    rf"{_MONTH}\.? {{1,2}}(?:the )?{_DAY}(?:{_TO_DAY}(?! {_ANY_MONTH}))"
    rf"{_WHOLE}{_THEN_YEAR}",
    at=f"{_ANY_MONTH}$",
)
@grammar.typed(rf"{_MONTH}(?:\.?,? {{1,2}}|-){_YEAR}{_WHOLE}", at=f"{_ANY_MONTH}$")
@grammar.typed(
    rf"{_DAY}{_TO_DAY}(?: of)? {{1,2}}{_MONTH}(?:\.(?=,| [a-z(]))?{_THEN_YEAR}",
    at=r"9(?:[-–/]9|[snrt]| [-–otA-Sadjfmns])",
)
@grammar.typed(rf"{_DAY}-{_MONTH}-(?P<year>(?:[12][0-9])?[0-9]{{2}})", at="9-[A-Sa-s]")
def _worded(match: re.Match[str]) -> Iterator[Parse]:
    date = _date(match, match["year"] and Pairs(match["year"]))
    if date.last_day and date.last_day <= date.day:
        return
    if match["year"]:
        yield NAMED_MONTH, date
    elif not match["month"].istitle():  # "5 may stay", "3 OCT scans"
        yield DOUBTFUL, date
    else:
        yield MONTH_AND_NUMBER if _MAY_COUNT.match(match.string, match.end()) else NAMED_MONTH, date


_IN_DIGITS = (
    r"(?<![0-9][-/.])(?P<a>[0-9]{1,4})(?P<mark>[-/.])(?P<b>[0-9]{1,2})(?P=mark)(?P<c>[0-9]{1,4})"
    r"(?![-/][0-9]{1,3}(?![0-9]|/))"
)


@grammar.typed(_IN_DIGITS, at="9[-/]9", figure="9{1,4}")
@grammar.typed(_IN_DIGITS, at="9", figure=r"9+\.9+\.9+")
def _in_digits(match: re.Match[str]) -> Iterator[Parse]:
    a, c = match["a"], match["c"]
    dates = [date for _, date in _numeric(match)] if len(a) in (1, 2, 4) else []
    has_year = re.fullmatch("(?:1[5-9]|2[01])[0-9]{2}", a if len(a) == 4 else c)
    if dates and (has_year or len(c) == 2):
        rule = IN_DIGITS if has_year and match["mark"] != "." else DOUBTFUL
        yield rule, EitherOrder(dates[0], dates[-1])


@grammar.typed(r"(?<![0-9]/)(?P<a>[0-9]{1,2})/(?P<b>[0-9]{1,2})(?!/[0-9])", at="9/9")
def _no_year(match: re.Match[str]) -> Iterator[Parse]:
    if dates := [*filter(_exists, _both_orders(match["a"], match["b"]))]:
        yield MONTH_AND_DAY, EitherOrder(dates[0], dates[-1])


@grammar.typed(
    r"(?<![0-9]/)([0-9]{1,2})/([0-9]{1,2}) ?[-–] ?([0-9]{1,2})/([0-9]{1,2})(?!/)", at="9/9"
)
def _day_range(match: re.Match[str]) -> Iterator[Parse]:
    ends = [[*filter(_exists, _both_orders(*match.group(at, at + 1)))] for at in (1, 3)]
    if all(ends):
        first, last = (EitherOrder(dates[0], dates[-1]) for dates in ends)
        yield DAY_RANGE, (first, "to", last)


@grammar.typed(rf"{_YEAR}-(?P<month>0[1-9]|1[0-2])(?!-[0-9])", at="9-9")
@grammar.typed(rf"(?<![0-9]/)(?P<month>0?[1-9]|1[0-2])/{_YEAR}", at="9/9")
def _month_in_digits(match: re.Match[str]) -> Iterator[Parse]:
    yield YEAR_AND_MONTH, Date(int(match["month"]), year=Pairs(match["year"]))


@grammar.typed("1[0-9]{3}|2[01][0-9]{2}", at="9", figure="9999")
def _year(match: re.Match[str]) -> Iterator[Parse]:
    yield YEAR, Pairs(match[0])


@grammar.typed(
    rf"{_YEAR}(?:[-–/]| [-–] )(?P<last>(?:[12][0-9])?[0-9]{{2}}|[0-9])(?![-/][0-9])",
    at="9 ?[-–/]",
    figure="9999",
)
def _range_of_years(match: re.Match[str]) -> Iterator[Parse]:
    first, last = match["year"], match["last"]
    if last > first[-len(last) :] or last == "00":
        whole = str(int(first[:2]) + (last == "00")) + last if last[0] == "0" else last
        yield YEARS, (Pairs(first), "to", Pairs(whole if len(last) == 2 else last))


@grammar.typed(r"'?(?P<year>[0-9]{3}0|[0-9]{1,3})'?[sS]", at="9'?[sS]|'$")
def _decade(match: re.Match[str]) -> Iterator[Parse]:
    year = match["year"]
    if year in ("100", "1000"):
        yield DECADE, "hundreds" if year == "100" else "thousands"
    else:
        yield DECADE, Suffixed(Pairs(year) if year[1:] else count(int(year)), "s")


@grammar.typed(r"(?<!\w)'(?P<year>[0-9]{2})(?!')", at="'$")
def _short_year(match: re.Match[str]) -> Iterator[Parse]:
    yield SHORT_YEAR, Pairs(match["year"])


grammar.token(_token, shapes="integer mixed other")
