"""Readers' reports of bad entries."""

from django.db.models import Q, QuerySet

from phrasebook.models import Entry, Flag

LONGEST_COMMENT = 1000
MOST_OPEN_FLAGS = 20  # on one entry


def open_flags() -> QuerySet[Flag]:
    """Undoing the change that settled a flag opens it again."""
    return Flag.objects.filter(Q(settled_by=None) | Q(settled_by__undone__isnull=False))


def raise_flag(entry_ids: list[int], comment: str) -> None:
    for collection_id, slug in Entry.objects.filter(pk__in=entry_ids).values_list(
        "run__collection", "slug"
    ):
        raised = open_flags().filter(collection=collection_id, slug=slug)
        comments = list(raised.values_list("comment", flat=True))
        if comment not in comments and len(comments) < MOST_OPEN_FLAGS:
            Flag.objects.create(collection_id=collection_id, slug=slug, comment=comment)
