"""The occurrences of many shapes, as one table."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mining.patterns.shapes import Shapes
from mining.text.corpus import Corpus
from mining.text.trees import Nodes

# The columns of `Matches.rows`. A node that is not there is -1.
(
    SHAPE,
    SENTENCE,
    FIRST,  # word
    LAST,
    TOP,  # the node nearest the root
    LINKS,  # how many variable nodes join the words
    LEFT_GAP,  # the head of what must come before the words
    RIGHT_GAP,
    LEFT_DEPENDENT,  # the words' nearest dependent before the first of them
    RIGHT_DEPENDENT,
    RUNS,  # From here, for each run of words: its first node, and the head of the gap before it.
) = range(11)


@dataclass(eq=False)
class Matches:
    """At most one row for each shape and sentence, sorted by both."""

    corpus: Corpus
    shapes: Shapes
    rows: Nodes

    @cached_property
    def owner(self) -> NDArray[np.intp]:
        return self.rows[:, SHAPE].astype(np.intp)

    @cached_property
    def bounds(self) -> NDArray[np.intp]:
        """Shape n's rows are `bounds[n]` to `bounds[n + 1]`."""
        return np.searchsorted(self.owner, np.arange(len(self.shapes) + 1))

    @cached_property
    def sentences(self) -> NDArray[np.intp]:
        return np.diff(self.bounds)

    @cached_property
    def paper(self) -> Nodes:
        return self.corpus.text.paper[self.rows[:, SENTENCE]]

    @cached_property
    def papers(self) -> NDArray[np.intp]:
        is_new = (np.diff(self.paper, prepend=-1) != 0) | (np.diff(self.owner, prepend=-1) != 0)
        return np.bincount(self.owner[is_new], minlength=len(self.shapes))

    def share(self, holds: NDArray[np.generic]) -> NDArray[np.float64]:
        """Each shape's mean of a value that is given for every row."""
        totals = np.bincount(self.owner, holds, len(self.shapes))
        return totals / np.maximum(self.sentences, 1)

    def shares(self, kind: NDArray[np.integer], kinds: int) -> NDArray[np.float64]:
        """How each shape's rows divide among the kinds."""
        counts = np.bincount(self.owner * kinds + kind, minlength=len(self.shapes) * kinds)
        return counts.reshape(len(self.shapes), kinds) / np.maximum(self.sentences, 1)[:, None]

    def where(self, holds: NDArray[np.bool_]) -> "Matches":
        return Matches(self.corpus, self.shapes, self.rows[holds])

    def of_shapes(self, is_chosen: NDArray[np.bool_]) -> "Matches":
        rows = self.rows[is_chosen[self.owner]]
        rows[:, SHAPE] = (np.cumsum(is_chosen) - 1)[rows[:, SHAPE]]
        return Matches(self.corpus, self.shapes[is_chosen], rows)

    def sample(self, most: int) -> "Matches":
        """At most about so many rows of each shape, evenly spread."""
        place = np.arange(len(self.rows)) - self.bounds[self.owner]
        return self.where(place % (1 + self.sentences // most)[self.owner] == 0)
