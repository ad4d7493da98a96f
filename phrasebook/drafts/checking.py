"""Runs each check over a draft, and settles which mark a stretch of text gets."""

from django.utils.translation import gettext as _

from phrasebook.catalogue import Catalogue
from phrasebook.drafts.results import Report

MOST_WORDS = 20_000
MOST_CHARACTERS = 400_000  # with LaTeX's markup


def check_draft(catalogue: Catalogue, text: str) -> Report:
    if not text.strip():
        return Report(text, problem=_("Paste some English text or LaTeX to check."))
    return Report(text, words=len(text.split()), total_papers=catalogue.papers)
