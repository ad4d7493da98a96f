import pytest

from mining.intake import files, parses
from mining.intake.adding import Intake, Tally, papers_to_mine
from mining.models import File, ReportLine
from mining.runs.progress import Progress
from mining.runs.workers import Task, Workers
from phrasebook.models import Collection, Run, Sentence
from tests.mining.shelves import jsonl, record, sentences_of

TITLE = "How cold rivers change the growth of young coral"


class Counting(Workers):
    """Does the tasks in this process, and notes what they were given."""

    def __init__(self):
        super().__init__()
        self.given = {"read_file": [], "split_documents": []}

    def _attempt(self, task: Task):
        arguments = task.argument if isinstance(task.argument, list) else [task.argument]
        self.given[task.function.__name__] += arguments
        return task.attempt()


@pytest.fixture
def shelf(db):
    return Collection.objects.create(name="Shelf")


@pytest.fixture
def add(shelf):
    progress = Progress(Run.objects.create(collection=shelf, state="running"))

    def add(*units):
        tally = Tally()
        files.unpack_uploads(shelf, progress)
        with Counting() as workers:
            Intake(shelf, progress, tally).add(units, workers)
        tally.work = workers.given
        return tally

    return add


def corpus(*papers, name="papers.jsonl"):
    return name, jsonl(papers)


def report():
    return list(ReportLine.objects.order_by("pk").values_list("outcome", flat=True))


def test_a_paper_keeps_its_details_and_its_sentences_in_order(add, shelf):
    details = {"authors": ["A. Ito"], "year": 2020, "url": "https://example.org/1"}
    add(corpus(record(1, license="CC0", **details)))
    assert list(shelf.papers.values(*details, "licence")) == [details | {"licence": "CC0"}]
    sentences = Sentence.objects.order_by("position")
    assert [each.text for each in sentences] == sentences_of(1)
    assert (sentences.first().section, sentences.last().section) == ("introduction", "discussion")


def test_a_link_that_is_not_http_is_dropped(add, shelf):
    add(corpus(record(1, url="javascript:alert(1)")))
    assert shelf.papers.get().url == ""


def test_the_same_file_is_not_read_again_under_any_name(add, shelf):
    add(corpus(1, 2))
    tally = add(corpus(1, 2), corpus(1, 2, name="copy.jsonl"))
    assert (tally.added, tally.duplicates, tally.work["read_file"]) == (0, 4, [])
    assert report() == ["read", "read", "duplicate", "duplicate"]


def test_only_the_new_papers_of_a_grown_file_are_split(add):
    add(corpus(1, 2))
    tally = add(corpus(1, 2, 3))
    assert [document.title for document in tally.work["split_documents"]] == ["Paper 3"]


def test_a_paper_in_another_format_counts_once(add, shelf):
    tally = add(corpus(1), ("paper.txt", "\n\n".join(sentences_of(1)).encode()))
    assert (tally.added, tally.duplicates, shelf.papers.count()) == (1, 1, 1)


def test_a_revised_paper_counts_once(add, shelf):
    add(corpus(1, record(2, sentences_of(1)[:15] + sentences_of(2)[:2])))
    assert papers_to_mine(shelf).get().title == "Paper 1"


@pytest.mark.parametrize("order", [1, -1])
def test_the_full_text_wins_over_its_abstract_and_takes_its_details(add, shelf, order):
    abstract = record(1, sentences_of(9)[:4], title=TITLE, authors=["A. Ito"], year=2020)
    for paper in [abstract, record(1, title=TITLE.upper())][::order]:
        add(corpus(paper))
    paper = papers_to_mine(shelf).get()
    assert (paper.sentences.count(), paper.title, paper.year) == (18, TITLE, 2020)
    assert sorted(report()) == ["duplicate", "read"]


def test_an_abstract_is_known_by_its_sentences_without_a_title(add, shelf):
    add(corpus(record(2, sentences_of(1)[:4]), 1))
    assert papers_to_mine(shelf).get().sentences.count() == 18


def test_different_papers_under_one_title_are_both_kept(add, shelf):
    add(corpus(record(1, title=TITLE), record(2, title=TITLE)))
    assert papers_to_mine(shelf).count() == 2


def test_a_thesis_does_not_swallow_the_papers_in_it(add, shelf):
    chapters = [sentences_of(n) + sentences_of(n + 10) for n in range(4)]
    thesis = record(9, [sentence for chapter in chapters for sentence in chapter])
    add(corpus(thesis, record(0, chapters[0]), record(1, chapters[1])))
    assert papers_to_mine(shelf).count() == 3


def test_a_repeated_sentence_counts_in_the_same_paper_whatever_came_first(add, shelf):
    notice = "This work was supported by grant {} of the council."
    papers = [record(n, [*sentences_of(n), notice.format(n)]) for n in range(3)]
    counted = []
    for order in (1, -1):
        shelf.papers.all().delete()
        add(corpus(*papers[::order]))
        parses.store_repeats(shelf, parses.members_of(shelf))
        counted.append(Sentence.objects.get(text__contains="grant", is_repeat=False).text)
    assert counted[0] == counted[1]


def test_text_that_is_not_english_is_skipped_and_counted(add, shelf):
    german = ["Diese Ergebnisse zeigen deutlich, dass kalte Flüsse junge Korallen schädigen."] * 9
    tally = add(corpus(record(1, german), 2))
    assert ["not English" in each.reason for each in tally.skipped] == [True]
    assert shelf.papers.get().title == "Paper 2"


def test_a_bad_line_is_reported_each_time_and_the_rest_is_read(add, shelf):
    file = ("papers.jsonl", jsonl([1]) + b"{oops\n" + jsonl([2]))
    for _ in range(2):
        [skipped] = add(file).skipped
        assert skipped.name.startswith("papers.jsonl")
    assert report() == ["read", "skipped", "read"]


def test_an_upload_is_not_kept_once_it_is_read(add, shelf):
    files.upload(shelf, *corpus(1, 2))
    assert add().added == 2
    assert not shelf.uploads.exists()
    assert not File.objects.exclude(content=b"").exists()


def test_two_uploads_of_one_name_are_both_read(add, shelf):
    for number in (1, 2, 1):
        files.upload(shelf, *corpus(number))
    tally = add()
    assert (tally.added, tally.duplicates) == (2, 0)
