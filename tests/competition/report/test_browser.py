"""The page in Chromium, opened from a file as its reader opens it."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from sayable.competition import report
from sayable.competition.report import write_report
from sayable.features.classes import CLASSES

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)

TOKENS = "#mistakes tbody tr:visible mark"

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not on PATH")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        # No name resolves, so that the browser's own background traffic stays here too.
        yield playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--host-resolver-rules=MAP * ~NOTFOUND"]
        )


@pytest.fixture(scope="module")
def address(run_in, tmp_path_factory, sample, diagnostics):
    numbers = {100 + n: ["page", ("CARDINAL", str(n), "a number", str(n))] for n in range(60)}
    long = {200: [("ELECTRONIC", "w" * 700, "w " * 700, "w" * 700)]}
    pronoun = {300: ["Part", ("CARDINAL", "I", "one", "I")]}
    words = {
        301: [("LETTERS", "III", "i i i", "III")] * 2,
        302: ["Opening", *"abcdefghij", ("TIME", "1:00", "one o'clock", "1:00")],
    }
    run = run_in(tmp_path_factory.mktemp("runs"), sample | numbers | long | pronoun | words)
    run.write("diagnostics", diagnostics)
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
    assert {url.split("#")[0] for url in requests} == {address}
    assert complaints == []


def test_search_and_filters_narrow_the_errors(page):
    tokens = page.locator(TOKENS)
    expect(tokens).to_have_count(15)
    page.get_by_role("button", name="Show more").click()
    expect(tokens).to_have_count(68)
    expect(page.get_by_role("button", name="Show more")).to_be_hidden()

    for query, found in {"RAINED": ["1905"], "q z x": ["QZX"], "frequency": [], ".*": []}.items():
        page.get_by_role("searchbox").fill(query)
        expect(tokens).to_have_text(found)
    page.get_by_role("searchbox").fill("")
    page.get_by_label("Fault").select_option("outranked")
    expect(tokens).to_have_count(3)
    page.get_by_label("Class", exact=True).select_option("MONEY")
    expect(tokens).to_have_text(["$77"])
    expect(page.get_by_role("status")).to_have_text("1 error in 1 row")


def test_markup_in_a_token_stays_text(page):
    page.get_by_role("searchbox").fill("<script>")
    row = page.locator("#mistakes tbody tr:visible")
    expect(row).to_contain_text("Type <script>alert(1)</script> $x$")
    expect(row).to_contain_text("<b>bold</b>")
    expect(page.locator("script")).to_have_count(1)


def test_the_page_is_drawn_on_a_phone_and_in_the_dark(page):
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 3
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator("body")).to_have_css("background-color", "rgb(246, 247, 249)")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 20, 24)")


@pytest.mark.parametrize(
    ("query", "token"), [("I", "I"), ("5", "5"), ("302", "1:00"), ("sentence 10", "1905")]
)
def test_the_exact_token_or_sentence_comes_first(page, query, token):
    page.get_by_role("searchbox").fill(query)
    expect(page.locator(TOKENS).first).to_have_text(token)


def test_a_cut_sentence_opens(page):
    page.get_by_role("searchbox").fill("1:00")
    whole = page.locator("#mistakes").get_by_text("Opening a b c")
    expect(whole).to_be_hidden()
    page.locator("#mistakes summary").click()
    expect(whole).to_be_visible()


def test_a_class_links_to_its_errors_every_time(page):
    for _ in range(2):
        page.get_by_role("link", name="MONEY").click()
        expect(page.locator(TOKENS)).to_have_text(["$77"])
        expect(page.locator(TOKENS)).to_be_in_viewport()
        page.evaluate("scrollTo(0, 0)")


def test_back_restores_the_filter_and_its_rows(page):
    page.get_by_label("Class", exact=True).select_option("MONEY")
    page.goto("about:blank")
    page.go_back()
    expect(page.get_by_label("Class", exact=True)).to_have_value("MONEY")
    expect(page.locator(TOKENS)).to_have_text(["$77"])


def test_a_phones_first_screen_has_the_models_and_its_errors_keep_their_labels(page):
    page.set_viewport_size({"width": 390, "height": 664})
    expect(page.locator("#by-model .highlighted")).to_be_in_viewport(ratio=1)
    box = page.locator("#by-class thead th", has_text="blend").bounding_box()
    assert box["x"] + box["width"] < 390
    expect(page.locator("#mistakes tbody tr").first).to_contain_text("expected nineteen o five")


def test_the_count_is_the_one_that_was_clicked(page):
    page.locator("#by-class tr", has_text="DATE").get_by_role("link", name="3").click()
    expect(page.get_by_role("status")).to_have_text("3 errors in 1 row")


def test_the_count_includes_errors_that_the_table_has_no_room_for(
    browser, make_run, sample, monkeypatch
):
    monkeypatch.setattr(report, "MAX_MISTAKES", 1)
    write_report(run := make_run(sample))
    with browser.new_page(offline=True) as page:
        page.goto(run.report.as_uri() + "#fault=outranked")
        status = page.get_by_role("status")
        expect(status).to_have_text("5 errors, of which the table holds 3 in 1 row")


def test_nothing_matches_until_the_filters_are_cleared(page):
    expect(page.get_by_text("Nothing matches")).to_be_hidden()
    page.get_by_label("Class", exact=True).select_option("MONEY")
    page.get_by_role("searchbox").fill("1905")
    expect(page.get_by_text("Nothing matches")).to_be_visible()
    page.get_by_role("button", name="Clear filters").click()
    expect(page.get_by_text("Nothing matches")).to_be_hidden()
    expect(page.get_by_role("searchbox")).to_have_value("")
    expect(page.get_by_role("status")).to_have_text("71 errors in 68 rows")


def test_a_search_marks_its_matches(page):
    marked = """[...CSS.highlights.get("match")]
        .filter(range => range.endContainer.parentElement.checkVisibility()).map(String)"""
    for query, matches in {
        "RAINED": ["rained"],
        "in 1905 it": ["In 1905 it"],
        "$x$": ["$x$"],
        "sentence 302": ["302"],
        "opening": ["Opening"],  # It is only in the whole sentence, which therefore opens.
        "": [],
    }.items():
        page.get_by_role("searchbox").fill(query)
        assert page.evaluate(marked) == matches


def test_the_keyboard_follows_a_class_link(page):
    for _ in range(2):
        page.get_by_role("link", name="MONEY").press("Enter")
        expect(page.locator("#errors h2")).to_be_focused()
        page.keyboard.press("Tab")
        expect(page.get_by_role("searchbox")).to_be_focused()


def test_the_keyboard_continues_at_the_first_added_row(page):
    page.get_by_role("button", name="Show more").press("Enter")
    expect(page.locator("#mistakes tbody tr").nth(15)).to_be_focused()


def test_the_menu_stays_in_view_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    for name in "Recipe", "Errors":
        page.get_by_role("navigation").get_by_role("link", name=name).click()
        expect(page.get_by_role("navigation")).to_be_in_viewport(ratio=1)
    menu, heading = (page.locator(name).bounding_box() for name in ("nav", "#errors h2"))
    assert heading["y"] >= menu["y"] + menu["height"]


def test_the_full_confusion_matrix_fits_a_wide_screen(browser, make_run, monkeypatch):
    """The largest counts are as long as those of the competition's training file."""
    sizes = [7_353_693, 1_880_507, 258_348, 152_795, 133_744, *[14_783] * 11]
    matrix = {
        row: [size if column == row else 1_234 for column in CLASSES]
        for row, size in zip(CLASSES, sizes, strict=True)
    }
    monkeypatch.setattr(report.tables, "confusion", lambda _: matrix)
    write_report(run := make_run({1: ["word"]}))
    with browser.new_page(offline=True, viewport={"width": 1280, "height": 800}) as page:
        page.goto(run.report.as_uri())
        assert page.locator(".scroll:has(#confusion)").evaluate(
            "box => box.scrollWidth === box.clientWidth"
        )
