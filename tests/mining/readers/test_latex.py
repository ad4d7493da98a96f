import gzip

import pytest

from mining.papers import Document
from tests.mining.readers.samples import (
    PAPER_PDF,
    PROSE,
    latex,
    only,
    outline,
    paragraphs,
    read_path,
    tarred,
    write,
)


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("It rose by 5\\% % or not\nin a day.", "It rose by 5% in a day."),
        (r"See \href{http://a.org/%20}{our site}\footnote{No.}.", "See our site."),
        (r"One stray } brace \emph{costs} nothing.", "One stray brace costs nothing."),
        (
            r"It is known~\citep[see][]{a,b}, as \citet{stone2001} says.",
            "It is known [1,2], as Stone [3] says.",
        ),
        (r"CO$_2$ at $37^\circ$C in 5\,$\mu$m.", "CO₂ at 37°C in 5 μm."),
        (r"\ce{H2O} at \SI{5}{\micro\metre} and \SI{4}{\celsius}.", "H₂O at 5 μm and 4 °C."),
        (r"M\"uller's ``na\"{\i}ve'' test had $p<0.05$.", "Müller's “naïve” test had p < 0.05."),
        (r"We use $\frac{a}{b}$ here.", "We use \ufffc here."),
        (
            "We set\n\n\\begin{equation}a\\end{equation}\n\nwhere a is new.",
            "We set \ufffc where a is new.",
        ),
        (r"We \iffalse never \fi agree.", "We agree."),
        (r"\newcommand{\tool}[1]{Oven-#1}We ran \tool{X} twice.", "We ran Oven-X twice."),
        (
            r"See \autoref{b}\begin{table}\end{table}\begin{table}x\label{b}\end{table}.",
            "See Table 2.",
        ),
        ("It ran.\n\\begin{verbatim}\n% } $\n\\end{verbatim}\nIt ended.", "It ran. It ended."),
    ],
)
def test_source_is_set_as_text(source, text):
    assert paragraphs(only("a.tex", latex(source))) == [text]


def test_the_preamble_gives_the_title_authors_and_abstract():
    preamble = (
        r"\def\name{Ovens}\title{\name}\author{A. Stone\\Kiln Hall \and B. Reed}"
        r"\begin{abstract}Short.\end{abstract}"
    )
    document = only("a.tex", latex(r"\section{Methods}\subsection{Heat}" + PROSE, preamble))
    assert (document.title, document.authors) == ("Ovens", ["A. Stone", "B. Reed"])
    assert outline(document) == [["Abstract"], ["Methods", "Heat"]]


def test_macros_that_never_end_are_refused():
    source = latex(r"\a", r"\def\a{x\b\b}\def\b{y\a\a}")
    assert "without end" in only("a.tex", source).reason


PROJECT = {
    "main.tex": latex(r"\begin{abstract}Short.\end{abstract}\input{parts/body}\bibliography{refs}"),
    "journal.tex": latex(r"\input{parts/body.tex}"),
    "letter.tex": latex("We thank the editor."),
    "parts/body.tex": rf"\section{{Methods}}{PROSE}",
    "main.pdf": PAPER_PDF,
    "refs.bib": "@article{a, abstract={Another paper's abstract.}}",
    "README.md": "Run make.",
}


def papers(path):
    return [paragraphs(result) for result in read_path(path) if isinstance(result, Document)]


def test_a_project_counts_once_as_a_folder_an_archive_or_its_root(tmp_path):
    folder = write(tmp_path / "paper", PROJECT)
    write(tmp_path, {"paper.tar.gz": tarred(PROJECT)})
    for path in (folder, tmp_path / "paper.tar.gz", folder / "main.tex"):
        assert papers(path) == [["Short.", PROSE]]


def test_separate_papers_in_one_folder_all_count(tmp_path):
    files = {f"{name}.tex": latex(PROSE, rf"\title{{{name}}}") for name in ("one", "two")}
    assert len(papers(write(tmp_path, files | {"third.pdf": PAPER_PDF}))) == 3


def test_an_arxiv_download_needs_no_extension():
    assert paragraphs(only("2101.00001", gzip.compress(latex(PROSE).encode()))) == [PROSE]


def test_an_include_cannot_leave_its_folder(tmp_path):
    other = (tmp_path / "other.tex").as_posix()
    source = latex(rf"{PROSE} \input{{../other}} \input{{{other}}} \input{{link}} \input{{main}}")
    write(tmp_path, {"other.tex": "Private words.", "paper/main.tex": source})
    try:
        (tmp_path / "paper/link.tex").symlink_to(other)
    except OSError:
        pytest.skip("this system does not allow links")
    assert papers(tmp_path / "paper/main.tex") == papers(tmp_path / "paper") == [[PROSE]]
