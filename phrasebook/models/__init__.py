from phrasebook.models.book import Collocation, Entry, Run, Status, Word, Wording
from phrasebook.models.corpus import Collection, Paper, Sentence
from phrasebook.models.curation import Change, Decision, Flag, SignInLink
from phrasebook.models.phrases import PhraseCounts

__all__ = [
    "Change",
    "Collection",
    "Collocation",
    "Decision",
    "Entry",
    "Flag",
    "Paper",
    "PhraseCounts",
    "Run",
    "Sentence",
    "SignInLink",
    "Status",
    "Word",
    "Wording",
]
