"""How well each wording holds the words of a query."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from phrasebook.search.table import END, GAP_ID, Scores, Table, Term, runs_of
from phrasebook.wordings import GAP

_NEARLY_ALL = 0.8  # of the query's weight: enough to lack an article or a preposition
_COMPLETED_WORD = 0.9  # `further` may be the start of `furthermore`
_COMPLETED_SHORT_WORD = 0.75  # `the` is seldom the start of `therefore`


class Keywords(NamedTuple):
    scores: Scores  # from 0 to 1
    has_all: NDArray[np.bool_]
    inside: Scores  # high for a wording that the query holds whole, as a sentence holds its frame


def terms_of(table: Table, words: Sequence[str], unfinished: set[str]) -> list[Term]:
    """The last word may be unfinished even if it is a word as it stands."""
    terms = []
    for at, word in enumerate(words):
        term = table.derived(word)
        if word in unfinished:
            term |= table.completions(word)
        elif at == len(words) - 1 and word != GAP:
            quality = _COMPLETED_WORD if len(word) > 3 else _COMPLETED_SHORT_WORD
            term = term | table.completions(word, quality) | table.inflected(word)
        terms.append(term)
    return terms


def match_keywords(table: Table, words: Sequence[str], terms: Sequence[Term]) -> Keywords:
    held, quality, explained = table.zeros(), table.zeros(), table.zeros()
    total = 0.0
    for term in {
        word: term for word, term in zip(words, terms, strict=True) if word != GAP
    }.values():
        weight = table.weight_of(term)
        positions = table.positions(term)
        rows = table.row_at[positions]
        found, own_weight = table.zeros(), table.zeros()
        np.maximum.at(found, rows, table.qualities(term, positions))
        own_weight[rows] = table.weights[table.tokens[positions]]
        held += weight * (found > 0)
        quality += weight * found
        explained += own_weight
        total += weight
    of_wording = np.minimum(explained / np.maximum(table.row_weights, 1e-6), 1, dtype=np.float32)
    shape = _in_order(table, words, terms)
    scores = (quality / total) ** 2 * (0.4 + 0.35 * shape + 0.25 * of_wording)
    inside = of_wording**3 * np.sqrt(quality / total) * (0.5 + 0.5 * (shape > 0))
    has_all = held >= _NEARLY_ALL * total
    return Keywords(scores.astype(np.float32), has_all, inside.astype(np.float32))


def _in_order(table: Table, words: Sequence[str], terms: Sequence[Term]) -> Scores:
    """How far a wording has the query's neighbours side by side, and its gaps where it has them."""
    neighbours = table.zeros()
    for pair in pairwise(terms):
        neighbours[table.row_at[table.find(pair)]] += 1 / (len(terms) - 1)
    rows, starts, ends = table.find_apart(runs_of(words, terms))
    before, after = table.tokens[starts - 1], table.tokens[ends]
    # A star at an edge asks what stands there. Otherwise people type the start of an expression.
    fits = (
        np.where(before > GAP_ID, 1, 0.6) if words[0] == GAP else np.where(before > GAP_ID, 0.9, 1)
    )
    if words[-1] == GAP:
        fits *= np.where(after > GAP_ID, 1, np.where(after == END, 0.6, 0.85))
    whole = table.zeros()
    np.maximum.at(whole, rows, fits)
    return np.maximum(whole, 0.7 * neighbours)
