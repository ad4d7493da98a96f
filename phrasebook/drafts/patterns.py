"""Counts of runs in which some words stand for their lemma or class: `capable of VBG`.

They tell what a word governs even where the words around it belong to another field.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np

from phrasebook.drafts.counts import Counts
from phrasebook.drafts.ngrams import Floats, Ids, Keys, ids_of, keys_of, rows_of

# In each place the word itself, its lemma or its class.
PATTERNS = ("ww", "ll", "lc", "wc", "cw", "wwc", "cww", "wcw", "lcc", "cwc", "ccw", "lccc")


@dataclass(eq=False)
class Patterns:
    counts: Counts
    lemma_ids: Ids  # by word id
    class_ids: Ids

    def _keys(self, pattern: str, words: Ids, classes: Ids) -> Keys:
        """Of runs that lie along the last axis."""
        ids = {"w": words, "l": self.lemma_ids[words], "c": classes}
        mixed = np.stack([ids[kind][..., at] for at, kind in enumerate(pattern)], -1)
        return keys_of(mixed, len(pattern))[..., 0]

    @cached_property
    def _tables(self) -> dict[str, tuple[Keys, Floats]]:
        tables = {}
        for pattern in ("w", "l", "c", *PATTERNS):
            table = self.counts.words.tables[len(pattern) - 1]
            words = ids_of(table.keys, len(pattern))
            mixed = self._keys(pattern, words, self.class_ids[words])
            keys, rows = np.unique(mixed, return_inverse=True)
            tables[pattern] = keys, np.bincount(rows, table.uses).astype(np.float32)
        return tables

    def _uses(self, pattern: str, words: Ids, classes: Ids) -> Floats:
        keys, uses = self._tables[pattern]
        return uses[rows_of(keys, self._keys(pattern, words, classes))]

    def surprises(self, words: Ids, classes: Ids, context: int) -> list[Floats]:
        """For the runs that touch each window's middle: their uses, and those against the uses
        that other words of the same classes would lead one to expect."""
        alone = {kind: self._uses(kind, words[..., None], classes[..., None]) for kind in "wlc"}
        shares = {kind: uses / (alone["c"] + 1) for kind, uses in alone.items()}
        columns = []
        for order, same_length in groupby(PATTERNS, len):
            starts = np.arange(context - order + 1, words.shape[1] - context)
            places = starts[:, None] + np.arange(order)
            runs = words[:, places], classes[:, places]
            rows = self.counts.classes.rows(runs[1], order)[..., 0]
            of_the_classes = self.counts.classes.tables[order - 1].uses[rows].astype(np.float32)
            for pattern in same_length:
                expected = of_the_classes
                for at, kind in enumerate(pattern):
                    if kind != "c":
                        expected = expected * shares[kind][:, starts + at]
                seen = np.log(self._uses(pattern, *runs) + 0.5)
                ratio = seen - np.log(expected + 0.5)
                columns += [seen[:, 0], seen[:, -1], ratio[:, 0], ratio[:, -1]]
                columns += [ratio.min(1), ratio.mean(1)] if order > 2 else []
        return columns
