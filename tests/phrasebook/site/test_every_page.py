"""What holds for all the pages."""

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test import Client
from django.test.utils import CaptureQueriesContext
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from phrasebook.models import Entry
from phrasebook.saved import code_of
from tests.factories import family, make_collection
from tests.phrasebook.site.reading import body_of

WORDS = [first + second for first in "bcdfg" for second in ("ab", "eb", "ib", "ob", "ub", "yb")]
LIST = "".join(code_of(f"we-{word}") for word in WORDS)
PAGES = [
    "/",
    "/search/?q=we",
    "/corpus/?q=we+*",
    "/corpus/?q=we&versus=it",
    "/entry/we-bab/",
    "/entry/we-bab/examples/",
    "/functions/",
    "/functions/purpose/",
    "/sections/introduction/",
    "/collections/",
    "/collections/{pk}/",
    f"/list/{LIST}/",
    *(f"/export/{name}/" for name in ("csv", "markdown", "print", "jsonl")),
]


def make_book(name, size, markup=""):
    sentences = [f"Then we {word} it {markup}." for word in WORDS[:size]]
    paper = {"sentences": sentences, "title": f"T{markup}", "authors": [f"A{markup}"]}
    entries = [family(f"we {word} …", f"then we {word} …") for word in WORDS[:size]]
    return make_collection(name, [paper | {"licence": markup}] * size, entries)


def count_queries(client, collection):
    """In another language first, which loads the book but typesets none of these rows."""
    counts = {}
    for path in PAGES:
        address = path.format(pk=collection.pk)
        collection.raise_revision()
        body_of(client.get(address, headers={"Accept-Language": "ja"}))
        with CaptureQueriesContext(connection) as queries:
            body_of(client.get(address))
        counts[path] = len(queries)
    return counts


def test_no_pages_query_count_grows_with_its_rows(client, db):
    few = count_queries(client, make_book("Small", 2))
    many = count_queries(client, make_book("Large", 30))
    assert [page for page in many if many[page] > few[page]] == []


def test_markup_from_papers_and_curators_stays_text(client, db):
    markup = '"><xss>'
    collection = make_book(f"C{markup}", 2, markup)
    make_book("Second", 2)
    Entry.objects.update(note=markup)
    for path in [*(page for page in PAGES if "export" not in page), "/export/print/"]:
        assert "<xss>" not in body_of(client.get(path.format(pk=collection.pk))), path


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=30)
@given(text=st.text() | st.text('*…"()<>|/\\%\0 -:9a,'))
def test_any_text_in_any_field_gets_a_page(client, book, text):
    query = dict.fromkeys(["q", "page", "function", "section"], text)
    for path in ("/search/", "/corpus/", "/functions/purpose/", "/entry/so-as-to/examples/"):
        assert client.get(path, query).status_code == 200
    assert client.post("/entry/so-as-to/", {"gap": text}).status_code == 200
    assert client.post("/save/", {"add": text, "back": f"/{text}"}).status_code == 302


@pytest.mark.parametrize("number", ["0", "-1", "999", "two", "9" * 5000])
def test_a_bad_page_number_gets_the_nearest_page(client, book, number):
    for path in ("/functions/purpose/", "/corpus/"):
        assert "We heated the" in body_of(client.get(path, {"q": "water", "page": number}))


@pytest.mark.parametrize(
    "path", ["/entry/none/", "/functions/none/", "/sections/other/", "/export/pdf/", "/nowhere"]
)
def test_a_missing_page_offers_a_search(client, book, path):
    response = client.get(path)
    assert response.status_code == 404
    assert 'role="search"' in response.text


def test_a_form_without_its_token_is_explained(book):
    response = Client(enforce_csrf_checks=True).post("/save/")
    assert response.status_code == 403
    assert "needs cookies" in response.text


@pytest.mark.parametrize("status", [400, 403, 429, 500])
def test_an_error_page_needs_no_request_or_database(status):
    assert "Go to the home page" in render_to_string(f"{status}.html")
