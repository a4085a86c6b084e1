import pytest

from sayable.cli import app
from sayable.competition import kaggle
from sayable.competition.kaggle import RunScore
from sayable.errors import SayableError


def test_every_page_is_matched_and_kept_for_offline_use(server, make_run, out):
    submitted, validated, demo = make_run(), make_run(submission=None), make_run(None, demo=True)
    server.add_submission(f"by hand: {submitted.submission_tag()}")
    for number in range(6):
        server.add_submission(f"another project {number}")
    kaggle.refresh_scores(out)
    server.requests.clear()
    difference = pytest.approx(-0.003)
    cv = {"accuracy": 0.996, "f1": 0.98, "model": "blend", "validation": "10 folds, fold seed 0"}
    board = {"public": 0.995, "private": 0.993, "rank": 4, "medal": "silver", "status": "complete"}
    assert kaggle.stored_scores(out) == [
        RunScore(submitted.id, difference=difference, **cv, **board),
        RunScore(validated.id, **cv),
        RunScore(demo.id, demo=True),
    ]
    assert not server.requests


@pytest.mark.parametrize(
    ("private", "rank", "medal"),
    [
        ("0.99900", 1, "gold"),
        ("0.99724", 2, "gold"),
        ("0.99723", 3, "silver"),
        ("0.99134", 5, "bronze"),
        ("0.99037", 6, None),
        ("", None, None),
    ],
)
def test_rank_and_medal(server, make_run, private, rank, medal):
    run = make_run(accuracy=None)
    server.verdict["privateScore"] = private
    kaggle.submit(run)
    score = kaggle.stored_score(run)
    assert (score.public, score.rank, score.medal, score.difference) == (0.995, rank, medal, None)


@pytest.mark.parametrize("board", [["1.00000", "0.99822"], ["0.00000"], ["n/a"], []])
def test_a_leaderboard_that_is_not_the_private_one_gives_no_rank(server, make_run, caplog, board):
    run, server.leaderboard = make_run(), board
    kaggle.submit(run)
    score = kaggle.stored_score(run)
    assert (score.rank, score.medal) == (None, "silver")
    assert "ranks are unknown" in caplog.text


def test_the_leaderboard_is_fetched_until_it_is_kept(server, make_run, out):
    run = make_run()
    server.fail("GetLeaderboard", (500, b""), times=3)
    kaggle.submit(run)
    assert kaggle.stored_score(run).rank is None
    kaggle.refresh_scores(out)
    server.requests.clear()
    kaggle.refresh_scores(out)
    assert kaggle.stored_score(run).rank == 4
    assert "GetLeaderboard" not in server.requests


def test_another_file_of_the_same_run_is_not_matched(server, make_run, out):
    run = make_run()
    server.add_submission(f"sayable {run.id} 000000000000")
    kaggle.refresh_scores(out)
    assert kaggle.stored_score(run).public is None


def test_stored_scores_outlive_a_change_of_account(server, make_run, out):
    run = make_run()
    kaggle.submit(run)
    server.submissions.clear()
    kaggle.refresh_scores(out)
    assert kaggle.stored_score(run).private == 0.993


def test_a_list_that_never_ends(server, make_run, out):
    server.fail("ListSubmissions", (200, {"nextPageToken": "2"}), times=9)
    with pytest.raises(SayableError, match="repeats a page"):
        kaggle.refresh_scores(out)


def test_a_damaged_run_does_not_hide_the_others(make_run, out, caplog):
    damaged, sound = make_run(), make_run()
    (damaged.folder / "leaderboard.json").write_text('{"submissions": [{')
    kaggle.refresh_scores(out)
    assert [score.id for score in kaggle.stored_scores(out)] == [sound.id]
    assert f"{damaged.id} is damaged" in caplog.text


def test_a_users_file_under_the_leaderboards_name_is_kept(make_run, out):
    run = make_run()
    (out / "private_leaderboard.json").write_text("my notes")
    kaggle.submit(run)
    assert (out / "private_leaderboard.json").read_text() == "my notes"


def test_scores_on_other_folds_are_in_another_table_and_a_baseline_has_one(make_run, out, capsys):
    make_run(name="first")
    baseline = make_run(name="baseline", only_fold=0)
    baseline.write("metrics", {"models": {"frequency": {"accuracy": 0.974, "f1": 0.78}}})
    make_run(name="second")
    app(["scores", "--offline", "--out", str(out)], standalone_mode=False)
    all_folds, one_fold = capsys.readouterr().out.split("fold 0 of 10")
    assert all(text in all_folds for text in ("10 folds", "first", "second"))
    assert "frequency 0.97400" in " ".join(one_fold.split())
