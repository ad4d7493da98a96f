import pytest
from axe_playwright_python.sync_playwright import Axe

from phrasebook.curation import Rule
from phrasebook.curation.editing import editing
from phrasebook.saved import code_of
from tests.factories import make_collection

COLOURED = ["/search/?q=a+lot+of", "/entry/in-order-to/", "/draft/"]
PAGES = [
    *COLOURED,
    "/",
    "/corpus/?q=we+*",
    "/corpus/?q=we+propose/describe",
    "/functions/",
    "/functions/purpose/",
    "/sections/results/",
    "/collections/{pk}/",
    f"/list/{code_of('so-as-to')}/",
    "/export/print/",
    "/missing/",
]


@pytest.mark.parametrize(
    ("scheme", "width", "paths"), [("light", 340, PAGES), ("dark", 1200, COLOURED)]
)
def test_pages_fit_the_screen_and_axe_finds_nothing_serious(
    open_page, transactional_db, scheme, width, paths
):
    book = make_collection()
    make_collection("Chemistry")
    with editing(book, "curator") as edit:
        edit.set_rule(Rule("a lot of", "for example", "Too informal."))
    page = open_page(color_scheme=scheme, viewport={"width": width, "height": 800})
    for path in paths:
        page.goto(path.format(pk=book.pk))
        if path == "/draft/":
            page.fill("#draft", "We ran a lot of races in order to win.")
            page.get_by_role("button", name="Check").click()
            page.wait_for_selector(".draft")
        problems = [
            (each["id"], each["nodes"][0]["html"])
            for each in Axe().run(page).response["violations"]
            if each["impact"] in ("serious", "critical")
        ]
        assert not problems, path
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
