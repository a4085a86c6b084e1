"""Wraps the official client to add timeouts and retries, and to keep it from printing to stdout."""

import io
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, TypeVar
from unittest.mock import patch

import requests
import tenacity
from requests.adapters import HTTPAdapter

from sayable.competition.constants import COMPETITION
from sayable.competition.kaggle import errors
from sayable.competition.kaggle.credentials import HOW_TO_SIGN_IN, has_credentials
from sayable.errors import SayableError
from sayable.progress import duration, log

T = TypeVar("T")


@dataclass(frozen=True)
class RetryPolicy:
    """How long to wait for Kaggle, in seconds, and how often to ask.

    Attributes:
        silence: How long a request may go without an answer.
        attempts: How often a request is sent before its failure counts.
        first_pause: The pause after the first failure. Each later one is twice as long.
        longest_pause: The longest pause to wait, even if Kaggle asks for a longer one.
        scoring: How long to wait for a submission's score.
    """

    silence: float = 60
    attempts: int = 5
    first_pause: float = 1
    longest_pause: float = 120
    scoring: float = 1800


RETRY_POLICY = RetryPolicy()


class Client:
    """A signed-in Kaggle client. Every failure is a SayableError that says what to do."""

    def __init__(self) -> None:
        if not has_credentials():
            raise SayableError(f"There are no Kaggle credentials. {HOW_TO_SIGN_IN}")
        self.policy = RETRY_POLICY
        self.api: Any = None
        self.attempt(self._sign_in)

    def supports(self, method: str) -> bool:
        """Return whether the installed kagglesdk has a method of the competition service."""
        return _request_class(method) is not None

    def call(
        self,
        method: str,
        *,
        retry: type[SayableError] = errors.TransientError,
        then: Callable[[Any], Any] = lambda reply: reply,
        **fields: object,
    ) -> Any:
        """Call a method of the competition service; `then` takes the reply before it is closed."""
        request = _request_class(method)()
        if hasattr(request, "competition_name"):
            request.competition_name = COMPETITION
        for field, value in fields.items():
            setattr(request, field, value)

        def send() -> Any:
            with self.api.build_kaggle_client() as session:
                return then(getattr(session.competitions.competition_api_client, method)(request))

        try:
            return self.attempt(send, retry)
        except errors.RefusedError as refusal:
            # The client keeps using an OAuth token for half an hour after it has expired.
            is_oauth = str(self.api.config_values.get("auth_method")) == "OAUTH"
            if refusal.status != HTTPStatus.UNAUTHORIZED or not is_oauth:
                raise
        self.attempt(self._refresh_token)
        return self.attempt(send, retry)

    def pages(self, method: str, **first: Any) -> Iterator[Any]:
        """Yield every entry of a list that comes in pages. `first` goes with the first request."""
        tokens = [""]
        while True:
            page = self.call(method, page_size=100, page_token=tokens[-1], **first)
            first = {}
            yield from page.submissions or []
            if not page.next_page_token:
                return
            if page.next_page_token in tokens:
                raise errors.TransientError("Kaggle's list repeats a page")
            tokens.append(page.next_page_token)

    def attempt(
        self, action: Callable[[], T], retry: type[SayableError] = errors.TransientError
    ) -> T:
        """Run an action that talks to Kaggle, retrying it after each error of the type `retry`."""
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(retry),
            wait=self._pause,
            stop=lambda state: (
                state.attempt_number >= self.policy.attempts
                or state.upcoming_sleep > self.policy.longest_pause
            ),
            before_sleep=lambda state: log.warning(
                "%s. Trying again in %s.", _failure(state).cause, duration(state.upcoming_sleep)
            ),
            reraise=True,
        )
        return retrying(lambda: self._once(action))

    def polls(self, seconds: float) -> Iterator[None]:
        """Yield now, then after pauses that grow to half a minute, until the time is up."""
        deadline, pause = time.monotonic() + seconds, self.policy.first_pause
        yield
        while (left := deadline - time.monotonic()) > 0:
            time.sleep(min(pause, left))
            pause = min(2 * pause, 30)
            yield

    def _once(self, action: Callable[[], T]) -> T:
        try:
            with _timeouts(self.policy.silence), redirect_stdout(sys.stderr):
                return action()
        # The client raises one of the last three for a reply that it cannot parse.
        except (requests.RequestException, ValueError, LookupError, TypeError) as error:
            raise errors.explain(error, self._secrets()) from None

    def _pause(self, state: tenacity.RetryCallState) -> float:
        failure = _failure(state)
        asked = failure.seconds if isinstance(failure, errors.ThrottledError) else 0
        return max(asked, self.policy.first_pause * 2.0 ** (state.attempt_number - 1))

    def _sign_in(self) -> None:
        with redirect_stdout(io.StringIO()):  # The client's own help would contradict ours.
            try:
                from kaggle.api.kaggle_api_extended import KaggleApi  # It signs in on import too.

                self.api = KaggleApi()
                self.api.authenticate()
            except (SystemExit, NameError):  # It calls exit(), which a notebook may lack.
                raise errors.rejected_credentials() from None

    def _refresh_token(self) -> None:
        from kagglesdk import KaggleCredentials

        with type(self.api)().build_kaggle_client() as session:  # One without the expired token.
            if stored := KaggleCredentials.load(session):
                stored.refresh_access_token()
        self._sign_in()

    def _secrets(self) -> list[str]:
        values = self.api.config_values if self.api else {}
        return [values[name] for name in ("token", "api_token", "key") if values.get(name)]


def _request_class(method: str) -> Any:
    from kagglesdk.competitions.types import competition_api_service

    return getattr(competition_api_service, f"Api{method.title().replace('_', '')}Request", None)


def _failure(state: tenacity.RetryCallState) -> errors.TransientError:
    failure = state.outcome and state.outcome.exception()
    assert isinstance(failure, errors.TransientError)
    return failure


@contextmanager
def _timeouts(seconds: float) -> Iterator[None]:
    """Give a timeout to requests that have none.

    The client takes no timeout and opens sessions of its own, even on import, so the adapter
    that they all share is the one place to add it.
    """
    send = HTTPAdapter.send

    def send_with_timeout(*args: Any, timeout: Any = None, **options: Any) -> requests.Response:
        return send(*args, **{**options, "timeout": timeout or seconds})

    with patch.object(HTTPAdapter, "send", send_with_timeout):
        yield
