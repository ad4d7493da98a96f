from phrasebook.curation.editing import editing
from phrasebook.models import Flag, Paper, Sentence
from tests.factories import family, make_collection
from tests.phrasebook.site.reading import body_of, page_of, text_of, texts

REASON = "/entry/the-reason-for-_-is-that/"


def quoted(response):
    return [text_of(each) for each in page_of(response).iter("blockquote")]


def written(response):
    page = page_of(response)
    return [page.get_element_by_id(name).text for name in ("as-text", "as-latex")]


def test_any_wording_leads_to_its_entry_with_that_wording_in_focus(client, book):
    page = page_of(client.get("/entry/so-as-to/"))
    assert texts(page, "entry-title") == ["so as to …"]
    assert texts(page, "figure") == ["1 of 3 papers"]
    assert "in order to …2 so as to …1" in texts(page, "counts")[0]


def test_each_gap_has_its_kind_and_fillers(client, book):
    gaps = page_of(client.get(REASON)).find_class("gap-guide")[0].iter("dd")
    assert [text_of(gap) for gap in gaps] == [
        "clause A subject with its verb: “the rate increases” this loss",
        "clause A subject with its verb: “the rate increases” the shell cracks",
    ]


def test_the_closest_entries_of_the_same_function_come_first(client, db):
    texts_of_entries = ["we thank …", "the cost of …", "we are grateful to …", "we saw …"]
    entries = [family(text) for text in texts_of_entries[:3]]
    make_collection(
        papers=[[text.replace("…", "them.") for text in texts_of_entries]],
        entries=[*entries, family("we saw …", functions=["finding"])],
    )
    related = texts(page_of(client.get("/entry/we-thank/")), "headword")
    assert related == ["we are grateful to …", "the cost of …"]


def test_the_chart_counts_papers_in_each_section(client, book):
    [chart] = page_of(client.get("/entry/these-results-suggest-that/")).find_class("chart")
    counts = {row[0].text: row[2].text for row in chart.iter("tr")}
    assert [section for section in counts if counts[section] == "1"] == ["Results", "Discussion"]


def test_an_example_marks_the_fixed_words(client, book):
    [example] = page_of(client.get(REASON)).iter("blockquote")
    assert [mark.text for mark in example.iter("mark")] == ["The reason for", "is that"]
    assert example.text_content() == "The reason for this loss is that the shell cracks."


def test_an_example_names_its_paper(client, book):
    [source] = page_of(client.get(REASON)).find_class("source")
    assert text_of(source) == "Biology paper 1 A. Author, B. Author 2020 CC BY 4.0"
    assert source.find(".//a").get("href") == f"https://example.org/{book.pk}/1"


def test_neighbours_come_from_the_same_section_only(client, book):
    page = page_of(client.get("/entry/on-the-other-hand/"))
    assert texts(page, "neighbour") == ["For example, young mice slept longer."]


def test_only_a_web_address_becomes_a_link(client, book):
    Paper.objects.update(url="javascript:alert(1)")
    assert "javascript:" not in body_of(client.get(REASON))


def test_collections_add_up_and_take_turns_with_examples(client, book):
    make_collection("Law", [["In order to win, we sued."]], [family("in order to …")])
    response = client.get("/entry/in-order-to/")
    assert texts(page_of(response), "figure") == ["3 of 4 papers"]
    assert quoted(response)[1] == "In order to win, we sued."


def test_all_the_examples_are_paged(client, db):
    sentences = [f"We ran in order to win race {number}." for number in range(30)]
    make_collection(papers=[[each] for each in sentences], entries=["in order to …"])
    assert "See all 30 sentences" in body_of(client.get("/entry/in-order-to/"))
    pages = [quoted(client.get(f"/entry/in-order-to/examples/?page={n}")) for n in (1, 2)]
    assert pages == [sentences[:25], sentences[25:]]


def test_an_entry_whose_sentences_are_gone_still_opens(client, book):
    Sentence.objects.all().delete()
    assert "no example of it" in body_of(client.get(REASON))


def test_a_hidden_example_is_not_shown(client, book):
    with editing(book, "curator") as edit:
        edit.choose_example("in-order-to", Sentence.objects.get(text__contains="nets").pk, "hidden")
    assert quoted(client.get("/entry/in-order-to/")) == [
        "We heated the seeds in order to remove the water."
    ]


def test_a_reworded_entrys_old_address_leads_to_the_new(client, book):
    with editing(book, "curator") as edit:
        slug = edit.reword("for-example", "for example, young …")
    assert client.get("/entry/for-example/").url == f"/entry/{slug}/"


def test_gaps_are_filled_as_text_and_as_escaped_latex(client, book):
    assert written(client.post(REASON, {"gap": ["the 5% loss", r"x_1 & \y"]})) == [
        r"The reason for the 5% loss is that x_1 & \y",
        r"The reason for the 5\% loss is that x\_1 \& {\textbackslash}y",
    ]


def test_an_empty_gap_stays_a_gap(client, book):
    assert written(client.post(REASON, {"gap": [" ", "it broke"]})) == [
        "The reason for … is that it broke",
        r"The reason for \ldots{} is that it broke",
    ]


def test_only_a_wording_that_usually_opens_sentences_gets_a_capital(client, book):
    assert written(client.get("/entry/in-order-to/"))[0] == "in order to …"


def test_a_reader_can_flag_the_entry(client, book):
    action = page_of(client.get(REASON)).find_class("report")[0].find(".//form").get("action")
    client.post(action, {"comment": "Odd."})
    assert Flag.objects.get().comment == "Odd."
