"""Check my draft."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters, sensitive_variables
from django.views.decorators.http import require_http_methods

from phrasebook.drafts import MOST_WORDS, check_draft
from phrasebook.throttle import throttled
from phrasebook.views.reader import Reader


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@sensitive_post_parameters()
@sensitive_variables()
@throttled("draft", 300, 60)
def draft_page(request: HttpRequest) -> HttpResponse:
    reader = Reader(request)
    text = request.POST.get("draft", "")
    report = check_draft(reader.catalogue, text) if request.method == "POST" else None
    return reader.render("draft.html", text=text, report=report, most_words=MOST_WORDS)
