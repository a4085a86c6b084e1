import json

import pandas as pd
import pytest
import typer

from sayable.competition import outcomes
from sayable.competition.mistakes import Mistake, find_mistakes
from sayable.competition.outcomes import Outcomes
from sayable.competition.predictions import CANDIDATE_COLUMNS
from sayable.errors import SayableError


def test_the_commonest_error_comes_first_with_its_context_and_every_models_output(make_run, sample):
    found = find_mistakes(Outcomes.of(make_run(sample)))
    assert (found.errors, found.distinct) == (6, 4)
    assert found.faults == {"outranked": 5, "never offered": 1}
    assert found.commonest[0] == Mistake(
        count=3,
        label="DATE",
        written="1905",
        expected="nineteen o five",
        spoken="one nine o five",
        fault="outranked",
        prefiltered=False,
        sentence_id=1,
        left="In",
        right="it rained",
        sentence=["In", "1905", "it", "rained"],
        position=1,
        sentence_ids=[1, 2, 10],
        confidence=0.75,
        readings={"frequency": "1905", "mine": "nineteen o five", "blend": "one nine o five"},
        change_probabilities={"gate": 0.75},
    )


def test_a_long_sentence_is_cut_to_eight_tokens_a_side(make_run):
    run = make_run({1: [*"abcdefghi", ("CARDINAL", "2", "two", "2"), *"jklmnopqr"]})
    (mistake,) = find_mistakes(Outcomes.of(run)).commonest
    assert (mistake.left, mistake.right) == ("… b c d e f g h i", "j k l m n o p q …")


def test_the_batch_size_makes_no_difference(make_run, sample, monkeypatch):
    run = Outcomes.of(make_run(sample))
    whole = find_mistakes(run)
    monkeypatch.setattr(outcomes, "_PART_ROWS", 3)
    assert find_mistakes(run) == whole


def test_a_list_cut_short_keeps_the_small_classes(make_run):
    numbers = [("CARDINAL", str(n), "a number", str(n)) for n in range(9)]
    run = make_run({1: numbers, 2: [("TIME", "1:00", "one o'clock", "one")]})
    listed = find_mistakes(Outcomes.of(run), top=2).commonest
    assert [mistake.label for mistake in listed] == ["CARDINAL", "TIME"]


def test_errors_prints_tokens_as_they_are(make_run, sample, sayable):
    printed = sayable("errors", make_run(sample).id, "--class", "letters")
    assert printed.splitlines() == [
        "1 × LETTERS, never offered, sentence 6",
        "  [red] «QZX» </table>",
        "    expected    q z x",
        "    blend     ✗ QZX  (75%)",
        "    mine      ✓ q z x",
        "    frequency ✗ QZX",
        "    gate        25% that it changes",
        "",
        "Errors of blend in LETTERS: 1 (1 never offered).",
    ]


def test_a_token_cannot_steer_the_terminal(make_run, sayable):
    broken = make_run({1: [("PLAIN", "\x1b[2J", "\x1b[2J", "\x07")]}).id
    right = make_run({1: ["\x1b[2J"]}).id
    for printed in sayable("errors", broken), sayable("compare", right, broken):
        assert r"\x1b[2J" in printed
        assert not {"\x1b", "\x07"} & set(printed)


@pytest.mark.parametrize(("recipe", "flags"), [({"blind": True}, []), ({}, ["--blind"])])
def test_the_blind_fifth_is_scored_and_not_shown(make_run, sample, sayable, recipe, flags):
    run = make_run(sample, **recipe).id
    text, data = sayable("errors", run, *flags), sayable("errors", run, "--json", *flags)
    assert not any(word in text + data for word in ["Hush", "$77", "MONEY"])
    assert "0.60000 (2 wrong)" in text
    found = json.loads(data)
    assert (found["errors"], found["commonest"][0]["count"]) == (4, 2)


def test_errors_says_when_it_is_cut_or_a_demo(make_run, sample, sayable):
    printed = sayable("errors", make_run(sample, demo=True).id, "--top", "1")
    assert "the most frequent 1 of 4" in printed
    assert "DEMO" in printed


def test_a_model_trained_alone_has_no_faults(make_run, sample, sayable):
    alone = ["reading:mine", "reading:blend", "chance:gate", "confidence", "fault"]
    printed = sayable("errors", make_run(sample, drop=alone).id)
    assert printed.startswith("3 × DATE, sentence 1\n")
    assert printed.endswith("Errors of frequency: 7.\n")


def test_a_class_without_errors(make_run, sample, sayable):
    printed = sayable("errors", make_run(sample).id, "--class", "TIME")
    assert printed == "Errors of blend in TIME: 0.\n"


def test_refusals_name_the_cause(make_run, sample, sayable):
    run = make_run(sample)
    with pytest.raises(SayableError, match=r'no class "YEAR".* DATE'):
        sayable("errors", run.id, "--class", "YEAR")
    with pytest.raises(SayableError, match="--folds 0"):
        sayable("errors", make_run(sample, folds=0).id)
    run.out_of_fold.write_bytes(run.out_of_fold.read_bytes()[:200])
    with pytest.raises(SayableError, match="damaged"):
        sayable("errors", run.id)


@pytest.mark.parametrize("fault", ["never offered", "never-offered", "Never_Offered"])
def test_a_fault_can_be_chosen(make_run, sample, sayable, fault):
    make_run(sample)
    found = json.loads(sayable("errors", "--fault", fault, "--json"))
    assert (found["errors"], [row["written"] for row in found["commonest"]]) == (1, ["QZX"])


def test_a_fault_combines_with_a_class_and_the_blind_fifth(make_run, sample, sayable):
    make_run(sample)
    printed = sayable("errors", "--fault", "outranked", "--class", "DATE", "--blind")
    assert "Errors of blend in DATE with the fault outranked: 2." in printed
    assert sayable("errors", "--fault", "prefiltered").endswith(": 0.\n")


def test_a_fault_that_cannot_be_listed_is_refused(make_run, sample, sayable):
    make_run(sample, drop=["reading:blend", "confidence", "fault"])
    with pytest.raises(SayableError, match=r'no fault "lost".* never-offered'):
        sayable("errors", "--fault", "lost")
    with pytest.raises(SayableError, match="records no faults"):
        sayable("errors", "--fault", "outranked")
    with pytest.raises(typer.BadParameter, match="needs labels"):
        sayable("errors", "--fault", "outranked", "--test")


def test_a_prefiltered_error_shows_only_the_models_that_saw_it(prefiltered_run, sayable):
    assert sayable("errors", "--fault", "prefiltered").splitlines()[2:8] == [
        "    expected    a b c",
        "    blend     ✗ ABC",
        "    mine      ✓ a b c",
        "    frequency ✗ ABC",
        "    prefilter   decided this token, so the models did not score it",
        "",
    ]


@pytest.mark.parametrize(
    "absent", [[], [*CANDIDATE_COLUMNS], [*CANDIDATE_COLUMNS, "confidence", "fault"]]
)
def test_prefiltered_errors_are_recognized_whatever_their_fault(prefiltered_run, absent):
    path = prefiltered_run.out_of_fold
    pd.read_parquet(path).drop(columns=absent).to_parquet(path)
    found = find_mistakes(Outcomes.of(prefiltered_run)).commonest
    assert {m.written: (m.prefiltered, m.change_probabilities) for m in found} == {
        "ABC": (True, {}),
        "QZX": (True, {}),
        "1905": (False, {"gate": 0.75}),
    }
