from phrasebook.curation import Rule
from phrasebook.curation.editing import editing
from phrasebook.drafts import MOST_WORDS
from tests.factories import PAPERS, make_collection
from tests.phrasebook.site.reading import page_of, texts


def test_the_draft_comes_back_with_its_expressions_linked(client, book):
    draft = "We ran <b>fast</b> in order to win."
    [marked] = page_of(client.post("/draft/", {"draft": draft})).find_class("draft")
    assert marked.text_content() == draft
    assert [(each.text, each.get("href")) for each in marked] == [
        ("in order to", "/entry/in-order-to/")
    ]


def test_a_correction_gives_its_reason(client, book):
    with editing(book, "curator") as edit:
        edit.set_rule(Rule("a lot of", "many", "Too informal."))
    page = page_of(client.post("/draft/", {"draft": "We saw a lot of fish."}))
    assert texts(page, "findings")[0].startswith("a lot of many Too informal.")


def test_an_overused_expression_gets_alternatives(client, book):
    page = page_of(client.post("/draft/", {"draft": "We ran in order to win. " * 12}))
    assert texts(page, "findings")[1].startswith("in order to … ×12 Try: so as to …")


def test_a_draft_that_is_too_long_is_explained_and_not_lost(client, book):
    draft = "\n" + "word " * (MOST_WORDS + 1)
    page = page_of(client.post("/draft/", {"draft": draft}))
    assert "words" in texts(page, "problem")[0]
    assert page.get_element_by_id("draft").text.endswith(draft)


def test_no_cache_may_keep_a_draft(client, book):
    assert "no-store" in client.post("/draft/", {"draft": "Secret."})["Cache-Control"]


def test_a_wording_that_papers_lack_is_not_given_a_count(client, db):
    make_collection(papers=PAPERS * 10)
    page = page_of(client.post("/draft/", {"draft": "In the other hand, ants dig."}))
    assert "Hardly any papers use your wording." in texts(page, "findings")[0]
