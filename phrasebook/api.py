"""The read-only JSON API, for editor plug-ins. `docs/api.md` describes it."""

import json
from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, JsonResponse
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_variables

from phrasebook import concordance
from phrasebook.drafts import Mark, check_draft
from phrasebook.errors import UserError
from phrasebook.functions import FUNCTION_GROUPS, FUNCTIONS
from phrasebook.models import Sentence
from phrasebook.quotations import best_quotations, evidence_for
from phrasebook.rows import heads_of, hit_for
from phrasebook.search import MOST_HITS, Hit, search
from phrasebook.sections import SECTIONS
from phrasebook.throttle import throttled
from phrasebook.usage import Gap, frame_of, section_bars
from phrasebook.views.reader import Reader

Json = dict[str, Any]
_USUAL_LIMIT, _USUAL_EXAMPLES = 20, 5


def _endpoint(view: Callable[..., Json], method: str = "GET") -> Callable[..., JsonResponse]:
    """Every answer is JSON, refusals too. Nothing is written, so no CSRF token is asked for."""
    allowed = [method, "HEAD"] if method == "GET" else [method]

    @csrf_exempt
    @wraps(view)
    def answer(request: HttpRequest, **arguments: str) -> JsonResponse:
        if request.method not in allowed:
            headers = {"Allow": ", ".join(allowed)}
            return JsonResponse({"error": f"Use {method}."}, status=405, headers=headers)
        try:
            return JsonResponse(view(Reader(request), **arguments))
        except UserError as error:
            return JsonResponse({"error": str(error)}, status=400)
        except Http404 as error:
            return JsonResponse({"error": str(error) or "There is no such collection."}, status=404)

    return answer


def search_entries(reader: Reader) -> Json:
    found = search(
        reader.catalogue,
        reader.request.GET.get("q", ""),
        _choice(reader, "function", FUNCTIONS),
        _choice(reader, "section", SECTIONS),
        _limit(reader, _USUAL_LIMIT),
    )
    return {"results": [_hit(reader, hit) for hit in found.hits]} | _present(
        searched_for=found.searched_for,
        translation=found.translation,
        named_functions=found.functions,
        advice=[asdict(rule) for rule in found.advice],
        problem=found.problem,
    )


def list_collections(reader: Reader) -> Json:
    return {"collections": [{"name": each.name} for each in reader.collections]}


def list_functions(reader: Reader) -> Json:
    functions = [
        {
            "slug": function.slug,
            "name": function.name,
            "advice": function.advice,
            "group": group,
            "entries": len(reader.catalogue.by_function.get(function.slug, ())),
            "url": reader.link("function", function.slug),
        }
        for group, (_title, members) in FUNCTION_GROUPS.items()
        for function in members
    ]
    return {"functions": functions}


def show_function(reader: Reader, slug: str) -> Json:
    if slug not in FUNCTIONS:
        raise Http404("There is no such function. /api/functions lists them.")
    listings = reader.catalogue.by_function.get(slug, [])
    page = reader.page_of(listings, _limit(reader, _USUAL_LIMIT))
    results = [_hit(reader, hit) for hit in heads_of(page)]
    return {"results": results, "page": page.number, "pages": page.paginator.num_pages}


def show_entry(reader: Reader, slug: str) -> Json:
    if not (hit := hit_for(reader.catalogue, slug)):
        raise Http404("There is no such entry.")
    variant = hit.variant
    evidence = evidence_for(reader.catalogue, [variant.slug])[variant.slug]
    [examples] = best_quotations(reader.catalogue, [(evidence, _limit(reader, _USUAL_EXAMPLES))])
    gaps = [part for part in frame_of(variant.text, evidence.wordings, []) if isinstance(part, Gap)]
    return _hit(reader, hit) | {
        "note": hit.listing.note,
        "papers": variant.papers,
        "total_papers": reader.catalogue.papers,
        "sentences": variant.sentences,
        "sections": {bar.section: bar.papers for bar in section_bars(evidence.wordings)},
        "wordings": [asdict(each) for each in hit.listing.variants],
        "gaps": [
            {"kind": gap.kind, "fillers": [{"text": t, "papers": n} for t, n in gap.fillers]}
            for gap in gaps
        ],
        "examples": [_sentence(each.sentence) | {"words": each.use.words} for each in examples],
    }


def ask_corpus(reader: Reader) -> Json:
    query, limit = reader.request.GET.get("q", ""), _limit(reader, _USUAL_LIMIT)
    found = concordance.ask(reader.catalogue, query, reader.page_number, limit)
    return {
        **asdict(found.usage),
        "is_thin": found.usage.is_thin,
        "page": found.page,
        "pages": found.pages,
        "lines": [
            _sentence(each.sentence) | {"match": [each.start, each.end]} for each in found.lines
        ],
        "fillers": [asdict(filler) for filler in found.fillers],
        "collocations": {
            partners.relation: [asdict(word) for word in partners.words]
            for partners in found.collocations
        },
    } | _present(problem=found.problem)


@sensitive_variables()
def check_text(reader: Reader) -> Json:
    try:
        text = json.loads(reader.request.body)["text"]
    except (ValueError, LookupError, TypeError, RecursionError):
        text = None
    if not isinstance(text, str):
        raise UserError('Send a JSON object such as {"text": "My draft."}, in UTF-8.')
    report = check_draft(reader.catalogue, text)
    if report.problem:
        raise UserError(report.problem)
    return {
        "words": report.words,
        "total_papers": report.total_papers,
        "marks": [_mark(reader, mark) for mark in report.marks],
        "overused": [
            _hit(reader, Hit(use.listing, use.variant))
            | {"times": use.times, "alternatives": [each.text for each in use.alternatives]}
            for use in report.overused
        ],
    }


def _hit(reader: Reader, hit: Hit) -> Json:
    return {
        "text": hit.variant.text,
        "variants": [each.text for each in hit.listing.variants],
        "functions": hit.listing.functions,
        "url": reader.link("entry", hit.variant.slug),
    }


def _sentence(sentence: Sentence) -> Json:
    fields = ("title", "authors", "year", "url", "licence")
    paper = {name: getattr(sentence.paper, name) for name in fields}
    return {"text": sentence.text, "section": sentence.section, "paper": paper}


def _mark(reader: Reader, mark: Mark) -> Json:
    fields = ("kind", "start", "end", "text", "papers")
    return {name: getattr(mark, name) for name in fields} | _present(
        suggestion=mark.suggestion,
        note=mark.note,
        url=mark.listing and reader.link("entry", mark.listing.slug),
    )


def _present(**fields: Any) -> Json:
    return {name: value for name, value in fields.items() if value}


def _limit(reader: Reader, usual: int) -> int:
    text = reader.request.GET.get("limit", "").strip() or str(usual)
    if not (text.isdecimal() and len(text) < 10 and int(text) > 0):
        raise UserError(f"limit must be a whole number from 1 to {MOST_HITS}.")
    return min(int(text), MOST_HITS)


def _choice(reader: Reader, name: str, choices: dict[str, Any]) -> str:
    value = reader.request.GET.get(name, "")
    if value and value not in choices:
        raise UserError(f"{name} must be one of: {', '.join(choices)}.")
    return value


_check = never_cache(throttled("draft", 300, 60)(_endpoint(check_text, "POST")))
urlpatterns = [
    path("api/search", _endpoint(search_entries), name="api-search"),
    path("api/collections", _endpoint(list_collections), name="api-collections"),
    path("api/functions", _endpoint(list_functions), name="api-functions"),
    path("api/functions/<slug:slug>", _endpoint(show_function), name="api-function"),
    path("api/entry/<str:slug>", _endpoint(show_entry), name="api-entry"),
    path("api/corpus", _endpoint(ask_corpus), name="api-corpus"),
    path("api/draft", _check, name="api-draft"),
]
