"""The trained models: is a candidate a good entry, and what does it do?"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mining.patterns.shapes import Shapes, terms_in
from mining.ranking import network
from mining.ranking.features import Measurer, Table
from mining.ranking.observing import Observed
from phrasebook.embeddings import Vectors
from phrasebook.functions import FUNCTIONS

SIEVE, SCREEN, RANKER, CLASSIFIER = "sieve.npz", "screen.npz", "ranker.npz", "functions.npz"


@dataclass(eq=False)
class Choice:
    """A wording that may enter the book."""

    terms: tuple[str, ...]
    text: str
    papers: int
    sentences: int
    usefulness: float
    functions: Table  # a probability for each of `FUNCTIONS`
    vector: Vectors
    kin: str = ""  # Wordings with the same value, if any, are known to be one family.
    currency: float = 0.0  # the share of papers that use it in the base list's corpora


def sieve(measurer: Measurer, shapes: Shapes, weights: Path) -> Table:
    """A first estimate of usefulness, from the words alone: cheap enough for every candidate."""
    return network.load(weights / SIEVE).predict(*measurer.glimpse(shapes))[:, 1]


def screen(observed: Observed, weights: Path) -> Table:
    """A second one, from the occurrences too, which saves embedding most of what is left."""
    return network.load(weights / SCREEN).predict(observed.statistics, observed.words)[:, 1]


def judge(observed: Observed, weights: Path) -> list[Choice]:
    if not len(observed.numbers):
        return []
    matches = observed.matches
    usefulness = network.load(weights / RANKER).predict(observed.profile, observed.words)[:, 1]
    functions = network.load(weights / CLASSIFIER).predict(observed.profile, observed.words)
    return [
        Choice(*row)
        for row in zip(
            terms_in(matches.corpus, matches.shapes),
            observed.texts,
            matches.papers.tolist(),
            matches.sentences.tolist(),
            usefulness.tolist(),
            functions,
            observed.vectors,
            strict=True,
        )
    ]


def function_weights(slugs: list[str]) -> Table:
    """Probabilities that stand for a list of functions, the best first."""
    weights = np.zeros(len(FUNCTIONS), np.float32)
    for place, slug in enumerate(slugs):
        weights[list(FUNCTIONS).index(slug)] = 3.0**-place
    return weights / weights.sum()


def serve_one_function(one: Table, other: Table) -> bool:
    """Whether two sets of probabilities mostly overlap."""
    return bool(np.minimum(one, other).sum() >= 0.5)


def function_slugs(probabilities: Table) -> list[str]:
    slugs = list(FUNCTIONS)
    best, *others = np.argsort(-probabilities, kind="stable")[:3].tolist()
    return [slugs[best], *(slugs[other] for other in others if probabilities[other] >= 0.18)]
