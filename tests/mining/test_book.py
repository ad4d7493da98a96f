"""What the default method publishes, with the weights that ship."""

import pytest

from mining.book.base_list import read_base_list
from mining.book.compiling import compile_book
from mining.options import Options
from mining.patterns.shapes import terms_of
from mining.ranking.labels import TRAINING_LABELS, read_labels
from tests.mining.corpora import corpus_of
from tests.mining.shelves import sentences_of

THINGS = ["pump", "river", "garden", "bridge", "market", "forest", "mirror", "tunnel"]
HAPPENINGS = ["it leaks", "ice forms", "nobody waits", "prices fell", "light fades", "we ran out"]
PLANTED = "it is worth reiterating that …"
# Each with the papers that use it.
EXTRA = {
    "It is worth reiterating that {1} near the {0}.": range(6),
    "The reason for the {0} is that {1}.": range(6, 12),
    "The reason why the {0} failed is that {1}.": range(2),
    "In this paper, we present a {0} where {1}.": range(6),
    "Without loss of generality, the {0} works when {1}.": range(1),
}


@pytest.fixture(scope="module")
def corpus():
    return corpus_of(
        *(
            sentences_of(paper)
            + [
                frame.format(THINGS[paper % 8], HAPPENINGS[paper % 6])
                for frame, papers in EXTRA.items()
                if paper in papers
            ]
            for paper in range(20)
        )
    )


def families_in(corpus, **options):
    book = compile_book(corpus, Options(min_support=4, **options), lambda stage: None)
    return {
        choice.text: entry
        for entry in book.entries
        if entry.is_published
        for choice, _ in entry.wordings
    }


@pytest.fixture(scope="module")
def entry_of(corpus):
    return families_in(corpus, base_list=False)


def test_a_frame_that_no_label_names_is_published(entry_of):
    taught = [*read_labels(TRAINING_LABELS), *read_base_list()]
    assert terms_of(PLANTED) not in {terms_of(each.text) for each in taught}
    assert entry_of[PLANTED].functions[0] == "emphasis"


def test_cut_off_padded_and_topical_forms_are_not_published(entry_of):
    assert {"for example, …", "to the best of our knowledge, …"} <= set(entry_of)
    assert not {"for example, the …", "the best of our knowledge"} & set(entry_of)
    assert not [text for text in entry_of if set(text.split()) & {*THINGS, "glacier", "beetle"}]


def test_synonyms_share_an_entry_and_other_meanings_do_not(entry_of):
    assert entry_of["in this paper, we present …"] is entry_of["in this paper, we describe …"]
    assert entry_of["in addition, …"] is not entry_of["in contrast, …"]


def test_a_rare_wording_joins_the_family_of_a_frequent_one(entry_of):
    assert entry_of["the reason why … is that …"] is entry_of["the reason for … is that …"]


def test_one_sentence_is_enough_for_a_wording_of_the_base_list(corpus, entry_of):
    with_list = families_in(corpus)
    assert "without loss of generality, …" in set(with_list) - set(entry_of)
    assert all(len(its.table) for entry in with_list.values() for _, its in entry.wordings)
