import json
from io import StringIO

from django.core.management import call_command
from django.urls import reverse

from phrasebook.curation import Rule
from phrasebook.exports import FORMATS
from phrasebook.wordings import GAP, parts_of
from tests.factories import make_collection
from tests.phrasebook.curation.helpers import act


def exported(collection):
    output = StringIO()
    call_command("export_phrasebook", collection=collection.name, format="jsonl", stdout=output)
    return {line["text"]: line for line in map(json.loads, output.getvalue().splitlines())}


def searched(client, query):
    results = client.get(reverse("api-search"), {"q": query}).json()["results"]
    return {text for each in results for text in (each["text"], *each["variants"])}


def test_the_exports_evidence_stays_true_after_curation(collection):
    act(collection, "reword", "these-results-suggest-that", "… suggest that …")
    act(collection, "reword", "in-order-to", "… in order to …")
    act(collection, "merge", ["for-example", "on-the-other-hand"])
    act(collection, "add", "we used …", ["method"])
    entries = exported(collection)
    assert entries.keys() >= {"… suggest that …", "… in order to …", "we used …"}
    for entry in entries.values():
        for text in (entry["text"], *entry["variants"]):
            fixed = [part for part in parts_of(text) if part != GAP]
            assert any(all(part in each.lower() for part in fixed) for each in entry["examples"])


def test_hiding_takes_a_wording_out_of_a_search_that_just_found_it(client, collection):
    assert "so as to …" in searched(client, "so as to")
    act(collection, "drop", ["so-as-to"])
    assert "so as to …" not in searched(client, "so as to") | searched(client, "purpose")


def test_an_expression_that_no_paper_uses_has_its_pages_and_is_exported(client, collection):
    act(collection, "add", "it stands to reason that …", ["reason"])
    urls = [reverse(name, args=["it-stands-to-reason-that"]) for name in ("entry", "examples")]
    urls += [reverse("export", args=[name]) for name in FORMATS]
    for url in [*urls, reverse("function", args=["reason"])]:
        assert "stands to reason" in client.get(url).getvalue().decode()


def test_a_rule_advises_in_search_and_in_the_draft_check(client, collection):
    act(collection, "set_rule", Rule("lots of", "many", "Too informal."))
    assert "Too informal." in client.get(reverse("search"), {"q": "lots of"}).text
    assert "Too informal." in client.post(reverse("draft"), {"draft": "We saw lots of fish."}).text


def test_an_entry_hidden_in_one_collection_shows_only_the_others_sentences(client, collection):
    make_collection("Other", [["For example, salt dissolves."]], ["for example, …"])
    act(collection, "set_status", ["for-example"], "hidden")
    page = client.get(reverse("entry", args=["for-example"])).text
    assert "salt dissolves" in page
    assert "young mice" not in page
