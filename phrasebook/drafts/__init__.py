"""Check my draft. The draft lives only in the caller's memory: nothing here keeps or logs it."""

from phrasebook.drafts.checking import MOST_CHARACTERS, MOST_WORDS, check_draft, warm
from phrasebook.drafts.counts import store_phrase_counts
from phrasebook.drafts.results import Kind, Mark, Report, Use

__all__ = [
    "MOST_CHARACTERS",
    "MOST_WORDS",
    "Kind",
    "Mark",
    "Report",
    "Use",
    "check_draft",
    "store_phrase_counts",
    "warm",
]
