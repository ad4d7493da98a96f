import pytest

from mining.text.grammar import Constituent
from tests.mining.corpora import corpus_of, nodes_of


@pytest.mark.parametrize(
    ("sentence", "above", "marker", "below"),
    [
        ("We conclude that the engine works.", "conclude", "that", "works"),
        ("We explain why the engine failed.", "explain", "why", "failed"),
        ("We stop if the engine fails.", "stop", "if", "fails"),
        ("We want to repair the engine.", "want", "to", "repair"),
        ("We washed the cups and the plates.", "cups", "and", "plates"),
    ],
)
def test_a_marker_stands_above_what_it_introduces(sentence, above, marker, below):
    corpus = corpus_of(sentence)
    assert corpus.text.head[nodes_of(corpus, below)] == nodes_of(corpus, marker)
    assert corpus.text.head[nodes_of(corpus, marker)] == nodes_of(corpus, above)


def test_heads_carry_their_constituent():
    corpus = corpus_of("We conclude that the engine works in winter.")
    labels = [Constituent(label).name for label in corpus.text.constituent]
    assert labels == ["NP", "S", "SBAR", "NONE", "NP", "S", "PP", "NP"]


def test_numbers_and_citations_are_one_placeholder_each():
    corpus = corpus_of("Smith et al. (2001) kept 3.5% of it at 37 °C [4, 5] (Lee, 1999; Wu, 2003).")
    assert " ".join(corpus.words[word] for word in corpus.text.word) == (
        "<citation> kept <number> of it at <number> <citation> <citation>"
    )
