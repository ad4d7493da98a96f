"""One entry's page, and the page that adds one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from phrasebook.admin.desk import back_to_list, desk_url, desk_view, entry_url, page, saving
from phrasebook.admin.evidence import examples_of, wordings_of
from phrasebook.admin.forms import ActForm, EntryForm, ExpressionForm
from phrasebook.admin.review import VERDICTS
from phrasebook.curation.editing import Edit, find_entry
from phrasebook.curation.flags import open_flags
from phrasebook.curation.texts import clean_wording
from phrasebook.errors import UserError
from phrasebook.models import Change, Collection, Entry, Wording
from phrasebook.wordings import slug_of

EXAMPLES = 15  # on a page


def change_entry(request: HttpRequest, collection: Collection, slug: str) -> HttpResponse:
    entry = find_entry(collection, slug)
    if entry and entry.slug != slug and request.method != "POST":
        return _to_entry(request, collection, entry.slug)
    form = EntryForm(entry=entry)
    if request.method == "POST" and request.POST.get("act") != "save":
        with saving(request, collection) as edit:
            slug = _act(edit, slug, request)
        return _to_entry(request, collection, slug)
    if request.method == "POST":
        form = EntryForm(request.POST, entry)
        if form.is_valid():
            with saving(request, collection) as edit:
                slug = _save(edit, slug, form, request.POST.get("verdict", ""))
            if edit.change and "text" in form.changed_data:
                _report_evidence(request, edit.collection, slug)
            if edit.change or not form.has_changed():
                return redirect(_after_saving(request, collection, slug))
    if entry is None:
        return back_to_list(
            request,
            f"“{collection}” has no entry “{slug}” at present. "
            "Any decisions about it are kept, and apply again if a later run finds it.",
        )
    return _show(request, collection, entry, form)


@desk_view
def add_expression(request: HttpRequest, collection: Collection) -> HttpResponse:
    form = ExpressionForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with saving(request, collection) as edit:
            slug = edit.add(form.cleaned_data["text"], form.functions, form.cleaned_data["note"])
        if edit.change:
            _report_evidence(request, edit.collection, slug)
            return redirect(entry_url(collection.pk, slug))
    return page(request, "add", collection, title="Add an expression", form=form)


def _show(
    request: HttpRequest, collection: Collection, entry: Entry, form: EntryForm
) -> HttpResponse:
    wordings = wordings_of(entry)
    slugs = [wording.slug for wording in wordings]
    asked = request.GET.get("start", "")
    start = int(asked) if asked.isdecimal() and len(asked) < 9 else 0
    touched = collection.decisions.filter(slug__in=slugs).values("change")
    reworded = collection.decisions.filter(other__in=slugs).values("change")
    changes = Change.objects.filter(pk__in=touched.union(reworded))
    return page(
        request,
        "entry",
        collection,
        title=entry.text,
        entry=entry,
        form=form,
        wordings=wordings,
        examples=examples_of(wordings, start, EXAMPLES),
        earlier=max(start - EXAMPLES, 0) if start else None,
        later=start + EXAMPLES if start + EXAMPLES < entry.sentences else None,
        flags=open_flags().filter(collection=collection, slug__in=slugs),
        changes=changes.order_by("-pk")[:10],
    )


def _save(edit: Edit, slug: str, form: EntryForm, verdict: str) -> str:
    if verdict in VERDICTS:
        edit.set_status([slug], VERDICTS[verdict])
    if form.is_relabelled:
        edit.relabel([slug], form.functions)
    if "note" in form.changed_data:
        edit.set_note(slug, form.cleaned_data["note"])
    return edit.reword(slug, form.cleaned_data["text"]) if "text" in form.changed_data else slug


def _act(edit: Edit, slug: str, request: HttpRequest) -> str:
    """Returns the slug of a wording that stays in the entry."""
    form = ActForm(request.POST)
    if not form.is_valid():
        raise UserError("That could not be read. Reload the page and try again.")
    data = form.cleaned_data
    entry = find_entry(edit.collection, slug)
    slug = entry.slug if entry else slug
    own = [wording.slug for wording in wordings_of(entry)] if entry else []
    ticked = [each for each in own if each in request.POST.getlist("wordings")]
    match data["act"]:
        case "example" if data["sentence"]:
            edit.choose_example(slug, data["sentence"], data["choice"])
        case "merge":
            other = find_entry(edit.collection, slug_of(clean_wording(data["other"])))
            if other is None:
                raise UserError(f"“{edit.collection}” has no entry “{data['other']}”.")
            edit.merge([slug, other.slug])
        case "split":
            edit.split(ticked)
        case "drop" if ticked:
            edit.drop(ticked)
        case "lead" if len(ticked) == 1:
            edit.lead_with(ticked[0])
        case "lead":
            raise UserError("Tick the one wording that should be the heading.")
        case _:
            raise UserError("Tick one or more wordings first.")
    return next((each for each in own if each not in ticked), slug)


def _to_entry(request: HttpRequest, collection: Collection, slug: str) -> HttpResponse:
    query = request.GET.urlencode()
    return redirect(entry_url(collection.pk, slug) + (query and f"?{query}"))


def _after_saving(request: HttpRequest, collection: Collection, slug: str) -> str:
    judged = "verdict" in request.POST
    if (pile := request.GET.get("pile")) is not None:
        return desk_url("review", collection, pile=pile, entry="" if judged else slug)
    return entry_url(collection.pk, slug)


def _report_evidence(request: HttpRequest, collection: Collection, slug: str) -> None:
    wording = Wording.objects.filter(run=collection.current_run_id, slug=slug).first()
    if wording and not wording.papers:
        messages.warning(
            request,
            f"No paper in “{collection}” uses “{wording.text}”, so it has no examples. "
            "It is looked up again each time the collection is mined.",
        )
