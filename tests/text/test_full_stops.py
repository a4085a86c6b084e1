import pytest


@pytest.mark.parametrize(
    ("typed", "ending"),
    [
        ("Call at 3 p.m. Bring ID.", "P.M. Bring"),
        ("Call at 3 p.m. Maria will answer.", "P.M. Maria"),
        ('He said "by 9 a.m." Nurses came early.', 'A.M." Nurses'),
        ("Go down Elm St. Turn left.", "Street. Turn"),
        ("We are on Oak Ave. Parking is free.", "Avenue. Parking"),
        ("We are on Oak Rd. Don't be late.", "Road. Don't"),
        ("It weighs 5 lbs. Shipping is free.", "pounds. Shipping"),
        ("It weighs 5 lbs. It's light.", "pounds. It's"),
        ("Pack pens, paper, etc. Lunch is provided.", "cetera. Lunch"),
        ("She joined Acme Inc. Sales then doubled.", "Incorporated. Sales"),
        ("It is made in the U.S. However, it ships late.", "U.S. However"),
        ("Rome burned in 64 A.D. Nero rebuilt it.", "A.D. Nero"),
    ],
)
def test_a_sentence_that_ends_in_an_abbreviation_keeps_its_full_stop(say, in_pieces, typed, ending):
    assert ending in say(typed)
    assert in_pieces(say, typed, range(len(typed)))[0] == say(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "We flew to St. Louis today",
        "Come at 3 p.m. Monday",
        "Come at 3 p.m. Eastern or 8 p.m. London time",
        "Take the 5 p.m. Boston train",
        "Ask Dr. Wu or Mr. Call about it",
        "Ask Prof. Still about it",
        "The U.S. Army left",
        "Meet at Elm St. Station today",
        "Acme Inc. Chief Executive Jo Lee spoke",
        "Bring fruit, e.g. Fuji apples",
    ],
)
def test_no_full_stop_is_added_inside_a_sentence(say, typed):
    assert ". " not in say(typed)
