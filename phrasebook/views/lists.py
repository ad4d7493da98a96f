"""Saved lists, and exports of a list, a function or the whole book."""

from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from phrasebook import saved
from phrasebook.exports import FORMATS, Selection
from phrasebook.functions import FUNCTIONS
from phrasebook.rows import heads_of
from phrasebook.throttle import throttled
from phrasebook.views.reader import Reader
from phrasebook.views.typesetting import typeset

_ENTRIES_ON_A_PAGE = 25


@require_safe
def list_page(request: HttpRequest, codes: str | None = None) -> HttpResponse:
    """The list that a URL holds, or else the visitor's own."""
    reader = Reader(request)
    wanted = saved.saved_by(request) if codes is None else saved.codes_in(codes)
    hits = saved.hits_in(reader.catalogue, wanted)
    page = reader.page_of(hits, _ENTRIES_ON_A_PAGE)
    packed = saved.pack(hits)
    return reader.render(
        "list.html",
        is_own=codes is None,
        page=page,
        rows=typeset(reader, page),
        missing=len(wanted) - len(hits),
        packed=packed,
        share_url=request.build_absolute_uri(reverse("list", args=[packed])) if hits else "",
    )


@require_POST
def save(request: HttpRequest) -> HttpResponse:
    """Add or remove the codes sent. Each is said outright, so sending it twice does no harm."""
    added, removed = (saved.codes_in(request.POST.get(name, "")) for name in ("add", "remove"))
    kept = [] if "clear" in request.POST else saved.saved_by(request)
    codes = [code for code in dict.fromkeys(kept + added) if code not in removed]
    is_script = request.headers.get("Accept") == "text/plain"
    if len(codes) > saved.MOST_SAVED:
        problem = _("A list holds at most %(most)s expressions. Export yours, then remove some.")
        problem %= {"most": saved.MOST_SAVED}
        if is_script:
            return HttpResponse(problem, status=409, content_type="text/plain; charset=utf-8")
        return render(request, "400.html", {"problem": problem}, status=409)
    if is_script:
        response = HttpResponse(status=204)
    elif url_has_allowed_host_and_scheme(back := request.POST.get("back", ""), None) and (
        back.startswith("/")
    ):
        response = redirect(f"{back}#save-{(added + removed + [''])[0]}")
    else:
        response = redirect("saved")
    saved.keep(codes, request, response)
    return response


@require_safe
@throttled("export", 120, 60)  # type: ignore[arg-type]
def export(request: HttpRequest, format_name: str) -> HttpResponseBase:
    catalogue = Reader(request).catalogue
    function = request.GET.get("function", "")
    if format_name not in FORMATS or (function and function not in FUNCTIONS):
        raise Http404
    if "list" in request.GET:
        hits = saved.hits_in(catalogue, saved.codes_in(request.GET["list"]))
        name, selection = "phrasebook-list", Selection(catalogue, _("Saved expressions"), hits)
    elif function:
        hits = heads_of(catalogue.by_function.get(function, []))
        name = f"phrasebook-{function}"
        selection = Selection(catalogue, str(FUNCTIONS[function].name), hits)
    else:
        name, selection = "phrasebook", Selection.whole_book(catalogue)
    chosen = FORMATS[format_name]
    response = StreamingHttpResponse(chosen.write(selection), content_type=chosen.content_type)
    if chosen.extension:
        disposition = content_disposition_header(True, f"{name}.{chosen.extension}")
        response["Content-Disposition"] = str(disposition)
    return response
