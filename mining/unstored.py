"""Papers that are read for one command and stored nowhere: to preview, train or evaluate."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path

from mining.intake.adding import Tally
from mining.intake.duplicates import Copy, Shelf, find_repeats
from mining.intake.reading import Unit, read_files
from mining.papers import Skipped
from mining.readers import gather
from mining.runs import tasks
from mining.runs.tasks import Prose
from mining.runs.workers import Workers
from mining.text.corpus import Corpus, ParsedPaper, build_corpus
from phrasebook.errors import UserError


def distinct_papers(
    given: Iterable[Unit], workers: Workers, tally: Tally
) -> list[tuple[Prose, list[bool]]]:
    """The papers that these files would give an empty collection, and which sentences repeat."""
    shelf, prose_of = Shelf(), {}
    for batch in read_files(((None, unit) for unit in given), workers):
        for found in batch:
            if isinstance(found.document, Skipped):
                tally.skipped.append(found.document)
            elif prose := found.prose:
                copy = Copy(found.document.title, prose.fingerprint, prose.sentence_keys)
                if other := shelf.find(copy):
                    tally.duplicates += 1
                    if not copy.is_fuller_than(other):
                        continue
                    shelf.remove(other)
                shelf.add(copy)
                prose_of[copy] = prose
    copies = list(shelf.copies.values())
    tally.added = len(copies)
    repeats = find_repeats([copy.sentence_keys for copy in copies])
    return [(prose_of[copy], flags.tolist()) for copy, flags in zip(copies, repeats, strict=True)]


def corpus_at(path: Path) -> Corpus:
    if not path.exists():
        raise UserError(f"There is no file or folder “{path}”. Check the path.")
    with Workers() as workers:
        papers = distinct_papers(gather(path), workers, Tally())
        if not papers:
            raise UserError(f"“{path}” holds no papers. Give files that hold English prose.")
        papers.sort(key=lambda paper: paper[0].fingerprint)  # as a collection orders them
        parses = workers.map(tasks.parse_papers, ((paper, [paper[0].texts]) for paper in papers))
        ids = count()
        return build_corpus(
            ParsedPaper(
                number,
                [next(ids) for _ in repeats],
                prose.texts,
                prose.sections,
                repeats,
                *call.result(),
            )
            for number, ((prose, repeats), call) in enumerate(parses)
        )
