from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from phrasebook.catalogue import catalogue_of
from phrasebook.curation.editing import editing
from phrasebook.listings import Listing, Variant, merge
from phrasebook.models import Collection, Status
from tests.factories import PAPERS, family, make_collection, publish

pytestmark = pytest.mark.django_db
ORDER, SO_AS = "in order to …", "so as to …"


def fresh():
    return catalogue_of(list(Collection.objects.all()))


def shown(catalogue):
    return [[(each.text, each.papers) for each in one.variants] for one in catalogue.listings]


def test_the_same_entry_in_two_collections_is_one_with_both_counts():
    make_collection("A", entries=[family(ORDER, SO_AS)])
    make_collection("B", entries=[ORDER])
    catalogue = fresh()
    assert shown(catalogue) == [[(ORDER, 4), (SO_AS, 1)]]
    assert (catalogue.listings[0].papers, catalogue.papers) == (5, 2 * len(PAPERS))


@pytest.mark.parametrize("names", ["AB", "BA"])
def test_entries_merge_when_either_holds_the_others_best_wording(names):
    make_collection(names[0], entries=[ORDER])
    make_collection(names[1], entries=[family(SO_AS, ORDER)])
    assert shown(fresh()) == [[(ORDER, 4), (SO_AS, 1)]]


def test_what_one_collection_keeps_apart_stays_apart():
    make_collection("A", entries=[family(ORDER, SO_AS)])
    make_collection("B", entries=[ORDER, SO_AS])
    assert shown(fresh()) == [[(ORDER, 4)], [(SO_AS, 2)]]


def test_merging_leaves_each_collections_own_counts_alone():
    first = make_collection("A", entries=[ORDER])
    make_collection("B", entries=[ORDER])
    fresh()
    assert shown(catalogue_of([first])) == [[(ORDER, 2)]]


def test_a_curators_wording_label_and_note_outrank_another_collections_mining():
    make_collection("A", entries=[ORDER])
    second = make_collection("B", entries=["for example, …", ORDER])
    with editing(second, "ann") as edit:
        edit.relabel(["in-order-to"], ["aim"])
        edit.set_note("in-order-to", "Formal.")
        edit.reword("in-order-to", "in order to count …")
    listing = fresh().by_slug["in-order-to"]
    assert (listing.text, listing.functions) == ("in order to count …", ["aim"])
    assert (listing.variants[0].text, listing.note) == (listing.text, "Formal.")


def test_a_reworded_entry_keeps_its_old_address():
    with editing(make_collection(entries=[ORDER]), "ann") as edit:
        edit.reword("in-order-to", "in order to count …")
    assert fresh().by_slug["in-order-to"].text == "in order to count …"


def test_a_decision_reloads_only_the_entry_that_it_changed():
    collection = make_collection()
    before = fresh()
    with editing(collection, "ann") as edit:
        edit.set_note("for-example", "Common.")
        edit.set_status(["on-the-other-hand"], Status.HIDDEN)
    after = fresh()
    assert after.by_slug["for-example"].note == "Common."
    assert "on-the-other-hand" not in after.by_slug
    assert after.by_slug["in-order-to"] is before.by_slug["in-order-to"]


def test_an_unchanged_catalogue_costs_no_query(django_assert_num_queries):
    collection = make_collection()
    catalogue = catalogue_of([collection])
    with django_assert_num_queries(0):
        assert catalogue_of([collection]) is catalogue


def test_a_reader_who_arrived_just_before_a_publish_gets_the_new_book_whole():
    as_read = make_collection()
    publish(Collection.objects.get(), [ORDER])
    assert shown(catalogue_of([as_read])) == [[(ORDER, 2)]]


@st.composite
def books(draw):
    slugs = draw(st.lists(st.sampled_from("abcdefg"), unique=True))
    book = []
    while slugs:
        size = draw(st.integers(1, 3))
        variants, slugs = [Variant(slug, slug, 1, 1) for slug in slugs[:size]], slugs[size:]
        best = variants[0].slug
        book.append(Listing(best, best, [], "", draw(st.integers(0, 3)), 1, 1, [], variants))
    return book


@given(st.lists(books(), max_size=3), st.dictionaries(st.sampled_from("ab"), st.sampled_from("fg")))
def test_any_merge_shows_each_wording_once_with_all_its_papers(books, aliases):
    merged = merge(books, aliases)
    expected = Counter(each.slug for book in books for one in book for each in one.variants)
    found = [(each.slug, each.papers) for one in merged for each in one.variants]
    assert sorted(found) == sorted(expected.items())
    assert all(listing.variants[0].slug == listing.slug for listing in merged)
