"""What every page starts from: who is reading, and which collections."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from phrasebook.access import visible_collections
from phrasebook.catalogue import Catalogue, catalogue_of
from phrasebook.saved import saved_by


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

    def link(self, view: str, *args: Any, **query: Any) -> str:
        """A page's address, keeping to the collection that the reader chose."""
        query = {"collection": self.chosen} | query
        return reverse(view, args=args, query={key: value for key, value in query.items() if value})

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
