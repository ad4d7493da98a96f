"""Entries, made from mined wordings."""

from phrasebook.models import Entry, Wording
from phrasebook.occurrences import count_evidence


def entry_for(family: list[Wording]) -> Entry:
    """The unsaved entry that shows a family, whose best wording comes first."""
    best = family[0]
    papers, sentences = count_evidence([wording.occurrences for wording in family])
    return Entry(
        run_id=best.run_id,
        slug=best.slug,
        text=best.text,
        status=best.status,
        functions=best.functions,
        usefulness=best.usefulness,
        priority=best.priority,
        papers=papers,
        sentences=sentences,
    )
