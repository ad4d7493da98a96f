from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from phrasebook.accounts import sign_in_path
from tests.factories import family, make_collection
from tests.phrasebook.curation.helpers import book


def test_a_curator_works_through_the_queue_by_keyboard(page):
    collection = make_collection(
        entries=[
            family("in order to …", "so as to …", status="queued", usefulness=0.5),
            family("on the other hand, …", status="queued", usefulness=0.4),
            family("for example, …", status="queued", usefulness=0.1),
        ]
    )
    page.goto(sign_in_path())
    for field in page.get_by_label("Password").all():
        field.fill("a long walk uphill")
    page.get_by_role("button", name="Save and sign in").click()
    page.get_by_role("link", name="Review the queue").click()
    page.wait_for_load_state()
    violations = Axe().run(page).response["violations"]
    assert [each["id"] for each in violations if each["impact"] in ("serious", "critical")] == []

    page.keyboard.press("2")
    for key, heading in [
        ("a", "on the other hand, …"),
        ("h", "for example, …"),
        ("u", "on the other hand, …"),
        ("s", "for example, …"),
        ("a", "Nothing left to review here"),
    ]:
        page.keyboard.press(key)
        expect(page.locator("#review h1")).to_have_text(heading)
        page.wait_for_load_state()
    assert book(collection) == {text: [text] for text in ("in order to …", "for example, …")}
