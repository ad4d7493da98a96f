from math import log

import numpy as np
import pytest

from mining.options import Options
from mining.patterns import entropy
from mining.patterns.candidates import paper_candidates
from mining.patterns.shapes import GAP_AFTER, GAP_BEFORE, terms_in
from tests.mining.corpora import corpus_of, nodes_of

# Around "found": on its left always a subject; on its right a that-clause twice, an object once,
# and once nothing. It has a head only in the last sentence, on its left.
SENTENCES = [
    "We found that the engine works.",
    "They found that the river froze.",
    "She found the key.",
    "This is the key we found.",
]


@pytest.mark.parametrize(
    ("direction", "null", "nats"),
    [
        (entropy.LEFT_DEPENDENT, 0, 0),
        (entropy.RIGHT_DEPENDENT, 1 / 4, log(2) / 2 + log(4) / 4 + log(4) / 4),
        (entropy.LEFT_HEAD, 3 / 4, 3 / 4 * log(4 / 3) + log(4) / 4),
        (entropy.RIGHT_HEAD, 1, 0),
    ],
)
def test_figures_equal_those_worked_out_on_paper(direction, null, nats):
    corpus = corpus_of(*SENTENCES)
    occurrences = nodes_of(corpus, "found")[:, np.newaxis]
    figures = entropy.attachment(
        corpus.text, occurrences, 0, direction, entropy.new_tally(corpus.text)
    )
    assert figures == pytest.approx((null, nats))


def kept(**options):
    things = ["engine", "river", "market", "garden"]
    corpus = corpus_of(*(f"We can conclude that the {thing} works." for thing in things))
    candidates = paper_candidates(corpus, Options("paper", min_support=4, **options))
    forms = zip(terms_in(corpus, candidates.shapes), candidates.forms, strict=True)
    return {
        "… " * form[GAP_BEFORE] + " ".join(terms) + " …" * form[GAP_AFTER] for terms, form in forms
    }


def test_a_pattern_that_always_goes_on_is_dropped_and_the_whole_one_kept():
    assert "we can conclude that …" in kept()
    assert not {"we can conclude", "we can conclude that", "can conclude that …"} & kept()


@pytest.mark.parametrize("threshold", ["alpha", "beta"])
def test_a_threshold_of_zero_keeps_fragments(threshold):
    assert "we can conclude" in kept(**{threshold: 0.0})
