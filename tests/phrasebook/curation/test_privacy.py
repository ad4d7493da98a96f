"""A stranger gets the same answer from every URL whether or not a private collection exists."""

import json
import re
from itertools import product

import pytest
from django.core.cache import caches
from django.test import Client
from django.urls import get_resolver, reverse

from phrasebook import saved
from phrasebook.catalogue import forget_all
from phrasebook.curation import Rule
from phrasebook.exports import FORMATS
from phrasebook.models import Collection, Collocation
from tests.factories import family, make_collection
from tests.phrasebook.curation.helpers import act

SECRET_PAPERS = [
    {
        "title": "Unpublished axolotl study",
        "authors": ["Z. Quillfeather"],
        "sentences": [
            ("method", f"In order to feed axolotl {number}, we chilled the tank."),
            ("results", f"It is whispered that axolotl {number} regrows its heart."),
            ("conclusion", f"In order for axolotl {number} to live, we heated the tank."),
        ],
    }
    for number in range(6)
]
SECRET_ENTRIES = [
    family("in order to …", "in order for … to …", functions=["purpose", "aim"]),
    family("it is whispered that …", functions=["hedging"]),
]
QUESTIONS = [
    "",
    "axolotl",
    "axolotll",
    "whisp",
    "purpose",
    "tank",
    "we heated *",
    "in order to vs in order for",
    "on the other hand",
]
DRAFT = "It is whispered this axolotl lives. On the other hand, in order for it to live, we wait."


@pytest.fixture
def private(collection):
    private = make_collection("Quillfeather lab", SECRET_PAPERS, SECRET_ENTRIES, public=False)
    Collection.objects.filter(pk=private.pk).update(share_token="a-secret-token")
    partners = {"verb-before": [["chill", 6]]}
    Collocation.objects.create(run=private.current_run, lemma="tank", partners=partners)
    act(private, "set_note", "in-order-to", "A private note.")
    act(private, "set_rule", Rule("on the other hand", "by axolotl", "A private rule."))
    act(private, "add", "we chilled …", ["method"])
    act(private, "reword", "it-is-whispered-that", "whispered that …")
    return private


def patterns(resolver=None, prefix=""):
    for each in (resolver or get_resolver()).url_patterns:
        if hasattr(each, "url_patterns"):
            yield from patterns(each, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern)


def paths_for(pattern, private):
    """Every parameter needs values that aim at the private collection: a new one fails here."""
    slugs = ["in-order-to", "in-order-for-_-to", "it-is-whispered-that", "we-chilled"]
    keys = [private.pk, private.current_run_id, private.papers.first().pk]
    if pattern.startswith("admin/"):
        pattern = re.sub(r"\^?\(\?P(<\w+>)[^)]*\)", r"\1", pattern).rstrip("$")
        values = {
            "app_label": ["phrasebook"],
            "object_id": [private.pk, f"{private.pk}/we-chilled"],
            **dict.fromkeys(["pk", "id", "url", "content_type_id"], keys[:1]),
        }
    else:
        values = {
            "entry/<str:slug>": slugs,
            "functions/<slug:slug>": ["purpose", "hedging", "method"],
            "sections/<slug:slug>": ["method", "results", "conclusion"],
            "collections/<int:pk>": keys[:1],
            "list/<slug:codes>": ["".join(map(saved.code_of, slugs))],
            "export/<slug:format_name>": FORMATS,
            "share/<slug:token>": ["a-guess"],
            "sign-in/<slug:token>": ["a-guess"],
        }
    parameters = list(re.finditer(r"<(?:\w+:)?(\w+)>", pattern))
    names = [
        each[1] if pattern.startswith("admin/") else pattern[: each.end()].removeprefix("api/")
        for each in parameters
    ]
    assert values.keys() >= set(names), f"Give this test values for {pattern}"
    template = "/" + re.sub(r"<[^>]+>", "{}", pattern)
    return [template.format(*chosen) for chosen in product(*(values[name] for name in names))]


def requests_for(private):
    codes = saved.code_of("we-chilled")
    for pattern in patterns():
        for path in paths_for(pattern, private):
            yield "post", path, {"draft": DRAFT, "add": codes}
            yield "post", path, json.dumps({"text": DRAFT})
            yield "get", path, {"collection": private.pk}
            if not path.startswith("/admin/"):
                yield "get", path, {"collection": private.name, "q": "in order"}
                yield "get", path, {"list": codes, "function": "hedging", "section": "results"}
                is_form = "<" not in pattern
                for question in QUESTIONS if is_form else QUESTIONS[:1]:
                    yield "get", path, {"q": question}


def walk(requests):
    answers = {}
    for method, path, data in requests:
        caches["rates"].clear()
        options = {"content_type": "application/json"} if isinstance(data, str) else {}
        response = getattr(Client(), method)(path, data, **options)
        body = re.sub(r"\b[A-Za-z0-9]{64}\b", "CSRF", response.getvalue().decode())
        answers[method, path, str(data)] = response.status_code, response.get("Location"), body
    return answers


def test_no_url_shows_a_stranger_any_trace_of_a_private_collection(private, curator):
    requests = list(requests_for(private))
    for question in QUESTIONS:  # What the server keeps in memory for a curator must not leak.
        curator.get(reverse("search"), {"q": question})
    curator.post(reverse("draft"), {"draft": DRAFT})
    with_private = walk(requests)
    private.delete()
    forget_all()
    without = walk(requests)
    assert [request for request in without if with_private[request] != without[request]] == []


def test_the_walk_would_notice_a_leak(private):
    paths = {reverse("corpus"), reverse("api-corpus"), reverse("export", args=["csv"])}
    requests = [each for each in requests_for(private) if each[1] in paths]
    Collection.objects.filter(pk=private.pk).update(is_public=True)
    leaks = {path for (_, path, _), (*_, body) in walk(requests).items() if "regrows" in body}
    assert leaks == paths


def test_a_curator_is_refused_every_admin_page_but_the_desk(curator, private):
    desk = re.compile(r"admin/($|phrasebook/(entry|change)/|log|password_|jsi18n|\^)")
    for pattern in patterns():
        if pattern.startswith("admin/") and not desk.match(pattern):
            for path, send in product(paths_for(pattern, private), (curator.get, curator.post)):
                page = send(path, follow=True)
                # The admin sends one who names a row that is not there back to its first page.
                assert page.status_code in (403, 404, 405) or page.wsgi_request.path == "/admin/"
