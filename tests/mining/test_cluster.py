"""With a real PostgreSQL and a real Redis, which these tests cut off by closing a relay."""

import os
import socket
import threading
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.utils import timezone
from rq import Worker

from mining.intake import files
from mining.models import Parse
from mining.runs import jobs, lifecycle
from mining.runs.cluster import help_with, queue
from phrasebook.models import Collection, Run
from tests.mining.paused import go_on, kill_all, paused_at, started, wait_for
from tests.mining.shelves import book_of, jsonl, mine, write_shelf

REDIS = os.environ.get("PHRASEBOOK_TEST_REDIS_URL")
PAPERS = range(150)

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(
        not REDIS or connection.vendor != "postgresql",
        reason="needs PHRASEBOOK_TEST_DATABASE_URL and PHRASEBOOK_TEST_REDIS_URL",
    ),
]


class Relay:
    """Passes connections on to a server, unless it is cut."""

    def __init__(self, url, default_port):
        parts = urlsplit(url)
        self._server = (parts.hostname, parts.port or default_port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._open, self.is_cut = [], False
        user, at, _ = parts.netloc.rpartition("@")
        address = f"{user}{at}127.0.0.1:{self._listener.getsockname()[1]}"
        self.url = parts._replace(netloc=address).geturl()
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self.is_cut = True
        while self._open:
            with suppress(OSError), self._open.pop() as end:
                end.shutdown(socket.SHUT_RDWR)

    def mend(self):
        self.is_cut = False

    def close(self):
        self.cut()
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if self.is_cut:
                    near.close()
                    continue
                far = socket.create_connection(self._server)
                self._open += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._pump, args=ends, daemon=True).start()

    def _pump(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)


@pytest.fixture
def redis(settings):
    """A relay to Redis, with the site set to use it and nothing left in its queue."""
    relay = Relay(REDIS, 6379)
    settings.REDIS_URL = relay.url
    settings.RQ_QUEUES = {"default": {"URL": relay.url}}
    queue().empty()
    for worker in Worker.all(queue=queue()):
        worker.register_death()
    yield relay
    relay.close()


@pytest.fixture
def rq_workers(redis, tmp_path):
    @contextmanager
    def rq_workers(count):
        with ExitStack() as stack:
            workers = [
                stack.enter_context(
                    started(
                        *("manage.py", "rqworker", "--verbosity", "0"),
                        REDIS_URL=REDIS,
                        PHRASEBOOK_DATA=str(tmp_path / f"machine-{number}"),
                        PHRASEBOOK_WORKERS="1",
                    )
                )
                for number in range(count)
            ]
            wait_for(lambda: Worker.count(queue=queue()) == count)
            yield workers

    return rq_workers


def shelf_of(papers):
    collection = Collection.objects.create(name="Shelf")
    for first in papers[::10]:
        files.upload(collection, f"{first}.jsonl", jsonl(range(first, first + 10)))
    return collection


def outcome_of(run):
    wait_for(lambda: not lifecycle.active_runs(run.collection_id).exists())
    run.refresh_from_db()
    return run.state


def helping():
    current = [worker.get_current_job() for worker in Worker.all(queue=queue())]
    return [job for job in current if job and job.func is help_with]


def test_two_workers_with_their_own_folders_give_the_book_of_one_process(
    rq_workers, settings, tmp_path, monkeypatch
):
    collection = shelf_of(PAPERS)
    with rq_workers(2):
        run = jobs.start(collection, {})
        wait_for(helping)
        [help_job] = helping()
        assert outcome_of(run) == "done"
        wait_for(lambda: help_job.return_value(refresh=True) is not None)
    assert help_job.return_value() > 0

    settings.REDIS_URL = ""
    monkeypatch.setenv("PHRASEBOOK_WORKERS", "1")
    Parse.objects.all().delete()
    mine(write_shelf(tmp_path / "shelf.jsonl", PAPERS), collection="Alone")
    assert book_of(collection) == book_of(Collection.objects.get(name="Alone"))


def test_one_worker_is_enough_and_a_run_is_retried_once_redis_is_back(redis, rq_workers):
    collection = shelf_of(range(30))
    redis.cut()
    run = jobs.start(collection, {})
    assert outcome_of(run) == "failed"
    assert "Redis cannot be reached" in run.error
    redis.mend()
    with rq_workers(1):
        assert outcome_of(jobs.start(collection, {})) == "done"


def test_a_run_waits_for_a_worker_only_while_redis_has_its_job(redis):
    run = jobs.start(shelf_of(range(10)), {})
    Run.objects.update(last_seen=timezone.now() - timedelta(hours=1))
    lifecycle.close_dead_run(run.collection_id)
    assert Run.objects.get().state == "waiting"
    queue().empty()
    lifecycle.close_dead_run(run.collection_id)
    assert Run.objects.get().state == "failed"


@pytest.mark.parametrize("fault", ["a worker is killed", "Redis is lost"])
def test_a_run_does_the_rest_itself_when(fault, redis, rq_workers, tmp_path):
    shelf = write_shelf(tmp_path / "shelf.jsonl", PAPERS)
    site = {"REDIS_URL": redis.url, "PHRASEBOOK_WORKERS": "1"}
    with rq_workers(1) as [worker], paused_at("Parsing", shelf, steps=1, **site) as run:
        wait_for(helping)
        redis.cut() if "Redis" in fault else kill_all(worker)
        assert "150 papers read" in go_on(run)


def test_a_run_that_loses_postgresql_says_so_and_is_retried_without_parsing(tmp_path):
    mine(write_shelf(tmp_path / "shelf.jsonl"))
    collection = Collection.objects.get()
    book = book_of(collection)
    relay = Relay(os.environ["DATABASE_URL"], 5432)
    more = write_shelf(tmp_path / "more.jsonl", [20])
    with paused_at("Publishing", more, DATABASE_URL=relay.url) as run:
        relay.close()
        [line] = go_on(run).splitlines()
    assert "The database failed" in line
    assert book_of(collection) == book
    wait_for(
        lambda: lifecycle.close_dead_run(collection.pk) or not lifecycle.active_runs(collection.pk)
    )
    parses = set(Parse.objects.values_list("pk", flat=True))
    assert "21 papers" in mine()[0]
    assert set(Parse.objects.values_list("pk", flat=True)) == parses
