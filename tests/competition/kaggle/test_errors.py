"""Faults that any request can meet, tried on the one that `check_can_submit` makes."""

import pytest

from sayable.competition import kaggle
from sayable.errors import SayableError

PASSING = [
    ((429, {"code": 429, "message": "Slow down"}), "too many requests.*Try again"),
    ((500, {"code": 500, "message": "Oops"}), r"HTTP 500.*Try again"),
    ((503, b"<html>Unavailable</html>"), r"HTTP 503.*Try again"),
    ((200, {"code": 502, "message": "Inside a 200"}), "HTTP 502"),
    ((200, b"<html>Sign in to this network</html>"), "went wrong.*proxy"),
    ("cut", "was cut.*Check the network"),
    ("half", "was cut.*Check the network"),
    ("hang", "did not answer in time.*Try again"),
]


@pytest.mark.parametrize(("fault", "message"), PASSING)
def test_a_passing_fault_is_retried_and_a_lasting_one_explained(
    server, check, impatient, fault, message
):
    server.fail(check, fault)
    kaggle.check_can_submit()
    assert len(server.requests[check]) == 2

    server.fail(check, fault, times=2)
    with pytest.raises(SayableError, match=message):
        kaggle.check_can_submit()


def test_the_pause_that_kaggle_asks_for_is_kept(server, check, monkeypatch):
    pauses = []
    monkeypatch.setattr("time.sleep", pauses.append)
    server.fail(check, (429, b"", {"Retry-After": "17"}))
    kaggle.check_can_submit()
    assert pauses == [17]


def test_a_very_long_pause_is_left_to_the_user(server, check):
    server.fail(check, (429, b"", {"Retry-After": "3600"}))
    with pytest.raises(SayableError, match="Try again in 3600 seconds"):
        kaggle.check_can_submit()


@pytest.mark.parametrize(
    "reply", [(403, {"code": 403, "message": "Permission denied"}), (403, b"Forbidden")]
)
def test_rules_not_accepted(server, check, reply):
    server.fail(check, reply)
    with pytest.raises(SayableError, match=r"Accept the rules at https://.*/rules"):
        kaggle.check_can_submit()
    assert len(server.requests[check]) == 1


@pytest.mark.parametrize(
    "reply", [(200, {"numToday": 1, "numTotal": 9}), (200, {}), (400, {"message": "It has ended"})]
)
def test_no_allowance_is_only_a_warning(server, check, recent_client, caplog, reply):
    server.fail(check, reply)
    kaggle.check_can_submit()
    assert "no submissions left today" in caplog.text
