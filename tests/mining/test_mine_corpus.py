import re
import subprocess
import sys

import pytest
from django.core.management import CommandError

from mining import pipeline
from mining.intake import parses
from mining.models import Parse
from mining.runs import tasks
from phrasebook.errors import UserError
from phrasebook.models import Collection, Paper, Sentence
from tests.mining.shelves import book_of, mine, record, sentences_of, write_shelf

pytestmark = pytest.mark.django_db


@pytest.fixture
def shelf(tmp_path):
    (tmp_path / "論文").mkdir()
    return write_shelf(tmp_path / "論文" / "shelf.jsonl")


@pytest.fixture
def parsed(monkeypatch):
    """The papers that this process parses."""
    papers, parse = [], tasks.parse_papers
    monkeypatch.setattr(tasks, "parse_papers", lambda batch: papers.extend(batch) or parse(batch))
    return papers


def test_a_folder_becomes_a_private_book_and_a_bad_file_is_named(shelf, capsys):
    (shelf.parent / "broken.pdf").write_text("<html>Access denied</html>", encoding="utf-8")
    out, err = mine(shelf.parent)
    assert "20 papers read, 0 duplicates, 1 skipped" in out
    assert re.search(r"private.*20 papers, 360 sentences, [\d,]+ patterns, \d+ entries", out)
    assert re.search(r"Skipped .*broken\.pdf: \w+", err)
    assert "20/20" in capsys.readouterr().err
    book = Collection.objects.get(is_public=False).current_run
    assert book.wordings.filter(slug="these-results-suggest-that", papers=20).exists()


def test_public_makes_it_public_and_a_later_run_leaves_it_so(shelf):
    mine(shelf, "--public")
    assert "(public)" in mine()[0]


def test_only_new_papers_are_parsed(shelf, parsed):
    mine(shelf)
    parsed.clear()
    mine()
    mine(shelf, collection="Another")
    mine(write_shelf(shelf, range(21)))
    assert parsed == [sentences_of(20)]


def test_a_new_parser_parses_again_and_leaves_no_old_parses(shelf, parsed, monkeypatch):
    mine(shelf)
    monkeypatch.setattr(parses, "parser_version", lambda: "newer")
    mine()
    assert len(parsed) == 40
    assert set(Parse.objects.values_list("parser_version", flat=True)) == {"newer"}


def test_the_book_depends_on_neither_the_workers_nor_the_order(tmp_path, monkeypatch):
    books = []
    for workers, papers in (("1", range(30)), ("2", reversed(range(30)))):
        monkeypatch.setenv("PHRASEBOOK_WORKERS", workers)
        Parse.objects.all().delete()
        mine(write_shelf(tmp_path / "shelf.jsonl", papers), collection=workers)
        books.append(book_of(Collection.objects.get(name=workers)))
    assert books[0] == books[1]
    assert books[0][0]


def test_a_published_abstract_stays_until_its_full_text_is_published(shelf, monkeypatch):
    mine(write_shelf(shelf, [*range(20), record(20, sentences_of(20)[:5])]))
    lengths = Paper.objects.filter(title="Paper 20", is_published=True).values("sentences")
    with monkeypatch.context() as patch, pytest.raises(CommandError):
        patch.setattr(pipeline, "compile_book", refuse)
        mine(write_shelf(shelf, [20]))
    assert lengths.count() == 5
    mine()
    assert lengths.count() == 18


def refuse(*arguments):
    raise UserError("Refused.")


def test_a_dry_run_prints_each_sentence_once_and_stores_nothing(shelf):
    second = record(2, sentences_of(2) + sentences_of(1)[:1])
    out, _ = mine(write_shelf(shelf, [1, second, 1]), "--dry-run", collection=None)
    assert out.splitlines() == sentences_of(1) + sentences_of(2)
    assert not Collection.objects.exists()
    assert not Sentence.objects.exists()


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["missing.jsonl"], "no file or folder “missing.jsonl”"),
        ([], "no collection “Shelf”"),
        (["{empty}"], "no papers to mine"),
        (["{empty}", "--dry-run"], "no papers to mine"),
        (["{shelf}", "--alpha", "2"], "from 0 to 1"),
        (["{shelf}", "--beta", "nan"], "from 0 up"),
        (["{shelf}", "--min-support", "0"], "whole number"),
        (["{shelf}", "--method", "magic"], "invalid choice"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_no_collection(shelf, tmp_path, arguments, complaint):
    (tmp_path / "empty").mkdir()
    with pytest.raises(CommandError, match=complaint) as error:
        mine(*(each.format(shelf=shelf, empty=tmp_path / "empty") for each in arguments))
    assert "\n" not in str(error.value)
    assert not Collection.objects.exists()


def test_a_collection_must_be_named(shelf):
    with pytest.raises(CommandError, match="--collection NAME"):
        mine(shelf, collection=None)


def test_a_corpus_that_is_too_small_keeps_its_papers_and_stays_private(shelf):
    with pytest.raises(CommandError):
        mine(write_shelf(shelf, [record(1, sentences_of(1)[:3])]), "--public")
    collection = Collection.objects.get(is_public=False, current_run=None)
    assert collection.papers.count() == 1
    assert collection.runs.get().state == "failed"


def test_a_failed_download_comes_before_the_reading(shelf, monkeypatch):
    monkeypatch.setattr(pipeline, "model_files", refuse)
    with pytest.raises(CommandError, match="Refused"):
        mine(shelf)
    assert not Collection.objects.exists()


def test_the_site_with_its_admin_loads_neither_spacy_nor_numba():
    script = (
        "import sys, phrasebook.wsgi, phrasebook.urls, mining.admin, mining.runs.jobs;"
        "print([name for name in ('spacy', 'numba') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"[]"
