from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from phrasebook.drafts import store_phrase_counts
from phrasebook.drafts.counts import count_phrases, load_counts
from phrasebook.drafts.ngrams import ORDERS, merge
from phrasebook.vocabulary import Vocabulary
from tests.factories import make_collection

SENTENCES = st.lists(st.sampled_from("abc"), min_size=1, max_size=8).map(" ".join)
PAPERS = st.lists(st.lists(SENTENCES, min_size=1, max_size=3), min_size=1, max_size=4)


def counted(papers):
    return count_phrases(papers, Vocabulary({})).words


def runs_of(paper):
    return {
        tuple(words[at : at + order])
        for words in map(str.split, paper)
        for order in ORDERS
        for at in range(len(words) - order + 1)
    }


@given(PAPERS)
def test_counts_of_papers_equal_a_plain_count(papers):
    words = counted(papers)
    for run, count in Counter(run for paper in papers for run in runs_of(paper)).items():
        assert words.papers(run) == count or (count, words.papers(run)) == (1, 0)


@given(PAPERS, PAPERS)
def test_merged_counts_are_sums(first, second):
    parts = [counted(first), counted(second)]
    merged = merge(parts)
    for run in runs_of([sentence for paper in first + second for sentence in paper]):
        assert merged.papers(run) == sum(part.papers(run) for part in parts)


def test_the_probabilities_of_the_next_word_add_up_to_one():
    words = counted([["a b c a b a c b a b c a", "b c a b b"]] * 20)
    windows = np.array([words.encode(["a", "b", "c", last]) for last in "abc."])
    each = words.log_probabilities([words.rows(windows, order) for order in ORDERS])
    assert np.exp(each).sum() == pytest.approx(1, abs=0.01)


@pytest.mark.django_db
def test_stored_counts_are_loaded_as_they_were_made():
    run = make_collection(entries=[]).current_run
    store_phrase_counts(run, ["Naïve ants dig.", "Naïve ants dig, too."], [1, 2])
    assert load_counts([run.pk]).words.papers(["naïve", "ants", "dig"]) == 2
