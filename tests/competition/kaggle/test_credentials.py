import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from sayable.competition import kaggle
from sayable.errors import SayableError


def test_without_credentials_nothing_is_asked(server, signed_out):
    assert not kaggle.has_credentials()
    with pytest.raises(SayableError, match=r"no Kaggle credentials.*kaggle auth login"):
        kaggle.check_can_submit()
    assert not server.requests


@pytest.mark.parametrize("place", ["variable", "file"])
def test_an_access_token_works(server, check, signed_out, monkeypatch, place):
    if place == "variable":
        monkeypatch.setenv("KAGGLE_API_TOKEN", server.token)
    else:
        Path.home().joinpath(".kaggle", "access_token").write_text(server.token)
    kaggle.check_can_submit()
    assert len(server.requests[check]) == 1


def test_a_stored_sign_in_works(server, check, signed_out, recent_client):
    stored = {"refresh_token": "dummy-refresh", "username": server.user}
    Path.home().joinpath(".kaggle", "credentials.json").write_text(json.dumps(stored))
    kaggle.check_can_submit()
    assert len(server.requests[check]) == 1


@pytest.mark.parametrize("variable", ["KAGGLE_CONFIG_DIR", "XDG_CONFIG_HOME"])
def test_a_key_file_is_found_where_the_client_looks(signed_out, monkeypatch, tmp_path, variable):
    monkeypatch.setattr("sys.platform", "linux")
    Path.home().joinpath(".kaggle").rmdir()
    folder = tmp_path / "kaggle"
    folder.mkdir()
    monkeypatch.setenv(variable, str(folder if variable == "KAGGLE_CONFIG_DIR" else tmp_path))
    assert not kaggle.has_credentials()
    (folder / "kaggle.json").write_text("{}")
    assert kaggle.has_credentials()


def test_a_wrong_key_is_named_and_not_retried(server, check, monkeypatch):
    monkeypatch.setenv("KAGGLE_KEY", "wrong")
    with pytest.raises(SayableError, match="credentials in KAGGLE_KEY are expired"):
        kaggle.check_can_submit()
    assert len(server.requests[check]) == 1


def test_a_stale_token_is_named_where_exit_is_no_builtin(signed_out, monkeypatch, capsys):
    monkeypatch.setenv("KAGGLE_API_TOKEN", "stale")
    monkeypatch.delattr("builtins.exit")
    with pytest.raises(SayableError, match="credentials in KAGGLE_API_TOKEN are expired"):
        kaggle.check_can_submit()
    assert capsys.readouterr().out == ""


def test_a_stale_token_that_hides_a_good_key_is_named():
    Path.home().joinpath(".kaggle", "access_token").write_text("stale")
    with pytest.raises(SayableError, match=r"access_token are expired.*ignores KAGGLE_KEY"):
        kaggle.check_can_submit()


def test_a_hang_while_signing_in_ends(server, impatient, monkeypatch):
    monkeypatch.setenv("KAGGLE_API_TOKEN", server.token)
    server.fail("IntrospectToken", "hang", times=9)
    with pytest.raises(SayableError, match="did not answer in time"):
        kaggle.check_can_submit()


def test_a_reply_that_quotes_the_key_is_censored(server, check):
    server.fail(check, (403, {"code": 403, "message": f"Bad key {server.key}"}))
    with pytest.raises(SayableError, match=r"Bad key \[hidden\]"):
        kaggle.check_can_submit()


def test_a_token_that_breaks_its_header_is_not_quoted(server, monkeypatch, caplog):
    monkeypatch.setenv("KAGGLE_API_TOKEN", f"{server.token}\n")
    with pytest.raises(SayableError, match="line break") as caught:
        kaggle.check_can_submit()
    assert server.token not in f"{caught.value}{caplog.text}"
    assert caught.value.__suppress_context__


@pytest.fixture
def expired_sign_in(signed_out, recent_client):
    """Store an OAuth token that expired ten minutes ago, which the client still sends."""
    expired = (datetime.now(UTC) - timedelta(minutes=10)).isoformat()
    stored = {"refresh_token": "dummy-refresh", "access_token": "old", "username": "dummy"}
    path = Path.home() / ".kaggle/credentials.json"
    path.write_text(json.dumps(stored | {"access_token_expiration": expired}))
    return path


def test_an_expired_sign_in_is_refreshed_and_stored(server, check, expired_sign_in):
    kaggle.check_can_submit()
    assert len(server.requests[check]) == 2
    assert json.loads(expired_sign_in.read_text())["access_token"] == server.token


@pytest.mark.parametrize("method", ["GetSubmissionLimits", "GenerateAccessToken"])
def test_a_sign_in_that_is_really_wrong_is_refreshed_only_once(server, expired_sign_in, method):
    server.fail(method, (401, {"code": 401, "message": "Unauthenticated"}), times=9)
    with pytest.raises(SayableError, match=r"credentials\.json are expired"):
        kaggle.check_can_submit()
    assert len(server.requests["GenerateAccessToken"]) == 1


def test_credentials_are_checked_with_a_kagglesdk_as_old_as_colabs(server, monkeypatch):
    types = "kagglesdk.competitions.types.competition_api_service"
    monkeypatch.delattr(f"{types}.ApiGetSubmissionLimitsRequest", raising=False)
    kaggle.check_can_submit()
    assert len(server.requests["ListSubmissions"]) == 1
