"""The page in Chromium, opened from a file as its reader opens it."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from sayable.competition.report import write_report

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not on PATH")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        # No name resolves, so that the browser's own background traffic stays here too.
        yield playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--host-resolver-rules=MAP * ~NOTFOUND"]
        )


@pytest.fixture(scope="module")
def address(run_in, tmp_path_factory, sample, insights):
    numbers = {100 + n: ["page", ("CARDINAL", str(n), "a number", str(n))] for n in range(60)}
    long = {200: [("ELECTRONIC", "w" * 700, "w " * 700, "w" * 700)]}
    run = run_in(tmp_path_factory.mktemp("runs"), sample | numbers | long)
    run.write("insights", insights)
    write_report(run)
    return run.report.as_uri()


@pytest.fixture
def page(browser, address):
    """Open the page. Whatever a test does, it must fetch nothing and complain of nothing."""
    page = browser.new_page(offline=True)
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    for event in "console", "pageerror", "dialog":
        page.on(event, lambda what: complaints.append(what))
    page.goto(address)
    yield page
    page.close()
    assert requests == [address]
    assert complaints == []


def test_search_and_filters_narrow_the_errors(page):
    tokens = page.locator("#mistakes tbody tr:visible mark")
    expect(tokens).to_have_count(50)
    page.get_by_role("button", name="Show more").click()
    expect(tokens).to_have_count(65)
    expect(page.get_by_role("button", name="Show more")).to_be_hidden()

    for query, found in {"RAINED": ["1905"], "q z x": ["QZX"], "frequency": [], ".*": []}.items():
        page.get_by_role("searchbox").fill(query)
        expect(tokens).to_have_text(found)
    page.get_by_role("searchbox").fill("")
    page.get_by_label("Fault").select_option("outranked")
    expect(tokens).to_have_count(3)
    page.get_by_label("Class", exact=True).select_option("MONEY")
    expect(tokens).to_have_text(["$77"])
    expect(page.get_by_role("status")).to_have_text("1 of 65 rows")


def test_markup_in_a_token_stays_text(page):
    page.get_by_role("searchbox").fill("<script>")
    row = page.locator("#mistakes tbody tr:visible")
    expect(row).to_contain_text("Type <script>alert(1)</script> $x$")
    expect(row).to_contain_text("<b>bold</b>")
    expect(page.locator("script")).to_have_count(1)


def test_the_page_is_drawn_on_a_phone_and_in_the_dark(page):
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 4
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator("body")).to_have_css("background-color", "rgb(246, 247, 249)")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 20, 24)")
