import pytest
from django.contrib.auth.models import Permission, User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from mining.models import File, ReportLine
from mining.runs import jobs
from mining.runs.locks import mining_lock
from phrasebook.models import Collection, Paper, Run
from tests.factories import add_paper, make_collection
from tests.mining.shelves import jsonl

ADD = "/admin/phrasebook/collection/add/"
SCRIPT = {"Accept": "application/json"}


@pytest.fixture(autouse=True)
def no_background_process(monkeypatch):
    monkeypatch.setattr(jobs, "_detach", lambda run: None)


@pytest.fixture
def shelf(db):
    return make_collection(public=False)


def page_of(collection):
    return reverse("admin:phrasebook_collection_change", args=[collection.pk])


def press(client, collection, action, **fields):
    response = client.post(page_of(collection), {"action": action, **fields}, follow=True)
    collection.refresh_from_db()
    return response.text


def upload(number):
    return SimpleUploadedFile(f"{number}.jsonl", jsonl([number]))


def test_a_new_collection_keeps_its_files_and_waits_to_be_mined(admin_client):
    response = admin_client.post(ADD, {"name": "化学", "files": [upload(1), upload(2)]})
    collection = Collection.objects.get(name="化学", is_public=False)
    assert response.url == page_of(collection)
    assert collection.uploads.count() == 2
    assert not collection.runs.get(state="waiting").options["public"]


def test_the_script_sends_a_folder_in_parts_with_its_paths(admin_client):
    part = {"name": "Shelf", "action": "keep", "files": [upload(1)], "path": ["a/b/1.jsonl"]}
    url = admin_client.post(ADD, part, headers=SCRIPT).json()["url"]
    assert Collection.objects.get().uploads.get().name == "a/b/1.jsonl"
    assert not Run.objects.exists()
    admin_client.post(url, {"action": "mine"}, headers=SCRIPT)
    assert Run.objects.get().state == "waiting"


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"name": "Biology"}, "of that name already"),
        ({"name": " "}, "required"),
        ({"name": "New", "venue": "acl", "years": "last year"}, "Write years as"),
        ({"name": "New", "venue": "acl", "query": "fish"}, "one at a time"),
    ],
)
def test_a_bad_form_says_why_and_makes_nothing(admin_client, shelf, fields, complaint):
    assert complaint in admin_client.post(ADD, fields).text
    assert complaint in admin_client.post(ADD, fields, headers=SCRIPT).json()["error"]
    assert Collection.objects.count() == 1


def test_a_collection_of_fetched_papers_alone_is_to_be_public(admin_client):
    admin_client.post(ADD, {"name": "Fish", "query": "zebrafish", "limit": 5})
    options = Run.objects.get().options
    assert options["fetch"] == {"source": "europepmc", "query": "zebrafish", "limit": 5}
    assert options["public"]


def test_own_files_keep_a_fetched_collection_private_through_a_retry(admin_client):
    admin_client.post(ADD, {"name": "Fish", "query": "zebrafish"})
    collection = Collection.objects.get()
    press(admin_client, collection, "cancel")
    press(admin_client, collection, "keep", files=[upload(1)])
    press(admin_client, collection, "retry")
    assert not collection.runs.get(state="waiting").options["public"]


def test_fetching_into_a_private_collection_leaves_it_private(admin_client, shelf):
    press(admin_client, shelf, "mine", query="zebrafish")
    assert not shelf.runs.get(state="waiting").options["public"]


def test_the_page_shows_the_stage_of_a_run_that_is_alive(admin_client, shelf):
    Run.objects.create(collection=shelf, state="running", stage="Parsing", steps=90, steps_done=7)
    lock = mining_lock(shelf.pk)
    lock.take()
    try:
        assert "7 of 90" in admin_client.get(page_of(shelf)).text
    finally:
        lock.release()
    assert "The run failed" in admin_client.get(page_of(shelf)).text


def test_a_second_run_is_refused_but_its_files_are_kept(admin_client, shelf):
    press(admin_client, shelf, "mine")
    assert "being mined already" in press(admin_client, shelf, "mine", files=[upload(1)])
    assert shelf.uploads.count() == 1


def test_a_cancelled_run_is_retried_with_its_options(admin_client, shelf):
    press(admin_client, shelf, "mine", method="paper", min_support=7)
    assert "was cancelled" in press(admin_client, shelf, "cancel")
    press(admin_client, shelf, "retry")
    options = shelf.runs.get(state="waiting").options
    assert (options["method"], options["min_support"]) == ("paper", 7)


def test_waiting_files_can_be_taken_back(admin_client, shelf):
    assert "1 file waits" in press(admin_client, shelf, "keep", files=[upload(1)])
    press(admin_client, shelf, "forget-waiting")
    assert not shelf.uploads.exists()


def test_the_report_gives_the_cause_and_keeps_markup_as_text(admin_client, shelf):
    file = File.objects.create(collection=shelf, name="x")
    file.lines.create(position=0, name="<i>a</i>.pdf", outcome="skipped", reason="it is scanned")
    report = reverse("admin:mining_reportline_changelist")
    for url in (page_of(shelf), f"{report}?file__collection__id__exact={shelf.pk}"):
        page = admin_client.get(url).text
        assert "&lt;i&gt;a&lt;/i&gt;.pdf" in page
        assert "is scanned" in page


def test_a_collection_is_made_public_and_private_again(admin_client, client, shelf):
    site = reverse("collection", args=[shelf.pk])
    press(admin_client, shelf, "make-public")
    assert client.get(site).status_code == 200
    press(admin_client, shelf, "make-private")
    assert client.get(site).status_code == 404


def test_the_class_link_works_until_it_is_revoked(admin_client, client, shelf):
    site = reverse("collection", args=[shelf.pk])
    page = press(admin_client, shelf, "make-link")
    link = reverse("share", args=[shelf.share_token])
    assert link in page
    client.get(link)
    assert client.get(site).status_code == 200
    press(admin_client, shelf, "revoke-link")
    assert client.get(site).status_code == 404


def test_a_collection_is_renamed(admin_client, shelf):
    press(admin_client, shelf, "rename", name="Zoology")
    assert shelf.name == "Zoology"


def test_a_papers_details_are_corrected_but_its_link_stays_http(admin_client, shelf):
    paper = shelf.papers.first()
    url = reverse("admin:phrasebook_paper_change", args=[paper.pk])
    assert "must start with" in admin_client.post(url, {"title": "T", "url": "ftp://a.org"}).text
    admin_client.post(url, {"title": "Seeds", "authors": "A. Ito\r\n\r\nB. Li"})
    assert Paper.objects.get(title="Seeds").authors == ["A. Ito", "B. Li"]


def test_staff_with_every_permission_cannot_touch_papers_or_runs(client, shelf):
    staff = User.objects.create(username="staff", is_staff=True)
    staff.user_permissions.set(Permission.objects.all())
    client.force_login(staff)
    paper = shelf.papers.first().pk
    for url in [
        ADD,
        page_of(shelf),
        reverse("admin:phrasebook_collection_changelist"),
        reverse("admin:phrasebook_collection_delete", args=[shelf.pk]),
        reverse("admin:phrasebook_paper_changelist"),
        reverse("admin:phrasebook_paper_delete", args=[paper]),
        reverse("admin:mining_reportline_changelist"),
    ]:
        assert client.get(url).status_code == 403
        assert client.post(url, {"action": "mine", "post": "yes"}).status_code == 403


@pytest.mark.parametrize(
    "model", ["phrasebook_collection", "phrasebook_paper", "mining_reportline"]
)
def test_a_list_makes_no_query_for_each_row(admin_client, shelf, model):
    def queries():
        collection = Collection.objects.create(name=f"Shelf {Collection.objects.count()}")
        file = collection.files.create(name="a.pdf")
        ReportLine.objects.create(file=file, position=0, paper=add_paper(collection, ["A b c."]))
        with CaptureQueriesContext(connection) as captured:
            assert admin_client.get(reverse(f"admin:{model}_changelist")).status_code == 200
        return len(captured)

    assert queries() == queries()
