"""A writer's journeys, in a real browser."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.factories import PAPERS, make_collection

REASON = "/entry/the-reason-for-_-is-that/"


@pytest.fixture(autouse=True)
def book(transactional_db):
    return make_collection()


def expect_copied(page, text):
    expect(page.locator("#toast")).to_contain_text(text)
    assert page.evaluate("navigator.clipboard.readText()") == text


def test_search_open_fill_and_copy(page):
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    page.goto("/")
    page.get_by_label("What do you want to say?").press_sequentially("reason for")
    expect(page).to_have_url(re.compile(r"/search/\?q=reason(%20|\+)for$"))
    page.locator(".row .headword").first.click()
    page.get_by_label("Gap 1").fill("the 5% loss")
    expect(page.locator("#as-text")).to_have_text("The reason for the 5% loss is that …")
    page.get_by_label("Gap 2").fill("it broke")
    page.keyboard.press("Enter")
    expect_copied(page, "The reason for the 5% loss is that it broke")
    page.get_by_role("button", name="Copy as LaTeX").click()
    expect_copied(page, r"The reason for the 5\% loss is that it broke")
    page.go_back()
    expect(page.locator("#q")).to_have_value("reason for")
    expect(page.locator(".row .headword").first).to_contain_text("the reason for")
    assert len({address.split("/")[2] for address in addresses}) == 1


def test_search_copy_save_and_export_with_keys(page):
    page.goto("/functions/")
    page.keyboard.press("/")
    page.keyboard.type("other hand\n")
    page.wait_for_url("**/search/**")
    for key in ("/", "ArrowDown", "c", "s"):
        page.keyboard.press(key)
    expect_copied(page, "On the other hand, …")
    expect(page.locator(".save").first).to_have_text("Saved")
    page.get_by_role("link", name="My list").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert "on the other hand, …" in Path(download.value.path()).read_text(encoding="utf-8")


def test_nothing_is_searched_while_an_input_method_composes(page):
    searches = []
    page.goto("/")
    page.on("request", lambda request: searches.append(request.url.partition("?")[2]))
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "り", "selectionStart": 1, "selectionEnd": 1})
    page.wait_for_timeout(300)
    keyboard.send("Input.insertText", {"text": "理由"})
    expect(page.locator(".row .headword").first).to_contain_text("the reason for")
    assert [query for query in searches if query] == ["q=%E7%90%86%E7%94%B1"]


def test_a_filter_changes_the_results_and_the_address(page):
    page.goto("/")
    page.get_by_label("Function", exact=True).select_option("contrast")
    expect(page.locator(".row .headword")).to_have_text(["on the other hand, …"])
    expect(page).to_have_url(re.compile(r"\?function=contrast$"))


def test_a_selected_gap_is_copied_as_an_ellipsis(page):
    page.goto(REASON)
    page.locator("h1").select_text()
    assert page.evaluate("getSelection().toString().trim()") == "the reason for … is that …"


def test_check_a_draft(page):
    make_collection("Enough to judge by", papers=PAPERS * 10)
    page.goto("/draft/")
    page.get_by_label("Paste text or LaTeX").fill("In the other hand, we ran in order to win.")
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".draft .used")).to_have_text("in order to")
    expect(page.locator(".findings ins")).to_have_text("On the other hand")


def test_everything_but_the_clipboard_works_without_scripts(open_page):
    page = open_page(java_script_enabled=False)
    page.goto("/")
    page.keyboard.type("other hand\n")
    page.locator(".row .headword").first.click()
    expect(page.get_by_role("button", name="Copy")).to_have_count(0)
    page.get_by_label("Gap 1").fill("50% fell")
    page.keyboard.press("Enter")
    expect(page.locator("#as-latex")).to_have_text(r"On the other hand, 50\% fell")
    expect(page.locator(".neighbour")).to_be_hidden()
    page.get_by_label("Show the sentences around it").check()
    expect(page.locator(".neighbour")).to_be_visible()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("button", name="Saved")).to_be_visible()
