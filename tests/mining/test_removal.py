import io
import zipfile

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from mining.intake import files, removal
from mining.models import Parse
from mining.runs import jobs
from mining.runs.lifecycle import create_run
from phrasebook.models import Collection, Entry, Run, Sentence, Wording
from tests.factories import make_collection
from tests.mining.shelves import jsonl, mine, record, sentences_of, write_shelf

pytestmark = pytest.mark.django_db


def remove(collection, title):
    removal.remove_papers(collection, {collection.papers.get(title=title).pk})
    collection.refresh_from_db()


def tables_that_hold(word):
    def holds(value):
        return word.encode() in (value if isinstance(value, bytes) else str(value).encode()).lower()

    return {
        model.__name__
        for model in apps.get_models()
        if any(holds(value) for row in model._default_manager.values_list() for value in row)
    }


def test_the_counts_and_fillers_lose_the_paper_at_once():
    collection = make_collection()
    remove(collection, "Biology paper 1")
    wording = Wording.objects.get(slug="these-results-suggest-that")
    assert (wording.papers, wording.sentences, wording.sections) == (1, 1, {"discussion": 1})
    assert wording.gaps[0]["fillers"] == [["the river is clean", 1]]
    assert (wording.entry.papers, len(wording.occurrences)) == (1, 1)
    assert (collection.current_run.papers, collection.current_run.sentences) == (2, 8)
    assert tables_that_hold("seeds") == set()


def test_an_entry_goes_with_its_only_paper(client):
    collection = make_collection()
    page = reverse("entry", args=[Entry.objects.get(text__contains="reason").slug])
    assert client.get(page).status_code == 200
    remove(collection, "Biology paper 1")
    assert client.get(page).status_code == 404


def test_a_family_that_loses_its_best_wording_is_headed_by_the_next():
    collection = make_collection()
    remove(collection, "Biology paper 1")
    remove(collection, "Biology paper 2")
    assert Entry.objects.get(functions=["purpose"]).text == "so as to …"


def test_the_book_goes_with_the_last_paper():
    collection = make_collection()
    removal.remove_papers(collection, set(collection.papers.values_list("pk", flat=True)))
    assert Collection.objects.get().current_run is None
    assert not Wording.objects.exists()


def test_a_run_under_way_is_cancelled():
    collection = make_collection()
    run = Run.objects.create(collection=collection, state="running")
    remove(collection, "Biology paper 1")
    run.refresh_from_db()
    assert run.state == "cancelled"


def test_a_repeat_counts_once_the_sentence_that_it_repeated_is_gone(tmp_path):
    notice = "This work was supported by the council."
    papers = [record(n, [*sentences_of(n), notice]) for n in range(20)]
    mine(write_shelf(tmp_path / "shelf.jsonl", papers))
    counted = Sentence.objects.filter(text=notice, is_repeat=False)
    remove(Collection.objects.get(), counted.get().paper.title)
    assert counted.count() == 1


@pytest.mark.django_db(transaction=True)
def test_nothing_of_a_removed_paper_remains_even_in_its_archive(admin_client, settings):
    secret = [*sentences_of(0), "These results suggest that the quokkazine melts."]
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as members:
        members.writestr("own.jsonl", jsonl([record(0, secret, title="On quokkazine")]))
        members.writestr("others.jsonl", jsonl(range(1, 21)))
    collection = Collection.objects.create(name="Shelf")
    files.upload(collection, "papers.zip", archive.getvalue())
    jobs.mine(create_run(collection, {}).pk)
    assert "Sentence" in tables_that_hold("quokkazine")

    paper = collection.papers.get(title="On quokkazine")
    admin_client.post(reverse("admin:phrasebook_paper_delete", args=[paper.pk]), {"post": "yes"})
    admin_client.get("/admin/")  # shows the message that names it
    assert tables_that_hold("quokkazine") == set()
    assert Parse.objects.count() == collection.papers.count() == 20
    if connection.vendor == "sqlite":
        for path in settings.DATA_DIR.glob("phrasebook.sqlite3*"):
            assert b"quokkazine" not in path.read_bytes()


def test_a_removed_paper_can_be_added_again(tmp_path):
    shelf = write_shelf(tmp_path / "shelf.jsonl")
    mine(shelf)
    remove(Collection.objects.get(), "Paper 3")
    assert "1 paper read, 19 duplicates" in mine(shelf)[0]


def test_a_parse_goes_with_the_last_collection_that_holds_its_paper(admin_client, tmp_path):
    for name in ("One", "Two"):
        mine(write_shelf(tmp_path / "shelf.jsonl"), collection=name)
    for collection, parses_left in zip(Collection.objects.all(), (20, 0), strict=True):
        url = reverse("admin:phrasebook_collection_delete", args=[collection.pk])
        assert "20 papers" in admin_client.get(url).text
        admin_client.post(url, {"post": "yes"})
        assert Parse.objects.count() == parses_left
    assert tables_that_hold("shelf.jsonl") | tables_that_hold("these results") == set()
