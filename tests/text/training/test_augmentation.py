import re
from random import Random

import pytest

from sayable.text.training.augmentation import vary
from sayable.text.training.examples import from_labelled


def variants(line):
    example, random = from_labelled(line), Random(0)
    return [vary(example, random) for _ in range(100)]


def test_values_names_and_the_full_stop_vary_and_the_rule_stays():
    found = variants("Meet Emma at {10:30→ten thirty}.")
    matches = [re.fullmatch(r"Meet (\w+) at (\d+):([0-5]\d)(\.?)", v.lattice.text) for v in found]
    names, hours, minutes, stops = map(set, zip(*(m.groups() for m in matches), strict=True))
    assert len(names) > 10
    assert len(minutes) > 10
    assert {"3", "12"} <= hours
    assert stops == {".", ""}
    for variant, match in zip(found, matches, strict=True):
        assert (match.start(2), match.end(3), "time.clock") in variant.steps


@pytest.mark.parametrize(
    ("line", "holds"),
    [
        ("Wait {5-9→five to nine} days.", lambda low, high: low < high),
        ("We won {9-5→nine to five}.", lambda ours, theirs: ours > theirs),
        ("Born in {1987→nineteen eighty seven}.", lambda year: 1900 <= year < 2040),
        ("Add {1/2→one half} of {1→one}.", lambda *numbers: numbers == (1, 2, 1)),
        ("The {21st→twenty first} time.", lambda rank: rank == 21),
        ("Some {3000→three thousand} came.", lambda count: count % 1000 == 0),
    ],
)
def test_what_the_reading_depends_on_is_kept(line, holds):
    for variant in variants(line):
        assert holds(*map(int, re.findall(r"\d+", variant.lattice.text)))
