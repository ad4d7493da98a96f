"""From files to their documents' sentences, on all the workers and in the order of the files."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from mining.papers import Document, Skipped
from mining.runs import tasks
from mining.runs.tasks import Prose
from mining.runs.workers import TaskDied, Workers, batches

Source = TypeVar("Source")
Unit = tuple[str, bytes] | Skipped

_BATCH_CHARACTERS = 400_000
_LEAST_WEIGHT = _BATCH_CHARACTERS // 200  # so that a batch of small items ends too


@dataclass
class Found(Generic[Source]):
    """One document of a file, or the reason why a part of the file gave none."""

    source: Source
    position: int
    is_last: bool
    document: Document | Skipped
    digest: str = ""
    prose: Prose | None = None  # None for a document that is skipped or already known


def read_files(
    files: Iterable[tuple[Source, Unit]], workers: Workers, known: Container[str] = ()
) -> Iterator[list[Found[Source]]]:
    """The files' documents in batches. One whose digest is `known` is not split."""

    def work() -> Iterator[tuple[tuple[list[Found[Source]], list[Found[Source]]], list]]:
        for batch in batches(_documents(files, workers), _weight, _BATCH_CHARACTERS):
            new = [found for found in batch if found.digest and found.digest not in known]
            yield (batch, new), [found.document for found in new]

    for (batch, new), call in workers.map(tasks.split_documents, work()):
        for found, result in zip(new, call.result(), strict=True):
            if isinstance(result, Skipped):
                found.document = result
            else:
                found.prose = result
        yield batch


def _documents(files: Iterable[tuple[Source, Unit]], workers: Workers) -> Iterator[Found[Source]]:
    named = (((source, name_of(unit)), unit) for source, unit in files)
    for (source, name), call in workers.map(tasks.read_file, named):
        try:
            documents = call.result()
        except TaskDied:
            documents = [
                Skipped(name, "reading it crashed a worker twice; it may need too much memory")
            ]
        for position, document in enumerate(documents):
            digest = "" if isinstance(document, Skipped) else _digest(document)
            yield Found(source, position, position == len(documents) - 1, document, digest)


def name_of(unit: Unit) -> str:
    return unit.name if isinstance(unit, Skipped) else unit[0]


def _digest(document: Document) -> str:
    return tasks.digest_of(
        [text for section in document.sections for text in section.headings + section.paragraphs]
    )


def _weight(found: Found[Source]) -> int:
    sections = [] if isinstance(found.document, Skipped) else found.document.sections
    return _LEAST_WEIGHT + sum(len(text) for section in sections for text in section.paragraphs)
