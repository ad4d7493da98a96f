import pytest

from tests.mining.readers.samples import (
    LEFT,
    PAPER_PDF,
    RIGHT,
    WHOLE,
    column,
    line,
    only,
    outline,
    paragraphs,
    pdf,
)


def read_pages(*pages):
    return only("paper.pdf", pdf(*pages))


def test_a_sentence_runs_from_one_column_into_the_next():
    assert paragraphs(read_pages(column(50, 100, LEFT) + column(320, 100, RIGHT))) == [WHOLE]


def test_columns_that_are_drawn_row_by_row_do_not_interleave():
    rows = zip(column(50, 100, LEFT), column(320, 100, RIGHT), strict=True)
    assert paragraphs(read_pages([command for row in rows for command in row])) == [WHOLE]


def test_a_right_column_that_is_drawn_first_is_read_second():
    assert paragraphs(read_pages(column(320, 100, RIGHT) + column(50, 100, LEFT))) == [WHOLE]


def test_running_heads_page_numbers_footnotes_and_captions_stay_out_of_a_sentence():
    head = line(50, 30, "a study of the weight of samples in an oven")
    note = line(50, 700, "This is a note about the oven that we used here.", size=8)
    caption = line(50, 70, "Figure 1: The oven that we used for all of this.")
    first = [head, *column(50, 100, LEFT), note, line(300, 780, "1")]
    second = [head, caption, *column(50, 100, RIGHT), line(300, 780, "2")]
    assert paragraphs(read_pages(first, second)) == [WHOLE]


def test_line_numbers_are_left_out():
    rows = zip(column(35, 100, map(str, range(11, 17))), column(50, 100, LEFT + RIGHT), strict=True)
    assert paragraphs(read_pages([command for row in rows for command in row])) == [WHOLE]


def test_a_broken_word_is_joined_and_a_compound_keeps_its_hyphen():
    texts = [
        "We put all of the samples through a long experi-",
        "ment and then weighed them all with a well-",
        "known method that we took from an older study.",
    ]
    [text] = paragraphs(read_pages(column(50, 100, texts)))
    assert "long experiment and" in text
    assert "a well-known method" in text


def test_a_raised_citation_goes_in_brackets_before_the_stop():
    cited = line(
        50, 172, "Others have seen the same in their ovens.", raised="3,4", rest=" We agree."
    )
    text = " ".join(paragraphs(read_pages([*column(50, 100, LEFT + RIGHT), cited])))
    assert text.endswith("their ovens [3,4]. We agree.")


def test_title_authors_and_sections_are_found_and_references_left_out():
    document = read_pages(
        [
            line(50, 40, "Weighing Warm Samples", 18, "Bold"),
            line(50, 60, "Ada Stone and Bo Reed", 11),
            line(50, 85, "2 Methods", 12, "Bold"),
            *column(50, 100, LEFT + RIGHT),
            line(50, 200, "References", 12, "Bold"),
            line(50, 215, "Stone, A. On the use of an oven in the study of mass."),
        ]
    )
    assert (document.title, document.authors) == ("Weighing Warm Samples", ["Ada Stone", "Bo Reed"])
    assert (outline(document), paragraphs(document)) == ([["2 Methods"]], [WHOLE])


ENCRYPTION = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>/ID[(a)(a)]"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf(["0 0 100 100 re f"]), "scan"),
        (pdf(column(50, 100, LEFT), trailer=ENCRYPTION), "encrypted"),
        (PAPER_PDF[:400], "cut short"),
        (b"<!DOCTYPE html><html><body>403 Forbidden</body></html>", "web page"),
        (b"", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_without_readable_text_is_skipped_with_its_cause(content, cause):
    assert cause in only("paper.pdf", content).reason
