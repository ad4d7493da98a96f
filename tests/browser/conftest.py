"""A real Chromium, driven against the live test server."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

COMMANDS = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="package")
def browser():
    named = os.environ.get("PHRASEBOOK_CHROMIUM")
    found = named or next(filter(None, map(shutil.which, COMMANDS)), None)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield playwright.chromium.launch(executable_path=found)


@pytest.fixture
def open_page(browser, live_server, request):
    """Opens a page as a new visitor. Script errors and refused content fail the test."""
    pages, problems = [], []

    def note_policy(message):
        if "Content Security Policy" in message.text:
            problems.append(message.text)

    def open_page(**options):
        context = browser.new_context(
            base_url=live_server.url, permissions=["clipboard-read", "clipboard-write"], **options
        )
        context.set_default_timeout(20_000)
        page = context.new_page()
        page.on("pageerror", problems.append)
        page.on("console", note_policy)
        pages.append(page)
        return page

    failures = request.session.testsfailed
    yield open_page
    for page in pages:
        if request.session.testsfailed > failures:
            page.screenshot(path=Path("test-results", f"{request.node.originalname}.png"))
        page.context.close()
    assert not problems


@pytest.fixture
def page(open_page):
    return open_page()
