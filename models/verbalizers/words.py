"""The English words for numbers, the calendar and the compass."""

MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August"),
    *("September", "October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
HEADINGS = {"N": "north", "S": "south", "E": "east", "W": "west"}
SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen"),
)
_TENS = ("", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = ("thousand", "million", "billion", "trillion", "quadrillion", "quintillion", "sextillion")
_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
MOST_DIGITS = 3 * (len(_SCALES) + 1)  # A longer number has no name.


def cardinal(number: int, *, with_and: bool = False) -> str:
    """Name a whole number of up to `MOST_DIGITS` digits.

    >>> cardinal(1204), cardinal(2005, with_and=True)
    ('one thousand two hundred four', 'two thousand and five')
    """
    if number < 20:
        return SMALL[number]
    if number < 100:
        return f"{_TENS[number // 10]} {SMALL[number % 10]}" if number % 10 else _TENS[number // 10]
    if number < 1000:
        head, rest = f"{SMALL[number // 100]} hundred", number % 100
    else:
        power = (len(str(number)) - 1) // 3
        count, rest = divmod(number, 1000**power)
        head = f"{cardinal(count, with_and=with_and)} {_SCALES[power - 1]}"
    if not rest:
        return head
    return f"{head}{' and' * (with_and and rest < 100)} {cardinal(rest, with_and=with_and)}"


def ordinal(number: int, *, with_and: bool = False) -> str:
    """Name an ordinal number.

    >>> ordinal(42)
    'forty second'
    """
    head, space, last = cardinal(number, with_and=with_and).rpartition(" ")
    regular = f"{last[:-1]}ieth" if last.endswith("y") else f"{last}th"
    return head + space + _ORDINALS.get(last, regular)


def with_ending(words: str, ending: str) -> str:
    """Add an ending such as "s" or "ers" to the last word, as English spells it.

    >>> with_ending("sixty", "s"), with_ending("six", "s"), with_ending("forty nine", "ers")
    ('sixties', 'sixes', 'forty niners')
    """
    if ending == "s" and words.endswith(("y", "x")):
        return f"{words[:-1]}ies" if words.endswith("y") else f"{words}es"
    return (words.removesuffix("e") if ending.startswith("e") else words) + ending


def phrase(*parts: str) -> str:
    """Join the parts that are not empty."""
    return " ".join(filter(None, parts))
