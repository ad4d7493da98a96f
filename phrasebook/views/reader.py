"""What every page starts from: who is reading, and which collections."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import escape
from django.utils.translation import gettext as _

from phrasebook.access import visible_collections
from phrasebook.catalogue import Catalogue, catalogue_of
from phrasebook.saved import saved_by


@lru_cache(maxsize=20_000)
def path_to(view: str, *args: Any) -> str:
    """A page has dozens of links, and most were on an earlier page too."""
    return reverse(view, args=args)


class Reader:
    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.collections = visible_collections(request)
        self.chosen = request.GET.get("collection", "")
        self._reading = [each for each in self.collections if self.chosen in ("", each.name)]
        if self.chosen and not self._reading:
            raise Http404

    @cached_property
    def catalogue(self) -> Catalogue:
        return catalogue_of(self._reading)

    @cached_property
    def saved(self) -> frozenset[str]:
        return frozenset(saved_by(self.request))

    @cached_property
    def save_labels(self) -> dict[str, str]:
        """By action. Translated once, for a page of buttons."""
        return {"remove": escape(_("Saved")), "add": escape(_("Save"))}

    def link(self, view: str, *args: Any, **query: Any) -> str:
        """A page's address, keeping to the collection that the reader chose."""
        query = {"collection": self.chosen} | query
        asked = urlencode({key: value for key, value in query.items() if value})
        return path_to(view, *args) + (f"?{asked}" if asked else "")

    def page_of(self, items: Sequence[Any] | Any, size: int) -> Page[Any]:
        """The page asked for or, if there is no such page, the first or the last."""
        return Paginator(items, size).get_page(max(1, self.page_number))

    @property
    def page_number(self) -> int:
        try:
            return int(self.request.GET.get("page", "1"))
        except ValueError:
            return 1

    def render(self, template: str, **context: Any) -> HttpResponse:
        return render(self.request, template, context | {"reader": self})
