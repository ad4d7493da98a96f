"""One page for a collection: add papers, mine them, and say who may read the result."""

import secrets
from collections.abc import Iterable
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import OperationalError
from django.db.models import Count, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse

from mining.admin.base import OwnerAdmin
from mining.admin.forms import LARGEST_FILE, NameForm, RunForm
from mining.admin.overview import overview
from mining.intake import files, removal
from mining.runs import jobs, lifecycle
from phrasebook.errors import UserError
from phrasebook.models import Collection


@admin.register(Collection)
class CollectionAdmin(OwnerAdmin):
    list_display = ["name", "paper_count", "readers", "last_run"]
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Collection]:
        return Collection.objects.order_by("name")

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        for pk in Collection.objects.filter(runs__state__in=lifecycle.ACTIVE).values_list("pk"):
            lifecycle.close_dead_run(*pk)
        changelist = super().get_changelist_instance(request)
        shown = changelist.result_list.annotate(paper_count=Count("papers"))
        changelist.result_list = shown.prefetch_related("runs")
        return changelist

    @admin.display(description="papers")
    def paper_count(self, collection: Any) -> str:
        return f"{collection.paper_count:,}"

    @admin.display(description="who can read it")
    def readers(self, collection: Collection) -> str:
        if collection.is_public:
            return "Anyone"
        return "Accounts, and the class link" if collection.share_token else "Accounts only"

    @admin.display(description="last run")
    def last_run(self, collection: Collection) -> str:
        run = max(collection.runs.all(), key=lambda run: run.pk, default=None)
        return run.get_state_display() if run else "Not mined yet"

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        naming, form = NameForm(request.POST or None), _run_form(request)
        if naming.is_valid() and form.is_valid():
            return _add_papers(request, naming.save(), form, is_new=True)
        context = {"title": "Add your papers", "others": Collection.objects.all()}
        return self._page(request, "add", naming, form, context)

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        if (collection := self.get_object(request, object_id)) is None:
            raise Http404
        lifecycle.close_dead_run(collection.pk)
        action, name = request.POST.get("action", ""), collection.name
        naming = NameForm(request.POST if action == "rename" else None, instance=collection)
        form = RunForm(initial=_initial(collection))
        if action in ("mine", "keep") and (form := _run_form(request)).is_valid():
            return _add_papers(request, collection, form, is_new=False)
        if naming.is_valid():
            _update(collection, name=collection.name)
            return redirect(request.path)
        if action in _CONTROLS:
            try:
                _CONTROLS[action](collection)
            except UserError as error:
                messages.error(request, str(error))
            return redirect(request.path)
        context = {"title": name, "collection": collection, **overview(collection)}
        if collection.share_token:
            link = reverse("share", args=[collection.share_token])
            context["class_link"] = link = request.build_absolute_uri(settings.SITE_URL + link)
            context["is_local"] = urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1")
        return self._page(request, "collection", naming, form, context)

    def _page(
        self,
        request: HttpRequest,
        template: str,
        naming: NameForm,
        form: RunForm,
        context: dict[str, Any],
    ) -> HttpResponse:
        if request.POST and _is_script(request):
            errors = [each for f in (naming, form) for found in f.errors.values() for each in found]
            return JsonResponse({"error": " ".join(map(str, errors))}, status=400)
        context |= self.admin_site.each_context(request)
        context |= {"naming": naming, "form": form, "largest_file": LARGEST_FILE}
        return TemplateResponse(request, f"admin/mining/{template}.html", context)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would load every sentence to list it."""
        [collection] = objs
        gone = [
            f"{collection.papers.count():,} papers, with their sentences, files and parses",
            "its phrasebook",
            f"{collection.decisions.count():,} decisions by curators, and their history",
        ]
        return gone, {"collections": 1}, set(), []

    def delete_model(self, request: HttpRequest, obj: Collection) -> None:
        removal.remove_collection(obj)


def _is_script(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "application/json"


def _run_form(request: HttpRequest) -> RunForm:
    return RunForm(request.POST, request.FILES) if request.method == "POST" else RunForm()


def _last_options(collection: Collection) -> dict[str, Any]:
    return collection.runs.order_by("pk").values_list("options", flat=True).last() or {}


def _initial(collection: Collection) -> dict[str, Any]:
    options = _last_options(collection)
    return options | {"no_base_list": not options.get("base_list", True)}


def _add_papers(
    request: HttpRequest, collection: Collection, form: RunForm, is_new: bool
) -> HttpResponse:
    """The page's script sends a large drop in parts ("keep"), and then asks to mine."""
    page = reverse("admin:phrasebook_collection_change", args=[collection.pk])
    try:
        _keep(collection, form.named_files())
        if request.POST.get("action") != "keep":
            options = form.options(_last_options(collection))
            is_all_open = is_new or lifecycle.fetch_is_unfinished(collection)
            options["public"] = bool(form.fetch and is_all_open and not form.named_files())
            jobs.start(collection, options)
    except (UserError, OperationalError) as error:
        if _is_script(request):
            return JsonResponse({"error": lifecycle.explain(error), "url": page}, status=409)
        messages.error(request, lifecycle.explain(error))
    return JsonResponse({"url": page}) if _is_script(request) else redirect(page)


def _keep(collection: Collection, named: Iterable[tuple[str, Any]]) -> None:
    if named:
        lifecycle.stay_private(collection)  # It no longer holds open papers alone.
    for name, file in named:
        files.upload(collection, name, file.read())


def _update(collection: Collection, **fields: Any) -> None:
    """Never `save`, which would write back a current run that has since been replaced."""
    Collection.objects.filter(pk=collection.pk).update(**fields)
    collection.raise_revision()


def _make_private(collection: Collection) -> None:
    lifecycle.stay_private(collection)
    _update(collection, is_public=False)


def _retry(collection: Collection) -> None:
    options = _last_options(collection)
    jobs.start(collection, options | {"public": lifecycle.fetch_is_unfinished(collection)})


_CONTROLS = {
    "cancel": lambda collection: lifecycle.cancel(collection.pk),
    "retry": _retry,
    "forget-waiting": removal.remove_waiting_files,
    "make-public": lambda collection: _update(collection, is_public=True),
    "make-private": _make_private,
    "make-link": lambda collection: _update(collection, share_token=secrets.token_urlsafe(24)),
    "revoke-link": lambda collection: _update(collection, share_token=""),
}
