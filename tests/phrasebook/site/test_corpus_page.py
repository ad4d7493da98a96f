from tests.phrasebook.site.reading import body_of, page_of, texts


def test_words_get_their_sentences_and_count(client, book):
    page = page_of(client.get("/corpus/?q=in+this+paper"))
    assert texts(page, "tally") == ["in this paper 3 of 3 papers"]
    assert [mark.text for mark in page.iter("mark")] == ["In this paper"] * 3


def test_a_star_gets_its_fillers_by_papers(client, book):
    [ranking] = texts(page_of(client.get("/corpus/?q=paper,+we+*")), "ranking")
    assert ranking == "propose 2describe 1"


def test_two_wordings_stand_side_by_side(client, book):
    expected = ["we propose 2 of 3 papers", "we describe 1 of 3 papers"]
    for query in ({"q": "we propose", "versus": "we describe"}, {"q": "we propose/describe"}):
        assert texts(page_of(client.get("/corpus/", query)), "tally") == expected


def test_thin_evidence_is_called_thin(client, book):
    assert "too little evidence" in body_of(client.get("/corpus/?q=river+fish"))
    assert "too little evidence" not in body_of(client.get("/corpus/?q=in+this+paper"))
