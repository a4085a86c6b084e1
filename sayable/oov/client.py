"""Polite requests to a search service: identified, spaced out, retried and cached."""

import hashlib
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlencode

import requests
from pydantic import BaseModel, ValidationError
from requests.adapters import HTTPAdapter
from urllib3.util import Retry

from sayable.errors import SayableError
from sayable.storage import atomic, cache_folder

MAX_REPLY_BYTES = 16 * 2**20

_CACHE_SECONDS = 7 * 24 * 3600
_LONGEST_WAIT = 120


class Reply(BaseModel):
    """A service's JSON."""

    def failure(self) -> str | None:
        """Return the error that came inside a successful response, if any."""
        return None


R = TypeVar("R", bound=Reply)


@dataclass(frozen=True)
class WebSettings:
    """How to treat a service. Times are in seconds."""

    contact: str = ""  # An address for the User-Agent, for which Wikimedia allows more requests.
    timeout: float = 20
    pause: float = 0.35  # Between requests, which keeps under Wikimedia's 200 a minute.
    retries: int = 3
    backoff: float = 1
    cache: Path | None = field(default_factory=lambda: cache_folder() / "oov")


class Client:
    """Gets JSON from one address. `advice` says what to do about a status, if that is known."""

    def __init__(self, url: str, settings: WebSettings, advice: Mapping[int, str]) -> None:
        if not url.lower().startswith(("http://", "https://")):
            raise SayableError(f"{url} is not a web address. Start it with https:// or http://.")
        if not (settings.contact.isascii() and settings.contact.isprintable()):
            raise SayableError(f"The contact {settings.contact!r} is not plain ASCII. Retype it.")
        self._url = url
        self._settings = settings
        self._advice = advice
        self._next_request = 0.0
        retry = Retry(
            total=settings.retries,
            backoff_factor=settings.backoff,
            status_forcelist=[429, 500, 502, 503, 504],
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
        content = self._fetch(url)
        try:
            reply = shape.model_validate_json(content)
        except ValidationError as error:
            raise SayableError(
                f"{self._url} did not answer with search results in JSON. Check the address."
            ) from error
        if failure := reply.failure():
            raise SayableError(f"{self._url} could not search: {failure}")
        if cached:
            with atomic(cached) as draft:
                draft.write_bytes(content)
        return reply

    def _fetch(self, url: str) -> bytes:
        time.sleep(max(self._next_request - time.monotonic(), 0))
        content = bytearray()
        try:
            with self._session.get(url, timeout=self._settings.timeout, stream=True) as response:
                if not response.ok:
                    status = response.status_code
                    advice = self._advice.get(status, "Check the address, or try again later.")
                    raise SayableError(f"{self._url} answered HTTP {status}. {advice}")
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
            self._next_request = time.monotonic() + self._settings.pause
        return bytes(content)
