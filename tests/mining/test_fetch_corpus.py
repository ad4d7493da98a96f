import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.core.management import CommandError

from mining.sources import europepmc
from phrasebook.models import Collection
from tests.mining.shelves import mine, sentences_of, write_shelf

pytestmark = pytest.mark.django_db


class EuropePMC(BaseHTTPRequestHandler):
    """Twenty open papers, after one that is not."""

    def do_GET(self):
        status, body = 200, ""
        if self.path.startswith("/search"):
            licences = ["cc by-nc", *["cc by"] * 20]
            records = [{"pmcid": f"PMC{n}", "license": each} for n, each in enumerate(licences)]
            body = json.dumps({"resultList": {"result": records}})
        elif len(self.server.sent) == self.server.fails_after:
            status = 503
        else:
            number = int(self.path.split("/")[1].removeprefix("PMC"))
            self.server.sent.append(number)
            body = f"<article><body><p>{' '.join(sentences_of(number))}</p></body></article>"
        self.send_response(status)
        self.send_header("Retry-After", "3600")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setattr(europepmc, "INTERVAL", 0)
    with ThreadingHTTPServer(("127.0.0.1", 0), EuropePMC) as server:
        server.sent, server.fails_after = [], None
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def fetch(service, *arguments, query=("europepmc", "coral")):
    mirror = f"http://127.0.0.1:{service.server_port}"
    return mine(*query, "--base-url", mirror, *arguments, command="fetch_corpus")


def test_a_query_becomes_a_public_book_whose_papers_keep_their_licence(service):
    out, err = fetch(service)
    assert "20 papers read, 0 duplicates, 1 skipped" in out
    assert "PMC0.xml: its licence is not open" in err
    collection = Collection.objects.get(is_public=True, current_run__papers=20)
    assert set(collection.papers.values_list("licence", flat=True)) == {"CC BY"}


def test_an_interrupted_fetch_goes_on_where_it_stopped(service):
    service.fails_after = 7
    with pytest.raises(CommandError, match="Fetching from Europe PMC stopped"):
        fetch(service)
    assert not Collection.objects.get().is_public
    service.fails_after = None
    assert "(public): 20 papers" in fetch(service)[0]
    assert service.sent == list(range(1, 21))


def test_private_keeps_a_new_collection_private(service):
    assert "(private): 15 papers" in fetch(service, "--private", "--limit", 15)[0]


def test_a_private_collection_stays_private(service, tmp_path):
    mine(write_shelf(tmp_path / "own.jsonl", range(30, 50)))
    assert "(private): 22 papers" in fetch(service, "--limit", 2)[0]


@pytest.mark.parametrize(
    ("query", "complaint"),
    [
        (["acl", "emnlp", "--years", "2023-2020"], "Write years as"),
        (["europepmc", "coral", "--years", "2020"], "put the years in the query"),
        (["europepmc", " "], "not empty"),
        (["europepmc", "coral", "--limit", "0"], "whole number"),
    ],
)
def test_a_bad_query_gets_one_line_and_leaves_no_collection(service, query, complaint):
    with pytest.raises(CommandError, match=complaint):
        fetch(service, query=query)
    assert not Collection.objects.exists()
