"""How well each wording answers to what a query means."""

from typing import NamedTuple

import numpy as np

from phrasebook.memory import kept_with_argument
from phrasebook.search.index import Index
from phrasebook.search.meanings import Meaning, Phrase
from phrasebook.search.table import Rows, Scores, Table, runs_of
from phrasebook.wordings import GAP

_OPTIONAL_OPENERS = {"a", "an", "the", "is", "are", "was", "were", "we", "it"}
_WITHOUT_OPENER = 0.75
_NEXT_PHRASE = 0.95  # of the weight of the one before
_OTHER_FUNCTION = 0.65
_FOR_THE_FUNCTION, _FOR_THE_WHOLE_FUNCTION = 0.32, 0.5


class Answers(NamedTuple):
    scores: Scores
    # Wordings of one kind say much the same: they hold the same phrase or the same rare word.
    kinds: Rows
    answered: Rows  # which of the meanings each one answers best


def match_meanings(index: Index, meanings: dict[Meaning, float]) -> Answers:
    table = index.table
    by_phrase, by_function, kinds = table.zeros(), table.zeros(), table.key_words.copy()
    numbers: dict[Phrase, int] = {}
    answered = np.full(len(table), -1)
    for number, (meaning, weight) in enumerate(meanings.items()):
        labelled = index.in_function(meaning.function) if meaning.function else None
        if labelled is not None:
            share = _FOR_THE_WHOLE_FUNCTION if meaning.is_whole_function else _FOR_THE_FUNCTION
            np.maximum(by_function, labelled * (weight * share), out=by_function)
        for rank, phrase in enumerate(meaning.phrases):
            rows, fits = holders(table, phrase)
            scores = fits * (weight * _NEXT_PHRASE**rank)
            if labelled is not None:
                scores *= _OTHER_FUNCTION + (1 - _OTHER_FUNCTION) * labelled[rows]
            better = scores > by_phrase[rows]
            by_phrase[rows[better]] = scores[better]
            answered[rows[better]] = number
            kinds[rows[better]] = numbers.setdefault(phrase, -1 - len(numbers))
    return Answers(by_phrase + by_function, kinds, answered)


@kept_with_argument
def _found_in(table: Table) -> dict[Phrase, tuple[Rows, Scores]]:
    return {}  # It holds only the phrases of our own files, so it stays small.


def holders(table: Table, phrase: Phrase) -> tuple[Rows, Scores]:
    """The rows that hold a phrase in any form, and how closely each is just that phrase."""
    found = _found_in(table)
    if phrase not in found:
        fits = _fits(table, phrase)
        if phrase[0] in _OPTIONAL_OPENERS and len(phrase) > 1 and phrase[1] != GAP:
            fits = np.maximum(fits, _WITHOUT_OPENER * _fits(table, phrase[1:]))
        rows = np.flatnonzero(fits)
        found[phrase] = rows, fits[rows]
    return found[phrase]


def _fits(table: Table, phrase: Phrase) -> Scores:
    runs = runs_of(phrase, [table.derived(word) for word in phrase])
    rows, starts, _ = table.find_apart(runs)
    forms = [table.qualities(term, starts + at) for at, term in enumerate(runs[0])]
    weight = sum(table.weight_of(term) for run in runs for term in run)
    share = np.minimum(weight / table.row_weights[rows], 1)
    fits = table.zeros()
    fits[rows] = np.min(forms, axis=0) ** 1.5 * (0.6 + 0.4 * share)
    return fits
