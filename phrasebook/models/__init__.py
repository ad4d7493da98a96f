from phrasebook.models.book import Collocation, Entry, Run, Status, Word, Wording
from phrasebook.models.corpus import Collection, Paper, Sentence

__all__ = [
    "Collection",
    "Collocation",
    "Entry",
    "Paper",
    "Run",
    "Sentence",
    "Status",
    "Word",
    "Wording",
]
