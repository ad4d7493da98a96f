"""Files on their way into a collection."""

import hashlib
from collections.abc import Iterable, Iterator

from mining.models import File
from mining.papers import Skipped
from mining.reading import Unit, name_of
from phrasebook.models import Collection


def storable(text: str) -> str:
    """One line that both databases accept: file names and metadata may hold anything."""
    return " ".join(text.replace("\0", " ").encode(errors="replace").decode().split())


def record(collection: Collection, unit: Unit) -> File:
    """The row for a file, without its content."""
    digest = "" if isinstance(unit, Skipped) else hashlib.sha256(unit[1]).hexdigest()
    name = storable(name_of(unit))
    known = collection.files.defer("content").filter(digest=digest, name=name).first()
    return known or collection.files.create(digest=digest, name=name)


def store(collection: Collection, name: str, content: bytes) -> None:
    """Keep a file for the next run to read."""
    file = record(collection, (name, content))
    File.objects.filter(pk=file.pk).update(content=content, is_waiting=True)


def to_read(collection: Collection, given: Iterable[Unit]) -> Iterator[tuple[File, Unit]]:
    """The stored files that wait, then the given ones, loaded one at a time."""
    waiting = collection.files.filter(is_waiting=True)
    for file in waiting.defer("content").order_by("name", "pk"):
        for content in waiting.filter(pk=file.pk).values_list("content", flat=True):
            yield file, (file.name, bytes(content))
    for unit in given:
        yield record(collection, unit), unit
