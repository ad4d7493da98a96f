"""Typesetting: gaps, highlights, counts and links."""

import re
from typing import Any

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from phrasebook.citations import authors_of, full_citation, licence_of, link_to, short_citation
from phrasebook.concordance import Comparison, Usage
from phrasebook.drafts import Report
from phrasebook.models import Paper
from phrasebook.quotations import Quotation
from phrasebook.saved import code_of
from phrasebook.wordings import GAP

_DRAWN_GAP = f'<span class="gap" role="img" aria-label="blank">{GAP}</span>'
_WORD_AND_GAP = re.compile(rf"(?<!\S)(?:\S+ )?{GAP}\S*")  # A gap alone on a line looks like a rule.

register = template.Library()
register.filter(authors_of)
register.filter(licence_of)
register.filter(link_to)


@register.filter
def phrase(text: str) -> SafeString:
    """A wording with its gaps drawn. Each keeps its `…`, so that selecting the text copies it."""
    html = _WORD_AND_GAP.sub(r'<span class="unbroken">\g<0></span>', escape(text))
    return mark_safe(f'<span lang="en" translate="no">{html.replace(GAP, _DRAWN_GAP)}</span>')


@register.filter
def highlighted(quotation: Quotation) -> SafeString:
    text, pieces, position = quotation.sentence.text, [], 0
    for start, end in quotation.use.words:
        pieces += [escape(text[position:start]), f"<mark>{escape(text[start:end])}</mark>"]
        position = end
    return mark_safe("".join(pieces) + escape(text[position:]))


@register.filter
def cite(paper: Paper) -> SafeString:
    url, title, name = link_to(paper), full_citation(paper), short_citation(paper)
    if not url:
        return format_html('<cite title="{}">{}</cite>', title, name)
    html = '<cite><a href="{}" title="{}" rel="noreferrer">{}</a></cite>'
    return format_html(html, url, title, name)


@register.filter
def first_words(text: str, count: int) -> str:
    words = text.split(" ")
    return " ".join(words[:count]) + f" {GAP}" if len(words) > count + 1 else text


@register.filter
def last_words(text: str, count: int) -> str:
    words = text.split(" ")
    return f"{GAP} " + " ".join(words[-count:]) if len(words) > count + 1 else text


@register.filter
def most_papers(comparison: Comparison) -> int:
    return max(side.usage.papers for side in comparison.sides)


@register.filter
def thousands(number: int) -> str:
    return f"{number:,}"


@register.simple_tag
def of_papers(papers: int, total: int) -> str:
    counts = {"papers": thousands(papers), "total": thousands(total)}
    return _("%(papers)s of %(total)s papers") % counts


@register.filter
def in_papers(usage: Usage) -> str:
    count = of_papers(usage.papers, usage.total_papers)
    return _("at least %(count)s") % {"count": count} if usage.is_lower_bound else count


@register.simple_tag
def bar(part: float, whole: float) -> SafeString:
    """Drawn in SVG, since the content security policy allows no style attribute."""
    percent = max(100 * part / whole, 1.5) if part and whole else 0
    return mark_safe(
        f'<svg class="bar" aria-hidden="true"><rect width="{percent:.1f}%" height="100%"/></svg>'
    )


@register.simple_tag(takes_context=True)
def link(context: Context, view: str, *args: Any, **query: Any) -> str:
    reader = context.get("reader")  # An error page has none.
    return reader.link(view, *args, **query) if reader else reverse(view, args=args)


@register.simple_tag(takes_context=True)
def save_button(context: Context, slug: str) -> SafeString:
    """Belongs to the page's one save form, which `base.html` holds."""
    reader, code = context["reader"], code_of(slug)  # A code has nothing to escape.
    action = "remove" if code in reader.saved else "add"
    return mark_safe(
        f'<button class="save" id="save-{code}" form="saving" name="{action}" value="{code}">'
        f"{reader.save_labels[action]}</button>"
    )


@register.simple_tag(takes_context=True)
def marked_draft(context: Context, report: Report) -> SafeString:
    """Built here, since a long draft has thousands of pieces and a template loop is slow."""
    pieces = []
    for text, mark in report.pieces():
        if mark is None:
            pieces.append(escape(text))
        elif mark.suggestion:
            html = '<del id="mark-{}">{}</del><ins>{}</ins>'
            pieces.append(format_html(html, mark.start, text, mark.suggestion))
        elif mark.listing:
            url = link(context, "entry", mark.listing.slug)
            html = '<a class="{}" href="{}" target="_blank">{}</a>'
            pieces.append(format_html(html, mark.kind, url, text))
        else:
            pieces.append(format_html('<del id="mark-{}">{}</del>', mark.start, text))
    return mark_safe("".join(pieces))
