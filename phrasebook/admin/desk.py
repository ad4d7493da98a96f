"""What the curators' pages share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from phrasebook.accounts import CURATE
from phrasebook.curation.editing import Edit, editing
from phrasebook.errors import UserError
from phrasebook.models import Collection

_LAST_COLLECTION = "curating"


class CuratorAdmin(admin.ModelAdmin):
    """One permission opens all of curation. Rows are never added or deleted directly."""

    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(CURATE)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm(CURATE)

    has_change_permission = has_view_permission

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def desk_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A curator's page about the collection in `?collection=`, or else the last one visited."""

    @wraps(view)
    def with_collection(request: HttpRequest) -> HttpResponse:
        if not request.user.has_perm(CURATE):
            raise PermissionDenied
        collections = {str(each.pk): each for each in Collection.objects.all()}
        if asked := request.GET.get("collection"):
            if asked not in collections:
                return back_to_list(request, "That collection no longer exists.")
            if request.session.get(_LAST_COLLECTION) != asked:
                request.session[_LAST_COLLECTION] = asked
            return view(request, collections[asked])
        usual = collections.get(request.session.get(_LAST_COLLECTION, "")) or min(
            collections.values(), key=lambda each: not each.current_run_id, default=None
        )
        if usual is None:
            return back_to_list(request, "There is no collection yet. Add some papers first.")
        return view(request, usual)

    return admin.site.admin_view(with_collection)


def back_to_list(request: HttpRequest, warning: str) -> HttpResponse:
    messages.warning(request, warning)
    return redirect("admin:phrasebook_entry_changelist")


def desk_url(page: str, collection: Collection, **query: Any) -> str:
    query = {"collection": collection.pk} | {name: v for name, v in query.items() if v}
    return f"{reverse(f'admin:phrasebook_entry_{page}')}?{urlencode(query)}"


def entry_url(collection_id: int, slug: str) -> str:
    """It names no row, so it outlives the run."""
    return reverse("admin:phrasebook_entry_change", args=[f"{collection_id}/{slug}"])


def page(request: HttpRequest, name: str, collection: Collection, **context: Any) -> HttpResponse:
    shared = {"page": name, "collection": collection, "collections": Collection.objects.all()}
    context = admin.site.each_context(request) | shared | context
    return render(request, f"admin/curation/{name}.html", context)


@contextmanager
def saving(request: HttpRequest, collection: Collection) -> Iterator[Edit]:
    """Save an edit and say so, or say why not. `change` is set on an edit that was saved."""
    try:
        with editing(collection, request.user.get_username()) as edit:
            yield edit
    except UserError as error:
        edit.change = None
        messages.error(request, str(error))
    if edit.change:
        messages.success(request, f"{edit.change.summary}.")
