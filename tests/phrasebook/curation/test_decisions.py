import contextlib

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from phrasebook.catalogue import forget_all
from phrasebook.curation import apply_decisions, arrange_examples, example_choices
from phrasebook.curation.editing import undo
from phrasebook.curation.transfer import export_decisions
from phrasebook.errors import UserError
from phrasebook.models import Sentence
from tests.factories import ENTRIES, PAPERS, add_paper, family, make_collection, publish
from tests.phrasebook.curation.helpers import act, book, catalogue

ORDER, SO = "in order to …", "so as to …"
EXAMPLE, HAND = "for example, …", "on the other hand, …"


def test_a_hidden_entry_stays_hidden_after_vanishing_for_a_run(collection):
    act(collection, "set_status", ["in-order-to"], "hidden")
    assert "so-as-to" not in catalogue(collection).by_slug
    publish(collection, [EXAMPLE])
    publish(collection, ENTRIES)
    assert ORDER not in book(collection)


def test_decisions_follow_a_family_that_loses_its_best_wording(collection):
    act(collection, "relabel", ["in-order-to"], ["aim", "reason"])
    act(collection, "set_note", "in-order-to", "Plain “to” often does.")
    publish(collection, [family(EXAMPLE, SO)])
    (listing,) = catalogue(collection).listings
    assert (listing.functions, listing.note) == (["aim", "reason"], "Plain “to” often does.")


def test_a_hidden_family_stays_hidden_under_a_new_best_wording(collection):
    act(collection, "set_status", ["in-order-to"], "hidden")
    publish(collection, [family(EXAMPLE, ORDER, SO)])
    assert book(collection) == {}


def test_one_hidden_wording_does_not_take_down_a_larger_family(collection):
    act(collection, "set_status", ["for-example"], "hidden")
    publish(collection, [family(ORDER, SO, EXAMPLE)])
    assert book(collection) == {ORDER: [ORDER, SO]}


def test_approval_outlasts_the_rankers_doubt(collection):
    act(collection, "set_status", ["in-order-to"], "published")
    publish(collection, [family(SO, ORDER, status="queued"), family(HAND, status="queued")])
    assert list(book(collection)) == [SO]


def test_a_hidden_wording_leaves_its_entry_and_its_counts(collection):
    act(collection, "drop", ["in-order-to"])
    publish(collection)
    assert book(collection)[SO] == [SO]
    assert catalogue(collection).by_slug["so-as-to"].papers == 1
    assert "in-order-to" not in catalogue(collection).by_slug


def test_a_decision_about_a_wording_that_a_run_just_removed_waits_for_it(collection):
    publish(collection, [EXAMPLE])
    act(collection, "set_status", ["on-the-other-hand"], "hidden")
    publish(collection, [EXAMPLE, HAND])
    assert list(book(collection)) == [EXAMPLE]


def test_decisions_stay_in_their_collection(collection):
    other = make_collection("Other")
    act(collection, "set_status", ["in-order-to"], "hidden")
    publish(other)
    assert ORDER in book(other)


def test_a_merge_holds_when_one_of_its_wordings_is_missing(collection):
    act(collection, "merge", ["for-example", "in-order-to"])
    assert book(collection)[EXAMPLE] == [EXAMPLE, ORDER, SO]
    publish(collection, [SO, EXAMPLE])
    assert book(collection) == {EXAMPLE: [EXAMPLE, SO]}


def test_a_split_holds_when_the_wording_becomes_the_familys_best(collection):
    act(collection, "split", ["so-as-to"])
    publish(collection, [family(SO, ORDER)])
    assert book(collection) == {ORDER: [ORDER], SO: [SO]}


def test_a_merge_past_twenty_wordings_is_refused_and_a_later_run_is_capped(db):
    texts = [f"word{number} …" for number in range(22)]
    papers = [[f"{text[:-1]}here." for text in texts]]
    collection = make_collection("Big", papers, [family(*texts[:20]), texts[20], texts[21]])
    with pytest.raises(UserError, match="21 wordings"):
        act(collection, "merge", ["word0", "word20"])
    act(collection, "merge", ["word20", "word21"])
    publish(collection, [family(*texts[:19], texts[20]), texts[21]])
    assert [len(wordings) for wordings in book(collection).values()] == [20]


def test_a_rewording_has_its_own_evidence_and_survives_a_run(collection):
    act(collection, "relabel", ["these-results-suggest-that"], ["finding"])
    act(collection, "reword", "these-results-suggest-that", "...results suggest that *")
    publish(collection)
    listing = catalogue(collection).by_slug["results-suggest-that"]
    assert [each.text for each in listing.variants] == ["… results suggest that …"]
    assert (listing.papers, listing.functions) == (2, ["finding"])


def test_rewording_only_commas_or_outer_gaps_works_more_than_once(collection):
    act(collection, "reword", "for-example", "for example")
    act(collection, "reword", "for-example", "… for example …")
    publish(collection)
    assert book(collection)["… for example …"] == ["… for example …"]
    act(collection, "reword", "for-example", EXAMPLE)
    assert [text for text in book(collection) if "example" in text] == [EXAMPLE]


def test_a_rewording_that_no_paper_uses_keeps_the_old_wording_as_evidence(collection):
    act(collection, "reword", "for-example", "for instance, …")
    assert book(collection)["for instance, …"] == ["for instance, …", EXAMPLE]
    act(collection, "drop", ["for-example"])
    assert book(collection)["for instance, …"] == ["for instance, …"]


def test_rewording_a_hidden_entry_does_not_show_it(collection):
    act(collection, "set_status", ["for-example"], "hidden")
    before = book(collection)
    act(collection, "reword", "for-example", "young mice …")
    assert book(collection) == before


def test_rewording_a_hidden_entry_as_a_published_one_does_not_hide_that(collection):
    act(collection, "set_status", ["for-example"], "hidden")
    act(collection, "reword", "for-example", HAND)
    assert book(collection)[HAND] == [HAND]


def test_an_added_expression_is_looked_up_at_each_run(collection):
    act(collection, "add", "we used ...", ["method"])
    assert catalogue(collection).by_slug["we-used"].papers == 1
    add_paper(collection, [("results", "We used a lamp.")])
    publish(collection)
    wording = collection.current_run.wordings.get(slug="we-used")
    assert (wording.papers, wording.sections) == (2, {"method": 1, "results": 1})


def examples(collection):
    wording = collection.current_run.wordings.get(slug="in-order-to")
    return [Sentence.objects.get(pk=row[0]).text for row in arrange_examples(wording)]


def choose(collection, text, choice):
    act(collection, "choose_example", "in-order-to", Sentence.objects.get(text=text).pk, choice)


def test_pinned_examples_come_first_and_hidden_ones_are_left_out(collection):
    first, second = examples(collection)
    choose(collection, second, "pinned")
    assert examples(collection) == [second, first]
    choose(collection, first, "hidden")
    assert examples(collection) == [second]


def test_a_hidden_example_stays_hidden_when_its_paper_is_added_again(collection):
    first, second = examples(collection)
    choose(collection, first, "hidden")
    Sentence.objects.get(text=first).paper.delete()
    assert "heated" not in export_decisions(collection) + collection.changes.get().summary
    add_paper(collection, PAPERS[0])
    publish(collection)
    assert examples(collection) == [second]


def test_arranging_many_wordings_takes_one_query(collection, django_assert_num_queries):
    choose(collection, examples(collection)[0], "hidden")
    wordings = list(collection.current_run.wordings.all())
    with django_assert_num_queries(1):
        choices = example_choices([collection.current_run_id])
        shown = sum(len(arrange_examples(wording, choices)) for wording in wordings)
    assert shown == sum(wording.sentences for wording in wordings) - 1


def test_undo_leaves_later_decisions_standing(collection):
    merged = act(collection, "merge", ["for-example", "on-the-other-hand"])
    act(collection, "set_note", "for-example", "A note.")
    undo(merged, "kim")
    assert book(collection)[HAND] == [HAND]
    assert catalogue(collection).by_slug["for-example"].note == "A note."


def stored(collection):
    collection.refresh_from_db()
    return {
        entry.slug: (
            (entry.text, entry.status, entry.functions, entry.note, entry.papers),
            sorted(wording.text for wording in entry.wordings.all()),
        )
        for entry in collection.current_run.entries.prefetch_related("wordings")
    }


TEXTS = [ORDER, "in order to", EXAMPLE, "we used …", "no such words"]
STEPS = st.tuples(st.integers(0, 10), st.integers(0, 11), st.integers(0, 11))


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(STEPS, min_size=3, max_size=10))
def test_any_edits_give_what_a_new_run_gives_and_can_all_be_undone(db, steps):
    forget_all()
    with transaction.atomic():
        collection = make_collection()
        mined = stored(collection)
        for kind, first, second in steps:
            shown = collection.current_run.wordings.exclude(entry=None).order_by("slug")
            one, two = (shown[at % len(shown)].slug for at in (first, second))
            text = TEXTS[second % len(TEXTS)]
            acts = [
                ("reword", one, text),
                ("reword", one, text),
                ("merge", [one, two]),
                ("split", [one]),
                ("set_status", [one], "hidden"),
                ("set_status", [one], "published"),
                ("drop", [one]),
                ("add", text, ["aim"]),
                ("lead_with", one),
                ("set_note", one, text),
            ]
            if kind < len(acts):
                with contextlib.suppress(UserError):
                    act(collection, *acts[kind])
            elif changes := list(collection.changes.order_by("pk")):
                undo(changes[first % len(changes)], "kim")
            variants = {text for texts in book(collection).values() for text in texts}
            published = [each for each in stored(collection).values() if each[0][1] == "published"]
            assert variants == {text for _, texts in published for text in texts}
        edited = stored(collection)
        apply_decisions(collection.current_run)
        assert stored(collection) == edited
        publish(collection)
        assert stored(collection) == edited
        for change in collection.changes.order_by("pk"):
            undo(change, "kim")
        assert stored(collection) == mined
        transaction.set_rollback(True)
