"""Curators' decisions, and the entries that they and mining give together."""

from phrasebook.curation.derive import apply_decisions
from phrasebook.curation.examples import arrange_examples, example_choices
from phrasebook.curation.rules import Rule, rules_for
from phrasebook.curation.wordings import aliases_for

__all__ = [
    "Rule",
    "aliases_for",
    "apply_decisions",
    "arrange_examples",
    "example_choices",
    "rules_for",
]
