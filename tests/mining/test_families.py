import numpy as np
import pytest

from mining.book.families import group
from mining.book.fragments import without_fragments
from mining.book.signatures import Signer, synonym_sets
from mining.patterns.shapes import terms_of
from mining.ranking.judging import Choice, function_weights
from mining.text.lexicon import build_lexicon
from tests.mining.corpora import corpus_of

PROSE = [
    "The results show that the pump is based on steel and does not depend on luck.",
    "Our result also showed that the parts were largely based on wood.",
    "The findings demonstrate that the price depends on a few things, and few of them matter.",
    "It is higher than before, and it is lower than expected.",
    "The table is shown in red, and it shows in print.",
]


@pytest.fixture(scope="module")
def signer():
    corpus = corpus_of(PROSE)
    return Signer(corpus, build_lexicon(corpus))


def choice(text, usefulness=0.9, sentences=10):
    functions = function_weights(["finding"])
    return Choice(terms_of(text), text, sentences, sentences, usefulness, functions, np.zeros(1))


@pytest.mark.parametrize(
    ("one", "other", "families"),
    [
        ("… is based on …", "… were largely based on …", 1),
        ("the results show that …", "result also showed that …", 1),
        ("the results show that …", "the findings demonstrate that …", 1),
        ("… is higher than …", "… is lower than …", 2),
        ("… depends on …", "… does not depend on …", 2),
        ("a few of …", "few of …", 2),
        ("… is shown in …", "… shows in …", 2),
    ],
)
def test_only_wordings_of_one_meaning_are_grouped(signer, one, other, families):
    assert len(group([choice(one), choice(other)], signer)) == families


def test_the_better_and_commoner_wording_heads_its_family(signer):
    choices = [choice("… were based on …", 0.8, 3), choice("… is based on …", 0.95, 50)]
    assert group(choices, signer)[0].members == choices[::-1]


def test_a_padded_form_and_a_cut_off_form_give_way_to_better_ones():
    whole = [choice("for instance, …"), choice("the reason for … is that …", sentences=9)]
    others = [choice("for instance, it …", 0.8, 2), choice("the reason for … is …", 0.8)]
    others += [choice("for instance, we …", 0.99, 3), choice("reason for … is that …", 0.95)]
    assert without_fragments(whole + others) == whole


def test_a_shorter_form_with_uses_of_its_own_stays():
    both = [choice("as a result, …", 0.9, 30), choice("as a result of …", 0.95, 10)]
    assert without_fragments(both) == both


def test_no_word_stands_in_two_synonym_sets():
    sets = synonym_sets()
    assert all(sets[word] == words for words in sets.values() for word in words)
