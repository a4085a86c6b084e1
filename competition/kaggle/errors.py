"""Converts the client's exceptions to errors that say what to do, and whether to retry.

No exception's own text is passed on, since it may quote a header or a signed address.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from http import HTTPStatus

import requests

from sayable.competition.constants import PAGE
from sayable.competition.kaggle.credentials import HOW_TO_SIGN_IN, credential_sources
from sayable.errors import SayableError

DAILY_LIMIT = "Today's submissions are used up. Submit after midnight UTC with: sayable submit"
CLOSED = (
    f"Kaggle takes no more submissions from this account: see {PAGE}/submissions. "
    "Cross-validation still scores a run: sayable scores"
)
RULES = f"Accept the rules at {PAGE}/rules (Kaggle may ask to verify a phone), then try again."
_LATER = "Try again in a few minutes."
# Kaggle gives one status to several causes, so they are distinguished by the message.
_ADVICE = {
    r"daily|per day|today": DAILY_LIMIT,
    r"closed|disabled|deadline|ended|no longer": CLOSED,
    r"\brules\b": RULES,
}


class RefusedError(SayableError):
    """Kaggle refused the request, and retrying will not help."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class TransientError(SayableError):
    """A failure that may not recur. Kaggle may or may not have done what was asked."""

    def __init__(self, cause: str, advice: str = _LATER) -> None:
        super().__init__(f"{cause}. {advice}")
        self.cause = cause


class ThrottledError(TransientError):
    """Kaggle did nothing, and asks for a pause."""

    def __init__(self, seconds: int) -> None:
        advice = f"Try again in {seconds} seconds." if seconds else _LATER
        super().__init__("Kaggle has had too many requests (HTTP 429)", advice)
        self.seconds = seconds


def rejected_credentials() -> RefusedError:
    """Return the error for credentials that do not work, naming where they are."""
    first, *others = credential_sources() or ["the environment"]
    hidden = f" While they are there, the client ignores {', '.join(others)}." if others else ""
    return RefusedError(
        f"The Kaggle credentials in {first} are expired, incomplete or wrong.{hidden} "
        f"Replace or remove them. {HOW_TO_SIGN_IN}",
        HTTPStatus.UNAUTHORIZED,
    )


def explain(error: Exception, secrets: Iterable[str]) -> SayableError:
    """Return what to tell the user about a failed request."""
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return _explain_reply(error.response, secrets)
    if isinstance(error, requests.Timeout):
        return TransientError("Kaggle did not answer in time")
    if isinstance(error, requests.ConnectionError | requests.exceptions.ChunkedEncodingError):
        cause = f"The connection to Kaggle failed or was cut ({type(error).__name__})"
        return TransientError(cause, "Check the network and try again.")
    return TransientError(
        f"The exchange with Kaggle went wrong ({type(error).__name__})",
        "Check for a proxy or a stray line break in the credentials, or upgrade sayable.",
    )


def _explain_reply(response: requests.Response, secrets: Iterable[str]) -> SayableError:
    status, said = response.status_code, ""
    # Kaggle's own methods are POSTs. Files come from a storage host, which has no accounts.
    from_storage = response.history or response.request.method != "POST"
    if from_storage and status != HTTPStatus.TOO_MANY_REQUESTS:
        return TransientError(
            f"Kaggle allowed the download, but its storage host answered HTTP {status}",
            f"Check for a proxy or firewall and try again, or download from {PAGE}/data.",
        )
    with suppress(ValueError, AttributeError, TypeError):  # Not every error comes as JSON.
        body = response.json()
        body = body.get("error", body)
        status, said = int(body.get("code", status)), str(body.get("message", ""))
    if status == HTTPStatus.UNAUTHORIZED:
        return rejected_credentials()
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        pause = response.headers.get("Retry-After", "")
        return ThrottledError(int(pause) if pause.isdecimal() else 0)
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR or status == HTTPStatus.REQUEST_TIMEOUT:
        return TransientError(f"Kaggle's server failed (HTTP {status})")
    for secret in secrets:
        said = said.replace(secret, "[hidden]")
    usual = RULES if status == HTTPStatus.FORBIDDEN else f"See {PAGE}, then try again."
    advice = next((a for words, a in _ADVICE.items() if re.search(words, said, re.I)), usual)
    quoted = f": {said[:300]!r}" if said else ""
    return RefusedError(f"Kaggle refused (HTTP {status}{quoted}). {advice}", status)
