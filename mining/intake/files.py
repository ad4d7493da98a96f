"""Files on their way into a collection."""

import hashlib
import io
from collections.abc import Iterable, Iterator
from functools import partial

from mining.intake.reading import Unit, name_of
from mining.models import File, Outcome, ReportLine, Upload
from mining.papers import Skipped
from mining.runs.progress import Progress
from phrasebook.curation.batches import in_batches
from phrasebook.models import Collection


def storable(text: str) -> str:
    """One line that both databases accept: file names and metadata may hold anything."""
    return " ".join(text.replace("\0", " ").encode(errors="replace").decode().split())


def record(collection: Collection, unit: Unit) -> File:
    """The row for a file, without its content."""
    digest = "" if isinstance(unit, Skipped) else hashlib.sha256(unit[1]).hexdigest()
    name = storable(name_of(unit))
    known = collection.files.defer("content").filter(digest=digest, name=name).first()
    if digest and not known:  # An earlier failure under this name is no longer news.
        collection.files.filter(digest="", name=name).delete()
    return known or collection.files.create(digest=digest, name=name)


def store(collection: Collection, unit: Unit) -> None:
    """Keep a file for the run to read, or report why there is nothing to keep."""
    file = record(collection, unit)
    if isinstance(unit, Skipped):
        line = {"name": file.name, "outcome": Outcome.SKIPPED, "reason": storable(unit.reason)}
        ReportLine.objects.update_or_create(line, file=file, position=0)
    else:
        File.objects.filter(pk=file.pk).update(content=unit[1], is_waiting=True)


def upload(collection: Collection, name: str, content: bytes) -> None:
    """A name is a path within what was dropped, and two folders may both hold a `main.pdf`."""
    name = storable(name)
    namesakes = collection.uploads.filter(name=name)
    if not namesakes.filter(content=content).exists():
        if namesakes.exists():
            name = f"{hashlib.sha256(content).hexdigest()[:6]}/{name}"
        collection.uploads.create(name=name, size=len(content), content=content)


def unpack_uploads(collection: Collection, progress: Progress) -> None:
    """Uploads are sorted together, since a LaTeX project or a library comes in many requests."""
    from mining.readers import files, units

    uploads = list(collection.uploads.values_list("pk", "name", "size"))
    loose = [
        files.File(name, size, partial(_open, pk))
        for pk, name, size in uploads
        if not units.is_litter(name)
    ]
    for unit in units.units(loose):
        with progress.step(0):
            store(collection, unit)
    for batch in in_batches(Upload.objects.all(), "pk", [pk for pk, _, _ in uploads]):
        with progress.step(0):
            batch.delete()


def _open(upload_id: int) -> io.BytesIO:
    contents = Upload.objects.filter(pk=upload_id).values_list("content", flat=True)
    return io.BytesIO(contents.first() or b"")


def to_read(collection: Collection, given: Iterable[Unit]) -> Iterator[tuple[File, Unit]]:
    """The stored files that wait, then the given ones, loaded one at a time."""
    waiting = collection.files.filter(is_waiting=True)
    for file in waiting.defer("content").order_by("name", "pk"):
        for content in waiting.filter(pk=file.pk).values_list("content", flat=True):
            yield file, (file.name, bytes(content))
    for unit in given:
        yield record(collection, unit), unit
