import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from phrasebook.curation import Rule, arrange_examples
from phrasebook.curation.editing import undo
from phrasebook.curation.transfer import FORMAT, LARGEST_FILE, read_decisions
from phrasebook.models import Change, Sentence
from tests.factories import make_collection
from tests.phrasebook.curation.helpers import act, book, catalogue, desk


@pytest.fixture
def exported(curator, collection):
    sentence = Sentence.objects.get(text__startswith="We heated")
    act(collection, "choose_example", "in-order-to", sentence.pk, "hidden")
    act(collection, "set_status", ["on-the-other-hand"], "hidden")
    act(collection, "reword", "for-example", "for example")
    act(collection, "split", ["so-as-to"])
    act(collection, "merge", ["these-results-suggest-that", "the-reason-for-_-is-that"])
    act(collection, "add", "we used …", ["method"], "日本語の注")
    act(collection, "set_rule", Rule("despite of", "despite"))
    return curator.get(desk("export", collection)).content


def preview(client, collection, content):
    return client.post(
        desk("transfer", collection), {"file": SimpleUploadedFile("d.json", content)}
    )


def confirm(client, collection, content):
    rows = preview(client, collection, content).context["rows"]
    client.post(desk("transfer", collection), {"rows": rows})


def test_an_import_gives_another_collection_the_same_book(curator, collection, exported):
    other = make_collection("Other")
    confirm(curator, other, exported)
    assert book(other) == book(collection)
    assert catalogue(other).rules == [Rule("despite of", "despite")]
    assert catalogue(other).by_slug["we-used"].note == "日本語の注"
    assert len(arrange_examples(other.current_run.wordings.get(slug="in-order-to"))) == 1


def test_a_preview_changes_nothing_and_shows_what_is_overruled_or_waits(curator, exported):
    other = make_collection("Other", entries=["on the other hand, …"])
    act(other, "set_status", ["on-the-other-hand"], "published")
    shown = preview(curator, other, exported).context["preview"]
    assert [(new.value, old.value) for new, old in shown.overruled] == [("hidden", "published")]
    assert len(shown.new) - shown.waiting == 6  # the hidden entry, the rule and the added one
    assert list(book(other)) == ["on the other hand, …"]


def test_importing_twice_changes_nothing_more_and_one_undo_takes_it_back(curator, exported):
    other = make_collection("Other")
    before = book(other)
    confirm(curator, other, exported)
    confirm(curator, other, exported)
    undo(other.changes.get(), "kim")
    assert book(other) == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor_reads_the_same(exported, encoding):
    text = "\r\n" + exported.decode().replace("\n", "\r\n\r\n").replace('"hidden"', '"Hidden"')
    assert read_decisions(text.encode(encoding)) == read_decisions(exported)


def file_of(*decisions):
    return json.dumps({"format": FORMAT, "decisions": decisions}).encode()


BAD_FILES = {
    "is empty": b"",
    "Save it as UTF-8": '{"a": "…"}'.encode("cp1252"),
    "line 2": b'{"format":\n',
    "not a file of decisions": b"[" * 100_000,
    "larger than 20 MB": b" " * (LARGEST_FILE + 1),
    "Decision 2: “kind”": file_of({"kind": "lead", "wording": "a"}, {"kind": []}),
    "must be a slug": file_of({"kind": "merge", "wording": "a"}),
    "“functions” can": file_of({"kind": "functions", "wording": "a", "value": ["nope"]}),
    "“note” can": file_of({"kind": "note", "wording": "a", "value": "\ud800"}),
    "is not one of": file_of({"kind": "note", "wording": "a", "Value": "lost"}),
    "the slug of": file_of({"kind": "add", "wording": "a", "value": "b …"}),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(curator, collection, cause):
    assert cause in preview(curator, collection, BAD_FILES[cause]).context["form"].errors["file"][0]
    assert not Change.objects.exists()
