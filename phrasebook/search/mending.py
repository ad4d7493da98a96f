"""Learners' errors: words that papers hardly use, one small change from words that many do.

Wordings propose the change, and the papers' phrase counts decide. There is no list of errors.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from rapidfuzz.distance import OSA

from phrasebook.drafts.grammar import ARTICLES, BE, PREPOSITIONS
from phrasebook.drafts.ngrams import LONGEST, Ngrams
from phrasebook.drafts.reference import reference_of
from phrasebook.search.index import Index
from phrasebook.search.table import Table, Term
from phrasebook.wordings import GAP

_MOST_WORDS = 9
_LEAST_PAPERS = 2
_USUAL_SHARE = 0.03  # What more papers than this write is no error, though another way is commoner.
_COMMONER_THAN_ERROR = 8  # times as many papers
_COMMONER_WITHOUT_A_WORD = 25  # Fewer words are always commoner, so that proves less.
_SMALL_WORDS = {*ARTICLES, *PREPOSITIONS, *BE, "that"}  # that learners add, drop and confuse
# How likely a learner is to have made each kind of error, relative to the others.
_WRONG_FORM, _WRONG_SMALL_WORD, _INNER_WORD, _WRONG_ORDER = 1.0, 0.8, 0.6, 0.5
_LIKE_SOUNDING, _SPARE_AT_AN_EDGE, _TWO_CHANGES = 0.5, 0.04, 0.1

Change = tuple[float, list[str]]  # its likelihood, and the words after it


def mend(index: Index, words: list[str]) -> list[str] | None:
    """What the writer likely meant, if not these words."""
    table = index.table
    if not 2 <= len(words) <= _MOST_WORDS or GAP in words or set(words) <= _SMALL_WORDS:
        return None
    if _begins_a_phrase(table, words):
        return None
    counts = reference_of(index.catalogue).counts.words
    as_typed = _papers(counts, words)
    if as_typed > max(_LEAST_PAPERS, _USUAL_SHARE * index.catalogue.papers):
        return None
    likely = []
    for likelihood, changed in _changes(table, words):
        is_edge_cut = changed in (words[1:], words[:-1])
        ratio = _COMMONER_WITHOUT_A_WORD if is_edge_cut else _COMMONER_THAN_ERROR
        papers = _papers(counts, changed)
        if papers >= max(_LEAST_PAPERS, ratio * as_typed) and index.papers_with(
            [table.inflected(word) for word in changed]
        ):
            likely.append((papers * likelihood, changed))
    return max(likely)[1] if likely else None


def _begins_a_phrase(table: Table, words: list[str]) -> bool:
    """Whether a wording has the words, the last perhaps unfinished.

    `as follow` begins `as follows` too, but there the last word is whole and in the wrong form.
    """
    other_forms = table.inflected(words[-1]).keys() if words[-1] in table.vocabulary else set()
    last = dict.fromkeys(table.completions(words[-1]).keys() - other_forms, 1.0)
    return len(table.find([*map(table.exact, words[:-1]), last | table.exact(words[-1])])) > 0


def _papers(counts: Ngrams, words: list[str]) -> int:
    """For more words than are counted together, those of the rarest stretch."""
    starts = range(max(1, len(words) - LONGEST + 1))
    return min(counts.papers(words[start : start + LONGEST]) for start in starts)


def _changes(table: Table, words: list[str]) -> Iterator[Change]:
    terms = [table.inflected(word) for word in words]
    for at, word in enumerate(words):
        before, after = words[:at], words[at + 1 :]
        for other in _fillers(table, terms[:at], terms[at + 1 :]):
            if likelihood := _confusion(table, word, other, len(words)):
                yield likelihood, [*before, other, *after]
        if word in _SMALL_WORDS:
            yield _INNER_WORD if before and after else _SPARE_AT_AN_EDGE, before + after
        if before:
            for other in _fillers(table, terms[:at], terms[at:]) & _SMALL_WORDS:
                yield _INNER_WORD, [*before, other, word, *after]
            if len(words) > 2:
                yield _WRONG_ORDER, [*before[:-1], word, before[-1], *after]
        if word in PREPOSITIONS and after:  # `in other hand`: an article is missing as well
            for article in ARTICLES:
                rest = [table.exact(article), *terms[at + 1 :]]
                for other in _fillers(table, terms[:at], rest).intersection(PREPOSITIONS):
                    yield _TWO_CHANGES, [*before, other, article, *after]
        if word in BE and len(after) > 1:  # `is consisted of`: the verb changes as well
            for form in table.vocabulary.forms(after[0]):
                yield _TWO_CHANGES, [*before, form, *after[1:]]


def _fillers(table: Table, before: Sequence[Term], after: Sequence[Term]) -> set[str]:
    """The words that wordings have between these."""
    found = np.unique(table.tokens[table.find([*before, None, *after]) + len(before)])
    return {table.words[number] for number in found.tolist()}


def _confusion(table: Table, word: str, other: str, length: int) -> float:
    """How likely a learner is to write `word` for `other`, in an expression of this length."""
    if word == other:
        return 0
    if any(word in kind and other in kind for kind in (PREPOSITIONS, ARTICLES)):
        return _WRONG_SMALL_WORD
    if table.vocabulary.lemma(word) == table.vocabulary.lemma(other):
        return _WRONG_FORM
    if len(word) > 3 and OSA.distance(word, other) <= (2 if length > 2 and len(word) > 5 else 1):
        return _LIKE_SOUNDING
    return 0
