import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from phrasebook.catalogue import catalogue_of
from phrasebook.concordance import alternatives, ask, asking, compare, glance, index
from phrasebook.concordance.query import parse_query
from phrasebook.models import Collocation, Sentence
from tests.factories import add_paper, make_collection

pytestmark = pytest.mark.django_db


def corpus(*papers, name="Biology", **options):
    return make_collection(name, papers, entries=[], **options)


def asked(query, *papers, **options):
    return ask(catalogue_of([corpus(*papers)]), query, **options)


def matches(answer):
    return [line.match for line in answer.lines]


def test_words_are_found_in_any_case_and_counted_by_papers():
    answer = asked("As a", ["As a rule, no.", "It acts as a dam."], ["Use it as a dam."], ["No."])
    assert (answer.usage.papers, answer.usage.total_papers, answer.usage.sentences) == (2, 3, 3)
    assert not answer.usage.is_lower_bound
    assert (answer.lines[1].before, answer.lines[1].after) == ("Use it ", " dam.")


@pytest.mark.parametrize(
    ("query", "sentence", "match"),
    [
        ("well known", "It is a well-known fact.", "well-known"),
        ("naïve rule", "İzmir’s NAÏVE rule holds.", "NAÏVE rule"),
        ("author's view", "The author’s view is clear.", "author’s view"),
        ("ｒｅｓｕｌｔｓ　ｓｈｏｗ", "Our results show it.", "results show"),
        ("not only … but", "It is not only very small, but cheap.", "not only very small, but"),
        ("if ..., then ...", "If it rains, then we stop.", "If it rains, then"),
        ("pay … attention", "We pay attention.", "pay attention"),
        ("analy*", "We analysed it.", "analysed"),
        ("however we", "However, we stop.", "However, we"),
        ('"cats" AND (dogs', "Cats and dogs fight.", "Cats and dogs"),
    ],
)
def test_a_query_matches_the_ways_that_papers_write_it(query, sentence, match):
    assert matches(asked(query, [sentence, "Something else."])) == [match]


def test_words_that_punctuation_parts_are_not_counted_as_a_phrase():
    answer = asked("in contrast to", ["In contrast, to dry it we wait."], ["In contrast to A, B."])
    assert answer.usage.papers == 1


def test_fillers_are_ranked_by_papers_and_not_by_sentences():
    answer = asked(
        "composed *",
        ["A is composed by B.", "C is composed by D.", "E is composed by F."],
        ["A is composed of B."],
        ["C is composed of D."],
    )
    assert [(each.text, each.papers, each.query) for each in answer.fillers] == [
        ("of", 2, "composed of"),
        ("by", 1, "composed by"),
    ]


def test_a_leading_star_takes_a_whole_word():
    assert asked("* attention", ["It got much-needed attention."]).fillers[0].text == "much-needed"


def test_collocations_of_a_word_form_are_merged_over_collections():
    lemmas = {"roles": ("role", "NNS")}
    collections = [corpus(["Two roles."], name=name, lemmas=lemmas) for name in "AB"]
    for collection, verbs in zip(
        collections, ([["have", 3], ["play", 2]], [["play", 4]]), strict=True
    ):
        Collocation.objects.create(
            run=collection.current_run, lemma="role", partners={"verb-before": verbs}
        )
    [verbs] = ask(catalogue_of(collections), "roles").collocations
    assert [(each.text, each.papers) for each in verbs.words] == [("play", 6), ("have", 3)]


@pytest.mark.parametrize(("first", "second", "commoner"), [(9, 1, "differs from"), (5, 4, None)])
def test_a_comparison_names_a_side_only_when_its_lead_is_clear(first, second, commoner):
    papers = [["A differs from B."]] * first + [["A differs to B."]] * second
    comparison = compare(catalogue_of([corpus(*papers)]), *alternatives("differs to/from"))
    assert (comparison.commoner and comparison.commoner.query) == commoner


@pytest.mark.parametrize("query", ["a b vs a c", "a b | a c", "a b VS. a c", "a b/c"])
def test_two_wordings_can_be_typed_in_one_box(query):
    assert alternatives(query) == ("a b", "a c")


def test_two_papers_are_thin_evidence_and_three_are_not():
    catalogue = catalogue_of([corpus(["Red and blue."], ["Red and blue."], ["Red."])])
    assert ask(catalogue, "blue").usage.is_thin
    assert not ask(catalogue, "red").usage.is_thin


def test_a_sample_covers_every_paper_and_says_that_it_is_one(monkeypatch):
    monkeypatch.setattr(asking, "MOST_READ", 4)
    monkeypatch.setattr(index, "_CHEAP_TO_LIST", 1)
    usage = asked("the", *[[f"The {n}th." for n in range(5)]] * 3).usage
    assert (usage.papers, usage.sentences, usage.is_lower_bound) == (3, 4, True)


@pytest.mark.parametrize("lines", [1, 2, 3, 9])
@pytest.mark.parametrize("query", ["so far", "far, so", "far so", "so *", "as yet"])
def test_a_glance_has_the_papers_and_first_lines_of_a_full_answer(query, lines):
    papers = [[f"So far, so good {n}.", f"Fine so far {n}."] for n in range(3)]
    papers += [["If so, far more.", "None so far."], ["And so, far less."]]
    catalogue = catalogue_of([corpus(*papers)])
    brief, full = glance(catalogue, query, lines), ask(catalogue, query, per_page=lines)
    assert (brief.usage.papers, brief.lines) == (full.usage.papers, full.lines)
    assert (brief.fillers, brief.pages > 1) == (full.fillers, full.pages > 1)


def test_pages_hold_each_sentence_once_and_a_bad_number_gives_the_nearest():
    catalogue = catalogue_of([corpus([f"Mouse {n} ran." for n in range(5)])])
    pages = [ask(catalogue, "ran", page, per_page=2) for page in (-1, 2, 99)]
    assert [(each.page, each.pages) for each in pages] == [(1, 3), (2, 3), (3, 3)]
    assert len({line.sentence.pk for each in pages for line in each.lines}) == 5


def test_repeats_unpublished_papers_and_other_collections_count_nowhere():
    corpus(["A secret one."], name="Before")
    collection = corpus(["A plain one."], ["A secret repeat."])
    corpus(["A secret two."], name="After")
    add_paper(collection, ["A secret draft."])
    Sentence.objects.filter(text__contains="repeat").update(is_repeat=True)
    answer = ask(catalogue_of([collection]), "a *")
    assert (matches(answer), answer.usage.total_papers) == (["A plain"], 2)


def test_the_index_follows_inserts_updates_and_deletes():
    """Fails if a later migration rebuilds the table on SQLite, which drops the triggers."""
    collection = corpus(["Old words."], ["Old news."])
    papers = list(collection.papers.values_list("pk", flat=True))

    def indexed(word):
        return len(index.candidates(parse_query(word), papers, 10)[0])

    assert indexed("old") == 2
    Sentence.objects.filter(text="Old words.").update(text="New words.")
    assert (indexed("old"), indexed("new")) == (1, 1)
    collection.papers.all().delete()
    assert (indexed("old"), indexed("new")) == (0, 0)


def test_more_lines_take_no_more_queries():
    catalogue = catalogue_of([corpus(["One rare bird."], *[["A common bird."]] * 8)])
    ask(catalogue, "fish")  # The first question also lists the papers.
    counts = []
    for word in ("rare", "common"):
        with CaptureQueriesContext(connection) as queries:
            assert all(line.sentence.paper.title for line in ask(catalogue, word).lines)
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize("query", ["", "* * *", "…", '"(-)^', "\0", "word " * 30, "x" * 400])
def test_a_query_that_cannot_be_asked_gets_a_reason(query):
    assert asked(query, ["Word."]).problem


PIECES = ["the", "in", "order", "NEAR", "OR", "*", "…", ",", '"', "'", "\\", ":", "&", "<->", " "]


@pytest.fixture
def catalogue():
    return catalogue_of([make_collection(entries=[])])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=200)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=6).map(" ".join))
def test_any_query_gets_an_answer_or_a_reason(catalogue, query):
    answer = ask(catalogue, query)
    assert bool(answer.problem) != (answer.usage.total_papers == 3)
    assert all(line.match for line in answer.lines)
