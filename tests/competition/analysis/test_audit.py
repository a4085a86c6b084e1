import json

import pandas as pd
import pytest

from sayable.competition.analysis.audit import find_rare_shapes
from sayable.errors import SayableError
from sayable.runtime import storage

YEAR = ("DATE", "1905", "nineteen o five", "one nine o five")


def test_errors_test_lists_the_unsure_rows_with_their_candidates(make_run, sayable):
    make_run({7: ["Until", YEAR]})
    assert sayable("errors", "latest", "--test").splitlines()[:6] == [
        "DIGIT, row 7_1",
        "  Until «1905»",
        "     75%  one nine o five",
        "     25%  nineteen o five",
        "",
        "Of 2 test tokens, 1 have a confidence below 0.9. The probabilities imply 0 errors.",
    ]


def test_the_least_sure_come_first_and_a_class_can_be_chosen(make_run, sayable):
    run = make_run({1: ["a", "b", YEAR]})
    rows = pd.read_parquet(run.test_predictions).assign(confidence=[0.8, 0.3, 0.75])
    rows.to_parquet(run.test_predictions)

    def listed(*flags):
        found = json.loads(sayable("errors", "--test", "--json", *flags))
        return [row["written"] for row in found["rows"]]

    assert listed("--top", "2") == ["b", "1905"]
    assert listed("--class", "plain") == ["b", "a"]
    assert listed("--class", "TIME") == []


def test_a_run_without_test_predictions_is_refused(make_run, sample, sayable):
    with pytest.raises(SayableError, match="`validate` reads no test file"):
        sayable("errors", make_run(sample, command="validate").id, "--test")


# In the test file, "In" becomes "well-known". Lowercase words are not rare.
FORMULAS = {
    1: ["In", *["a"] * 30],
    2: [
        "In",
        ("LETTERS", "Al2O3", "aluminium oxide", "a l two o three"),
        "Fe2O3",
        "Fe2O3",
        "Cr2O3",
    ],
}


def edit_training(run, word_shapes):
    shift = run.read("shift")
    del shift["training"]["word_shapes"]
    shift["training"] |= {"word_shapes": word_shapes} if word_shapes else {}
    run.write("shift", shift)


def test_errors_test_groups_the_shapes_that_training_lacks(make_run, sayable):
    make_run(FORMULAS)
    assert sayable("errors", "--test").splitlines()[7:] == [
        "2 × shape «x-x», 0 in training",
        "  2 unchanged, 2 prefiltered; 2 PLAIN",
        "    2 × «well-known» unchanged  (PLAIN, row 1_0)",
        "",
        "4 × shape «[Xdx]+», 4 in training",
        "  3 unchanged, 3 prefiltered; 3 PLAIN, 1 DIGIT",
        "    2 × «Fe2O3» unchanged  (PLAIN, row 2_2)",
        "    1 × «Al2O3» → a l two o three  (DIGIT, row 2_1)",
        "    1 × «Cr2O3» unchanged  (PLAIN, row 2_4)",
        "",
        "Test tokens whose shape is rare or absent in training: 6.",
    ]


def test_rare_shapes_follow_top_and_class_and_are_in_the_json(make_run, sayable):
    make_run(FORMULAS)

    def listed(*flags):
        found = json.loads(sayable("errors", "--test", "--json", *flags))["rare_shapes"]
        return found["tokens"], {row["shape"]: row["tokens"] for row in found["shapes"]}

    assert listed("--top", "1") == (6, {"x-x": 2})
    assert listed("--top", "0") == (6, {})
    assert listed("--class", "digit") == (1, {"[Xdx]+": 1})
    assert listed("--class", "TIME") == (0, {})
    assert "first 1 of 2 shapes" in sayable("errors", "--test", "--top", "1")


@pytest.mark.parametrize(("hyphenated", "rare"), [(100, ["x-x"]), (100_000, [])])
def test_in_a_large_training_file_rarity_is_relative(make_run, hyphenated, rare):
    run = make_run(FORMULAS)
    edit_training(run, {"x": 1_000_000, "[Xdx]+": 100_000, "x-x": hyphenated})
    assert [row.shape for row in find_rare_shapes(run).shapes] == rare


def test_a_run_without_stored_counts_has_them_from_its_out_of_fold_rows(make_run):
    run = make_run(FORMULAS)
    stored = find_rare_shapes(run)
    edit_training(run, None)
    assert find_rare_shapes(run) == stored


def test_without_all_folds_they_come_from_the_unchanged_training_file(make_run, tmp_path, sayable):
    train = tmp_path / "train.csv"
    train.write_text("sentence_id,token_id,class,before,after\n0,0,PLAIN,so-so,so-so\n")
    files = {"roles": {"train": [str(train)]}, "inputs": {str(train): storage.digest(train)}}
    run = make_run(FORMULAS, only_fold=1, **files)
    edit_training(run, None)
    counts = {row.shape: row.training for row in find_rare_shapes(run).shapes}
    assert counts == {"x": 0, "[Xdx]+": 0, "x-x": 1}

    train.write_text("something else")
    assert "training file has moved or changed" in sayable("errors", "--test")
    assert json.loads(sayable("errors", "--test", "--json"))["rare_shapes"] is None
