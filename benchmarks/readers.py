"""The speed of each reader, and how much of a PDF's prose comes out whole.

    python benchmarks/readers.py FOLDER

FOLDER has a subfolder for each format. A PDF is compared with the TEI file of the same name.
"""

import argparse
import re
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from mining.papers import FORMULA, Document, Skipped
from mining.readers import gather, read
from mining.readers.files import Unit
from mining.readers.metadata import letters_of

CITATION = re.compile(r"\[[\d,;– -]+\]|\([^()]*\b(?:19|20)\d\d[a-z]?\)")
SENTENCE_BREAK = re.compile(r"(?<=[.?!])(?<!al\.)(?<!Fig\.)(?<!e\.g\.)(?<!i\.e\.) (?=[A-Z])")
PHRASE = 4


def documents(unit: Unit) -> list[Document]:
    return [result for result in read(*unit) if isinstance(result, Document)]


def units_in(path: Path) -> list[Unit]:
    return [unit for unit in gather(path) if not isinstance(unit, Skipped)]


def paragraphs(path: Path) -> list[str]:
    sections = documents(units_in(path)[0])[0].sections
    return [CITATION.sub("", text) for section in sections for text in section.paragraphs]


def best_time(work: Callable[[], object]) -> float:
    times = []
    for _ in range(4):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def read_all(path: Path) -> list[Document]:
    return [document for unit in units_in(path) for document in documents(unit)]


def report_speed(folder: Path) -> None:
    papers = read_all(folder)
    words = sum(
        len(x.split()) for paper in papers for part in paper.sections for x in part.paragraphs
    )
    seconds = best_time(partial(read_all, folder))
    print(
        f"{folder.name:10} {len(papers):5} papers {seconds:7.3f} s {words / seconds:10,.0f} words/s"
    )


def report_pages(pdfs: list[Path]) -> None:
    import pypdfium2

    units = [unit for path in pdfs for unit in units_in(path) if documents(unit)] * 10
    pages = sum(len(pypdfium2.PdfDocument(content)) for _, content in units)
    for processes in (1, 2):
        with ProcessPoolExecutor(processes) as pool:
            seconds = best_time(lambda: list(pool.map(documents, units)))
        print(f"PDF on {processes} core(s): {pages / seconds:.0f} pages/s")


def words_in(texts: list[str]) -> list[str]:
    return list(filter(None, map(letters_of, " ".join(texts).split())))


def report_agreement(pdf: Path, tei: Path, is_verbose: bool) -> None:
    expected, found = paragraphs(tei), paragraphs(pdf)
    sentences = [x for text in expected for x in SENTENCE_BREAK.split(text) if FORMULA not in x]
    text = "|".join(map(letters_of, found))
    lost = [sentence for sentence in sentences if letters_of(sentence) not in text]
    # A word is prose if it stands in a run of words that the TEI has too.
    prose, words = "".join(words_in(expected)), words_in(found)
    is_prose = [False] * len(words)
    for start in range(len(words)):
        if "".join(words[start : start + PHRASE]) in prose:
            is_prose[start : start + PHRASE] = [True] * len(words[start : start + PHRASE])
    print(
        f"{pdf.name}: {1 - len(lost) / len(sentences):.1%} of {len(sentences)} sentences whole,"
        f" {is_prose.count(False) / len(words):.1%} of {len(words)} words not in the TEI's prose"
    )
    if is_verbose:
        print(*(f"  lost: {sentence}" for sentence in lost), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--lost", action="store_true", help="list lost sentences, and time nothing")
    options = parser.parse_args()
    pdfs = sorted(options.folder.rglob("*.pdf"))
    for pdf in pdfs:
        for tei in options.folder.rglob(f"{pdf.stem}.tei.xml"):
            report_agreement(pdf, tei, options.lost)
    if not options.lost:
        for folder in sorted(filter(Path.is_dir, options.folder.iterdir())):
            report_speed(folder)
        report_pages(pdfs)


if __name__ == "__main__":
    main()
