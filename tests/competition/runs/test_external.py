import shlex

import pandas as pd
import pytest

from sayable import competition
from sayable.competition import Probabilities, blend
from sayable.competition.runs import find_run
from sayable.errors import SayableError

COLUMNS = ["sentence_id", "token_id", "reading", "probability"]
# The run gives its wrong reading 0.75 and the right one 0.25.
WRONG = ("CARDINAL", "12", "twelve", "one two")
MINE = pd.DataFrame([(1, 0, "twelve", 0.9), (1, 0, "NA", 0.1), (2, 1, "NA ", 0.5)], columns=COLUMNS)


@pytest.fixture
def run(make_run):
    return make_run({1: [WRONG], 2: [WRONG, "cats"]}, name="base")


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_a_folder_of_probabilities_is_blended_and_abstains_on_other_tokens(
    run, sayable, tmp_path, suffix
):
    (folder := tmp_path / "bert").mkdir()
    for stem in ("out_of_fold", "test"):
        getattr(MINE, f"to_{suffix}")(folder / f"{stem}.{suffix}")
    sayable("blend", "base", str(folder))
    blended = find_run(tmp_path, "latest")
    rows = pd.read_parquet(blended.out_of_fold)
    assert rows["reading:bert"].tolist() == ["twelve", "one two", "NA "]
    assert rows["reading:blend"].tolist() == ["twelve", "one two", "cats"]
    assert rows["confidence"].tolist() == pytest.approx([(0.25 + 0.9) / 2, 0.75, 0.5])
    submitted = competition.read_submission(blended.submission)["after"]
    assert submitted.tolist() == ["twelve", "one two", "cats"]
    sayable(*shlex.split(blended.repeat)[1:])
    assert find_run(tmp_path, "latest").read("metrics") == blended.read("metrics")


def test_frames_may_cover_more_folds_than_the_run(make_run, tmp_path):
    run = make_run({1: [WRONG], 2: [WRONG, "cats"]}, command="validate", only_fold=1)
    blended = blend([Probabilities("mine", MINE), run], out=tmp_path)
    assert blended.read("metrics")["models"]["blend"]["errors"] == 0


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (None, "mine has no submission, unlike"),
        (MINE.drop(columns="reading"), 'no "reading" column'),
        (MINE.assign(sentence_id=[1, 1, 9]), "1 rows for tokens that the runs lack, such as 9_1"),
        (MINE.assign(probability=0.7), "impossible probabilities for token 1_0"),
        (MINE.assign(probability=[0.5, 0.5, "high"]), "impossible probabilities for token 2_1"),
        (pd.concat([MINE, MINE]), "twice"),
    ],
)
def test_a_faulty_table_is_refused(run, tmp_path, table, message):
    with pytest.raises(SayableError, match=message):
        blend([run, Probabilities("mine", MINE, table)], out=tmp_path)


def test_a_blend_needs_a_run(tmp_path):
    with pytest.raises(SayableError, match="at least one run"):
        blend([Probabilities("a", MINE), Probabilities("b", MINE)], out=tmp_path)
