"""Learners' errors: words that papers hardly use, one small change from words that many do.

Wordings propose the change and the sentences confirm it. There is no list of errors.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from rapidfuzz.distance import OSA

from phrasebook import concordance
from phrasebook.drafts.grammar import ARTICLES, BE, PREPOSITIONS
from phrasebook.search.index import Index
from phrasebook.search.table import Term
from phrasebook.wordings import GAP

_MOST_WORDS = 9
_LEAST_PAPERS = 2
_COMMONER_THAN_ERROR = 8  # times as many papers
_COMMONER_WITHOUT_A_WORD = 25  # Fewer words are always commoner, so that proves less.
_SMALL_WORDS = {*ARTICLES, *PREPOSITIONS, *BE, "that"}  # that learners add, drop and confuse
# How likely a learner is to have made each kind of error, relative to the others.
_WRONG_FORM, _WRONG_SMALL_WORD, _WORD_LEFT_OUT, _WRONG_ORDER = 1.0, 0.8, 0.6, 0.5
_LIKE_SOUNDING, _SPARE_WORD, _WRONG_WORD = 0.5, 0.04, 0.02
_SECOND_CHANGE = 0.05

Change = tuple[float, list[str]]  # its likelihood, and the words after it


def mend(index: Index, words: Sequence[str], last: Term) -> list[str] | None:
    """What the writer likely meant, if not these words. `last` is all that the last may be."""
    table = index.table
    if not 2 <= len(words) <= _MOST_WORDS or GAP in words or set(words) <= _SMALL_WORDS:
        return None
    if words[-1] in table.ids and len(words[-1]) > 1:
        last = {n: q for n, q in last.items() if table.words[n].startswith(words[-1])}
    if len(table.find([*map(table.exact, words[:-1]), last])) and not _is_cut_short(index, words):
        return None
    best, meant, papers = 0.0, list(words), 0
    for likelihood, changed in _changes(index, list(words)):
        count = index.papers_with([table.exact(word) for word in changed])
        if count * likelihood > best:
            best, meant, papers = count * likelihood, changed, count
    if papers < _LEAST_PAPERS:
        return None
    as_typed = concordance.ask(index.catalogue, " ".join(words), per_page=1).usage.papers
    ratio = _COMMONER_WITHOUT_A_WORD if len(meant) < len(words) else _COMMONER_THAN_ERROR
    return meant if papers >= ratio * as_typed else None


def _is_cut_short(index: Index, words: Sequence[str]) -> bool:
    """`as follow` begins `as follows`, but its last word is whole, and in the wrong form."""
    table = index.table
    return (
        len(words[-1]) > 3
        and words[-1] in table.ids
        and not index.papers_with([table.exact(word) for word in words])
    )


def _changes(index: Index, words: list[str]) -> Iterator[Change]:
    table = index.table
    terms: list[Term | None] = [table.exact(word) for word in words]
    for at, word in enumerate(words):
        before, after = words[:at], words[at + 1 :]
        for other in _fillers(index, [*terms[:at], None, *terms[at + 1 :]]):
            if likelihood := _confusion(index, word, other, len(words)):
                yield likelihood, [*before, other, *after]
        if word in _SMALL_WORDS:
            yield _SPARE_WORD if at in (0, len(words) - 1) else _WORD_LEFT_OUT, before + after
        if at:
            for other in _fillers(index, [*terms[:at], None, *terms[at:]]) & _SMALL_WORDS:
                yield _WORD_LEFT_OUT, [*before, other, word, *after]
            if len(words) > 2:
                yield _WRONG_ORDER, [*before[:-1], word, before[-1], *after]
        if word in BE and after:  # `is consisted of`: the verb changes as well
            for form in table.vocabulary.forms(after[0]):
                yield _SECOND_CHANGE, [*before, form, *after[1:]]


def _fillers(index: Index, terms: list[Term | None]) -> set[str]:
    """The words that wordings have in the place of the None."""
    table = index.table
    found = np.unique(table.tokens[table.find(terms) + terms.index(None)])
    return {table.words[number] for number in found.tolist()}


def _confusion(index: Index, word: str, other: str, length: int) -> float:
    """How likely a learner is to write `word` for `other`, in an expression of this length."""
    if index.table.ids[other] in index.table.derived(word):
        return _WRONG_FORM
    if any(word in kind and other in kind for kind in (PREPOSITIONS, ARTICLES)):
        return _WRONG_SMALL_WORD
    if len(word) > 3 and OSA.distance(word, other) <= (2 if length > 2 else 1):
        return _LIKE_SOUNDING
    return 0
