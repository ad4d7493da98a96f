import pytest

from phrasebook.models import Run
from tests.factories import PAPERS, add_paper, family, make_collection
from tests.phrasebook.site.reading import body_of, headwords, page_of, text_of, texts


@pytest.fixture
def book(db):
    return make_collection(papers=[[("results", text) for _, text in paper] for paper in PAPERS])


def moves_in(client):
    steps = page_of(client.get("/sections/results/")).find_class("moves")[0]
    return [text_of(step.find("h2")) for step in steps]


def measure(collection, **moves):
    measured = [
        {"function": function, "papers": papers, "position": position}
        for function, (papers, position) in moves.items()
    ]
    sections = {"results": {"papers": 3, "sentences": 4, "moves": measured}}
    Run.objects.filter(collection=collection).update(sections=sections)


def test_a_function_has_its_advice_and_entries(client, book):
    response = client.get("/functions/hedging/")
    assert "Show how sure you are" in body_of(response)
    assert headwords(response) == ["these results suggest that …"]


def test_a_function_without_entries_says_so(client, book):
    assert "no expression for this function" in body_of(client.get("/functions/trend/"))


def test_a_guide_gives_the_moves_in_their_measured_order(client, book):
    measure(book, aim=(1, 0.9), purpose=(2, 0.2), reason=(1, 0.5))
    assert moves_in(client) == ["State a purpose", "Give a reason", "State your aim"]


def test_a_guide_weighs_collections_by_their_papers(client, book):
    measure(book, aim=(1, 0.0), reason=(1, 0.6))
    measure(make_collection("Other"), aim=(3, 0.9), reason=(3, 0.5))
    assert moves_in(client) == ["Give a reason", "State your aim"]


def test_linking_words_are_offered_but_are_no_step(client, book):
    measure(book, contrast=(1, 0.1), aim=(1, 0.5))
    assert moves_in(client) == ["State your aim"]
    assert "on the other hand, …" in texts(page_of(client.get("/sections/results/")), "headword")


def test_a_section_that_no_paper_has_says_so(client, book):
    assert "Too few papers" in body_of(client.get("/sections/acknowledgements/"))


def test_a_collection_lists_only_its_published_papers(client, book):
    add_paper(book, ["Not mined yet."], title="Waiting")
    [papers] = page_of(client.get(f"/collections/{book.pk}/")).find_class("papers")
    assert [text_of(each) for each in papers.iter("cite")] == [
        f"Biology paper {number}" for number in (1, 2, 3)
    ]


def make_field(name, own, public=True):
    papers = [[f"Then {own} it.", "We ran in order to win."]] * 8
    return make_collection(name, papers, [family("in order to …"), f"{own} …"], public)


def test_typical_expressions_are_those_that_the_others_use_less(client, db):
    chemistry, _ = make_field("Chemistry", "we heated"), make_field("Law", "we sued")
    page = page_of(client.get(f"/collections/{chemistry.pk}/"))
    assert texts(page, "headword") == ["we heated …"]


def test_a_private_collection_takes_no_part_in_the_comparison(client, db):
    chemistry, law = make_field("Chemistry", "we heated"), make_field("Law", "we sued", False)
    assert "With a second collection" in body_of(client.get(f"/collections/{chemistry.pk}/"))
    assert client.get(f"/collections/{law.pk}/").status_code == 404
    assert client.get("/?collection=Law").status_code == 404
