"""The words and vectors of some wordings, laid out to be searched with NumPy.

A row is a wording. Their words, as numbers, follow one another in `tokens`, each row ended by 0. A
term is what one word of a query accepts: the numbers of some words, each with a quality up to 1.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from phrasebook.embeddings import DIMENSIONS, Vectors
from phrasebook.search.query import MOST_WORDS, stems_of
from phrasebook.vocabulary import Vocabulary
from phrasebook.wordings import GAP, words_of

END, GAP_ID = 0, 1
SAME_LEMMA, SAME_STEM = 0.93, 0.72
Term = dict[int, float]
Positions = NDArray[np.intp]
Rows = NDArray[np.intp]
Scores = NDArray[np.float32]  # one for each row


def runs_of(words: Sequence[str], terms: Sequence[Term]) -> list[list[Term]]:
    """The words' terms, in runs between the gaps."""
    runs = groupby(zip(words, terms, strict=True), lambda pair: pair[0] == GAP)
    return [[term for _, term in run] for is_gap, run in runs if not is_gap]


class Table:
    """It never changes, so threads can share it."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        texts: Sequence[str] = (),
        vectors: Vectors | None = None,
        before: "Table | None" = None,
    ) -> None:
        """The rows of `before`, and then these."""
        self.vocabulary = vocabulary
        self.rows: dict[str, int] = dict(before.rows) if before else {}
        self.ids: dict[str, int] = dict(before.ids) if before else {"": END, GAP: GAP_ID}
        added = []
        for text in texts:
            self.rows[text] = len(self.rows)
            added += [self.ids.setdefault(word, len(self.ids)) for word in (*words_of(text), "")]
        self.tokens: Positions = np.array(added, np.intp)
        self.vectors: Vectors = (
            np.empty((0, DIMENSIONS), np.float32) if vectors is None else vectors
        )
        if before and before.rows:
            self.tokens = np.concatenate([before.tokens[: before.size], self.tokens])
            self.vectors = np.concatenate([before.vectors, self.vectors])
        self.size: int = len(self.tokens)
        self._index_words()
        # Padding lets a search look past the last row, or before the first, without a check.
        self.tokens = np.pad(self.tokens, (0, 3 * MOST_WORDS))

    def _index_words(self) -> None:
        self.words = list(self.ids)
        self._alphabetical = sorted(self.words[GAP_ID + 1 :])
        self._by_stem = defaultdict(list)
        for number, stem in enumerate(stems_of(self.words)):
            self._by_stem[stem].append(number)
        ends = self.tokens == END
        self.row_at: Rows = np.cumsum(ends) - ends
        counts = np.bincount(self.tokens, minlength=len(self.ids))
        self._positions = np.argsort(self.tokens, kind="stable")
        self._starts = np.concatenate([[0], np.cumsum(counts)])
        # A word weighs more the fewer wordings hold it.
        self._heaviest = float(np.log(2 + len(self.rows) / 5))
        self.weights = np.log(2 + len(self.rows) / np.maximum(counts, 5)).astype(np.float32)
        self.weights[[END, GAP_ID]] = 0
        self.row_weights = np.bincount(self.row_at, self.weights[self.tokens], len(self.rows))
        heaviest_first = np.argsort(-self.weights, kind="stable")
        ranks = np.full(len(self.rows), len(self.ids) - 1)
        np.minimum.at(ranks, self.row_at, np.argsort(heaviest_first)[self.tokens])
        self.key_words = heaviest_first[ranks]  # each row's rarest word

    def __len__(self) -> int:
        return len(self.rows)

    def zeros(self) -> Scores:
        return np.zeros(len(self), np.float32)

    def exact(self, word: str) -> Term:
        return {self.ids[word]: 1.0} if word in self.ids else {}

    def inflected(self, word: str) -> Term:
        forms = self.vocabulary.forms(word)
        return {self.ids[f]: SAME_LEMMA for f in forms if f in self.ids} | self.exact(word)

    def derived(self, word: str) -> Term:
        """Its inflections, and the other words of its stem."""
        [stem] = stems_of([word])
        return dict.fromkeys(self._by_stem.get(stem, ()), SAME_STEM) | self.inflected(word)

    def completions(self, prefix: str, quality: float = 1.0) -> Term:
        start, stop = (bisect_left(self._alphabetical, prefix + end) for end in ("", "\uffff"))
        return {self.ids[word]: quality for word in self._alphabetical[start:stop]}

    def weight_of(self, term: Term) -> float:
        """That of the commonest of its best words, or the most if no wording has any."""
        best = max(term.values(), default=0)
        weights = (self.weights[word] for word, quality in term.items() if quality == best)
        return float(min(weights, default=self._heaviest))

    def positions(self, term: Term) -> Positions:
        found = [self._positions[self._starts[word] : self._starts[word + 1]] for word in term]
        return np.concatenate(found) if found else self._positions[:0]

    def qualities(self, term: Term, positions: Positions) -> Scores:
        """How well the word at each position answers to the term; 0 if not at all."""
        by_word = np.zeros(len(self.ids), np.float32)
        by_word[list(term)] = list(term.values())
        return by_word[self.tokens[positions]]

    def find(self, terms: Sequence[Term | None]) -> Positions:
        """Where the terms start, standing side by side. None is any word; not all are None."""
        known = [(at, term) for at, term in enumerate(terms) if term is not None]
        offset, rarest = min(known, key=lambda pair: self._count(pair[1]))
        starts = self.positions(rarest) - offset
        for at, term in enumerate(terms):
            if term is None:
                starts = starts[self.tokens[starts + at] > GAP_ID]
            elif at != offset and len(starts):
                starts = starts[self.qualities(term, starts + at) > 0]
        return starts

    def find_apart(self, runs: Sequence[Sequence[Term]]) -> tuple[Rows, Positions, Positions]:
        """The rows that hold the runs in order, with something between each two.

        Also where the first run starts and the last one ends in each.
        """
        starts = np.sort(self.find(runs[0]))
        ends = starts + len(runs[0])
        for run in runs[1:]:
            later = np.sort(self.find(run))
            following = np.searchsorted(later, ends + 1)
            starts, following = starts[following < len(later)], following[following < len(later)]
            same_row = self.row_at[later[following]] == self.row_at[starts]
            starts, ends = starts[same_row], later[following[same_row]] + len(run)
        return self.row_at[starts], starts, ends

    def _count(self, term: Term) -> int:
        return sum(self._starts[word + 1] - self._starts[word] for word in term)
