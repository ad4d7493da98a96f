"""Train the ranker, its two cheaper forerunners and the function classifier."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, vstack

from mining.kernels import on_all_cores
from mining.patterns.matching import Matcher
from mining.patterns.shapes import shapes_of, terms_of
from mining.ranking import network
from mining.ranking.features import Measurer, Table
from mining.ranking.judging import CLASSIFIER, RANKER, SCREEN, SIEVE, function_weights
from mining.ranking.labels import Label
from mining.ranking.observing import observe
from mining.text.corpus import Corpus
from mining.text.lexicon import build_lexicon
from phrasebook.errors import UserError

_USEFULNESS = (0.0, 0.3, 0.5, 0.68, 1.0)  # by grade
_FEWEST_EXAMPLES = 50


Inputs = tuple[Table, csr_array]


@dataclass
class Examples:
    """A row for each labelled wording and corpus in which it stands as it was labelled."""

    labels: list[Label]
    inputs: dict[str, Inputs]  # for the sieve, the screen and the ranker


def measure(labels: list[Label], corpora: Iterable[Corpus]) -> Examples:
    terms = [terms_of(label.text) for label in labels]
    kept: list[Label] = []
    parts: dict[str, list[Inputs]] = defaultdict(list)
    for corpus in corpora:
        measurer = Measurer(Matcher(corpus), build_lexicon(corpus))
        observed = observe(measurer, shapes_of(corpus, terms), fewest_papers=2)
        written = zip(observed.numbers, observed.texts, strict=True)
        same = [labels[number].text.lower() == text.lower() for number, text in written]
        if any(same):
            observed = observed.of_shapes(np.array(same))
            kept += [labels[number] for number in observed.numbers]
            parts[SIEVE].append(measurer.glimpse(observed.matches.shapes))
            parts[SCREEN].append((observed.statistics, observed.words))
            parts[RANKER].append((observed.profile, observed.words))
    if sum(bool(label.functions) for label in kept) < _FEWEST_EXAMPLES:
        raise UserError("These corpora hold too few of the labelled wordings. Give more papers.")
    inputs = {
        name: (np.vstack([table for table, _ in its]), vstack([words for _, words in its], "csr"))
        for name, its in parts.items()
    }
    return Examples(kept, inputs)


def train(examples: Examples, folder: Path) -> None:
    good = np.array([_USEFULNESS[label.grade] for label in examples.labels], np.float32)
    usefulness = np.column_stack([1 - good, good])
    named = np.flatnonzero([bool(label.functions) for label in examples.labels])
    functions = np.array([function_weights(examples.labels[row].functions) for row in named])
    profile, words = examples.inputs[RANKER]
    # Inputs, targets, then how many networks, how wide, and for how many epochs.
    plans = {
        RANKER: (profile, words, usefulness, 3, 64, 20),
        CLASSIFIER: (profile[named], words[named], functions, 2, 96, 20),
        SCREEN: (*examples.inputs[SCREEN], usefulness, 1, 48, 16),
        SIEVE: (*examples.inputs[SIEVE], np.column_stack([good == 0, good > 0]), 1, 48, 24),
    }
    folder.mkdir(parents=True, exist_ok=True)
    on_all_cores(lambda name: network.train(*plans[name]).save(folder / name), plans)
