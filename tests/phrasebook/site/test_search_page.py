import pytest

from phrasebook.curation import Rule
from phrasebook.curation.editing import editing
from phrasebook.models import Sentence
from tests.factories import ENTRIES, family, make_collection
from tests.phrasebook.site.reading import body_of, headwords, page_of, text_of, texts


def test_home_lists_only_functions_that_have_entries(client, book):
    [contents] = texts(page_of(client.get("/")), "contents")
    assert "State a purpose 1" in contents
    assert "Give thanks" not in contents


def test_home_offers_only_the_owner_to_add_papers(client, admin_client, book):
    assert "/admin/phrasebook/collection/add/" in body_of(admin_client.get("/"))
    assert "/admin/phrasebook/collection/add/" not in body_of(client.get("/"))


@pytest.mark.parametrize("path", ["/", "/search/?q=x", "/functions/", "/corpus/?q=x", "/draft/"])
def test_an_empty_site_says_what_to_do(client, db, path):
    assert "sign in to add papers" in body_of(client.get(path))


def test_a_result_has_its_count_an_example_and_text_to_copy(client, book):
    row = page_of(client.get("/search/?q=other+hand")).find_class("row")[0]
    assert texts(row, "facts") == ["Show a contrast 2 of 3 papers"]
    assert texts(row, "example")[0].startswith("On the other hand, the lake held few fish.")
    assert row.find_class("copy")[0].get("data-copy") == "On the other hand, …"


def test_a_result_shows_the_wording_that_matched(client, book):
    assert headwords(client.get("/search/?q=so+as+to"))[0] == "so as to …"


def test_a_removed_sentence_gives_way_to_the_next_example(client, book):
    Sentence.objects.filter(text__contains="the lake").delete()
    examples = texts(page_of(client.get("/search/?q=other+hand")), "example")
    assert "old mice woke early" in examples[0]


def test_a_curators_change_shows_in_a_row_that_was_seen_before(client, book):
    assert texts(page_of(client.get("/functions/contrast/")), "note") == []
    with editing(book, "curator") as edit:
        edit.set_note("on-the-other-hand", "Needs a first side.")
    assert texts(page_of(client.get("/functions/contrast/")), "note") == ["Needs a first side."]


def test_a_row_seen_by_the_owner_does_not_reach_a_stranger(client, admin_client, book):
    make_collection("Lab", [["On the other hand, we lost."]], ENTRIES[3:4], public=False)
    assert "3 of 4 papers" in body_of(admin_client.get("/functions/contrast/"))
    assert "2 of 3 papers" in body_of(client.get("/functions/contrast/"))


def test_the_papers_are_asked_beside_the_entries(client, book):
    [margin] = page_of(client.get("/search/?q=the+*+suggest")).find_class("margin")
    assert "That does not mean they are wrong" in text_of(margin)
    [margin] = page_of(client.get("/search/?q=these+*+suggest")).find_class("margin")
    assert texts(margin, "ranking") == ["results 2"]


def test_a_curators_rule_stands_above_the_results(client, book):
    with editing(book, "curator") as edit:
        edit.set_rule(Rule("for to", "in order to", "No for here."))
    advice = texts(page_of(client.get("/search/?q=for+to")), "advice")
    assert advice == ["Avoid for to Write in order to No for here."]


def test_a_filter_alone_lists_its_entries(client, book):
    assert headwords(client.get("/search/?section=discussion&function=reason")) == [
        "the reason for … is that …"
    ]


def test_links_keep_to_the_chosen_collection(client, book):
    make_collection("Law & order", [["In order to win, we sued."]], [family("in order to …")])
    page = page_of(client.get("/search/", {"q": "in order to", "collection": "Law & order"}))
    entry = client.get(page.find_class("headword")[0].get("href"))
    assert texts(page_of(entry), "figure") == ["1 of 1 papers"]


def test_typing_gets_the_results_alone_and_caches_keep_them_apart(client, book):
    response = client.get("/search/?q=other+hand", headers={"HX-Request": "true"})
    assert headwords(response)[0] == "on the other hand, …"
    assert "masthead" not in body_of(response)
    assert "HX-Request" in response["Vary"]


def test_a_huge_query_is_explained(client, book):
    assert "too long" in texts(page_of(client.get("/search/", {"q": "a" * 5000})), "empty")[0]
