"""Mistyped words, corrected to the words that the visible papers use."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from phrasebook.memory import kept_with_argument
from phrasebook.search.index import Index
from phrasebook.search.meanings import english_words
from phrasebook.search.query import stems_of
from phrasebook.search.table import Table
from phrasebook.wordings import GAP

_LEAST_PAPERS = 3  # A rarer word may itself be a typo, so it is offered only if a wording has it.
_COMMONER_THAN_TYPO = 8  # times as many papers, where papers have the typo too
_SHORTEST_START, _LONGEST_WORD = 5, 30
# On the scale of the logarithm of a count of papers.
_COST_OF_AN_EDIT, _IN_A_WORDING, _BESIDE_ITS_NEIGHBOUR, _USUAL_SLIP = 5.0, 2.0, 3.0, 1.5


@cache
def general_english() -> frozenset[str]:
    """Words that are right, whether or not the papers use them. None is ever suggested."""
    from wordfreq import get_frequency_dict

    frequencies = get_frequency_dict("en", "small")
    # The rarest of its short words are mostly slips and abbreviations.
    return frozenset(w for w, share in frequencies.items() if len(w) > 4 or share > 4e-6)


@cache
def _known_stems() -> frozenset[str]:
    return frozenset(stems_of(list(english_words())))


def is_english(table: Table, word: str) -> bool:
    return word in english_words() or word in general_english() or word in table.ids


def respell(index: Index, words: Sequence[str]) -> tuple[list[str], set[str]]:
    """The words with typos corrected, and those of them that are only the start of a word."""
    table = index.table
    words = _joined(table, words)
    corrected: list[str] = []
    unfinished = set()
    for at, word in enumerate(words):
        is_last = at == len(words) - 1
        can_go_on = word not in table.ids and bool(table.completions(word))
        if is_last and can_go_on and not (len(word) > 4 and table.derived(word)):
            unfinished.add(word)
        elif not is_english(table, word) and word.isalpha() and 2 < len(word) <= _LONGEST_WORD:
            before, after = corrected[-1:], words[at + 1 : at + 2]
            if can_go_on and (is_last or not near_words(table, word, 1)):
                unfinished.add(word)
            elif better := _correction(index, word, before, after):
                corrected += better
                continue
        corrected.append(word)
    return corrected, unfinished


def near_words(table: Table, word: str, edits: int) -> list[tuple[str, int]]:
    found = process.extract(
        word, suggestions(table), scorer=OSA.distance, score_cutoff=edits, limit=None
    )
    return [(other, int(distance)) for other, distance, _ in found if distance]


@kept_with_argument
def suggestions(table: Table) -> list[str]:
    common = (w for w, form in table.vocabulary.words.items() if form.papers >= _LEAST_PAPERS)
    return sorted(word for word in {*common, *table.ids, *english_words()} if word.isalpha())


def _joined(table: Table, words: Sequence[str]) -> list[str]:
    """`further more` is `furthermore`, where wordings have that and not the pair."""
    joined: list[str] = []
    for word in words:
        pair = [*joined[-1:], word]
        if (
            len(pair) == 2
            and len(whole := "".join(pair)) > 5
            and min(map(len, pair)) > 1
            and whole in table.ids
            and not len(table.find([table.exact(each) for each in pair]))
        ):
            joined[-1] = whole
        else:
            joined.append(word)
    return joined


def _correction(index: Index, word: str, before: list[str], after: list[str]) -> list[str]:
    """One word, two if a space was left out, or none if nothing is likelier than what was typed."""
    table = index.table
    papers = table.vocabulary.papers
    edits = 1 if len(word) < 6 or papers(word) >= _LEAST_PAPERS else 2 if len(word) < 9 else 3
    near = near_words(table, word, edits)
    if not after and len(word) >= _SHORTEST_START:  # It may start a word that no wording has.
        known = suggestions(table)
        start, stop = bisect_left(known, word), bisect_left(known, word + "\uffff")
        near += [(other, 1) for other in known[start:stop] if other != word]
    if stems_of([word])[0] in _known_stems():
        near = [(other, distance) for other, distance in near if distance == 1]
    if papers(word):
        [stem] = stems_of([word])
        near = [
            (other, distance)
            for other, distance in near
            if papers(other) >= _COMMONER_THAN_TYPO * papers(word)
            and (
                papers(word) < _LEAST_PAPERS or stems_of([other]) != [stem] or _is_slip(word, other)
            )
        ]
    scored: list[tuple[float, list[str]]] = [(-math.inf, [])]
    for other, distance in near:
        score = math.log1p(papers(other)) - _COST_OF_AN_EDIT * distance
        score += _USUAL_SLIP * (_is_slip(word, other) - (word[0] != other[0]))
        if other in table.ids:
            score += _IN_A_WORDING
            for pair in ([*before, other], [other, *after]):
                if len(pair) == 2 and GAP not in pair:
                    is_found = index.papers_with([table.inflected(each) for each in pair]) > 0
                    score += _BESIDE_ITS_NEIGHBOUR * is_found
        scored.append((score, [other]))
    for cut in range(1, len(word)):
        pair = [word[:cut], word[cut:]]
        if all(each in table.ids for each in pair) and (
            count := index.papers_with([table.exact(each) for each in pair])
        ) > _COMMONER_THAN_TYPO * papers(word):
            scored.append(
                (math.log1p(count) - _COST_OF_AN_EDIT + _IN_A_WORDING + _USUAL_SLIP, pair)
            )
    return max(scored)[1]


def _is_slip(word: str, other: str) -> bool:
    """Letters swapped, doubled or left single: far likelier than any other edit."""
    return set(word) == set(other)
