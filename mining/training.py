"""Train the screen, the ranker and the function classifier."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, vstack

from mining import network
from mining.corpus import Corpus
from mining.features import Measurer, Table
from mining.judging import CLASSIFIER, RANKER, SCREEN, function_weights
from mining.kernels import on_all_cores
from mining.labels import Label
from mining.lexicon import build_lexicon
from mining.matching import Matcher
from mining.observing import observe
from mining.shapes import shapes_of, terms_of
from phrasebook.errors import UserError

_USEFULNESS = (0.0, 0.45, 1.0)  # by grade
_FEWEST_EXAMPLES = 50


@dataclass
class Examples:
    """A row for each labelled wording and corpus in which it stands as it was labelled."""

    labels: list[Label]
    statistics: Table
    profile: Table
    words: csr_array


def measure(labels: list[Label], corpora: Iterable[Corpus]) -> Examples:
    terms = [terms_of(label.text) for label in labels]
    parts = []
    for corpus in corpora:
        measurer = Measurer(Matcher(corpus), build_lexicon(corpus))
        observed = observe(measurer, shapes_of(corpus, terms), fewest_papers=2)
        found = [labels[number] for number in observed.numbers]
        same = [a.text.lower() == b.lower() for a, b in zip(found, observed.texts, strict=True)]
        if any(same):
            observed = observed.of_shapes(np.array(same))
            found = [labels[number] for number in observed.numbers]
            parts.append(Examples(found, observed.statistics, observed.profile, observed.words))
    if sum(bool(label.functions) for part in parts for label in part.labels) < _FEWEST_EXAMPLES:
        raise UserError("These corpora hold too few of the labelled wordings. Give more papers.")
    return Examples(
        [label for part in parts for label in part.labels],
        np.vstack([part.statistics for part in parts]),
        np.vstack([part.profile for part in parts]),
        vstack([part.words for part in parts], format="csr"),
    )


def train(examples: Examples, folder: Path) -> None:
    good = np.array([_USEFULNESS[label.grade] for label in examples.labels], np.float32)
    usefulness = np.column_stack([1 - good, good])
    named = np.flatnonzero([bool(label.functions) for label in examples.labels])
    functions = np.array([function_weights(examples.labels[row].functions) for row in named])
    plans = {
        RANKER: (examples.profile, examples.words, usefulness, 4, 48, 12),
        CLASSIFIER: (examples.profile[named], examples.words[named], functions, 2, 96, 20),
        SCREEN: (examples.statistics, examples.words, usefulness, 1, 32, 10),
    }
    folder.mkdir(parents=True, exist_ok=True)
    on_all_cores(lambda name: network.train(*plans[name]).save(folder / name), plans)
