"""Shapes, looked up in a corpus and measured."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from mining.patterns import phrasing
from mining.patterns.matches import Matches
from mining.patterns.phrasing import Edges
from mining.patterns.shapes import Shapes
from mining.ranking.features import Measurer, Table
from phrasebook.embeddings import Vectors, embed


@dataclass(eq=False)
class Observed:
    """The shapes that enough papers use."""

    measurer: Measurer
    numbers: NDArray[np.intp]  # among the shapes that were looked up
    matches: Matches
    edges: Edges
    all_uses: NDArray[np.intp]

    def of_shapes(self, is_chosen: NDArray[np.bool_]) -> "Observed":
        return Observed(
            self.measurer,
            self.numbers[is_chosen],
            self.matches.of_shapes(is_chosen),
            self.edges.of_shapes(is_chosen),
            self.all_uses[is_chosen],
        )

    @cached_property
    def texts(self) -> list[str]:
        return phrasing.write(self.matches, self.edges)

    @cached_property
    def vectors(self) -> Vectors:
        return embed(self.texts)

    @cached_property
    def words(self) -> csr_array:
        return self.measurer.words(self.matches.shapes, self.edges)

    @cached_property
    def statistics(self) -> Table:
        return self.measurer.statistics(self.matches, self.edges, self.all_uses)

    @cached_property
    def profile(self) -> Table:
        """The statistics, and what costs too much to work out for every candidate."""
        return np.hstack([self.statistics, self.measurer.entropies(self.matches), self.vectors])


def observe(
    measurer: Measurer, shapes: Shapes, fewest_papers: int, edges: Edges | None = None
) -> Observed:
    """Without `edges`, each shape gets those that it usually has."""
    found = measurer.matcher.find(shapes)
    edges = edges or phrasing.usual_edges(found)
    matches = phrasing.fitting(found, edges)
    observed = Observed(measurer, np.arange(len(shapes)), matches, edges, found.sentences)
    return observed.of_shapes(matches.papers >= fewest_papers)
