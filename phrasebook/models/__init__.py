from phrasebook.models.book import Collocation, Entry, Run, Status, Word, Wording
from phrasebook.models.corpus import Collection, Paper, Sentence
from phrasebook.models.curation import Change, Decision, Flag, SignInLink

__all__ = [
    "Change",
    "Collection",
    "Collocation",
    "Decision",
    "Entry",
    "Flag",
    "Paper",
    "Run",
    "Sentence",
    "SignInLink",
    "Status",
    "Word",
    "Wording",
]
