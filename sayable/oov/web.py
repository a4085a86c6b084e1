"""The web back ends: any MediaWiki, and a SearXNG server."""

import regex
from pydantic import BaseModel, Field
from selectolax.lexbor import LexborHTMLParser

from sayable.oov.client import Client, Reply, WebSettings
from sayable.oov.script import tidy
from sayable.oov.search import Passage, Term

_WORD = regex.compile(r"[\p{L}\p{N}]+(?:[-'.·][\p{L}\p{N}]+)*")
_MAX_PAGES = 20
_WIKI_PAGE_SIZE = 100


def phrase(term: Term) -> str:
    """Quote the term's words and drop its symbols, which neither service has a way to escape.

    >>> phrase(Term.parse('!!g intitle:"Aye-aye" OR *'))
    '"g intitle Aye-aye OR"'
    """
    return f'"{" ".join(_WORD.findall(term.text))}"'


class _WikiHit(BaseModel):
    title: str
    pageid: int
    snippet: str = ""


class _WikiQuery(BaseModel):
    search: list[_WikiHit]


class _WikiContinue(BaseModel):
    sroffset: int


class _WikiError(BaseModel):
    info: str


class _WikiReply(Reply):
    query: _WikiQuery | None = None
    error: _WikiError | None = None
    more: _WikiContinue | None = Field(None, alias="continue")

    def failure(self) -> str | None:
        if self.error:
            return self.error.info
        return None if self.query else "its reply holds no results. Check the address."


class MediaWiki:
    """A wiki's own search. The address is that of its api.php, or of a site with /w/api.php."""

    def __init__(self, url: str, settings: WebSettings | None = None) -> None:
        api = url if url.endswith("/api.php") else f"{url.rstrip('/')}/w/api.php"
        advice = {
            404: "Give the full address of the wiki's api.php.",
            429: "Wait a minute, and give --contact, for which Wikimedia allows more requests.",
        }
        self._client = Client(api, settings or WebSettings(), advice)
        self._page = api.removesuffix("api.php") + "index.php?curid="

    def search(self, term: Term, limit: int) -> list[Passage]:
        """Return the wiki's snippets, a page of results at a time."""
        query: dict[str, str | int] = {
            "action": "query",
            "list": "search",
            "srsearch": phrase(term),
            "srwhat": "text",
            "srprop": "snippet",
            "srlimit": min(limit, _WIKI_PAGE_SIZE),
            "sroffset": 0,
            "format": "json",
        }
        hits: list[_WikiHit] = []
        for _ in range(_MAX_PAGES):
            reply = self._client.get(query, _WikiReply)
            hits += reply.query.search if reply.query else []
            if reply.more is None or len(hits) >= limit:
                break
            query["sroffset"] = reply.more.sroffset
        return [
            Passage(
                tidy(LexborHTMLParser(hit.snippet).text()), hit.title, f"{self._page}{hit.pageid}"
            )
            for hit in hits[:limit]
        ]


class _SearxHit(BaseModel):
    url: str
    title: str | None = None
    content: str | None = None


class _SearxReply(Reply):
    results: list[_SearxHit]
    unresponsive_engines: list[list[str]] = Field(default_factory=list)


class _FirstSearxReply(_SearxReply):
    def failure(self) -> str | None:
        if self.results or not self.unresponsive_engines:
            return None
        engines = "; ".join(map(": ".join, self.unresponsive_engines))
        return f"its engines did not respond ({engines}). Try again later."


class SearXNG:
    """A SearXNG server that allows JSON, asked for Chinese pages: they hold both languages."""

    def __init__(self, url: str, settings: WebSettings | None = None) -> None:
        advice = {
            403: "Add json to search.formats in the server's settings.yml.",
            429: "Its limiter allows few API requests, so use a server of your own without it.",
        }
        address = f"{url.rstrip('/').removesuffix('/search')}/search"
        self._client = Client(address, settings or WebSettings(), advice)

    def search(self, term: Term, limit: int) -> list[Passage]:
        """Return each result's title and summary, until a page brings nothing new."""
        passages: dict[str, Passage] = {}
        for page in range(1, _MAX_PAGES + 1):
            reply = self._client.get(
                {"q": phrase(term), "format": "json", "language": "zh", "pageno": page},
                _SearxReply if passages else _FirstSearxReply,
            )
            known = len(passages)
            for hit in reply.results:
                title = tidy(hit.title or "")
                text = tidy(f"{title} … {hit.content or ''}")
                passages.setdefault(hit.url, Passage(text, title, hit.url))
            if len(passages) == known or len(passages) >= limit:
                break
        return list(passages.values())[:limit]
