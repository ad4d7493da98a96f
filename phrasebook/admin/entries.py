"""The list of entries, with its filters and bulk actions."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin import helpers
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path

from phrasebook.admin import files, rules
from phrasebook.admin.desk import CuratorAdmin, back_to_list, entry_url, saving
from phrasebook.admin.entry import add_expression, change_entry
from phrasebook.admin.forms import function_field
from phrasebook.admin.review import review
from phrasebook.curation import queue
from phrasebook.curation.editing import MOST_AT_ONCE, Edit
from phrasebook.functions import FUNCTIONS
from phrasebook.models import Collection, Entry, Status, Wording
from phrasebook.wordings import slug_of

_ADDRESS = re.compile(r"(?P<number>[0-9]{1,18})(?:/(?P<slug>[\w-]+))?")


def _mined() -> QuerySet[Collection]:
    return Collection.objects.filter(current_run__isnull=False)


class CollectionFilter(admin.SimpleListFilter):
    title = parameter_name = "collection"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        self.runs = {str(each.pk): each.current_run_id for each in _mined()}
        return [(str(each.pk), each.name) for each in _mined()]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        asked = self.value()
        return queryset.filter(run=self.runs.get(asked)) if asked else queryset


class ReviewFilter(admin.SimpleListFilter):
    title = parameter_name = "review"
    PILES = {"flagged": queue.flagged, "unchecked": queue.unchecked}

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("flagged", "Flagged by readers"), ("unchecked", "Published, not yet checked")]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        if not (pile := self.PILES.get(self.value() or "")):
            return queryset
        wanted = Q(pk__in=[])
        for collection in _mined():
            wanted |= Q(pk__in=pile(collection))
        return queryset.filter(wanted)


class FunctionFilter(admin.SimpleListFilter):
    title = parameter_name = "function"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return sorted(((slug, str(f.name)) for slug, f in FUNCTIONS.items()), key=lambda f: f[1])

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        # SQLite cannot look inside a JSON list, but both databases can search its text.
        asked = self.value()
        return (
            queryset.filter(functions__icontains=f'"{asked}"') if asked in FUNCTIONS else queryset
        )


class EntryList(ChangeList):
    def url_for_result(self, result: Any) -> str:
        return entry_url(result.run.collection_id, result.slug)


class RelabelForm(helpers.ActionForm):
    function = function_field("Function:")


@admin.register(Entry)
class EntryAdmin(CuratorAdmin):
    list_display = ["text", "function_names", "status", "papers", "score", "collection"]
    list_filter = [CollectionFilter, "status", ReviewFilter, FunctionFilter]
    search_fields = ["text"]
    search_help_text = "Finds the words in any of an entry's wordings."
    ordering = ["-priority"]
    actions = ["approve", "hide", "relabel", "merge"]
    action_form = RelabelForm

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        runs = list(_mined().values_list("current_run", flat=True))
        return Entry.objects.filter(run__in=runs).prefetch_related("run__collection")

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return EntryList

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet, search_term: str
    ) -> tuple[QuerySet, bool]:
        if words := slug_of(search_term.replace("...", "…").replace("*", "…")[:200]):
            runs = _mined().values("current_run")
            found = Wording.objects.filter(run__in=runs, slug__contains=words)
            queryset = queryset.filter(pk__in=found.values("entry"))
        return queryset, False

    def get_urls(self) -> list[URLPattern]:
        pages = {
            "review": review,
            "add": add_expression,
            "rules": rules.rules,
            "transfer": files.transfer,
            "export": files.export,
        }
        own = [
            path(f"{name}/", view, name=f"phrasebook_entry_{name}") for name, view in pages.items()
        ]
        kept = ("phrasebook_entry_changelist", "phrasebook_entry_change")
        return own + [each for each in super().get_urls() if each.name in kept]

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        """`object_id` is a collection's key and a slug, or a bare key, which redirects."""
        if not self.has_change_permission(request):
            raise PermissionDenied
        address = _ADDRESS.fullmatch(object_id)
        if address and address["slug"]:
            if collection := Collection.objects.filter(pk=address["number"]).first():
                return change_entry(request, collection, address["slug"])
        elif address and (entry := Entry.objects.filter(pk=address["number"]).first()):
            return redirect(entry_url(entry.run.collection_id, entry.slug))
        return back_to_list(request, "That entry is not here any more. Search for its wording.")

    @admin.display(description="functions")
    def function_names(self, entry: Entry) -> str:
        return ", ".join(str(FUNCTIONS[slug].name) for slug in entry.functions)

    @admin.display(description="usefulness", ordering="usefulness")
    def score(self, entry: Entry) -> str:
        return f"{entry.usefulness:.0%}"

    @admin.display(description="collection")
    def collection(self, entry: Entry) -> str:
        return entry.run.collection.name

    @admin.action(description="Approve")
    def approve(self, request: HttpRequest, queryset: QuerySet[Entry]) -> None:
        _edit_all(request, queryset, lambda edit, slugs: edit.set_status(slugs, Status.PUBLISHED))

    @admin.action(description="Hide")
    def hide(self, request: HttpRequest, queryset: QuerySet[Entry]) -> None:
        _edit_all(request, queryset, lambda edit, slugs: edit.set_status(slugs, Status.HIDDEN))

    @admin.action(description="Relabel with the function chosen here")
    def relabel(self, request: HttpRequest, queryset: QuerySet[Entry]) -> None:
        if function := request.POST.get("function"):
            _edit_all(request, queryset, lambda edit, slugs: edit.relabel(slugs, [function]))
        else:
            messages.error(request, "Choose a function beside the action.")

    @admin.action(description="Merge under the most used")
    def merge(self, request: HttpRequest, queryset: QuerySet[Entry]) -> None:
        _edit_all(request, queryset, Edit.merge)


def _edit_all(
    request: HttpRequest, entries: QuerySet[Entry], act: Callable[[Edit, list[str]], None]
) -> None:
    rows = entries.order_by("-papers", "slug").values_list("run__collection", "slug")
    chosen = list(rows[: MOST_AT_ONCE + 1])
    if len(chosen) > MOST_AT_ONCE:
        messages.error(request, f"Choose at most {MOST_AT_ONCE:,} entries at a time.")
        return
    ticked = len(request.POST.getlist(helpers.ACTION_CHECKBOX_NAME))
    if len(chosen) < ticked:
        messages.error(request, "The list changed after you opened it. Please choose again.")
        return
    slugs = defaultdict(list)
    for collection_id, slug in chosen:
        slugs[collection_id].append(slug)
    for collection in Collection.objects.filter(pk__in=slugs):
        with saving(request, collection) as edit:
            act(edit, slugs[collection.pk])
