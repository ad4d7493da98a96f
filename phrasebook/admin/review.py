"""The review queue: one entry at a time, with a key for each verdict."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from phrasebook.admin.desk import desk_url, desk_view, entry_url, page, saving
from phrasebook.admin.evidence import examples_of, wordings_of
from phrasebook.admin.forms import ActForm
from phrasebook.curation import queue
from phrasebook.curation.editing import Edit, find_entry, undo
from phrasebook.curation.flags import open_flags
from phrasebook.models import Collection, Status

EXAMPLES = 5
_REMEMBERED = 900  # skips and steps
VERDICTS = {"approve": Status.PUBLISHED, "hide": Status.HIDDEN}


@desk_view
def review(request: HttpRequest, collection: Collection) -> HttpResponse:
    """The session keeps the curator's steps, as [slug, change id or None for a skip]."""
    key = f"review:{collection.pk}"
    steps = request.session.get(key, [])
    pile = "unchecked" if request.GET.get("pile") == "unchecked" else ""
    if request.method == "POST":
        show = _act(request, collection, steps)
        request.session[key] = steps[-_REMEMBERED:]
        return redirect(desk_url("review", collection, pile=pile, entry=show))

    flagged, waiting = queue.flagged(collection), queue.waiting(collection)
    unchecked = queue.unchecked(collection)
    skipped = [slug for slug, change_id in steps if change_id is None]
    asked = ActForm(request.GET)
    slug = asked.cleaned_data["entry"] if asked.is_valid() else ""
    entry = find_entry(collection, slug) if slug else None
    entry = entry or queue.next_entry([unchecked] if pile else [flagged, waiting], skipped)
    context = {
        "title": "Review queue",
        "pile": pile,
        "counts": {
            "flagged": flagged.count(),
            "waiting": waiting.count(),
            "unchecked": unchecked.count(),
        },
        "skipped": len(skipped),
        "can_undo": bool(steps),
    }
    if entry is None:
        return page(request, "review", collection, **context)
    wordings = wordings_of(entry)
    return page(
        request,
        "review",
        collection,
        entry=entry,
        entry_url=entry_url(collection.pk, entry.slug),
        wordings=wordings,
        examples=examples_of(wordings, 0, EXAMPLES),
        flags=open_flags().filter(collection=collection, slug__in=[w.slug for w in wordings]),
        form=ActForm(initial={"function": next(iter(entry.functions), "")}),
        **context,
    )


def _act(request: HttpRequest, collection: Collection, steps: list[list]) -> str:
    """Updates `steps`. Returns the slug of the entry to show, if it is not simply the next."""
    form = ActForm(request.POST)
    act, slug = (form.cleaned_data[name] if form.is_valid() else "" for name in ("act", "entry"))
    if act == "undo" and steps:
        slug, change_id = steps.pop()
        if change := collection.changes.filter(pk=change_id).first():
            undo(change, request.user.get_username())
            messages.success(request, f"Undone: {change.summary}.")
        return slug
    if act == "unskip":
        steps[:] = [step for step in steps if step[1] is not None]
    elif act == "skip" and slug:
        steps.append([slug, None])
    elif act in VERDICTS and slug:
        with saving(request, collection) as edit:
            _judge(edit, slug, VERDICTS[act], form.cleaned_data["function"], request)
        if edit.change:
            steps.append([slug, edit.change.pk])
    return ""


def _judge(edit: Edit, slug: str, status: str, function: str, request: HttpRequest) -> None:
    edit.set_status([slug], status)
    entry = find_entry(edit.collection, slug)
    if entry and status == Status.PUBLISHED:
        ticked = request.POST.getlist("drop")
        if dropped := [each.slug for each in wordings_of(entry) if each.slug in ticked]:
            edit.drop(dropped)
        if function and function != request.POST.get("function_shown"):
            edit.relabel([slug], [function, *entry.functions[1:]])
