"""DATE: a year, a decade, or a day of the calendar."""

import re

from sayable.models.grammars import words

MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august"),
    *("september", "october", "november", "december"),
)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

_NAMES = {name[:3]: name for name in MONTHS + WEEKDAYS}
_MONTH = rf"(?P<month>{'|'.join(f'{name}|{name[:3]}' for name in MONTHS)}|sept|febr)\.?"
_WEEKDAY = rf"(?P<weekday>{'|'.join(f'{name}|{name[:3]}' for name in WEEKDAYS)}|tues|thurs?|weds)"
_DAY = r"(?P<day>0?[1-9]|[12][0-9]|3[01])(?:st|nd|rd|th)?"
_ERA = r"(?P<era>b\.?c\.?e|b\.?c|a\.?d|c\.?e)"
_YEAR = rf"(?P<year>[1-9][0-9]{{2,3}}|[0-9]{{1,2}})(?: ?{_ERA})?"
_GAP = r"(?:[,.]? {1,2}|[-/,])"


def _date(body: str) -> re.Pattern[str]:
    pattern = rf"(?:{_WEEKDAY}\.?,? )?(?:the )?{body}(?: [abcim])?[,./]? ?"
    return re.compile(pattern, re.IGNORECASE | re.ASCII)


_DAY_FIRST = _date(rf"{_DAY}(?: of |{_GAP})?{_MONTH}(?:{_GAP}?{_YEAR})?")
_MONTH_FIRST = _date(rf"{_MONTH}{_GAP}?(?:the )?{_DAY}(?:{_GAP}{_YEAR})?")
_MONTH_AND_YEAR = _date(rf"{_MONTH}{_GAP}?{_YEAR}")
_YEAR_FIRST = _date(rf"(?P<year>[0-9]{{4}})[- /]{_MONTH}[- /]{_DAY}(?P<era>)")
_NUMERIC = _date(r"(?P<a>[0-9]{1,4})(?P<mark>[-/.])(?P<b>[0-9]{1,2})(?P=mark)(?P<c>[0-9]{1,4})")
_NO_YEAR = re.compile("(?P<a>[0-9]{1,2})/(?P<b>[0-9]{1,2})")
_DAYS = rf"{_DAY}[-–]{_DAY.replace('<day>', '<last>')}"
_DAYS_FIRST = _date(rf"{_DAYS}(?: of)? {_MONTH}(?:{_GAP}{_YEAR})?")
_DAYS_LAST = _date(rf"{_MONTH} {_DAYS}(?:{_GAP}{_YEAR})?")
_BARE_YEAR = re.compile(r"(?P<year>1[0-9]{3}|20[0-9]{2})[,./]? ?")
_YEAR_OF_ERA = _date(rf"(?P<year>[0-9]{{1,4}}) ?{_ERA}")
_DECADE = re.compile(r"['’]?(?P<year>[0-9]{2,4}) ?['’]?[sS][,.]? ?")


def readings(written: str) -> list[str]:
    """Return each way to say the token as a date, the labels' way first.

    >>> readings("1984"), readings("1920s"), readings("May 5, 1990")
    (['nineteen eighty four'], ['nineteen twenties'], ['may fifth nineteen ninety'])
    >>> readings("3/4/05")
    ['the fourth of march o five', 'the third of april o five']
    """
    if match := _BARE_YEAR.fullmatch(written):
        return _years(match["year"])
    if written.isdigit():
        return []
    if match := _DECADE.fullmatch(written):
        return [words.plural(year) for year in _years(match["year"])]
    if match := _DAY_FIRST.fullmatch(written) or _YEAR_FIRST.fullmatch(written):
        return _in_year(_day_of(int(match["day"]), _name(match["month"])), match)
    if match := _MONTH_FIRST.fullmatch(written):
        return _in_year(f"{_name(match['month'])} {words.ordinal(int(match['day']))}", match)
    if match := _MONTH_AND_YEAR.fullmatch(written):
        return _in_year(_name(match["month"]), match)
    if match := _YEAR_OF_ERA.fullmatch(written):
        return _in_year("", match)
    if match := _NUMERIC.fullmatch(written):
        weekday = _name(match["weekday"])
        days = _numeric(match["a"], match["b"], match["c"])
        return words.distinct(words.phrase(weekday, day) for day in days)
    return _typed(written)


def _typed(written: str) -> list[str]:
    """Read the dates that people type and the labels never call dates: 1/4 and May 5-7."""
    if match := _NO_YEAR.fullmatch(written):
        a, b = int(match["a"]), int(match["b"])
        month_first = [f"{MONTHS[a - 1]} {words.ordinal(b)}"] if _exists(b, a) else []
        return month_first + ([_day_of(a, MONTHS[b - 1])] if _exists(a, b) else [])
    if match := _DAYS_FIRST.fullmatch(written):
        last = _day_of(int(match["last"]), _name(match["month"]))
        return _in_year(f"the {words.ordinal(int(match['day']))} to {last}", match)
    if match := _DAYS_LAST.fullmatch(written):
        first, last = (words.ordinal(int(day)) for day in match.group("day", "last"))
        return _in_year(f"{_name(match['month'])} {first} to {last}", match)
    return []


def _exists(day: int, month: int) -> bool:
    return 1 <= day <= 31 and 1 <= month <= 12


def _name(written: str | None) -> str:
    return _NAMES[written[:3].lower()] if written else ""


def _day_of(day: int, month: str) -> str:
    return f"the {words.ordinal(day)} of {month}"


def _years(written: str) -> list[str]:
    number = int(written)
    if len(written) == 2:
        return [words.two_digits(written)]
    if number % 100 in range(1, 10) and 100 < number < 1010:
        return [words.cardinal(number), words.year(number)]
    return [words.year(number)]


def _in_year(day: str, match: re.Match[str]) -> list[str]:
    """Put the weekday before a day's reading, and the year and era after it."""
    years = _years(match["year"]) if match["year"] else [""]
    era = words.spell(match["era"] or "")
    return [words.phrase(_name(match["weekday"]), day, year, era) for year in years]


def _numeric(a: str, b: str, c: str) -> list[str]:
    """Read three numbers in each order of day, month and year that makes a date."""
    if len(a) == 4 or (len(a) == 2 and (len(c) == 1 or int(a) > 31)):
        orders = [(c, b, a)]
    elif len(c) in (2, 4):
        orders = [(b, a, c), (a, b, c)]
    else:
        return []
    spoken = []
    for day, month, year in orders:
        if not _exists(int(day), int(month)):
            continue
        name = MONTHS[int(month) - 1]
        # The labels keep the month in front only where no other order could be meant.
        if int(day) == int(b) > 12:
            spoken.append(f"{name} {words.ordinal(int(day))} {_years(year)[0]}")
        else:
            spoken.append(f"{_day_of(int(day), name)} {_years(year)[0]}")
    return spoken
