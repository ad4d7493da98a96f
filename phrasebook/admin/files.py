"""Export of decisions, and import with a preview."""

from collections import Counter

from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from phrasebook.admin.desk import desk_url, desk_view, page, saving
from phrasebook.admin.forms import ImportForm
from phrasebook.curation import transfer as decisions
from phrasebook.errors import UserError
from phrasebook.models import Collection

SHOWN = 100  # rows of a preview
_SALT = "phrasebook.import"


@desk_view
def export(request: HttpRequest, collection: Collection) -> HttpResponse:
    name = f"{slugify(collection.name, allow_unicode=True) or 'collection'}-decisions.json"
    return HttpResponse(
        decisions.export_decisions(collection),
        content_type="application/json; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


@desk_view
def transfer(request: HttpRequest, collection: Collection) -> HttpResponse:
    """The preview carries the checked rows, signed, so nothing is stored until it is confirmed."""
    if "rows" in request.POST:
        with saving(request, collection) as edit:
            decisions.import_decisions(edit, _unsigned(request.POST["rows"]))
            if not edit.decisions:
                messages.info(request, "All of those decisions already hold.")
        return redirect(desk_url("transfer", collection))
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        try:
            content = form.cleaned_data["file"].read(decisions.LARGEST_FILE + 1)
            rows = decisions.read_decisions(content)
        except UserError as error:
            form.add_error("file", str(error))
        else:
            preview = decisions.preview(collection, rows)
            return page(
                request,
                "preview",
                collection,
                title="Import preview",
                preview=preview,
                kinds=Counter(row.kind for row in preview.new).most_common(),
                shown=SHOWN,
                new=preview.new[:SHOWN],
                overruled=preview.overruled[:SHOWN],
                rows=signing.dumps(preview.new, salt=_SALT, compress=True),
            )
    count = collection.decisions.standing().count()
    return page(request, "transfer", collection, title="Export and import", form=form, count=count)


def _unsigned(signed: str) -> list[decisions.Row]:
    try:
        return [decisions.Row(*row) for row in signing.loads(signed, salt=_SALT)]
    except signing.BadSignature:
        raise UserError("That preview could not be read. Choose the file again.") from None
