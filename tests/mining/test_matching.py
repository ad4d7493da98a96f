import numpy as np
import pytest

from mining.book.evidence import gather
from mining.book.examples import sentence_flaws
from mining.patterns.matching import Matcher
from mining.patterns.phrasing import edges_written, fitting, usual_edges, write
from mining.patterns.shapes import shapes_of, terms_of
from mining.text.lexicon import build_lexicon
from tests.mining.corpora import corpus_of


def evidence_for(text, *papers):
    corpus, edges = corpus_of(*papers), edges_written([text])
    matches = fitting(Matcher(corpus).find(shapes_of(corpus, [terms_of(text)])), edges)
    [evidence] = gather(matches, edges, sentence_flaws(corpus, build_lexicon(corpus)))
    marked = [
        [corpus.texts[sentence][start:end] for start, end in np.reshape(row[2:], (-1, 2))]
        for sentence, row in zip(evidence.sentences, evidence.table, strict=True)
    ]
    return evidence, marked


def test_spans_mark_the_words_that_are_joined_in_the_tree():
    sentence = "The reason for the claim that it is cold is that the river froze [3]."
    _, marked = evidence_for("the reason for … is that …", sentence)
    assert marked == [
        ["The reason for", "the claim that it is cold", "is that", "the river froze [3]"]
    ]


def test_words_that_only_follow_each_other_do_not_match():
    sentence = "We gave the reason for the delay, and the problem is that nobody listened."
    assert evidence_for("the reason for … is that …", sentence)[1] == []


def test_a_frame_may_hang_off_a_variable_head():
    _, marked = evidence_for("if …, then …", "If the river freezes, then the boats stay at home.")
    assert marked == [["If", "the river freezes", "then", "the boats stay at home"]]


def test_an_opener_is_not_found_in_a_longer_expression():
    sentences = ["As a result, the river froze.", "As a result of the frost, the river froze."]
    assert evidence_for("as a result, …", *sentences)[1] == [["As a result", "the river froze"]]


def test_gaps_have_a_kind_and_fillers_counted_in_papers():
    papers = [
        ["The yield depends on the weather.", "The price depends on the weather."],
        ["Our plan depends on the weather.", "The harvest depends on luck."],
    ]
    evidence, _ = evidence_for("… depends on …", *papers)
    assert evidence.gaps[1] == {"kind": "noun-phrase", "fillers": [["the weather", 2], ["luck", 1]]}
    assert (evidence.papers, evidence.sections) == (2, {"discussion": 2})


def test_clean_examples_from_different_papers_come_first():
    papers = [
        [
            "The size of the harvest depends on the weather in early spring.",
            "The price of a loaf depends on the cost of the flour.",
        ],
        ["The x = y + z depends on wvather and tirne , as ? shows."],
        ["It depends on luck.", "The length of the journey depends on the state of the roads."],
    ]
    subjects = [parts[0] for parts in evidence_for("… depends on …", *papers)[1]]
    assert "The length of the journey" in subjects[:2]
    assert subjects[-2] == "It"
    assert subjects[-1].startswith("The x")


@pytest.mark.parametrize(
    ("sentence", "written"),
    [
        ("For instance, the river froze.", "for instance, …"),
        ("In this paper, we describe a new pump.", "in this paper, we describe …"),
        ("The pump is based on an old design.", "… is based on …"),
        ("The yields are shown in Table 3.", "… are shown in Table …"),
        ("The cells were washed with PBS.", "… were washed with PBS"),
        ("To test the pump, we filled the tank.", "to test …, we …"),
    ],
)
def test_a_wording_is_written_with_its_commas_capitals_and_outer_gaps(sentence, written):
    corpus = corpus_of(sentence)
    matches = Matcher(corpus).find(shapes_of(corpus, [terms_of(written)]))
    assert write(matches, usual_edges(matches)) == [written]
