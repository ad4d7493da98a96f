"""The order of the results.

There are two lists: wordings that hold the query's words, and wordings that answer to its meaning.
The first comes first, unless the query names a function or is translated: then they take
turns.
"""

from collections import Counter
from itertools import chain, zip_longest

import numpy as np
from numpy.typing import NDArray

from phrasebook.search.answers import Answers, match_meanings
from phrasebook.search.index import Index
from phrasebook.search.keywords import match_keywords
from phrasebook.search.reading import Reading
from phrasebook.search.results import Hit
from phrasebook.search.table import Scores

MOST_HITS = 100
_ROWS_CONSIDERED = 600
_LEAST_RELEVANCE, _CLEAR_MEANING = 0.3, 0.7
_SIMILARITY, _SOME_KEYWORDS, _INSIDE, _PRIOR = 0.6, 0.6, 0.7, 0.35
_SAME_KIND, _SAME_MEANING, _MOST_REPEATS = 0.14, 0.13, 3
_TURNS = 3


def rank(index: Index, reading: Reading, allowed: NDArray[np.bool_], limit: int) -> list[Hit]:
    table = index.table
    answers = match_meanings(index, reading.meanings)
    relevance = answers.scores
    if reading.vector is not None:
        relevance += _SIMILARITY * (table.vectors @ reading.vector)
    literal = []
    if reading.words:
        scores, has_all, inside = match_keywords(table, reading.words, reading.terms)
        fit = (
            scores + 0.5 * _PRIOR * index.prior + (0.25 if reading.functions else 0.04) * relevance
        )
        literal = _best_rows(index, fit, allowed & has_all)
        if not reading.functions:
            relevance += _SOME_KEYWORDS * scores + _INSIDE * inside
    scores = relevance + _PRIOR * index.prior
    # In a small book, the nearest thing to a clear intent is better than nothing.
    is_clear = max(reading.meanings.values(), default=0) > _CLEAR_MEANING
    least = _LEAST_RELEVANCE * (0.7 if is_clear else 1)
    related = _best_rows(index, scores, allowed & (relevance >= least))
    related = _varied(related, scores, answers, 0 if reading.functions else _SAME_MEANING)
    if reading.functions or reading.translation:
        # A synonym, such as `increase`, is as likely meant for itself as for its function.
        is_title = "-".join(reading.words) in reading.functions or len(reading.words) != 1
        lists = (related, literal[:_TURNS]) if is_title else (literal[:_TURNS], related)
        turns = chain.from_iterable(zip_longest(*lists))
        rows = [row for row in turns if row is not None] + literal
    else:
        rows = literal + related
    return list(index.hits(_one_for_an_entry(index, rows)[:limit]))


def _best_rows(index: Index, scores: Scores, allowed: NDArray[np.bool_]) -> list[int]:
    rows = np.flatnonzero(allowed)
    if len(rows) > _ROWS_CONSIDERED:
        rows = rows[np.argpartition(-scores[rows], _ROWS_CONSIDERED)[:_ROWS_CONSIDERED]]
    rows = rows[np.lexsort((index.listing_at[rows], -scores[rows]))]
    return _one_for_an_entry(index, rows.tolist())[: 2 * MOST_HITS]


def _one_for_an_entry(index: Index, rows: list[int]) -> list[int]:
    _, firsts = np.unique(index.listing_at[rows], return_index=True)
    return [rows[at] for at in np.sort(firsts).tolist()]


def _varied(rows: list[int], scores: Scores, answers: Answers, same_meaning: float) -> list[int]:
    """Moves down what says much the same as a better wording, so that other readings show too."""
    lowered = scores[rows]
    for groups, penalty in ((answers.kinds, _SAME_KIND), (answers.answered, same_meaning)):
        seen: Counter[int] = Counter()
        repeats = []
        for group in groups[rows].tolist():
            repeats.append(seen[group])
            seen[group] += 1
        lowered = lowered - penalty * np.minimum(repeats, _MOST_REPEATS)
    return [rows[at] for at in np.argsort(-lowered, kind="stable").tolist()]
