"""Whatever happens to a run, readers have a whole book, and a retry does not parse again."""

import signal
import sys
import threading
from contextlib import contextmanager
from datetime import timedelta

import psutil
import pytest
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from mining import pipeline
from mining.intake import files, removal
from mining.models import Parse
from mining.runs import jobs, lifecycle
from phrasebook.curation.editing import editing
from phrasebook.models import Collection, Entry, Run, Wording
from tests.mining.paused import COMMITTING, PUBLISHED, go_on, paused_at, wait_for
from tests.mining.shelves import book_of, jsonl, mine, write_shelf

pytestmark = pytest.mark.django_db(transaction=True)
SLUG = "these-results-suggest-that"


@pytest.fixture
def shelf(tmp_path):
    mine(write_shelf(tmp_path / "shelf.jsonl"))
    return Collection.objects.get()


@pytest.fixture
def more(tmp_path):
    return write_shelf(tmp_path / "more.jsonl", range(20, 25))


def write_note(collection):
    with editing(collection, "curator") as edit:
        edit.set_note(SLUG, "Hedges a claim.")


def shown(collection):
    """The papers that one entry claims, and its note."""
    collection.refresh_from_db()
    entry = collection.current_run.entries.get(wordings__slug=SLUG)
    return entry.papers, entry.note


def parse_ids():
    return set(Parse.objects.values_list("pk", flat=True))


def last_state(collection):
    def has_ended():
        lifecycle.close_dead_run(collection.pk)
        return not lifecycle.active_runs(collection.pk).exists()

    wait_for(has_ended, seconds=20)
    return collection.runs.order_by("pk").last().state


@pytest.mark.parametrize(
    ("moment", "steps"),
    [
        ("Reading", 1),
        ("Parsing", 1),
        ("Building trees", 0),
        ("Publishing", 0),
        (COMMITTING, 0),
        (PUBLISHED, 0),
    ],
)
def test_a_killed_run_leaves_a_whole_book_and_the_next_goes_on(shelf, more, moment, steps):
    write_note(shelf)
    book = book_of(shelf)
    with paused_at(moment, more, steps=steps) as run:
        run.kill()
    if moment == PUBLISHED:
        assert (last_state(shelf), shown(shelf)) == ("done", (25, "Hedges a claim."))
    else:
        assert (last_state(shelf), book_of(shelf)) == ("failed", book)
    parsed = parse_ids()
    mine(more)
    assert shown(shelf) == (25, "Hedges a claim.")
    assert parsed <= parse_ids()
    assert len(parse_ids()) == 25
    assert not Wording.objects.exclude(run=shelf.current_run).exists()


@pytest.mark.parametrize(("stage", "papers"), [("Reading", 25), ("Parsing", 70)])
def test_a_run_outlives_its_killed_workers(tmp_path, stage, papers):
    path = write_shelf(tmp_path / "shelf.jsonl", range(papers))
    with paused_at(stage, path, steps=1, PHRASEBOOK_WORKERS="1") as run:
        children = psutil.Process(run.pid).children()
        [worker] = [each for each in children if "spawn_main" in " ".join(each.cmdline())]
        worker.kill()
        assert f"{papers} papers read, 0 duplicates, 0 skipped" in go_on(run)


def test_a_second_run_is_refused_and_the_first_goes_on(shelf, more):
    with paused_at("Building trees", more) as run:
        with pytest.raises(CommandError, match="being mined already"):
            mine()
        go_on(run)
    assert shown(shelf) == (25, "")


def test_a_run_cancelled_at_the_last_moment_publishes_nothing(shelf, more, monkeypatch):
    publish = pipeline.publish
    monkeypatch.setattr(
        pipeline, "publish", lambda *all: (lifecycle.cancel(shelf.pk), publish(*all))
    )
    with pytest.raises(CommandError, match="cancelled"):
        mine(more, "--public")
    assert (shown(shelf), shelf.is_public) == ((20, ""), False)
    assert not Entry.objects.exclude(run=shelf.current_run).exists()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_cancels_the_run_in_one_line(shelf, more):
    with paused_at("Parsing", more) as run:
        run.send_signal(signal.SIGINT)
        [line] = go_on(run).splitlines()
    assert "cancelled" in line
    assert last_state(shelf) == "cancelled"


def test_a_paper_removed_during_a_run_does_not_come_back(shelf, more):
    with paused_at("Publishing", more) as run:
        removal.remove_papers(shelf, {shelf.papers.get(title="Paper 0").pk})
        assert "cancelled" in go_on(run)
    assert shown(shelf) == (19, "")


@pytest.mark.parametrize("moment", ["Publishing", COMMITTING])
def test_what_a_curator_saves_during_a_publish_is_in_the_new_book(shelf, more, moment):
    curator = threading.Thread(target=lambda: (write_note(shelf), connection.close()))
    with paused_at(moment, more) as run:
        curator.start()
        curator.join(timeout=0.5)  # Inside the last transaction, it waits for the run.
        assert shown(Collection.objects.get())[0] == 20
        go_on(run)
    curator.join()
    assert shown(shelf) == (25, "Hedges a claim.")


@contextmanager
def full_disk():
    """The database refuses to grow, with the error that it gives when its disk is full."""
    if connection.vendor == "sqlite":
        fill = ["VACUUM", "PRAGMA max_page_count = 1"]
        free = "PRAGMA max_page_count = 1073741823"
    else:
        fill = [
            """CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE
            disk_full USING MESSAGE = 'could not extend file: No space left on device'; END $$""",
            *(
                f"CREATE TRIGGER no_space BEFORE INSERT ON {table} EXECUTE FUNCTION no_space()"
                for table in ("phrasebook_sentence", "phrasebook_wording")
            ),
        ]
        free = "DROP FUNCTION no_space CASCADE"
    with connection.cursor() as cursor:
        for statement in fill:
            cursor.execute(statement)
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute(free)


@pytest.mark.parametrize("new_papers", [range(20, 60), []], ids=["reading", "publishing"])
def test_a_full_disk_is_named_and_the_old_book_stays(shelf, tmp_path, new_papers):
    paths = [write_shelf(tmp_path / "more.jsonl", new_papers)] if new_papers else []
    book = book_of(shelf)
    with full_disk(), pytest.raises(CommandError, match="The disk is full"):
        mine(*paths)
    assert (last_state(shelf), book_of(shelf)) == ("failed", book)
    mine(*paths)
    assert shown(shelf) == (20 + len(new_papers), "")


def test_a_run_whose_process_never_starts_does_not_wait_for_ever():
    collection = Collection.objects.create(name="Shelf")
    lifecycle.create_run(collection, {})
    Run.objects.update(last_seen=timezone.now() - timedelta(minutes=2))
    assert last_state(collection) == "failed"


def test_without_redis_a_background_process_does_the_run():
    collection = Collection.objects.create(name="Shelf")
    files.upload(collection, "shelf.jsonl", jsonl(range(20)))
    jobs.start(collection, {})
    wait_for(lambda: not lifecycle.active_runs(collection.pk).exists())
    assert shown(collection) == (20, "")
