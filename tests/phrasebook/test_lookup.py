import pytest

from phrasebook.lookup import find_occurrences
from phrasebook.occurrences import SENTENCE, SPANS, pack, unpack
from tests.factories import add_paper, make_collection

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("wording", "sentence", "parts"),
    [
        (
            "the reason for … is that …",
            "Thus the reason for this loss is that the shell cracks, as we saw.",
            ["the reason for", "this loss", "is that", "the shell cracks"],
        ),
        ("if …, then …", "If it rains, then we stop.", ["If", "it rains", "then", "we stop"]),
        ("for instance, …", "For instance, mice sleep.", ["For instance", "mice sleep"]),
        ("… is due to …", "Here, the loss is due to heat.", ["the loss", "is due to", "heat"]),
        ("… as follows …", "As follows.", ["", "As follows", ""]),
        ("… as well …", "We ran as well", ["We ran", "as well", ""]),
    ],
)
def test_each_part_of_a_wording_gets_its_span(wording, sentence, parts):
    table = find_occurrences(make_collection(papers=[[sentence]], entries=[]), wording)
    [row] = unpack(pack(table), wording)
    assert [sentence[start:end] for start, end in row[SPANS:].reshape(-1, 2)] == parts


def test_a_sentence_of_a_good_length_comes_first():
    sentences = ["We agree.", "On this point, as on most others, we agree with the earlier study."]
    collection = make_collection(papers=[sentences], entries=[])
    best = collection.papers.get().sentences.get(position=1)
    assert find_occurrences(collection, "we agree")[0, SENTENCE] == best.pk


@pytest.mark.parametrize("wording", ["we disagree …", "…", "we whisper"])
def test_a_wording_that_no_published_paper_has_gets_an_empty_table(wording):
    collection = make_collection(entries=[])
    add_paper(collection, ["We whisper."])
    assert len(find_occurrences(collection, wording)) == 0
