"""The HTTP client for search services, with rate limiting, retries and a cache."""

import hashlib
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlencode

import regex
import requests
from pydantic import BaseModel, ValidationError
from requests.adapters import HTTPAdapter
from urllib3.util import Retry

from sayable.errors import SayableError
from sayable.oov.terms import Term
from sayable.runtime.storage import atomic, cache_folder

MAX_REPLY_BYTES = 16 * 2**20

_CACHE_SECONDS = 7 * 24 * 3600
_LONGEST_WAIT = 120
_BUSY = (429, 500, 502, 503, 504)
_WORD = regex.compile(r"[\p{L}\p{N}]+(?:[-'.·][\p{L}\p{N}]+)*")
_WIKIMEDIA = regex.compile(
    r"https?://(?:[\w-]+\.)*(?:wiktionary|mediawiki"
    r"|wiki(?:[pm]edia|books|data|news|quote|source|versity|voyage))\.org(?:[:/]|$)",
    regex.IGNORECASE,
)


class BusyError(SayableError):
    """The service is temporarily unavailable."""


class Reply(BaseModel):
    """The base class of a service's JSON reply."""

    def failure(self) -> str | None:
        """Return the error that came inside a successful response, if any."""
        return None

    def is_transient(self) -> bool:
        """Tell whether a retry may get a better reply. If so, this one is not cached."""
        return False


R = TypeVar("R", bound=Reply)


@dataclass(frozen=True)
class WebSettings:
    """How to treat a web service.

    Attributes:
        contact: An address for the User-Agent, for which Wikimedia allows more requests.
        timeout: Seconds to wait for a reply.
        pause: Seconds between requests. By default, what the service's rate limit allows.
        retries: How many more times to ask a service that is busy or failing.
        backoff: Seconds before a retry, doubled each time.
        cache: The folder in which replies are kept for a week, or None to keep none.
    """

    contact: str = ""
    timeout: float = 20
    pause: float | None = None
    retries: int = 3
    backoff: float = 1
    cache: Path | None = field(default_factory=lambda: cache_folder() / "oov")


def phrase(term: Term) -> str:
    """Quote the term's words and drop its symbols, which neither service has a way to escape.

    >>> phrase(Term.parse('!!g intitle:"Aye-aye" OR *'))
    '"g intitle Aye-aye OR"'
    """
    return f'"{" ".join(_WORD.findall(term.text))}"'


def default_pause(url: str, contact: str) -> float:
    """Return the seconds between requests that keep within Wikimedia's limits.

    Those are 200 requests a minute with a contact, which other services get too, and 10 without.
    """
    return 6.1 if not contact and _WIKIMEDIA.match(url) else 0.35


class Client:
    """Gets JSON from one address. `advice` maps HTTP statuses to advice for the error message."""

    def __init__(self, url: str, settings: WebSettings, advice: Mapping[int, str]) -> None:
        if not url.lower().startswith(("http://", "https://")):
            raise SayableError(f"{url} is not a web address. Start it with https:// or http://.")
        if not (settings.contact.isascii() and settings.contact.isprintable()):
            raise SayableError(f"The contact {settings.contact!r} is not plain ASCII. Retype it.")
        self._url = url
        self._settings = settings
        self._advice = advice
        usual = default_pause(url, settings.contact)
        self._pause = usual if settings.pause is None else settings.pause
        self._next_request = 0.0
        retry = Retry(
            total=settings.retries,
            backoff_factor=settings.backoff,
            status_forcelist=_BUSY,
            retry_after_max=_LONGEST_WAIT,
            raise_on_status=False,
        )
        self._session = requests.Session()
        for scheme in "http://", "https://":
            self._session.mount(scheme, HTTPAdapter(max_retries=retry))
        self._session.headers["User-Agent"] = f"sayable ({settings.contact or 'term translation'})"

    def get(self, parameters: Mapping[str, str | int], shape: type[R]) -> R:
        """Return a checked reply, from the cache if it is under a week old."""
        url = f"{self._url}?{urlencode(parameters)}"
        folder = self._settings.cache
        cached = folder and folder / f"{hashlib.sha256(url.encode()).hexdigest()}.json"
        with suppress(OSError, ValidationError):  # What is absent or damaged is fetched again.
            if cached and time.time() - cached.stat().st_mtime < _CACHE_SECONDS:
                return shape.model_validate_json(cached.read_bytes())
        content, reply = self._ask(url, shape)
        if failure := reply.failure():
            error = BusyError if reply.is_transient() else SayableError
            raise error(f"{self._url} could not search: {failure}")
        if cached and not reply.is_transient():
            with atomic(cached, private=True) as draft:  # A reply shows what was asked.
                draft.write_bytes(content)
        return reply

    def _ask(self, url: str, shape: type[R]) -> tuple[bytes, R]:
        """Retry a transient failure that came inside HTTP 200, which urllib3 does not see."""
        for attempt in range(self._settings.retries + 1):
            if attempt:
                time.sleep(self._settings.backoff * 2 ** (attempt - 1))
            content = self._fetch(url)
            try:
                reply = shape.model_validate_json(content)
            except ValidationError as error:
                raise SayableError(
                    f"{self._url} did not answer with search results in JSON. Check the address."
                ) from error
            if not (reply.failure() and reply.is_transient()):
                break
        return content, reply

    def _fetch(self, url: str) -> bytes:
        time.sleep(max(self._next_request - time.monotonic(), 0))
        content = bytearray()
        try:
            with self._session.get(url, timeout=self._settings.timeout, stream=True) as response:
                if not response.ok:
                    status = response.status_code
                    advice = self._advice.get(status, "Check the address, or try again later.")
                    failure = BusyError if status in _BUSY else SayableError
                    raise failure(f"{self._url} answered HTTP {status}. {advice}")
                for chunk in response.iter_content(2**16):
                    content += chunk
                    if len(content) > MAX_REPLY_BYTES:
                        limit = MAX_REPLY_BYTES >> 20
                        raise SayableError(f"{self._url} sent over {limit} MB. Check the address.")
        except requests.RequestException as error:
            raise SayableError(
                f"Got no answer from {self._url} ({error}). Check the address and the network."
            ) from error
        finally:
            self._next_request = time.monotonic() + self._pause
        return bytes(content)
