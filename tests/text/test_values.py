"""Never a wrong value: amounts are typed in every way, said, and parsed back from the words.

The parser here shares nothing with the package. Where a text has two meanings, the tests check
that both are candidates, because choosing between them is the ranker's job.
"""

import re
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayable import Normalizer
from sayable.models.grammars.common.scanner import Scanner
from sayable.models.verbalizers.natural import NaturalVerbalizer
from sayable.text.typography import plain

quick = settings(max_examples=400, derandomize=True, database=None, deadline=None)

ONES = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
ONES = f"{ONES} fifteen sixteen seventeen eighteen nineteen".split()
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
WORDS = {word: value for value, word in enumerate(ONES)} | dict(
    zip(TENS, range(20, 100, 10), strict=True)
)
POWERS = {"thousand": 3, "million": 6, "billion": 9, "trillion": 12}
BRITISH = Normalizer(locale="en-GB")


def whole_number(words):
    total = group = 0
    for word in words:
        if word in POWERS:
            total, group = total + group * 10 ** POWERS[word], 0
        else:
            group = group * 100 if word == "hundred" else group + WORDS[word]
    return total + group


def heard(spoken):
    """Return the amount in some words. "Five dollars and ten cents" is 5.10."""
    words = re.findall("[a-z]+", spoken.lower())
    numeric = [w for w in words if w in WORDS or w in POWERS or w in ("hundred", "point")]
    sign = -1 if "minus" in words else 1
    if coins := re.search(
        r"(?:^|s? and |minus |pounds? )((?:\w+ty )?\w+) (?:\w+ )?(?:cents?|pence|penny)\b", spoken
    ):
        small = [word for word in coins[1].split() if word in WORDS]
        return sign * (whole_number(numeric[: -len(small)]) + Decimal(whole_number(small)) / 100)
    if "point" not in numeric:
        return sign * whole_number(numeric)
    at = numeric.index("point")
    digits = "".join(str(WORDS[word]) for word in numeric[at + 1 :] if word in WORDS)
    return sign * Decimal(f"{whole_number(numeric[:at])}.{digits}").scaleb(
        POWERS.get(numeric[-1], 0)
    )


SEPARATORS = [(",", "."), (".", ","), (" ", ","), ("\u00a0", ","), ("\u202f", "."), ("'", ".")]
signs = st.sampled_from(["", "", "-", "−", "–", "‐", "-\u200e"])
SCALES = {" million": 6, "m": 6, "M": 6, " M": 6, " mln": 6, "MM": 6, "-million": 6, "\nmillion": 6}
SCALES |= {"  million": 6, "bn": 9, " billion": 9, " B": 9, " bln": 9, " tn": 12, "k": 3, "K": 3}
CURRENCIES = {"$": "dollar", "US$": "US dollar", "C$": "Canadian dollar", "HK$": "Hong Kong dollar"}
CURRENCIES |= {"A$": "Australian dollar", "€": "euro", "EUR ": "euro", "CHF ": "Swiss franc"}


@st.composite
def figures(draw):
    """An amount and one way to type it. 1.234 alone would be ambiguous, so it gets decimals."""
    whole = draw(st.integers(1, 999) | st.integers(1000, 10**12))
    group, point = draw(st.sampled_from(SEPARATORS))
    decimals = draw(st.sampled_from(["", "5", "05", "50", "99"])) or "25" * (group == ".")
    typed = f"{whole:,}".replace(",", group) + (point + decimals) * bool(decimals)
    return Decimal(f"{whole}.{decimals}0"), typed


@quick
@given(
    figures(), signs, st.sampled_from(["{} kg", "{}%", "{} km/h", "{} °C", "{} mg"]), st.booleans()
)
def test_a_quantity_keeps_its_sign_grouping_and_decimals(say, figure, sign, unit, british):
    amount, typed = figure
    spoken = (BRITISH if british else say)(f"The change was {unit.format(sign + typed)}.")
    assert heard(spoken) == (-amount if sign else amount) or (
        amount < 1000 and " " not in typed and pairs(spoken) == amount
    ), spoken


def pairs(spoken):
    """Return the amount in "three fifty degrees"."""
    first, *rest = (WORDS[word] for word in spoken.replace("oh", "zero").split() if word in WORDS)
    return first * 100 + sum(rest)


@quick
@given(figures(), signs, st.sampled_from(sorted(CURRENCIES)), st.booleans())
def test_a_sum_keeps_its_amount_and_its_country(say, figure, sign, mark, sign_inside):
    amount, typed = figure
    written = f"{mark}{sign}{typed}" if sign_inside else f"{sign}{mark}{typed}"
    spoken = say(f"The balance is {written}.")
    assert CURRENCIES[mark] in spoken
    assert heard(spoken.replace("centimes", "cents")) == (-amount if sign else amount), spoken


@quick
@given(
    st.decimals("0.1", "999", places=1) | st.integers(1, 999).map(Decimal),
    st.sampled_from(sorted(SCALES)),
    st.sampled_from(["${}{}", "**${}**{}", "$*{}*{}", "£{}{}", "**€{}{}**", "_${}_{}"]),
)
def test_a_sum_keeps_its_scale(say, amount, scale, form):
    if scale[0].isalpha() and not form.endswith(("{}{}", "{}{}**")):
        form = "${}{}"
    spoken = say(f"They raised {form.format(amount, scale)} in all.")
    assert heard(spoken) == amount.scaleb(SCALES[scale]), spoken
    assert re.search(r"(?:illion|thousand)\s(?:dollar|pound|euro)", spoken)


@quick
@given(
    st.decimals("1.1", "49", places=1),
    st.decimals("50", "99", places=1),
    st.sampled_from(["${}-{}", "${}–${}", "${} to ${}", "${} - ${}", "${} and ${}", "${} or ${}"]),
)
def test_a_scale_reaches_both_ends_of_a_range(say, low, high, form):
    spoken = say(f"Sales were {form.format(low, high)} billion.")
    first, second = re.split(" to | and | or ", spoken)
    assert heard(first) in (low, low.scaleb(9)), spoken
    assert "cent" not in spoken
    assert "dollar" not in first or "billion" in first
    assert heard(second) == high.scaleb(9)


@quick
@given(
    st.from_regex(r"0[0-9]{2,11}", fullmatch=True),
    st.sampled_from(["code is {}", "order #{}", "ID: AB{}"]),
)
def test_a_code_keeps_its_zeros(say, code, form):
    spoken = say(f"Your {form.format(code)}.").replace("double oh", "oh oh").replace("oh", "zero")
    said = re.sub(
        rf"({'|'.join(TENS)}) ({'|'.join(ONES[1:10])})\b",
        lambda m: str(WORDS[m[1]] + WORDS[m[2]]),
        spoken,
    )
    digits = [
        str(WORDS.get(word, "00" if word == "hundred" else word))
        for word in re.findall(r"\w+", said)
    ]
    assert "".join(filter(str.isdigit, digits)) == code, spoken


SCANNER, WORDS_FOR = Scanner(), NaturalVerbalizer()


def paths(typed):
    """Return every way to cover a text with candidates, as a tuple of their readings.

    A token that no candidate starts at is passed over.
    """
    lattice = SCANNER.scan(plain(typed))

    def starting(at):
        if at == len(lattice.starts):
            return {()}
        here = [candidate for candidate in lattice.candidates if candidate.first == at]
        found = {(WORDS_FOR(c.value), *rest) for c in here for rest in starting(c.last)}
        return found if any(c.rule.required for c in here) else found | starting(at + 1)

    return starting(0)


def amounts(typed):
    """Return the amounts that each path says."""
    numeric = WORDS.keys() | POWERS.keys()
    return {
        tuple(heard(spoken) for spoken in path if numeric & {*spoken.split()})
        for path in paths(typed)
    }


FIRST = ["{}", "${}", "€{}", "EUR {}", "No. {}"]
SECOND = ["{}", "{} g", "{}-mg", "{} km/h", "{}%", "{}°C", "{} €", "${}", "{} ML"]


@quick
@given(
    st.integers(1, 999),
    st.integers(1, 999) | st.integers(100, 999),
    st.sampled_from(FIRST),
    st.sampled_from([" ", "  ", ", ", " - ", " and ", " to "]),
    st.sampled_from(SECOND),
)
def test_two_numbers_side_by_side_can_be_read_as_two(first, second, left, gap, right):
    typed = f"{left.format(first)}{gap}{right.format(second)}"
    assert (first, second) in amounts(typed), typed


@quick
@given(st.integers(1, 999), st.integers(0, 999), st.sampled_from([*FIRST, *SECOND]))
def test_groups_after_a_space_can_be_read_as_one_number(first, second, form):
    typed = form.format(f"{first} {second:03}")
    assert (first * 1000 + second,) in amounts(typed), typed


@quick
@given(
    st.integers(1, 49),
    st.integers(50, 999),
    st.sampled_from(["${} and {}", "${} to ${}", "€{} or {}", "£{} - {}", "${} — ${}"]),
    st.sampled_from(sorted(POWERS)),
)
def test_a_later_scale_can_be_shared_or_not(first, second, form, scale):
    found, factor = amounts(f"{form.format(first, second)} {scale}"), 10 ** POWERS[scale]
    assert {first, first * factor} <= {path[0] for path in found if path[1:]}


@quick
@given(st.integers(1, 999), st.integers(0, 999), st.sampled_from(["€{}", "{} €", "EUR {}", "R${}"]))
def test_a_point_before_three_digits_can_be_decimal_or_thousands(whole, rest, form):
    found = amounts(form.format(f"{whole}.{rest:03}"))
    assert {(Decimal(f"{whole}.{rest:03}"),), (whole * 1000 + rest,)} <= found


@pytest.mark.parametrize(
    ("typed", "path"),
    [
        ("It costs $2 and 3 million people use it", ("two dollars", "three")),
        ("Shares rose $3 to $150 billion", ("three dollars", "one hundred fifty billion dollars")),
        ("She takes 2 250-mg tablets at night.", ("two", "two hundred fifty milligram")),
        ("Buy 2 400 g cans.", ("two", "four hundred gram")),
        ("Open 2 1/2-oz packs.", ("two", "half ounce")),
        ("Diesel is €1.650 per litre", ("one point six five zero euros",)),
        (
            "12.480.316 people",
            ("twelve million four hundred eighty thousand three hundred sixteen",),
        ),
        ("Take 200 - 400 mg", ("two hundred", "to", "four hundred milligrams")),
        ("1 - 3/4 cups", ("one and three quarters",)),
        ("1 - 3/4 tsp", ("one and three quarters teaspoons",)),
        ("Balance: ($42.00)", ("minus forty two dollars",)),
        ("The fee ($42.00) is due", ("forty two dollars",)),
    ],
)
def test_the_amount_that_was_meant_is_a_candidate(typed, path):
    assert path in paths(typed)


@pytest.mark.parametrize(
    ("typed", "spoken"),
    [
        ("４０，１５８ people", "forty thousand one hundred fifty eight people"),
        ("It is １４．５ now", "It is fourteen point five now"),
        (
            "It is ＄５．２０ for ３ｋｇ.",
            "It is five dollars and twenty cents for three kilograms.",
        ),
        ("It is ٣٫٥ now", "It is three point five now"),
        ("你好，世界！", "你好，世界！"),
        ("Total .1,000", "Total .one thousand"),
        ("Try .25,3 next", "Try point two five, three next"),
    ],
)
def test_unusual_separators_stay_inside_their_number(say, typed, spoken):
    assert say(typed) == spoken


def test_an_ordinal_is_a_weight_in_stone_only_before_pounds():
    assert paths("Rank: 21st") == {("twenty first",)}
    assert ("twenty one stone", "four pounds") in paths("21st 4lb")


@pytest.mark.parametrize("typed", ["3 gal pals", "39 ha ha", "At 5:30 Cal left"])
def test_a_symbol_that_is_also_a_word_can_stay_as_typed(typed):
    assert any(not re.search("gallon|hectare|calorie", " ".join(path)) for path in paths(typed))
