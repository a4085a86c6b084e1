from dataclasses import replace

import pandas as pd
import pytest

from sayable import competition
from sayable.competition.analysis.diagnostics import inspect
from sayable.errors import SayableError
from sayable.features import table
from sayable.models.pipeline import Pipeline
from sayable.models.settings import Settings

BASELINE = Settings(only="frequency")


def test_every_path_may_be_text_and_one_extra_needs_no_list(demo_folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "more.tsv").write_text("LETTERS\tzq\tz q\n<eos>\t<eos>\n")
    (tmp_path / "test.csv").write_text("sentence_id,token_id,before\n0,0,zq\n")
    (tmp_path / "mine.toml").write_text('only = "frequency"')
    files = competition.find_data(str(demo_folder))
    competition.train(str(files.train), "more.tsv", competition.read_settings("mine.toml")).save(
        "m"
    )
    predicted = competition.predict(Pipeline.load("m"), "test.csv")
    competition.write_submission(predicted, predicted["after"], "out.csv")
    assert (tmp_path / "out.csv").read_text() == '"id","after"\n"0_0","z q"\n'


def test_predictions_are_scored_by_id_in_any_order(labelled_frame):
    truth = labelled_frame([["a", ("5", "five", "DIGIT")], [("6", "six", "DIGIT")]])
    predicted = truth.assign(after=["a", "five", "6"])[::-1].reset_index(drop=True)
    assert competition.score(predicted, truth)["errors"].to_dict() == {"DIGIT": 1, "PLAIN": 0}
    answers = pd.DataFrame({"id": ["1_0", "0_0", "0_1"], "after": ["six", "a", "five"]})
    assert competition.score(predicted, answers)["errors"].to_dict() == {"all": 1}


def test_a_printed_score_table_shows_the_accuracy(make_run, sample):
    table = competition.score_table(pd.read_parquet(make_run(sample).out_of_fold))
    with pd.option_context("display.max_columns", 6):
        assert repr(table).split()[:3] == ["accuracy", "accuracy_low", "accuracy_high"]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda frame: frame.assign(before=[None, "b", "c"]), "NA and null are real tokens"),
        (lambda frame: frame.drop(columns="after"), 'no "after" column'),
        (lambda frame: frame.assign(**{"class": "NOUN"}), "'NOUN' is not a class"),
        (lambda frame: frame.take([0, 2, 1]), "Sort the frame"),
        (lambda frame: frame.take([1, 0, 2]), "Sort the frame"),
    ],
)
def test_a_faulty_frame_is_refused(labelled_frame, spoil, message):
    with pytest.raises(SayableError, match=message):
        competition.train(spoil(labelled_frame([["a", "b"], ["c"]])), settings=BASELINE)


def test_a_file_that_is_parquet_only_by_name_is_refused(demo_train, tmp_path):
    (tmp_path / "more.parquet").write_text("sentence_id,token_id")
    with pytest.raises(SayableError, match=r"more\.parquet cannot be read as Parquet"):
        competition.train(demo_train, tmp_path / "more.parquet", BASELINE)


def test_classes_that_training_lacks_are_still_read(demo_train, demo_unseen, trees_only):
    lacking = ["MONEY", "TIME", "FRACTION", "TELEPHONE"]
    spoiled = demo_train["sentence_id"][demo_train["class"].isin(lacking)]
    rest = demo_train[~demo_train["sentence_id"].isin(spoiled)]
    model = competition.train(rest, settings=replace(trees_only, seed=1))
    predicted = competition.predict(model, demo_unseen)
    assert not predicted["after"].str.contains("[0-9]").any()
    # Without an example, 3/8 is as good a date as a fraction.
    assert (
        competition.score(predicted, demo_unseen)["accuracy"][lacking].drop("FRACTION").min() > 0.8
    )


def test_a_change_to_the_blend_refits_only_the_blend(demo_train, trees_only, empty_cache):
    def stages_after(settings):
        competition.train(demo_train, settings=settings)
        return sorted(path.name.partition("-")[0] for path in empty_cache.iterdir())

    assert stages_after(trees_only) == ["basestage", "blend"]
    assert stages_after(replace(trees_only, blend={"trees": 5})) == ["basestage", "blend", "blend"]


def test_features_of_the_sentence_and_the_candidate_reach_the_blend_by_name(
    labelled_frame, trees_only, monkeypatch
):
    """The reading depends on the sentence's first word, which is too far for any other feature."""

    def opens_with_spell(sentence, position):
        return sentence[0] == "spell"

    def pauses(written, spoken):
        return spoken.count(" ")

    tokens = {"spell": ("NATO", "n a t o", "LETTERS"), "say": "NATO"}
    frame = labelled_frame(
        [[verb, "x" * n, *"ab", tokens[verb]] for verb in tokens for n in range(1, 40)]
    )
    monkeypatch.setattr(table, "SENTENCE_FEATURES", [opens_with_spell])
    monkeypatch.setattr(table, "CANDIDATE_FEATURES", [pauses])
    settings = replace(trees_only, without=("lstm", "gate"), blend={"feature_share": 1.0})
    model = competition.train(frame, settings=settings)
    assert competition.predict(model, frame)["after"].tolist() == frame["after"].tolist()
    gains = inspect(model)["blend_gains"]
    assert "candidate pauses" in gains
    assert gains["opens_with_spell"] > 0.1
