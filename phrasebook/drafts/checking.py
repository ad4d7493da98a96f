"""Runs each check over a draft, and settles which mark a stretch of text gets."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from phrasebook.catalogue import Catalogue, Listing
from phrasebook.drafts import judge
from phrasebook.drafts.expressions import Finder
from phrasebook.drafts.latex import prose_of
from phrasebook.drafts.near_misses import NearMiss, corrected, judged_edits, near_misses, suggestion
from phrasebook.drafts.reference import reference_of
from phrasebook.drafts.results import Kind, Mark, Report
from phrasebook.drafts.tokens import Draft, is_word, read_draft
from phrasebook.drafts.uses import count_uses, find_used, wording_finder

MOST_WORDS = 20_000
MOST_CHARACTERS = 400_000  # with LaTeX's markup
_AROUND = 20  # tokens in which to look for the entry of a mended phrase


def check_draft(catalogue: Catalogue, text: str) -> Report:
    too_long = _("That draft is too long. Check up to 20,000 words at a time.")
    if len(text) > MOST_CHARACTERS:
        return Report(text, problem=too_long)
    draft = read_draft(text, prose_of(text))
    words = sum(map(is_word, draft.tokens))
    if words > MOST_WORDS:
        return Report(text, problem=too_long)
    if not any(token.isascii() and is_word(token) for token in draft.tokens):
        return Report(text, problem=_("Paste some English text or LaTeX to check."))

    marks, taken = [], set[int]()
    for places, mark in [*_broken_rules(catalogue, draft), *_near_misses(catalogue, draft)]:
        if taken.isdisjoint(places):
            taken.update(places)
            marks.append(mark)
    used = find_used(catalogue, draft.tokens, taken)
    uses = count_uses(catalogue, used, words)
    overused = {use.variant.slug for use in uses if use.is_overused}
    for match in used:
        listing, variant = match.value
        kind = Kind.OVERUSED if variant.slug in overused else Kind.USED
        for span in match.spans:
            marks.append(Mark(kind, *_place(draft, *span), listing, papers=variant.papers))
    marks.sort(key=lambda mark: mark.start)
    return Report(text, "", words, catalogue.papers, marks, uses)


def warm(catalogue: Catalogue) -> None:
    """Load now what the first draft would otherwise wait for."""
    check_draft(catalogue, "Nothing is more nescessary than to be ready.")


def _place(draft: Draft, first: int, end: int) -> tuple[int, int, str]:
    return draft.starts[first], draft.ends[end - 1], draft.written(first, end)


def _broken_rules(catalogue: Catalogue, draft: Draft) -> Iterator[tuple[range, Mark]]:
    if not catalogue.rules:
        return
    # "Avoid `according`, write `according to`" has nothing against `according to`.
    obeyed = {
        (match.value, at)
        for match in Finder((rule.write, rule) for rule in catalogue.rules).find(draft.tokens)
        for at in range(match.spans[0][0], match.spans[-1][1])
    }
    for rule, spans, _length in Finder((r.avoid, r) for r in catalogue.rules).find(draft.tokens):
        places = range(spans[0][0], spans[-1][1])
        if not all((rule, at) in obeyed for at in places):
            place = _place(draft, places.start, places.stop)
            yield places, Mark(Kind.AVOID, *place, suggestion=rule.write, note=rule.note)


def _near_misses(catalogue: Catalogue, draft: Draft) -> Iterator[tuple[range, Mark]]:
    reference = reference_of(catalogue)
    edits = [edit for _odds, edit in judged_edits(reference, draft, judge.shipped_weights())]
    for miss in near_misses(reference, draft, edits):
        mark = Mark(
            Kind.NEAR_MISS,
            *_place(draft, miss.start, miss.end),
            listing=_entry_of(catalogue, draft, miss),
            suggestion=suggestion(draft, miss.edit, miss.start, miss.end),
            papers=miss.papers,
            written_papers=miss.written_papers,
        )
        yield range(miss.start, miss.end), mark


def _entry_of(catalogue: Catalogue, draft: Draft, miss: NearMiss) -> Listing | None:
    """The entry with a wording that the edit completes."""
    start = max(0, miss.edit.start - _AROUND)
    tokens = corrected(draft, miss.edit, start, miss.edit.end + _AROUND)
    at = miss.edit.start - start
    for match in wording_finder(catalogue).find(tokens):
        if any(first < at + len(miss.edit.inserted) and at < end for first, end in match.spans):
            return match.value[0]
    return None
