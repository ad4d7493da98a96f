import sqlite3
from contextlib import closing

from mining.readers import bundle, read
from tests.mining.readers.samples import (
    PAPER_PDF,
    PROSE,
    WHOLE,
    html,
    paragraphs,
    pdf,
    read_path,
    write,
)

ENTRY = r"""@Article{stone2020,
  Title = "Weighing {W}arm Samples in Ovens", author = {St{\"o}ne, Ada and {Heat and Light Group}},
  year = 2020, doi = {10.1234/oven}, keywords = {a}, keywords = {b},
  abstract = {It rose by 5% for $3.},
  file = {PDF:files/1/a.pdf:application/pdf;Snapshot:files/2/a.html:text/html}
}
"""
EXPORT = {"library.bib": ENTRY, "files/1/a.pdf": PAPER_PDF, "files/2/a.html": html("")}


def test_an_abstract_is_a_paper_and_a_damaged_entry_costs_only_itself():
    source = "@article{bad, title = {Open\n" + ENTRY + "@book{bare, title={A}}"
    damaged, paper, bare = read("a.bib", source.encode())
    assert (damaged.name, bare.reason) == ("a.bib, entry bad", "no abstract in 1 of its entries")
    assert (paper.title, paper.year) == ("Weighing Warm Samples in Ovens", 2020)
    assert paper.authors == ["Ada Stöne", "Heat and Light Group"]
    assert paragraphs(paper) == ["It rose by 5% for $3."]


def test_an_exported_item_counts_once_with_the_metadata_of_its_entry(tmp_path):
    [paper] = read_path(write(tmp_path, EXPORT))
    assert (paragraphs(paper), paper.url) == ([WHOLE], "https://doi.org/10.1234/oven")


def test_an_export_uploaded_without_its_folders_counts_once():
    [unit] = bundle([("library.bib", ENTRY.encode()), ("a.pdf", PAPER_PDF), ("a.html", b"")])
    assert [paper.year for paper in read(*unit)] == [2020]


def test_the_snapshot_stands_in_for_a_scanned_pdf(tmp_path):
    scan, paper = read_path(write(tmp_path, EXPORT | {"files/1/a.pdf": pdf([])}))
    assert "scan" in scan.reason
    assert paragraphs(paper)[0].startswith(PROSE)


def test_a_file_named_after_its_title_is_matched_to_its_entry(tmp_path):
    files = {"a.bib": ENTRY, "Stone - 2020 - Weighing Warm Samples in Ovens.pdf": PAPER_PDF}
    [paper] = read_path(write(tmp_path, files))
    assert (paragraphs(paper), paper.year) == ([WHOLE], 2020)


def test_zoteros_own_folder_is_grouped_by_its_database(tmp_path):
    write(tmp_path, {"storage/AA/a.pdf": PAPER_PDF, "storage/BB/b.html": html("")})
    with closing(sqlite3.connect(tmp_path / "zotero.sqlite")) as database:
        database.executescript("""
            CREATE TABLE items (itemID, key);
            CREATE TABLE itemAttachments (itemID, parentItemID, path);
            CREATE TABLE fields AS SELECT 1 fieldID, 'title' fieldName;
            CREATE TABLE itemData AS SELECT 1 itemID, 1 fieldID, 1 valueID;
            CREATE TABLE itemDataValues AS SELECT 1 valueID, 'Ovens' value;
            CREATE TABLE itemCreators AS SELECT 1 itemID, 1 creatorID, 0 orderIndex;
            CREATE TABLE creators AS SELECT 1 creatorID, 'Ada' firstName, 'Stone' lastName;
            INSERT INTO items VALUES (2, 'AA'), (3, 'BB');
            INSERT INTO itemAttachments VALUES (2, 1, 'storage:a.pdf'), (3, 1, 'storage:b.html');
        """)
    [paper] = read_path(tmp_path)
    assert (paper.title, paper.authors, paragraphs(paper)) == ("Ovens", ["Ada Stone"], [WHOLE])
