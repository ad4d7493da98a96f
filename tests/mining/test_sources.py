"""The two services, as mocks on loopback. Time is simulated, so back-off costs nothing."""

import gzip
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import pairwise
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest

from mining.papers import Skipped
from mining.sources import anthology, europepmc, web
from phrasebook.errors import UserError
from tests.mining.readers.samples import PAPER_PDF, PROSE, WHOLE, jats, only, paragraphs


@pytest.fixture
def service(monkeypatch):
    """`answers` has, for each path or cursor, the statuses and bodies to give in turn."""
    mock = SimpleNamespace(answers={}, requests=[], now=0.0)

    def sleep(seconds):
        mock.now += seconds

    monkeypatch.setattr(web, "time", SimpleNamespace(sleep=sleep, monotonic=lambda: mock.now))
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            query = parse_qs(url.query)
            key = query.get("cursorMark", [url.path])[0]
            mock.requests.append(SimpleNamespace(key=key, query=query, time=mock.now))
            turns = mock.answers.get(key, [404])
            answer = turns.pop(0) if len(turns) > 1 else turns[0]
            self.send_response(answer if isinstance(answer, int) else 200)
            if answer == 429:
                self.send_header("Retry-After", "30")
            self.end_headers()
            self.wfile.write(b"" if isinstance(answer, int) else answer)

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        mock.url = f"http://127.0.0.1:{server.server_port}"
        yield mock
        server.shutdown()


def page(records, **more):
    return [json.dumps({"resultList": {"result": records}, **more}).encode()]


@pytest.fixture
def pmc(service):
    first = [
        {"pmcid": "PMC1", "license": "cc by"},
        {"id": "7"},
        {"pmcid": "PMC2", "license": "cc by-nc"},
    ]
    service.answers = {
        "*": page(first, nextCursorMark="A+b/="),
        "A+b/=": page([{"pmcid": "PMC3", "license": "cc0"}]),
        **{f"/PMC{number}/fullTextXML": [jats(f"<p>{PROSE}</p>").encode()] for number in (1, 2, 3)},
    }
    service.fetch = lambda limit=9, have=(): list(
        europepmc.fetch("a OR b", limit, have, service.url)
    )
    return service


def test_europe_pmc_follows_pages_and_takes_only_open_full_texts(pmc):
    first, bare, closed, last = pmc.fetch()
    assert "no full text" in bare.reason
    assert "not open" in closed.reason
    assert [only(*x).licence for x in (first, last)] == ["CC BY", "CC0"]
    assert paragraphs(only(*first)) == [PROSE]
    assert pmc.requests[0].query["query"][0].startswith("(a OR b) AND OPEN_ACCESS:Y")


def test_requests_keep_under_500_a_minute(pmc):
    pmc.fetch()
    assert min(b.time - a.time for a, b in pairwise(pmc.requests)) >= 60 / 500


def test_a_second_fetch_goes_on_where_the_first_stopped(pmc):
    [first] = pmc.fetch(limit=1)
    assert pmc.fetch(limit=2, have={first.name})[-1].name == "PMC3.xml"
    assert [request.key for request in pmc.requests].count("/PMC1/fullTextXML") == 1


def test_a_busy_service_is_retried_after_growing_pauses_or_the_one_it_asks_for(pmc):
    pmc.answers["*"][:0] = [503, 503, 429]
    assert pmc.fetch(limit=1)[0].name == "PMC1.xml"
    assert [b.time - a.time for a, b in pairwise(pmc.requests[:4])] == [1, 2, 30]


def test_a_missing_paper_is_skipped_and_the_rest_fetched(pmc):
    del pmc.answers["/PMC1/fullTextXML"]
    missing, *_, last = pmc.fetch()
    assert (missing, last.name) == (
        Skipped("PMC1.xml", "the server answered 404 Not Found"),
        "PMC3.xml",
    )


@pytest.mark.parametrize(
    ("answer", "message"), [([500], "500"), ([b"<html>"], "not a list"), (page([]), "broader")]
)
def test_a_failed_search_says_why(pmc, answer, message):
    pmc.answers["*"] = answer
    with pytest.raises(UserError, match=message):
        pmc.fetch()


@pytest.fixture
def acl(service):
    ours = "Association for Computational Linguistics"
    papers = {"2021.emnlp-main.1": ours, "D15-1001": ours, "P15-1001": ours, "L16-1001": "ELRA"}
    entries = [
        f'@inproceedings{{k,\n title = "On {name}",\n publisher = "{publisher}",\n'
        f' url = "https://aclanthology.org/{name}/",\n}}\n'
        for name, publisher in papers.items()
    ]
    service.answers = {f"/{name}.pdf": [PAPER_PDF] for name in papers}
    service.answers["/anthology+abstracts.bib.gz"] = [gzip.compress("".join(entries).encode())]
    service.fetch = lambda venue, years=(), have=(): list(
        anthology.fetch(venue, years, 9, have, service.url)
    )
    return service


def test_a_venues_papers_come_with_metadata_and_the_licence_of_their_year(acl):
    new, old = (only(*fetched) for fetched in acl.fetch("EMNLP"))
    assert (new.licence, old.licence) == ("CC BY 4.0", "CC BY-NC-SA 3.0")
    assert (old.title, old.url, paragraphs(old)) == (
        "On D15-1001",
        "https://aclanthology.org/D15-1001/",
        [WHOLE],
    )


def test_only_the_years_asked_for_and_not_yet_stored_are_fetched(acl):
    assert [x.name for x in acl.fetch("emnlp", [2015])] == ["D15-1001.pdf"]
    assert [x.name for x in acl.fetch("emnlp", have={"D15-1001.pdf"})] == ["2021.emnlp-main.1.pdf"]


def test_another_publishers_paper_is_not_taken(acl):
    [skipped] = acl.fetch("lrec")
    assert "ELRA" in skipped.reason


def test_an_error_page_is_not_stored_as_the_paper(acl):
    acl.answers["/P15-1001.pdf"] = [b"<html>Busy</html>"]
    assert acl.fetch("acl") == [
        Skipped("P15-1001.pdf", "the server sent something other than the PDF")
    ]


@pytest.mark.parametrize(
    ("venue", "years", "message"), [("emnpl", [], "Try emnlp"), ("acl", [1999], "2015")]
)
def test_a_wrong_venue_or_year_says_what_there_is(acl, venue, years, message):
    with pytest.raises(UserError, match=message):
        acl.fetch(venue, years)
