import pytest

from sayable.competition import kaggle
from sayable.errors import SayableError


def nested(message):
    return 400, {"error": {"code": 400, "message": message, "status": "FAILED_PRECONDITION"}}


def test_the_file_is_sent_and_its_scores_are_stored(server, make_run, capsys):
    run = make_run()
    server.fail("GetSubmission", (404, {"code": 404, "message": "Not found"}))
    server.fail("GetSubmission", (200, {"ref": 101}), times=2)
    submission = kaggle.submit(run, "wider LSTM; $HOME")
    assert server.uploads == [run.submission.read_bytes()]
    assert server.submissions[0]["description"] == f"{run.submission_tag()} wider LSTM; $HOME"
    assert (submission.public, submission.private) == (0.995, 0.993)
    assert run.read("leaderboard")["submissions"][0]["private"] == 0.993
    assert capsys.readouterr().out == ""


def test_the_default_is_the_newest_run_with_a_real_submission(make_run, out):
    make_run(demo=True)
    with pytest.raises(SayableError, match="no submission from real data"):
        kaggle.newest_submittable(out)
    _, newest, *_ = make_run(), make_run(), make_run(demo=True), make_run(submission=None)
    assert kaggle.newest_submittable(out) == newest


@pytest.mark.parametrize(
    ("run", "message"),
    [
        ({"demo": True}, "is a demo"),
        ({"submission": None}, "has no submission.csv"),
        ({"submission": '"id","after"\n"0_0","on'}, "line 2.*cut off"),
        ({"submission": "id,after\n0_0,a\n"}, "has 1 rows, and the competition needs 2"),
        ({"inputs": {"en_test_2.csv": ""}}, "1 missing, such as 0_2"),
    ],
)
def test_an_unfit_run_is_refused_without_a_request(server, make_run, tmp_path, run, message):
    (tmp_path / "en_test_2.csv").write_text("sentence_id,token_id,before\n0,0,1\n0,1,cat\n0,2,.\n")
    with pytest.raises(SayableError, match=message):
        kaggle.submit(make_run(**run))
    assert not server.requests


def test_kaggle_decides_whatever_allowance_it_reports(server, make_run):
    server.limits = {"numToday": 1, "numTotal": 1, "numAllowedNow": 0}
    assert kaggle.submit(make_run()).private == 0.993


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (nested("Submission not allowed: daily allowance used"), "daily allowance.*midnight UTC"),
        (nested("Submission not allowed: submissions are disabled"), "no more submissions"),
        ((403, {"code": 403, "message": "The deadline has passed"}), "no more submissions"),
        (nested("You must accept the rules"), "Accept the rules at"),
    ],
)
def test_a_refused_submission(server, make_run, reply, message):
    run = make_run()
    server.fail("CreateSubmission", reply)
    with pytest.raises(SayableError, match=message):
        kaggle.submit(run)
    assert len(server.requests["CreateSubmission"]) == 1
    assert run.read("leaderboard") is None


@pytest.mark.parametrize("fault", ["cut", "hang", (503, b""), (403, b"")])
def test_a_failed_upload_is_repeated_and_spends_nothing(server, impatient, make_run, fault):
    run = make_run()
    server.fail("Upload", fault, times=3)
    with pytest.raises(SayableError, match="upload failed, and no submission was spent") as caught:
        kaggle.submit(run)
    assert server.signature not in str(caught.value)
    assert not server.submissions

    kaggle.submit(run)
    assert server.uploads == [run.submission.read_bytes()]


@pytest.mark.parametrize("fault", ["lost", "late", "half", "garbled"])
def test_a_lost_reply_spends_one_submission(server, make_run, fault):
    server.fail("CreateSubmission", fault)
    server.fail("ListSubmissions", (200, {}), times=3)  # The list lags behind.
    assert kaggle.submit(make_run()).private == 0.993
    assert len(server.requests["CreateSubmission"]) == 1


def test_a_lost_reply_and_then_no_network_spends_one_submission(server, make_run):
    run = make_run()
    server.fail("CreateSubmission", "lost")
    server.fail("ListSubmissions", None)
    server.fail("ListSubmissions", "cut", times=3)
    with pytest.raises(SayableError, match="Check the network"):
        kaggle.submit(run)
    assert kaggle.submit(run).private == 0.993
    assert len(server.submissions) == 1


@pytest.mark.parametrize("fault", ["cut", "hang", (500, b""), (200, {"ref": 0})])
def test_a_request_that_may_have_arrived_is_not_repeated(server, impatient, make_run, fault):
    server.fail("CreateSubmission", fault)
    with pytest.raises(SayableError, match="only if Kaggle still lacks it"):
        kaggle.submit(make_run())
    assert len(server.requests["CreateSubmission"]) == 1


def test_a_throttled_submission_is_repeated(server, make_run):
    server.fail("CreateSubmission", (429, b""))
    assert kaggle.submit(make_run()).status == "complete"
    assert len(server.submissions) == 1


def test_a_file_is_submitted_once_even_on_the_days_last_submission(server, make_run):
    run = make_run()
    first = kaggle.submit(run)
    server.limits = {"numToday": 5, "numTotal": 5}
    assert kaggle.submit(run, "again") == first
    assert len(server.uploads) == 1


def test_a_scoring_error_is_stored_and_may_be_followed_by_another_try(server, make_run):
    run, good = make_run(), server.verdict
    server.verdict = {"status": "ERROR", "errorDescription": "Expected 956046 rows"}
    with pytest.raises(SayableError, match=r"could not score.*Expected 956046 rows.*Check"):
        kaggle.submit(run)
    assert kaggle.stored_score(run).status == "error"

    server.verdict = good
    server.fail("CreateSubmission", "lost")
    assert kaggle.submit(run).ref == 102
    assert kaggle.stored_score(run).private == 0.993


@pytest.mark.parametrize("fault", [(200, {"ref": 101}), (500, b""), (200, {"status": "NEW_KIND"})])
def test_a_score_that_does_not_come_is_fetched_later(server, impatient, make_run, out, fault):
    run = make_run()
    server.fail("GetSubmission", fault, times=99)
    with pytest.raises(SayableError, match=r"has submission 101.*sayable scores"):
        kaggle.submit(run)
    assert kaggle.stored_score(run).status == "pending"
    kaggle.refresh_scores(out)
    assert kaggle.stored_score(run).private == 0.993
