"""Who changed what, with undo."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from phrasebook.admin.desk import CuratorAdmin
from phrasebook.curation.editing import undo
from phrasebook.models import Change


@admin.register(Change)
class ChangeAdmin(CuratorAdmin):
    list_display = ["created", "author", "what", "collection", "button"]
    list_display_links = None
    list_filter = ["collection", "author"]
    list_select_related = ["collection"]
    search_fields = ["summary"]
    ordering = ["-pk"]
    actions = ["undo_all"]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.undo_view))
        return [
            path("<int:pk>/undo/", view, {"redo": False}, name="phrasebook_change_undo"),
            path("<int:pk>/redo/", view, {"redo": True}, name="phrasebook_change_redo"),
            *(each for each in super().get_urls() if each.name == "phrasebook_change_changelist"),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "History"})

    def undo_view(self, request: HttpRequest, pk: int, redo: bool) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        change = get_object_or_404(Change, pk=pk)
        undo(change, request.user.get_username(), redo)
        messages.success(request, f"{'Redone' if redo else 'Undone'}: {change.summary}.")
        back = request.POST.get("back", "")
        is_ours = url_has_allowed_host_and_scheme(back, allowed_hosts=None)
        return redirect(
            back if is_ours and back[0] == "/" else "admin:phrasebook_change_changelist"
        )

    @admin.action(description="Undo")
    def undo_all(self, request: HttpRequest, queryset: QuerySet[Change]) -> None:
        changes = list(queryset.filter(undone=None))
        for change in changes:
            undo(change, request.user.get_username())
        messages.success(request, f"Changes undone: {len(changes):,}.")

    @admin.display(description="what")
    def what(self, change: Change) -> str:
        if change.undone:
            return format_html("<del>{}</del> (undone by {})", change.summary, change.undone_by)
        return change.summary

    @admin.display(description="undo")
    def button(self, change: Change) -> str:
        verb = "redo" if change.undone else "undo"
        url = reverse(f"admin:phrasebook_change_{verb}", args=[change.pk])
        return format_html('<button class="button" formaction="{}">{}</button>', url, verb.title())
