"""Browsing by function, by section and by collection."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from phrasebook.catalogue import Catalogue, catalogue_of
from phrasebook.functions import FUNCTION_GROUPS, FUNCTIONS
from phrasebook.guides import SECTION_ADVICE, guide_to
from phrasebook.models import Paper, Run
from phrasebook.rows import heads_of
from phrasebook.sections import SECTIONS
from phrasebook.typical import typical_of
from phrasebook.views.reader import Reader
from phrasebook.views.typesetting import typeset

_ENTRIES_ON_A_PAGE = 20
_PAPERS_ON_A_PAGE = 30
_TYPICAL = 20
_GUIDES = [(slug, SECTIONS[slug], advice) for slug, advice in SECTION_ADVICE.items()]


def contents_of(catalogue: Catalogue) -> dict[str, Any]:
    """The functions that have entries, in their groups, and the section guides."""
    listed = catalogue.by_function
    groups = [
        (title, [(each, listed[each.slug]) for each in functions if each.slug in listed])
        for title, functions in FUNCTION_GROUPS.values()
    ]
    return {"groups": [group for group in groups if group[1]], "guides": _GUIDES}


@require_safe
def functions_page(request: HttpRequest) -> HttpResponse:
    reader = Reader(request)
    return reader.render("browse/functions.html", **contents_of(reader.catalogue))


@require_safe
def function_page(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in FUNCTIONS:
        raise Http404
    reader = Reader(request)
    page = reader.page_of(reader.catalogue.by_function.get(slug, []), _ENTRIES_ON_A_PAGE)
    function = FUNCTIONS[slug]
    title, group = next(each for each in FUNCTION_GROUPS.values() if function in each[1])
    return reader.render(
        "browse/function.html",
        function=function,
        page=page,
        rows=typeset(reader, heads_of(page), under=slug),
        group_title=title,
        group=[each for each in group if each.slug in reader.catalogue.by_function],
    )


@require_safe
def sections_page(request: HttpRequest) -> HttpResponse:
    return Reader(request).render("browse/sections.html", guides=_GUIDES)


@require_safe
def section_page(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in SECTION_ADVICE:
        raise Http404
    reader = Reader(request)
    return reader.render(
        "browse/section.html",
        section=slug,
        name=SECTIONS[slug],
        advice=SECTION_ADVICE[slug],
        guide=guide_to(reader.catalogue, slug),
        guides=_GUIDES,
    )


@require_safe
def collections_page(request: HttpRequest) -> HttpResponse:
    reader = Reader(request)
    runs = Run.objects.filter(pk__in=catalogue_of(reader.collections).run_ids)
    return reader.render(
        "browse/collections.html",
        runs=runs.select_related("collection").defer("sections").order_by("collection__name"),
    )


@require_safe
def collection_page(request: HttpRequest, pk: int) -> HttpResponse:
    reader = Reader(request)
    collection = next((each for each in reader.collections if each.pk == pk), None)
    if collection is None:
        raise Http404
    own, everything = catalogue_of([collection]), catalogue_of(reader.collections)
    papers = Paper.objects.filter(collection=collection, is_published=True)
    return reader.render(
        "browse/collection.html",
        collection=collection,
        own=own,
        other_papers=everything.papers - own.papers,
        typical=typical_of(own, everything, _TYPICAL),
        best=heads_of(own.listings[:_TYPICAL]),
        page=reader.page_of(papers.order_by("title", "pk"), _PAPERS_ON_A_PAGE),
    )
