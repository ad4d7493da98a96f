import pytest
from hypothesis import given
from hypothesis import strategies as st

from mining.papers import Document, Section
from mining.text.sentences import is_english, is_prose, repeat_key, split_document, split_paragraph
from mining.text.tokens import tokenize


@pytest.mark.parametrize(
    "sentences",
    [
        ["Smith et al. (2001) saw it in Fig. 2 and Eq. 3.", "Nobody else did."],
        ["It was shown by Smith et al.", "We agree with J. R. Smith."],
        ["Some need vitamin D.", "The rest, e.g. E. coli, do not."],
        ["It rose by 3.5 points [1].", "mRNA levels fell (cf. Table 2)."],
        ["Is it “real?”", "Sample no. 4 says so."],
    ],
)
def test_sentences_end_where_a_reader_ends_them(sentences):
    assert list(split_paragraph(" ".join(sentences))) == sentences


@pytest.mark.parametrize(
    "debris",
    [
        "3.2 Experimental Setup",
        "Results And Discussion.",
        "Table 2: Accuracy of the three systems.",
        "Baseline 0.52 0.61 0.58 0.77 12.4 19.0.",
        "The loss is \ufffc for each of the samples.",
        "T h e r e s u l t s a r e good for us.",
        "where x is the size of the sample.",
        "In Proceedings of the tenth meeting, pages 12-19.",
    ],
)
def test_what_is_not_a_sentence_is_not_prose(debris):
    assert not is_prose(debris)


def test_headings_give_standard_sections_and_references_are_dropped():
    headings = [
        ["Abstract"],
        ["1. Background"],
        ["2 Growing the crystals"],
        ["III. Results and discussion", "A model of growth"],
        ["Stability over time"],
        ["REFERENCES"],
        ["Acknowledgments"],
    ]
    document = Document([Section(each, ["This is a plain sentence."]) for each in headings])
    assert [sentence.section for sentence in split_document(document)] == [
        "abstract", "introduction", "method", "results", "results", "acknowledgements",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The cells were washed twice with cold water.", True),
        ("Die Zellen wurden zweimal in kaltem Wasser gewaschen.", False),
        ("Las células se lavaron dos veces con agua fría.", False),
        ("細胞を冷水で二回洗浄した。", False),
    ],
)
def test_only_english_is_english(text, expected):
    assert is_english(Document([Section([], [text])])) is expected


def test_a_funding_notice_with_another_number_is_a_repeat():
    assert repeat_key("Funded by grant 12.") == repeat_key("funded by grant 345")
    assert repeat_key("Funded by grant 12.") != repeat_key("Funded by a gift.")


@given(st.text())
def test_splitting_loses_no_text(text):
    text = text.replace("&", "")
    assert " ".join(split_paragraph(text)) == " ".join(text.split())


@given(st.text(alphabet="aZ 1.,()[]'-_é%"))
def test_tokens_cover_all_but_the_spaces(text):
    covered = "".join(text[token.start : token.end] for token in tokenize(text))
    assert covered.replace(" ", "") == text.replace(" ", "")
