import json
import os
import threading
from dataclasses import replace

import pytest

from sayable.errors import SayableError
from sayable.oov import MediaWiki, SearXNG
from sayable.oov.retrieval import client
from sayable.oov.terms import Term

TERM = Term.parse("Oort cloud")


def pages(query):
    """Three pages of two results, after which SearXNG's engines start to repeat themselves."""
    page = min(int(query["pageno"]), 3)
    hit = {"title": "彗星的故乡", "content": "许多彗星来自奥尔特云（Oort cloud）。"}
    results = [{"url": f"https://example.org/{page}{letter}", **hit} for letter in "ab"]
    return 200, {"results": results, "unresponsive_engines": [["slow", "timeout"]]}, {}


@pytest.mark.parametrize(("limit", "found", "requests"), [(200, 6, 4), (3, 3, 2)])
def test_searxng_pages_until_it_has_enough(server, settings, limit, found, requests):
    server.answer = pages
    assert len(SearXNG(server.url, settings).search(TERM, limit)) == found
    assert [seen["pageno"] for seen in server.seen] == list("1234")[:requests]


def test_the_command_translates_from_the_web(server, oov):
    server.answer = pages
    options = ["--searxng", f"{server.url}/search", "--snippets", 2, "--contact", "me@example.org"]
    best = json.loads(oov("translate", "Oort cloud", *options, "--json"))["translations"][0]
    assert (best["text"], best["snippets"][0]["source"]) == ("奥尔特云", "https://example.org/1a")
    assert server.seen == [
        {
            "path": "/search",
            "agent": "sayable (me@example.org)",
            "q": '"Oort cloud"',
            "format": "json",
            "language": "zh",
            "pageno": "1",
        }
    ]


def test_a_term_is_never_query_syntax(server, settings):
    server.answer = pages
    SearXNG(server.url, settings).search(Term.parse('a" !!g :fr <3 -b&format=csv'), 1)
    assert (server.seen[0]["q"], server.seen[0]["format"]) == ('"a g fr 3 b format csv"', "json")


def test_replies_are_cached_until_they_are_stale_or_damaged(server, settings):
    server.answer = pages

    def requests_after_a_search():
        assert len(SearXNG(server.url, settings).search(TERM, 2)) == 2
        return len(server.seen)

    assert requests_after_a_search() == requests_after_a_search() == 1
    (cached,) = settings.cache.iterdir()
    os.utime(cached, (0, 0))
    assert requests_after_a_search() == 2
    cached.write_text("{")
    assert requests_after_a_search() == 3


def test_a_busy_server_is_asked_again_when_it_says(server, settings, monkeypatch):
    waits = []
    monkeypatch.setattr("time.sleep", waits.append)
    refusals = [(503, b"", {}), (429, b"", {"Retry-After": "7"})]
    server.answer = lambda query: refusals.pop() if refusals else pages(query)
    assert len(SearXNG(server.url, settings).search(TERM, 2)) == 2
    assert (len(server.seen), max(waits)) == (3, 7)


@pytest.mark.parametrize(
    ("back_end", "status", "body", "message"),
    [
        (SearXNG, 403, b"", "search.formats"),
        (SearXNG, 429, b"", "limiter"),
        (SearXNG, 200, b"<html>", "did not answer with search results"),
        (SearXNG, 200, b" " * 2**11, "sent over"),
        (SearXNG, 200, {"results": [], "unresponsive_engines": [["a", "CAPTCHA"]]}, "a: CAPTCHA"),
        (MediaWiki, 200, {"error": {"info": "Search is disabled."}}, "Search is disabled"),
        (MediaWiki, 200, {}, "holds no results"),
        (MediaWiki, 404, b"", "api.php"),
        (MediaWiki, 500, b"", "HTTP 500"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failure_is_explained_and_not_cached(
    server, settings, monkeypatch, back_end, status, body, message
):
    monkeypatch.setattr(client, "MAX_REPLY_BYTES", 2**10)
    server.answer = lambda _: (status, body, {})
    with pytest.raises(SayableError, match=message):
        back_end(server.url, settings).search(TERM, 10)
    assert not settings.cache.exists()


def test_a_silent_server_times_out(server, settings):
    released = threading.Event()
    server.answer = lambda query: released.wait() and pages(query)
    try:
        with pytest.raises(SayableError, match="timed out"):
            SearXNG(server.url, replace(settings, timeout=0.05)).search(TERM, 10)
    finally:
        released.set()


TOO_BUSY = {"error": {"code": "cirrussearch-too-busy-error", "info": "Search is too busy."}}
WIKI_HIT = {"title": "彗星", "pageid": 1, "snippet": "许多彗星来自奥尔特云（Oort cloud）。"}


def test_a_wiki_that_says_it_is_busy_inside_http_200_is_asked_again(server, settings):
    replies = [{"query": {"search": [WIKI_HIT]}}, TOO_BUSY, TOO_BUSY]
    server.answer = lambda _: (200, replies.pop(), {})
    assert [each.title for each in MediaWiki(server.url, settings).search(TERM, 5)] == ["彗星"]


def test_a_list_goes_on_past_a_term_for_which_the_wiki_stays_busy(server, oov, monkeypatch, cache):
    monkeypatch.setattr("time.sleep", lambda _: None)
    found = {"query": {"search": [WIKI_HIT]}}
    server.answer = lambda query: (200, TOO_BUSY if "队列" in query["srsearch"] else found, {})
    message = oov("translate", "队列", "奥尔特云", "--wiki", server.url)
    assert "Skipped 1 of 2 terms" in message
    assert [seen["srsearch"] for seen in server.seen] == ['"队列"'] * 4 + ['"奥尔特云"']
    assert [path.stat().st_mode & 0o777 for path in (cache / "oov").iterdir()] == [0o600]


@pytest.mark.parametrize(
    ("url", "contact", "allowed"),
    [
        ("https://zh.wikipedia.org/w/api.php", "", 10),
        ("https://zh.wikipedia.org/w/api.php", "me@example.org", 200),
        ("https://wiki.example.org/w/api.php", "", 200),
    ],
)
def test_requests_are_paced_just_under_wikimedias_limit_for_a_minute(url, contact, allowed):
    assert 0.8 * allowed < 60 / client.default_pause(url, contact) < allowed


def test_a_page_that_is_empty_for_suspended_engines_is_not_kept_as_the_end(server, settings):
    suspended = 200, {"results": [], "unresponsive_engines": [["a", "Suspended"]]}, {}
    server.answer = lambda query: pages(query) if query["pageno"] == "1" else suspended
    assert len(SearXNG(server.url, settings).search(TERM, 200)) == 2
    server.answer = pages
    assert len(SearXNG(server.url, settings).search(TERM, 200)) == 6


def test_a_hit_may_have_no_address(server, settings):
    hits = [{"url": None, "title": "甲", "content": "乙"}, {"url": "u", "content": None}]
    server.answer = lambda _: (200, {"results": hits}, {})
    assert [each.source for each in SearXNG(server.url, settings).search(TERM, 2)] == ["", "u"]
