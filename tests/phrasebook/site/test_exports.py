import csv
import io
import json

import lxml.html
import pytest
from django.core.management import CommandError, call_command
from markdown_it import MarkdownIt

from phrasebook.models import Collection, Entry, Sentence, Status
from phrasebook.saved import code_of
from tests.factories import ENTRIES, family, make_collection
from tests.phrasebook.site.reading import body_of, page_of, text_of, texts

MARKUP = "=1+1 <b>x</b> *y* [z](http://a.example) `c` \\ $d$ &amp; in order to win."


@pytest.fixture
def book_of_markup(db):
    paper = {"sentences": [MARKUP], "title": MARKUP, "url": "https://example.org/a)b c"}
    make_collection(papers=[paper], entries=["in order to …"])
    Entry.objects.update(note="# 1. @note\n- <i>")


def export(name="Biology", format="jsonl"):
    output = io.StringIO()
    call_command("export_phrasebook", collection=name, format=format, stdout=output)
    return output.getvalue()


def entries(name="Biology"):
    return [json.loads(line) for line in export(name).splitlines()]


def cards(text):
    return [row for row in csv.reader(io.StringIO(text.lstrip("\ufeff"))) if row[0][0] != "#"]


def test_json_lines_come_best_first(book):
    assert [entry["text"] for entry in entries()] == [each["texts"][0] for each in ENTRIES]


def test_each_wording_has_an_example(book):
    assert entries()[0] == {
        "text": "in order to …",
        "variants": ["in order to …", "so as to …"],
        "functions": ["purpose"],
        "papers": 3,
        "sentences": 3,
        "examples": [
            "We heated the seeds in order to remove the water.",
            "In order to count the fish, we used nets.",
            "We dimmed the lights so as to help the mice sleep.",
        ],
    }


def test_a_wording_that_lost_its_sentences_is_left_out(book):
    Sentence.objects.filter(text__contains="so as to").delete()
    assert entries()[0]["variants"] == ["in order to …"]


def test_a_private_collection_is_exported_without_what_readers_cannot_see(db):
    queued = family("for example, …", status=Status.QUEUED)
    make_collection("Lab", entries=["in order to …", queued], public=False)
    assert [entry["text"] for entry in entries("Lab")] == ["in order to …"]


def test_no_character_breaks_a_json_line(db):
    make_collection(papers=[["We\u2028ran in order to win."]], entries=["in order to …"])
    assert entries()[0]["examples"] == ["We\u2028ran in order to win."]


def test_an_unknown_collection_gets_the_choices(book):
    with pytest.raises(CommandError, match="Choose from: Biology"):
        export("Bio")


def test_a_collection_that_was_never_mined_says_so(db):
    Collection.objects.create(name="New")
    with pytest.raises(CommandError, match="not been mined"):
        export("New")


def test_csv_tells_anki_its_separator_and_that_it_is_not_html(book):
    assert export(format="csv").splitlines()[:2] == ["\ufeff#separator:Comma", "#html:false"]


def test_a_function_is_exported_as_cards(client, book):
    response = client.get("/export/csv/?function=contrast")
    assert response["Content-Disposition"] == 'attachment; filename="phrasebook-contrast.csv"'
    [card] = cards(body_of(response))
    assert card[:3] == [
        "on the other hand, …",
        "On the other hand, the lake held few fish.",
        "Show a contrast",
    ]
    assert card[6].startswith("A. Author, B. Author (2020). Biology paper 2. CC BY 4.0. https:")


def test_a_list_is_exported_under_the_wordings_saved(client, book):
    response = client.get("/export/csv/", {"list": code_of("so-as-to")})
    assert [card[0] for card in cards(body_of(response))] == ["so as to …"]


def test_a_formula_is_defused(book_of_markup):
    assert cards(export(format="csv"))[0][1] == f"'{MARKUP}"


def test_markup_stays_text_in_markdown(book_of_markup):
    page = lxml.html.fromstring(MarkdownIt().render(export(format="markdown")))
    assert {each.tag for each in page.iterdescendants()} == {
        *("h1", "h2", "p", "strong", "blockquote", "a")
    }
    assert text_of(page.find("blockquote/p")) == MARKUP
    assert [each.get("href") for each in page.iter("a")] == ["https://example.org/a%29b%20c"]


def test_the_printed_book_has_each_entry_once_under_its_function(client, book):
    [printed] = page_of(client.get("/export/print/")).find_class("printed")
    assert texts(printed, "ruled")[:2] == ["State a purpose", "Give a reason"]
    assert len(printed.findall("div")) == len(ENTRIES)
