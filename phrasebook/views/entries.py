"""One entry, with one of its wordings in focus."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from phrasebook.curation.flags import LONGEST_COMMENT
from phrasebook.frames import LONGEST_FILLER, as_latex, fill
from phrasebook.functions import FUNCTIONS
from phrasebook.quotations import add_neighbours, best_quotations, evidence_for, quote
from phrasebook.related import related_to
from phrasebook.rows import family_of, hit_for
from phrasebook.search import Hit
from phrasebook.usage import Gap, frame_of, section_bars, verdict
from phrasebook.views.reader import Reader

_BEST_EXAMPLES = 5
_EXAMPLES_ON_A_PAGE = 25
_RELATED = 6


def _find(reader: Reader, slug: str) -> Hit:
    hit = hit_for(reader.catalogue, slug)
    if hit is None:
        raise Http404
    return hit


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
def entry_page(request: HttpRequest, slug: str) -> HttpResponse:
    """A POST fills the gaps: the writer's own words must stay out of URLs and logs."""
    reader = Reader(request)
    hit = _find(reader, slug)
    listing, variant = hit.listing, hit.variant
    if variant.slug != slug:
        return redirect(reader.link("entry", variant.slug))
    evidence = evidence_for(reader.catalogue, [slug])[slug]
    typed = [words[:LONGEST_FILLER] for words in request.POST.getlist("gap")]
    text = fill(variant.text, typed, capital=evidence.opens_sentences)
    written = {"text": text, "latex": as_latex(text), "typed": "\n".join(typed)}
    if request.headers.get("HX-Request"):
        return reader.render("entry/written.html", written=written)
    [examples] = best_quotations(reader.catalogue, [(evidence, _BEST_EXAMPLES)])
    add_neighbours(examples)
    frame = frame_of(variant.text, evidence.wordings, typed)
    return reader.render(
        "entry/page.html",
        listing=listing,
        variant=variant,
        functions=[FUNCTIONS[function] for function in listing.functions],
        frame=frame,
        gaps=[part for part in frame if isinstance(part, Gap)],
        longest_filler=LONGEST_FILLER,
        longest_comment=LONGEST_COMMENT,
        written=written,
        verdict=verdict(variant.papers, reader.catalogue.papers),
        bars=section_bars(evidence.wordings),
        examples=examples,
        example_count=len(evidence),
        family=family_of(listing),
        related=related_to(reader.catalogue, hit, _RELATED),
    )


@require_safe
def examples_page(request: HttpRequest, slug: str) -> HttpResponse:
    reader = Reader(request)
    hit = _find(reader, slug)
    slug = hit.variant.slug
    page = reader.page_of(evidence_for(reader.catalogue, [slug])[slug], _EXAMPLES_ON_A_PAGE)
    [examples] = quote(reader.catalogue, page)
    add_neighbours(examples)
    return reader.render(
        "entry/examples.html",
        family=family_of(hit.listing),
        variant=hit.variant,
        page=page,
        examples=examples,
    )
