"""Write a book under its run, then make that run the one that readers see."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from django.db import connection, models, transaction

from mining.book.compiling import Book, MinedEntry
from mining.book.usage import WordRow
from mining.inserting import insert_rows
from mining.runs.progress import Cancelled
from mining.runs.workers import batches
from mining.text.corpus import Corpus
from phrasebook import embeddings, occurrences
from phrasebook.curation import apply_decisions
from phrasebook.drafts import store_phrase_counts
from phrasebook.entries import entry_for
from phrasebook.models import Collocation, Entry, Paper, PhraseCounts, Run, Status, Word, Wording
from phrasebook.wordings import slug_of

Item = TypeVar("Item")
_BATCH = 900  # rows in one transaction, so that a curator's save never waits long


def publish(run: Run, corpus: Corpus, book: Book) -> None:
    for entries in _batches(book.entries):
        families = [_wordings(run, entry) for entry in entries]
        rows = [entry_for(family) for family in families]
        with transaction.atomic():
            for entry, family in zip(Entry.objects.bulk_create(rows), families, strict=True):
                for wording in family:
                    wording.entry_id = entry.pk
            Wording.objects.bulk_create(wording for family in families for wording in family)
    for words in _batches(book.words):
        with transaction.atomic():
            insert_rows(Word, ["run_id", *WordRow._fields], [(run.pk, *word) for word in words])
    for lemmas in _batches(book.collocations.items()):
        Collocation.objects.bulk_create(
            Collocation(run_id=run.pk, lemma=lemma, partners=partners) for lemma, partners in lemmas
        )
    store_phrase_counts(run, corpus.texts, corpus.paper_ids[corpus.text.paper].tolist())
    _make_current(run, corpus, book)
    for older in run.collection.runs.filter(state=Run.State.DONE, pk__lt=run.pk):
        discard(older)


def discard(run: Run) -> None:
    """Delete all that a run wrote. Django's own `delete` would first load every row."""
    with connection.cursor() as cursor:
        tables: tuple[type[models.Model], ...] = (Wording, Entry, Word, Collocation, PhraseCounts)
        for model in tables:
            cursor.execute(f"DELETE FROM {model._meta.db_table} WHERE run_id = %s", [run.pk])


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    return batches(items, lambda _: 1, _BATCH)


def _wordings(run: Run, entry: MinedEntry) -> list[Wording]:
    family = slug_of(entry.wordings[0][0].text)
    return [
        Wording(
            run_id=run.pk,
            slug=slug_of(choice.text),
            text=choice.text,
            family=family,
            status=Status.PUBLISHED if entry.is_published else Status.QUEUED,
            functions=entry.functions,
            usefulness=round(choice.usefulness, 3),
            priority=entry.priority,
            papers=evidence.papers,
            sentences=len(evidence.table),
            sections=evidence.sections,
            gaps=evidence.gaps,
            embedding=embeddings.pack(choice.vector),
            packed_occurrences=occurrences.pack(evidence.table),
        )
        for choice, evidence in entry.wordings
    ]


@transaction.atomic
def _make_current(run: Run, corpus: Corpus, book: Book) -> None:
    if not Run.objects.filter(pk=run.pk, state=Run.State.RUNNING).update(
        state=Run.State.DONE,
        papers=len(corpus.paper_ids),
        sentences=len(corpus.texts),
        patterns=book.patterns,
        sections=book.sections,
    ):
        raise Cancelled
    collection = run.collection.lock()
    Paper.objects.filter(collection=collection, is_published=True).update(is_published=False)
    for paper_ids in _batches(corpus.paper_ids.tolist()):
        Paper.objects.filter(pk__in=paper_ids).update(is_published=True)
    collection.current_run = run
    collection.save(update_fields=["current_run"])
    run.refresh_from_db()
    apply_decisions(run)
    collection.raise_revision()
