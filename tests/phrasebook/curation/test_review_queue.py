import pytest
from django.urls import reverse

from phrasebook.models import Flag
from tests.factories import family, make_collection
from tests.phrasebook.curation.helpers import book, catalogue, desk


@pytest.fixture
def collection(db):
    return make_collection(
        entries=[
            family("these results suggest that …"),
            family("for example, …", status="queued", usefulness=0.5),
            family("on the other hand, …", status="queued", usefulness=0.05),
            family("in order to …", "so as to …", status="queued", usefulness=0.5),
        ]
    )


@pytest.fixture
def press(curator, collection):
    """Presses a button on the entry in view, and gives the slug of the next."""
    url = desk("review", collection)

    def press(act, **data):
        entry = curator.get(url).context.get("entry")
        data |= {"act": act, "entry": entry.slug if entry else ""}
        entry = curator.post(url, data, follow=True).context.get("entry")
        return entry and entry.slug

    return press


def test_the_most_doubtful_and_most_used_comes_first_with_its_evidence(curator, collection, press):
    page = curator.get(desk("review", collection)).text
    assert "We heated the seeds <mark>in order to</mark> remove the water." in page
    assert [press("skip") for _ in range(3)] == ["for-example", "on-the-other-hand", None]
    assert press("unskip") == "in-order-to"


def test_approving_publishes_at_once_and_hiding_does_not(collection, press):
    press("approve")
    assert press("hide") == "on-the-other-hand"
    assert list(book(collection)) == ["these results suggest that …", "in order to …"]


def test_approving_can_relabel_and_leave_out_a_wording(collection, press):
    press("approve", function="aim", function_shown="purpose", drop="so-as-to")
    assert book(collection)["in order to …"] == ["in order to …"]
    assert catalogue(collection).by_slug["in-order-to"].functions == ["aim"]


def test_undo_steps_back_through_skips_and_verdicts(collection, press):
    press("approve")
    press("skip")
    assert [press("undo"), press("undo")] == ["for-example", "in-order-to"]
    assert "in order to …" not in book(collection)


def test_published_entries_can_be_checked_too(curator, collection):
    url = desk("review", collection) + "&pile=unchecked"
    slug = curator.get(url).context["entry"].slug
    after = curator.post(url, {"act": "approve", "entry": slug}, follow=True)
    assert slug == "these-results-suggest-that"
    assert "Nothing left" in after.text


FLAG = "these-results-suggest-that"


def flag(client, comment="", slug=FLAG):
    return client.post(reverse("flag", args=[slug]), {"comment": comment})


def test_a_flagged_entry_heads_the_queue_and_stays_on_the_site(client, curator, collection):
    assert flag(client, "<b>Too vague</b>").status_code == 200
    page = curator.get(desk("review", collection))
    assert page.context["entry"].slug == FLAG
    assert "&lt;b&gt;Too vague" in page.text
    assert FLAG in catalogue(collection).by_slug


def test_a_verdict_settles_a_flag_and_undo_reopens_it(client, curator, collection, press):
    flag(client)
    assert press("approve") == "in-order-to"
    press("undo")
    assert curator.get(desk("review", collection)).context["counts"]["flagged"] == 1


def test_flags_are_rate_limited(client, collection):
    assert [flag(client, str(n)).status_code for n in range(31)] == [200] * 30 + [429]
    assert Flag.objects.count() == 20


@pytest.mark.parametrize("comment", ["x" * 1001, "a\0b"])
def test_an_unusable_comment_is_refused(client, collection, comment):
    assert flag(client, comment).status_code == 400
    assert not Flag.objects.exists()


def test_an_entry_that_readers_cannot_see_cannot_be_flagged(client, collection):
    assert flag(client, slug="for-example").status_code == 404
