import pytest
from django.test import Client

from tests.factories import make_collection


@pytest.fixture(autouse=True)
def collection(db):
    return make_collection()


def test_search_gives_the_wording_that_matched(client):
    assert client.get("/api/search", {"q": "so as to", "limit": 1}).json() == {
        "results": [
            {
                "text": "so as to …",
                "variants": ["in order to …", "so as to …"],
                "functions": ["purpose"],
                "url": "/entry/so-as-to/",
            }
        ]
    }


def test_search_says_what_it_searched_for_instead(client):
    answer = client.get("/api/search", {"q": "in the other hand"}).json()
    assert answer["searched_for"] == "on the other hand"


def test_an_empty_query_has_no_results_and_a_reason(client):
    answer = client.get("/api/search").json()
    assert answer["results"] == [] and answer["problem"]


@pytest.mark.parametrize(
    "bad",
    [{"limit": "x"}, {"limit": 0}, {"limit": "9" * 5000}, {"function": "x"}, {"section": "x"}],
)
def test_a_bad_parameter_is_named(client, bad):
    response = client.get("/api/search", {"q": "purpose"} | bad)
    assert response.status_code == 400
    assert response.json()["error"].startswith(*bad)


def test_a_private_collection_answers_only_those_signed_in(client, admin_client):
    make_collection("Secret", [["We use zorblaxine."]], ["use zorblaxine"], public=False)
    for path in ("search?q=zorblax", "entry/use-zorblaxine", "corpus?q=use+*", "functions/purpose"):
        assert b"zorblaxine" in admin_client.get(f"/api/{path}").content
        assert b"zorblaxine" not in client.get(f"/api/{path}").content
    assert client.get("/api/collections").json() == {"collections": [{"name": "Biology"}]}
    private, absent = (client.get("/api/search", {"collection": name}) for name in ("Secret", "X"))
    assert (private.status_code, private.content) == (404, absent.content)


def test_functions_are_listed_with_their_counts(client):
    purpose = client.get("/api/functions").json()["functions"][0]
    assert (purpose["slug"], purpose["name"], purpose["entries"]) == (
        "purpose",
        "State a purpose",
        1,
    )


def test_an_entry_has_its_gaps_and_marked_examples(client):
    entry = client.get("/api/entry/the-reason-for-_-is-that").json()
    assert entry["gaps"][0] == {"kind": "clause", "fillers": [{"text": "this loss", "papers": 1}]}
    [example] = entry["examples"]
    assert [example["text"][a:b] for a, b in example["words"]] == ["The reason for", "is that"]
    assert example["paper"]["licence"] == "CC BY 4.0"


@pytest.mark.parametrize("path", ["entry/nothing", "entry/%00", "functions/nothing"])
def test_what_is_not_there_is_a_json_404(client, path):
    response = client.get(f"/api/{path}")
    assert response.status_code == 404 and response.json()["error"]


def test_the_corpus_gives_lines_and_fillers(client):
    answer = client.get("/api/corpus", {"q": "paper, we *"}).json()
    assert (answer["papers"], answer["total_papers"], len(answer["lines"])) == (3, 3, 3)
    assert answer["fillers"][0]["text"] == "propose"


def test_a_draft_is_checked_without_a_token_and_never_cached():
    client = Client(enforce_csrf_checks=True)
    draft = {"text": "We ran in order to win."}
    response = client.post("/api/draft", draft, content_type="application/json")
    [mark] = response.json()["marks"]
    assert (mark["kind"], mark["text"], mark["start"]) == ("used", "in order to", 7)
    assert "no-store" in response["Cache-Control"]


@pytest.mark.parametrize("body", [b"", b"[]", b'{"text": 1}', b"\xff", b"[" * 100_000], ids=len)
def test_a_draft_that_is_not_json_text_is_refused(client, body):
    response = client.post("/api/draft", body, content_type="application/json")
    assert response.status_code == 400 and "JSON" in response.json()["error"]


def test_the_wrong_method_is_refused(client):
    assert client.post("/api/search").status_code == client.get("/api/draft").status_code == 405
