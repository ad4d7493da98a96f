from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from phrasebook.catalogue import catalogue_of
from phrasebook.curation import Rule
from phrasebook.curation.editing import editing
from phrasebook.errors import UserError
from phrasebook.functions import FUNCTIONS
from phrasebook.models import Status
from phrasebook.search import LONGEST_QUERY, meanings, search, warm
from phrasebook.search.query import MOST_WORDS, parse_query
from phrasebook.wordings import GAP, words_of
from tests.factories import ENTRIES, PAPERS, family, make_collection

MORE = [
    "Our model outperforms the baseline.",
    "Despite the noise, it works.",
    "Furthermore, the data were analysed twice.",
    "The results show that a cell consists of parts.",
    "We show results that hold.",
    "However, we would like to thank Ann.",
    "It plays an important role in growth.",
]
LEMMAS = {
    "showed": ("show", "VBD"),
    "shown": ("show", "VBN"),
    "consists": ("consist", "VBZ"),
    "consisted": ("consist", "VBN"),
}
BOOK = [
    *ENTRIES,
    family("… outperforms …", functions=["comparison"]),
    family("despite …", functions=["concession"]),
    family("furthermore, …", functions=["addition"]),
    family("… were analysed", functions=["method"]),
    family("we show results that …", functions=["finding"]),
    family("the results show that …", functions=["finding"]),
    family("… consists of …", functions=["composition"]),
    family("however, …", functions=["contrast"]),
    family("we would like to thank …", functions=["acknowledgement"]),
    family("… plays an important role in …", functions=["importance"]),
]


@pytest.fixture
def collection(db):
    papers = [*PAPERS, MORE, [*MORE, "It was shown, as they showed, and it consisted in this."]]
    return make_collection(papers=papers, entries=BOOK, lemmas=LEMMAS)


@pytest.fixture
def catalogue(collection):
    return catalogue_of([collection])


def texts(catalogue, query, **options):
    return [hit.variant.text for hit in search(catalogue, query, **options).hits]


def first(catalogue, query):
    return texts(catalogue, query)[0]


@pytest.mark.parametrize(
    ("query", "function", "expected"),
    [
        ("purpose", "purpose", "in order to …"),
        ("Give an example", "example", "for example, …"),
        ("how do I express gratitude?", "acknowledgement", "we would like to thank …"),
        ("conceding points", "concession", "despite …"),
        ("acknowl", "acknowledgement", "we would like to thank …"),
    ],
)
def test_a_function_is_found_by_any_of_its_names(catalogue, query, function, expected):
    results = search(catalogue, query)
    assert (results.functions, results.hits[0].variant.text) == ([function], expected)


def test_an_expression_that_holds_a_functions_name_does_not_name_it(catalogue):
    assert search(catalogue, "in order to").functions == []


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("our system wins against the others", "… outperforms …"),
        ("tell why this happens", "the reason for … is that …"),
        ("which pieces make up the whole", "… consists of …"),
    ],
)
def test_an_intent_is_found_from_plain_words(catalogue, query, expected):
    assert first(catalogue, query) == expected


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("result shown", "the results show that …"),
        ("outperforming", "… outperforms …"),
        ("analyzed", "… were analysed"),
        ("furth", "furthermore, …"),
        ("on the oth", "on the other hand, …"),
        ("outperf*", "… outperforms …"),
        ("ＨＯＷ\u00adＥＶＥＲ", "however, …"),
    ],
)
def test_keywords_match_in_any_form_or_unfinished(catalogue, query, expected):
    assert first(catalogue, query) == expected


@pytest.mark.parametrize("gap", ["*", "...", "…", "X", "___", "～", "12"])
def test_a_gap_stands_for_something(catalogue, gap):
    found = texts(catalogue, f"results {gap} that")
    assert set(found[:2]) == {"these results suggest that …", "the results show that …"}


def test_a_filled_gap_finds_its_frame(catalogue):
    assert first(catalogue, "the reason for the delay is that") == "the reason for … is that …"


def test_an_entry_shows_once_as_the_wording_that_matched(catalogue):
    found = texts(catalogue, "paper we describe")
    assert found[0] == "in this paper, we describe …"
    assert "in this paper, we propose …" not in found


@pytest.mark.parametrize(
    ("query", "corrected"),
    [
        ("resutls sugest", "results suggest"),
        ("futhermore", "furthermore"),
        ("further more", "furthermore"),
        ("inorder to", "in order to"),
        ("despite of", "despite"),
        ("in the other hand", "on the other hand"),
        ("in other hand", "on the other hand"),
        ("on other hand", "on the other hand"),
        ("plays an important roll", "plays an important role"),
        ("is consisted of", "consists of"),
    ],
)
def test_an_error_is_corrected_and_the_correction_is_told(catalogue, query, corrected):
    results = search(catalogue, query)
    assert results.searched_for == corrected
    assert corrected in results.hits[0].variant.text


def test_what_papers_write_is_not_corrected(db):
    papers = [["On the other hand, it ran.", "She held it in the other hand."]] * 3
    catalogue = catalogue_of([make_collection(papers=papers, entries=["on the other hand, …"])])
    assert search(catalogue, "in the other hand").searched_for == ""


def test_good_english_that_no_paper_has_is_not_corrected(catalogue):
    assert search(catalogue, "slow reasoning").searched_for == ""


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("たとえば", "for example, …"),
        ("理由を説明したいときの表現", "the reason for … is that …"),
        ("ﾃﾞｰﾀを分析した", "… were analysed"),
        ("另一方面，", "on the other hand, …"),
        ("致謝", "we would like to thank …"),
        ("我们的方法优于他们的", "… outperforms …"),
        ("제안합니다", "in this paper, we propose …"),
        ("예를들어", "for example, …"),
        ("sin embargo", "however, …"),
        ("ademas", "furthermore, …"),
        ("¿cómo se dice a pesar de?", "despite …"),
        ("bestehend aus", "… consists of …"),
        ("DARUEBER HINAUS", "furthermore, …"),
        ("despite の使い方", "despite …"),
    ],
)
def test_other_languages_are_understood(catalogue, query, expected):
    assert expected in texts(catalogue, query)[:2]


def test_a_foreign_word_that_also_starts_an_english_one_finds_both(db):
    papers = [["We tune the parameters in order to win."]]
    collection = make_collection(papers=papers, entries=["in order to …", "tune the parameters"])
    assert set(texts(catalogue_of([collection]), "para")) == {
        "in order to …",
        "tune the parameters",
    }


def test_contractions_are_spelt_out():
    assert parse_query("We can’t, it doesn't").words == ("we", "cannot", "it", "does", "not")


def test_a_translation_is_told(catalogue):
    assert search(catalogue, "しかしながら").translation == "however"


def test_every_function_has_names_in_every_language():
    named = {each.function: each.asked_as for each in meanings.function_meanings()}
    assert named.keys() == FUNCTIONS.keys()
    assert all(all(names) for asked in named.values() for names in asked.values())
    assert {each.function for each in meanings.intent_meanings()} == FUNCTIONS.keys()


def test_filters_keep_to_a_function_or_a_section(catalogue):
    assert texts(catalogue, "results", function="hedging") == ["these results suggest that …"]
    assert "in order to …" in texts(catalogue, "purpose", section="method")
    assert "in order to …" not in texts(catalogue, "purpose", section="results")


def test_a_filter_alone_lists_its_entries(catalogue):
    assert texts(catalogue, " ", function="contrast") == ["on the other hand, …", "however, …"]


def test_a_limit_cuts_the_same_ranking(catalogue):
    assert texts(catalogue, "the", limit=2) == texts(catalogue, "the", limit=50)[:2]


def test_nonsense_finds_nothing(catalogue):
    assert texts(catalogue, "xqzvk") == texts(catalogue, "Привет") == []


def test_a_queued_entry_is_not_found(db):
    collection = make_collection(entries=[family("in order to …", status=Status.QUEUED)])
    assert texts(catalogue_of([collection]), "in order to") == []


def test_a_curators_changes_show_at_once(collection, catalogue):
    assert first(catalogue, "despite") == "despite …"
    with editing(collection, "ann") as edit:
        edit.set_status(["despite"], Status.HIDDEN)
        edit.add("the noise", ["data"])
    collection.refresh_from_db()
    assert "despite …" not in texts(catalogue_of([collection]), "despite")
    assert first(catalogue_of([collection]), "noise") == "the noise"


def test_a_curators_rule_gives_advice_and_finds_what_to_write(collection):
    rule = Rule("what is more", "furthermore", "Too chatty.")
    with editing(collection, "ann") as edit:
        edit.set_rule(rule)
    collection.refresh_from_db()
    results = search(catalogue_of([collection]), "What is more,")
    assert (results.advice, results.hits[0].variant.text) == ([rule], "furthermore, …")


def test_another_collections_words_are_never_suggested(collection):
    secret = make_collection("Secret", [["We use zorblaxine."]] * 3, ["use zorblaxine"], False)
    assert search(catalogue_of([collection, secret]), "zorblaxone").searched_for == "zorblaxine"
    results = search(catalogue_of([collection]), "zorblaxone")
    assert (results.searched_for, results.hits) == ("", [])


@pytest.mark.parametrize("query", ["", " ", "*", "… * ...", '"(^', "\x00", "a" * 301, "a " * 51])
def test_an_unusable_query_gets_a_message(catalogue, query):
    results = search(catalogue, query)
    assert results.problem and not results.hits


def test_no_collections_give_no_hits(db):
    assert texts(catalogue_of([]), "in the other hand") == texts(catalogue_of([]), "例えば") == []


def test_threads_get_the_same_answers(catalogue):
    warm(catalogue)
    queries = ["purpose", "resutls", "sin embargo", "理由", "results * that", "furth"] * 8
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda query: texts(catalogue, query), queries))
    assert found == [texts(catalogue, query) for query in queries]


PIECES = ["the", "results", "of", "in", "is", "say", "how to", "hand", "*", "…", "X", "理由", "für"]
QUERIES = st.one_of(
    st.text(st.characters(), max_size=LONGEST_QUERY + 5),
    st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map(" ".join),
)


@given(QUERIES)
def test_any_text_parses_or_is_refused(text):
    try:
        words = parse_query(text).words
    except UserError as error:
        assert str(error)
    else:
        assert set(words) - {GAP} and len(words) <= MOST_WORDS
        assert tuple(words_of(" ".join(words))) == words


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=200)
@given(QUERIES)
def test_any_text_gets_distinct_entries_or_a_message(catalogue, text):
    results = search(catalogue, text, limit=5)
    assert len({hit.listing for hit in results.hits}) == len(results.hits) <= 5
    assert all(hit.variant in hit.listing.variants for hit in results.hits)
    assert not (results.problem and results.hits)
