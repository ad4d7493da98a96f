import logging

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from phrasebook.catalogue import catalogue_of
from phrasebook.curation import Rule
from phrasebook.drafts import MOST_CHARACTERS, MOST_WORDS, Kind, check_draft, warm
from phrasebook.drafts.edits import encode
from phrasebook.drafts.grammar import are_spelling_variants
from phrasebook.drafts.reference import reference_of
from phrasebook.drafts.tokens import read_draft
from tests.factories import ENTRIES, PAPERS, make_collection

pytestmark = pytest.mark.django_db


@pytest.fixture
def catalogue():
    return catalogue_of([make_collection(papers=PAPERS * 10, entries=ENTRIES)])


def marked(catalogue, text, kind):
    return [mark.text for mark in check_draft(catalogue, text).marks if mark.kind == kind]


def mended(catalogue, text):
    pieces = check_draft(catalogue, text).pieces()
    return "".join(mark.suggestion if mark and mark.suggestion else each for each, mark in pieces)


def test_wordings_are_marked_across_gaps_line_ends_and_a_missing_comma(catalogue):
    text = "In this paper we\r\npropose a net. The reason for its use is that fish swim."
    assert marked(catalogue, text, Kind.USED) == [
        "In this paper we\r\npropose",
        "The reason for",
        "is that",
    ]


def test_a_gap_does_not_cross_a_sentence_end(catalogue):
    assert not marked(catalogue, "We know the reason for it. The snag is that it fails.", Kind.USED)


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("In the other hand, ants dig.", "On the other hand, ants dig."),
        ("On other hand, ants dig.", "On the other hand, ants dig."),
        ("In the this paper, we propose a net.", "In this paper, we propose a net."),
        ("These results sugest that ants dig.", "These results suggest that ants dig."),
        ("In paper this, we propose a net.", "In this paper, we propose a net."),
    ],
)
def test_a_near_miss_is_given_the_right_wording(catalogue, wrong, right):
    assert mended(catalogue, wrong) == right
    assert mended(catalogue, right) == right


@pytest.mark.parametrize(
    "text",
    ["These results do not suggest that ants dig.", "These results suggested that ants dig."],
)
def test_neither_a_negation_nor_a_past_tense_is_taken_for_an_error(text):
    lemmas = {"heated": ("heat", "VBD"), "suggest": ("suggest", "VBP")}
    collection = make_collection(papers=PAPERS * 10, entries=[], lemmas=lemmas)
    assert mended(catalogue_of([collection]), text) == text


def test_a_long_draft_is_checked_to_its_end(catalogue):
    text = "In the other hand, ants dig. " * 2000
    assert mended(catalogue, text) == text.replace("In", "On")


def test_a_near_miss_comes_with_its_counts_and_its_entry(catalogue):
    [mark] = check_draft(catalogue, "In the other hand, ants dig.").corrections
    assert (mark.papers, mark.written_papers, mark.listing.slug) == (20, 0, "on-the-other-hand")


def test_only_the_visible_collections_suggest_anything():
    make_collection("Private", PAPERS * 10, entries=[], public=False)
    visible = make_collection("Public", [["Ants dig deep nests."]], entries=[])
    assert not check_draft(catalogue_of([visible]), "In the other hand, ants dig.").marks
    assert not check_draft(catalogue_of([]), "In the other hand, ants dig.").marks


@pytest.mark.parametrize(
    ("first", "second", "are_variants"),
    [
        ("analysed", "analyzed", True),
        ("behavior", "behaviour", True),
        ("modelling", "modeling", True),
        ("non-linear", "nonlinear", True),
        ("usefull", "useless", False),
        ("seperate", "separate", False),
    ],
)
def test_british_and_american_spellings_are_both_right(first, second, are_variants):
    assert are_spelling_variants(first, second) == are_variants


def test_an_overused_wording_is_given_alternatives(catalogue):
    text = "Ants dig in order to hide. "
    [use] = check_draft(catalogue, text * 3).overused
    assert (use.variant.text, use.times) == ("in order to …", 3)
    assert [each.text for each in use.alternatives] == ["so as to …"]
    assert not check_draft(catalogue, text * 2).overused
    assert not check_draft(catalogue, text * 3 + "Ants dig. " * 2500).overused


def test_a_curators_rule_is_marked_unless_the_draft_obeys_it(catalogue):
    catalogue.rules = [Rule("in spite", "in spite of", "It needs its preposition.")]
    [mark] = check_draft(catalogue, "In spite the rain, and in spite of us, ants dig.").corrections
    assert (mark.kind, mark.start, mark.suggestion) == (Kind.AVOID, 0, "in spite of")
    assert mark.note == "It needs its preposition."


@pytest.mark.parametrize(
    "hidden",
    [
        "% in order to",
        "$x \\text{in order to} y$",
        "\\[ in order to \\]",
        "\\begin{align*} in order to \\end{align*}",
        "\\cite[in order to]{in order to}",
        "\\label{in order to}",
        "\\documentclass{article} in order to \\begin{document}",
    ],
)
def test_latex_that_is_not_prose_is_skipped_and_offsets_hold(catalogue, hidden):
    text = f"\\section{{Aim}} {hidden}\nAnts dig \\emph{{in~order to}} hide }}."
    [mark] = check_draft(catalogue, text).marks
    assert (mark.text, mark.start) == ("in~order to", text.index("in~order"))


def test_percent_and_dollar_signs_hide_nothing_in_plain_text(catalogue):
    text = "We paid $5 to 30 % of them in order to save $10."
    assert marked(catalogue, text, Kind.USED) == ["in order to"]


@pytest.mark.parametrize(
    "text",
    ["", " \n", "日本語です。", "word " * (MOST_WORDS + 1), "x" * (MOST_CHARACTERS + 1)],
    ids=["empty", "blank", "Japanese", "words", "characters"],
)
def test_a_draft_that_cannot_be_checked_gets_a_reason(catalogue, text):
    assert check_draft(catalogue, text).problem


def test_a_draft_reaches_neither_the_database_nor_a_log(catalogue, caplog):
    warm(catalogue)
    with caplog.at_level(logging.DEBUG), CaptureQueriesContext(connection) as queries:
        report = check_draft(catalogue, "In the other hand, quokkas dig.")
    assert report.marks
    assert not queries.captured_queries
    assert "quokkas" not in caplog.text + repr(report)


PIECES = [
    *("In the other hand", "in order to", "the reason for", "is that", "results", "the", "İ"),
    *(" ", " ", ".", ",", "\n\n", "$", "%", "{", "}", "\\", "\\emph{", "\\begin{align}", "\\["),
]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=200)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=20).map("".join))
def test_any_text_comes_back_whole_with_marks_that_do_not_overlap(catalogue, text):
    report = check_draft(catalogue, text)
    assert "".join(piece for piece, _ in report.pieces()) == text
    assert all(mark.text == text[mark.start : mark.end] != "" for mark in report.marks)


def test_a_web_address_or_a_foreign_word_is_never_edited(catalogue):
    text = "Møller keeps it at https://example.org now."
    draft = read_draft(text, text)
    encoded = encode(reference_of(catalogue), draft)
    editable = {token for token, can in zip(draft.tokens, encoded.is_editable, strict=True) if can}
    assert "keeps" in editable
    assert editable.isdisjoint({"møller", "https"})
