"""The home page, the search box and the questions put to the corpus."""

import re
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from phrasebook import concordance
from phrasebook.accounts import needs_setup
from phrasebook.functions import FUNCTION_GROUPS, FUNCTIONS
from phrasebook.search import Results, search
from phrasebook.sections import SECTIONS
from phrasebook.views.browse import contents_of
from phrasebook.views.reader import Reader
from phrasebook.views.typesetting import typeset

_MOST_RESULTS = 90
_RESULTS_ON_A_PAGE = 15
_LINES_BESIDE_RESULTS = 3


@require_safe
@vary_on_headers("HX-Request")
def search_page(request: HttpRequest) -> HttpResponse:
    """With nothing asked, this is the home page."""
    reader = Reader(request)
    query = request.GET.get("q", "").strip()
    function, section = (
        value if (value := request.GET.get(name, "")) in known else ""
        for name, known in (("function", FUNCTIONS), ("section", SECTIONS))
    )
    context: dict[str, Any] = {"query": query, "function": function, "section": section}
    if reader.collections and (query or function or section):
        results = search(reader.catalogue, query, function, section, _MOST_RESULTS)
        page = reader.page_of(results.hits, _RESULTS_ON_A_PAGE)
        context |= {
            "results": results,
            "named": [FUNCTIONS[slug] for slug in results.functions],
            "page": page,
            "rows": typeset(reader, page),
        }
        context |= _beside(reader, query, results)
    else:
        context |= contents_of(reader.catalogue) | {"needs_setup": needs_setup()}
    if request.headers.get("HX-Request"):
        return reader.render("search/results.html", **context, is_fragment=True)
    filters = {"function_groups": FUNCTION_GROUPS.values(), "sections": SECTIONS}
    return reader.render("search/page.html", **context, **filters)


@require_safe
def corpus_page(request: HttpRequest) -> HttpResponse:
    reader = Reader(request)
    typed = [text for name in ("q", "versus") if (text := request.GET.get(name, "").strip())]
    wordings = tuple(typed)
    if len(typed) == 1:
        wordings = concordance.alternatives(typed[0]) or wordings
    answer = _ask(reader, wordings, page=reader.page_number) if wordings else {}
    return reader.render("corpus/page.html", wordings=wordings, **answer)


def _beside(reader: Reader, query: str, results: Results) -> dict[str, Any]:
    """What the papers say of the words typed. A correction is shown with its evidence."""
    english = results.translation or query
    if results.problem or not re.search("[a-z]", english, re.IGNORECASE):
        return {}
    if alternatives := concordance.alternatives(english):
        return _ask(reader, alternatives) | {"is_comparing": True}
    if results.searched_for:
        return _ask(reader, (query, results.searched_for))
    return {"answer": concordance.glance(reader.catalogue, english, _LINES_BESIDE_RESULTS)}


def _ask(reader: Reader, wordings: tuple[str, ...], page: int = 1) -> dict[str, Any]:
    if len(wordings) == 2:
        return {"comparison": concordance.compare(reader.catalogue, *wordings)}
    return {"answer": concordance.ask(reader.catalogue, wordings[0], page)}
