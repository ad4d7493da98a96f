"""Which entries a curator should look at, and in what order."""

from django.db.models import F, QuerySet
from django.db.models.functions import Ln

from phrasebook.curation.flags import open_flags
from phrasebook.models import Collection, Decision, Entry, Status, Wording


def flagged(collection: Collection) -> QuerySet[Entry]:
    slugs = open_flags().filter(collection=collection).values("slug")
    wordings = Wording.objects.filter(run=collection.current_run_id, slug__in=slugs)
    return Entry.objects.filter(pk__in=wordings.values("entry")).exclude(status=Status.HIDDEN)


def waiting(collection: Collection) -> QuerySet[Entry]:
    """Mining was unsure of these, and readers do not see them."""
    return Entry.objects.filter(run=collection.current_run_id, status=Status.QUEUED)


def unchecked(collection: Collection) -> QuerySet[Entry]:
    """Readers see these on mining's word alone."""
    judged = collection.decisions.standing().filter(kind=Decision.Kind.STATUS).values("slug")
    published = Entry.objects.filter(run=collection.current_run_id, status=Status.PUBLISHED)
    return published.exclude(slug__in=judged)


def next_entry(piles: list[QuerySet[Entry]], skipped: list[str]) -> Entry | None:
    """From the first pile that has one: the ranker's doubt, weighted by how many papers use it."""
    doubt = F("usefulness") * (1 - F("usefulness"))
    order = (doubt * Ln(F("papers") + 1.0)).desc()
    for pile in piles:
        if entry := pile.exclude(slug__in=skipped).order_by(order, "-papers", "slug").first():
            return entry
    return None
