"""Papers and sentences go into the database, each paper once, with a report on every file."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from django.db.models import QuerySet

from mining.inserting import insert_rows
from mining.intake import files
from mining.intake.duplicates import Copy, Shelf
from mining.intake.files import storable
from mining.intake.reading import Found, Unit, read_files
from mining.models import File, Outcome, ReportLine, Signature
from mining.papers import Document, Skipped
from mining.runs.progress import Progress
from mining.runs.tasks import Prose
from mining.runs.workers import Workers
from phrasebook.models import Collection, Paper, Sentence

_DETAILS = ("authors", "year", "url", "licence")


@dataclass
class Tally:
    added: int = 0
    duplicates: int = 0
    skipped: list[Skipped] = field(default_factory=list)


def papers_to_mine(collection: Collection) -> QuerySet[Paper]:
    """In an order that does not depend on when each was added."""
    papers = collection.papers.filter(signature__isnull=False, signature__replaced_by=None)
    return papers.order_by("fingerprint")


class Intake:
    def __init__(self, collection: Collection, progress: Progress, tally: Tally) -> None:
        self.collection, self.progress, self.tally = collection, progress, tally
        self.shelf = Shelf()
        for row in papers_to_mine(collection).values_list(
            "title", "fingerprint", "signature__sentence_keys", "pk"
        ):
            self.shelf.add(Copy(row[0], row[1], bytes(row[2]), row[3]))
        lines = ReportLine.objects.filter(paper__collection=collection)
        self.known: dict[str, int] = dict(lines.values_list("digest", "paper"))

    def add(self, given: Iterable[Unit], workers: Workers) -> None:
        """Read the collection's waiting files and the given ones."""
        waiting = self.collection.files.filter(is_waiting=True).count()
        self.progress.begin("Reading", waiting)
        unread = self._unread(files.to_read(self.collection, given))
        for batch in read_files(unread, workers, self.known):
            with self.progress.step(len(batch)):
                for found in batch:
                    self._take(found)

    def _unread(self, units: Iterable[tuple[File, Unit]]) -> Iterator[tuple[File, Unit]]:
        for file, unit in units:
            twins = self.collection.files.filter(digest=file.digest, is_whole=True)
            twin = twins.values_list("pk", flat=True).first()
            lines = list(ReportLine.objects.filter(file=twin)) if twin else []
            if not any(line.paper_id for line in lines):
                yield file, unit
                continue
            with self.progress.step():
                for line in lines:
                    if line.paper_id:
                        line.outcome, line.reason = Outcome.DUPLICATE, "this file was read before"
                    name = line.name if len(lines) > 1 else file.name
                    self._report(
                        file, line.position, name, line.outcome, line.reason, line.paper_id
                    )
                _finish(file)

    def _take(self, found: Found[File]) -> None:
        file, document = found.source, found.document
        if found.position == 0:
            file.lines.filter(paper=None).delete()
        if isinstance(document, Skipped):
            self._report(file, found.position, document.name, Outcome.SKIPPED, document.reason)
        else:
            name = document.source or file.name
            paper_id, outcome, reason = self._shelve(found, _details_of(document, name))
            self.known[found.digest] = paper_id
            self._report(file, found.position, name, outcome, reason, paper_id, found.digest)
        if found.is_last:
            _finish(file)

    def _shelve(self, found: Found[File], details: dict[str, Any]) -> tuple[int, str, str]:
        if found.digest in self.known or found.prose is None:
            return _as_duplicate(self.known[found.digest], details)
        prose = found.prose
        copy = Copy(details["title"], prose.fingerprint, prose.sentence_keys)
        other = self.shelf.find(copy)
        if other and not copy.is_fuller_than(other):
            return _as_duplicate(other.paper_id, details)
        same_text = Signature.objects.filter(
            paper__collection=self.collection, paper__fingerprint=copy.fingerprint
        )
        if replacement := same_text.values_list("replaced_by", flat=True).first():
            return _as_duplicate(replacement, details)
        copy.paper_id = self._insert(prose, details)
        if other:
            self._replace(other, copy)
        self.shelf.add(copy)
        return copy.paper_id, Outcome.READ, "it replaces a shorter copy" if other else ""

    def _insert(self, prose: Prose, details: dict[str, Any]) -> int:
        paper = self.collection.papers.create(fingerprint=prose.fingerprint, **details)
        Signature.objects.create(paper=paper, sentence_keys=prose.sentence_keys)
        _insert_sentences(paper, prose)
        return paper.pk

    def _replace(self, shorter: Copy, fuller: Copy) -> None:
        old, new = shorter.paper_id, fuller.paper_id
        self.shelf.remove(shorter)
        # An abstract comes from a catalogue, whose details are better than a PDF's.
        details = Paper.objects.values("title", *_DETAILS).get(pk=old)
        _merge_details(new, details, wins_ties=True)
        Signature.objects.filter(paper=old).update(replaced_by=new)
        Signature.objects.filter(replaced_by=old).update(replaced_by=new)
        lines = ReportLine.objects.filter(paper=old)
        self.known.update(dict.fromkeys(lines.values_list("digest", flat=True), new))
        lines.update(paper=new, outcome=Outcome.DUPLICATE, reason="a fuller copy replaced it")
        self.tally.added -= 1
        self.tally.duplicates += 1

    def _report(
        self,
        file: File,
        position: int,
        name: str,
        outcome: str,
        reason: str,
        paper_id: int | None = None,
        digest: str = "",
    ) -> None:
        name, reason = storable(name), storable(reason)
        line = ReportLine(
            file=file,
            position=position,
            name=name,
            outcome=outcome,
            reason=reason,
            paper_id=paper_id,
            digest=digest,
        )
        # A file that is added again keeps the lines of its first reading.
        ReportLine.objects.bulk_create([line], ignore_conflicts=True)
        if outcome == Outcome.SKIPPED:
            self.tally.skipped.append(Skipped(name, reason))
        self.tally.added += outcome == Outcome.READ
        self.tally.duplicates += outcome == Outcome.DUPLICATE


def _finish(file: File) -> None:
    File.objects.filter(pk=file.pk).update(content=b"", is_waiting=False, is_whole=True)


def _details_of(document: Document, name: str) -> dict[str, Any]:
    url = storable(document.url)
    is_link = url.lower().startswith(("http://", "https://")) and len(url) <= 2000
    return {
        "title": storable(document.title) or storable(PurePosixPath(name).name),
        "authors": [storable(author) for author in document.authors],
        "year": document.year if document.year and 0 < document.year < 10_000 else None,
        "url": url if is_link else "",
        "licence": storable(document.licence),
    }


def _as_duplicate(paper_id: int, details: dict[str, Any]) -> tuple[int, str, str]:
    _merge_details(paper_id, details, wins_ties=False)
    return paper_id, Outcome.DUPLICATE, "the collection has this paper already"


def _merge_details(paper_id: int, offered: dict[str, Any], wins_ties: bool) -> None:
    """The more complete record leads, and the other fills its blanks."""
    paper = Paper.objects.filter(pk=paper_id)
    held = paper.values("title", *_DETAILS).get()
    lead = sum(bool(offered[name]) - bool(held[name]) for name in _DETAILS)
    offered_leads = lead > 0 or (lead == 0 and wins_ties and offered["authors"])
    first, second = (offered, held) if offered_leads else (held, offered)
    merged = {name: value or second[name] for name, value in first.items()}
    if merged != held:
        paper.update(**merged)


def _insert_sentences(paper: Paper, prose: Prose) -> None:
    rows = [
        (paper.pk, position, section, text.replace("\0", " "), False)
        for position, (text, section) in enumerate(zip(prose.texts, prose.sections, strict=True))
    ]
    insert_rows(Sentence, ["paper_id", "position", "section", "text", "is_repeat"], rows)
