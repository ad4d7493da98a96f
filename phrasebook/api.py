"""The read-only JSON API."""

from django.http import HttpRequest, JsonResponse
from django.urls import path

from phrasebook.access import visible_collections
from phrasebook.catalogue import catalogue_of
from phrasebook.search import search


def search_entries(request: HttpRequest) -> JsonResponse:
    found = search(catalogue_of(visible_collections(request)), request.GET.get("q", ""))
    results = [
        {
            "text": hit.variant.text,
            "variants": [variant.text for variant in hit.listing.variants],
            "functions": hit.listing.functions,
            "url": f"/entry/{hit.listing.slug}/",
        }
        for hit in found.hits
    ]
    return JsonResponse({"results": results})


urlpatterns = [path("api/search", search_entries, name="api-search")]
