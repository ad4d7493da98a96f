"""Removing papers and collections, with all that was made from them."""

from django.db import connection, transaction
from django.db.models import Exists, OuterRef

from mining.intake.duplicates import keys_of
from mining.intake.withdrawal import withdraw
from mining.models import File, Parse, Signature
from mining.runs import lifecycle
from phrasebook.curation.batches import in_batches, where_in
from phrasebook.errors import UserError
from phrasebook.models import Collection, Paper, Run, Sentence


def remove_papers(collection: Collection, paper_ids: set[int]) -> None:
    """The book loses their evidence at once. A run that is under way would bring it back."""
    with transaction.atomic():
        lifecycle.cancel(collection.pk, "A paper was removed meanwhile. Retry to mine the others.")
        collection = collection.lock()
        copies = Signature.objects.values_list("paper", flat=True)
        paper_ids = paper_ids | set(where_in(copies, "replaced_by", paper_ids))
        keys = where_in(copies.values_list("sentence_keys", flat=True), "paper", paper_ids)
        published = collection.papers.filter(is_published=True).values_list("pk", flat=True)
        quoted = set(published)

        _forget_files(paper_ids)
        _empty_other_runs(collection)
        book = collection.current_run
        if book and quoted <= paper_ids:
            book.delete()
        elif book and quoted & paper_ids:
            withdraw(book, quoted & paper_ids)
        for papers in in_batches(collection.papers.all(), "pk", paper_ids):
            papers.delete()
        _promote_repeats(collection, set(keys_of(b"".join(keys)).tolist()))
        collection.files.filter(lines=None, is_waiting=False).delete()
        drop_unused_parses()
        collection.raise_revision()
    transaction.on_commit(_scrub)


def remove_collection(collection: Collection) -> None:
    with transaction.atomic():
        lifecycle.cancel(collection.pk)
        collection.lock().delete()
        drop_unused_parses()
    transaction.on_commit(_scrub)


def remove_waiting_files(collection: Collection) -> None:
    if lifecycle.active_runs(collection.pk).exists():
        raise UserError("A run is reading these files. Cancel it first.")
    collection.uploads.all().delete()
    collection.files.filter(is_waiting=True).update(content=b"", is_waiting=False)
    collection.files.filter(lines=None).delete()


def drop_unused_parses() -> None:
    holders = Paper.objects.filter(fingerprint=OuterRef("fingerprint"))
    Parse.objects.filter(~Exists(holders)).delete()


def _forget_files(paper_ids: set[int]) -> None:
    """A file that a run left half read still has its content. Added again, it is read again."""
    for files in in_batches(File.objects.all(), "lines__paper", paper_ids):
        files.update(content=b"", is_waiting=False, is_whole=False)


def _empty_other_runs(collection: Collection) -> None:
    """A run that stopped while it was publishing left a part of a book behind."""
    for run in collection.runs.exclude(pk=collection.current_run_id or 0):
        for relation in Run._meta.related_objects:
            relation.related_model._default_manager.filter(run=run).delete()


def _promote_repeats(collection: Collection, removed_keys: set[int]) -> None:
    """Where a sentence that counted is gone, its first repeat now counts."""
    flagged = Sentence.objects.filter(paper__collection=collection, is_repeat=True)
    repeats = {(paper, at): pk for pk, paper, at in flagged.values_list("pk", "paper", "position")}
    signatures = Signature.objects.filter(paper__collection=collection, paper__is_published=True)
    first: dict[int, tuple[int, int]] = {}
    counted = set()
    for paper, keys in signatures.order_by("paper__fingerprint").values_list(
        "paper", "sentence_keys"
    ):
        for position, key in enumerate(keys_of(bytes(keys)).tolist()):
            if key in removed_keys:
                first.setdefault(key, (paper, position))
                if (paper, position) not in repeats:
                    counted.add(key)
    promoted = [repeats[place] for key, place in first.items() if key not in counted]
    for sentences in in_batches(Sentence.objects.all(), "pk", promoted):
        sentences.update(is_repeat=False)


def _scrub() -> None:
    """SQLite keeps deleted words in its full-text index and its log until it is told otherwise."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("INSERT INTO sentence_index (sentence_index) VALUES ('optimize')")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
