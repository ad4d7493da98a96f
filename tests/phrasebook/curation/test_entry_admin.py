import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from phrasebook.curation import Rule
from phrasebook.models import Change, Entry, Sentence
from tests.factories import make_collection, publish
from tests.phrasebook.curation.helpers import act, book, catalogue, desk, entry_page

LIST = "/admin/phrasebook/entry/"
HISTORY = "/admin/phrasebook/change/"


def open_form(client, url):
    """The entry form's data, as a browser would send it back untouched."""
    form = client.get(url).context["form"]
    values = {name: form.initial.get(name, "") for name in form.fields}
    return values | {f"initial-{name}": value for name, value in values.items()} | {"act": "save"}


def save(client, url, **changes):
    return client.post(url, open_form(client, url) | changes, follow=True)


def bulk(client, action, *slugs, **data):
    keys = Entry.objects.filter(slug__in=slugs).values_list("pk", flat=True)
    data = {"_selected_action": list(keys)} | data
    return client.post(LIST, {"action": action, "index": 0} | data, follow=True)


def test_a_rewording_is_searchable_at_once_and_the_old_address_works(client, curator, collection):
    save(curator, entry_page(collection, "for-example"), text="young mice ...")
    results = client.get("/api/search", {"q": "young mice"}).json()["results"]
    assert results[0]["text"] == "young mice …"
    old = client.get(reverse("entry", args=["for-example"]), follow=True)
    assert old.status_code == 200
    assert old.redirect_chain[-1][0] == reverse("entry", args=["young-mice"])


def test_an_entry_can_be_reworded_and_judged_in_one_save(curator, collection):
    url = entry_page(collection, "for-example")
    save(curator, url, text="young mice ...", verdict="hide")
    assert "young mice …" not in book(collection)
    save(curator, entry_page(collection, "young-mice"), text="mice slept *", verdict="approve")
    assert book(collection)["mice slept …"] == ["mice slept …"]


def test_a_note_shows_on_the_site_as_text(client, curator, collection):
    save(curator, entry_page(collection, "for-example"), note="<i>Not</i> “for example that”.")
    assert "&lt;i&gt;Not&lt;/i&gt;" in client.get(reverse("entry", args=["for-example"])).text


def test_saving_does_not_overwrite_what_another_curator_changed(curator, collection):
    url = entry_page(collection, "for-example")
    data = open_form(curator, url)
    act(collection, "set_note", "for-example", "Theirs.")
    curator.post(url, data | {"function": "addition"})
    listing = catalogue(collection).by_slug["for-example"]
    assert (listing.functions, listing.note) == (["addition"], "Theirs.")


def test_a_form_opened_before_its_entry_vanished_is_still_saved(curator, collection):
    url = entry_page(collection, "for-example")
    data = open_form(curator, url)
    publish(collection, ["in order to …"])
    assert "no entry" in curator.post(url, data | {"note": "Kept."}, follow=True).text
    publish(collection)
    assert catalogue(collection).by_slug["for-example"].note == "Kept."


@pytest.mark.parametrize("text", ["", "… , …", "x" * 201, "a\x07b"])
def test_an_unusable_wording_is_refused(curator, collection, text):
    assert save(curator, entry_page(collection, "for-example"), text=text).context["form"].errors
    assert not Change.objects.exists()


def test_an_entrys_address_survives_a_new_run(curator, collection):
    publish(collection)
    page = curator.get(entry_page(collection, "so-as-to"), follow=True)
    assert page.context["entry"].slug == "in-order-to"


@pytest.mark.parametrize("address", ["999999", "9" * 30, "999/for-example", "x/y/z"])
def test_an_address_of_no_entry_leads_to_the_list(curator, collection, address):
    page = curator.get(f"{LIST}{address}/change/", follow=True)
    assert "Search for its wording" in page.text


@pytest.mark.parametrize(
    ("data", "heading", "wordings"),
    [
        ({"act": "split", "wordings": "so-as-to"}, "so as to …", 1),
        ({"act": "drop", "wordings": "so-as-to"}, "in order to …", 1),
        ({"act": "lead", "wordings": "so-as-to"}, "so as to …", 2),
        ({"act": "merge", "other": "For example"}, "in order to …", 3),
    ],
)
def test_a_family_can_be_rearranged(curator, collection, data, heading, wordings):
    curator.post(entry_page(collection, "in-order-to"), data)
    assert len(book(collection)[heading]) == wordings


@pytest.mark.parametrize(
    "data",
    [
        {"act": "split"},
        {"act": "split", "wordings": ["so-as-to", "in-order-to"]},
        {"act": "merge", "other": "no such entry"},
        {"act": "merge", "other": "so as to"},
        {"act": "example", "sentence": "999999", "choice": "pinned"},
        {"act": "example", "sentence": "x"},
    ],
)
def test_an_act_that_cannot_be_done_says_why(curator, collection, data):
    page = curator.post(entry_page(collection, "in-order-to"), data, follow=True)
    assert [message.level_tag for message in page.context["messages"]] == ["error"]
    assert not Change.objects.exists()


def test_a_hidden_example_leaves_the_site(client, curator, collection):
    url = reverse("entry", args=["in-order-to"])
    assert "We heated the seeds" in client.get(url).text
    data = {"act": "example", "choice": "hidden"}
    data["sentence"] = Sentence.objects.get(text__startswith="We heated").pk
    curator.post(entry_page(collection, "in-order-to"), data)
    assert "We heated the seeds" not in client.get(url).text


def test_a_hidden_wording_has_no_page(client, collection):
    act(collection, "drop", ["so-as-to"])
    assert client.get(reverse("entry", args=["so-as-to"])).status_code == 404
    assert "so as to" not in client.get(reverse("entry", args=["in-order-to"])).text.lower()


def test_adding_an_expression_shows_its_evidence_or_says_there_is_none(curator, collection):
    def add(text):
        return curator.post(desk("add", collection), {"text": text, "function": "aim"}, follow=True)

    assert "<mark>we used</mark> nets" in add("we used *").text
    assert "No paper in" in add("it stands to reason that *").text


def test_rules_can_be_made_replaced_and_removed(curator, collection):
    url = desk("rules", collection)
    curator.post(url, {"avoid": "in the other hand", "write": "however"})
    curator.post(url, {"avoid": "in the other hand", "write": "on the other hand"})
    assert catalogue(collection).rules == [Rule("in the other hand", "on the other hand")]
    assert "on the other hand</strong>" in curator.get(url).text
    curator.post(url, {"remove": "in the other hand"})
    assert catalogue(collection).rules == []


def test_bulk_actions_hide_relabel_and_merge(curator, collection):
    bulk(curator, "hide", "in-order-to", "in-this-paper-we-propose")
    bulk(curator, "merge", "for-example", "on-the-other-hand")
    bulk(curator, "relabel", "on-the-other-hand", function="addition")
    assert len(book(collection)) == 3
    assert catalogue(collection).by_slug["for-example"].functions == ["addition"]


def test_a_bulk_action_on_a_list_from_an_older_run_says_so(curator, collection):
    old = Entry.objects.first().pk
    publish(collection)
    assert "choose again" in bulk(curator, "hide", _selected_action=[old]).text


@pytest.mark.parametrize(
    ("query", "count"),
    [("q=So+as", 1), ("q=reason+for+*+is", 1), ("function=hedging", 1), ("review=unchecked", 5)],
)
def test_the_list_can_be_searched_and_filtered(curator, collection, query, count):
    act(collection, "set_status", ["for-example"], "published")
    assert curator.get(f"{LIST}?{query}").context["cl"].result_count == count


@pytest.mark.parametrize("url", [LIST, HISTORY])
def test_a_lists_queries_do_not_grow_with_its_rows(curator, collection, url):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert curator.get(url).status_code == 200
        return len(captured)

    act(collection, "drop", ["so-as-to"])
    before = queries()
    act(make_collection("Other"), "drop", ["so-as-to"])
    assert queries() == before


def test_history_names_the_curator_and_can_undo_and_redo(curator, collection):
    bulk(curator, "hide", "for-example")
    change = Change.objects.get()
    assert (change.author, change.summary) == ("kim", "Hid “for example, …”")
    assert "undone by kim" in curator.post(f"{HISTORY}{change.pk}/undo/", follow=True).text
    assert "for example, …" in book(collection)
    curator.post(f"{HISTORY}{change.pk}/redo/")
    assert "for example, …" not in book(collection)
