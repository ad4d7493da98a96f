"""A run, from files to a published book. Commands and jobs are thin callers of `execute`."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import fields

from django.conf import settings
from django.db import Error
from threadpoolctl import threadpool_limits

from mining.book.compiling import compile_book
from mining.intake import files, parses
from mining.intake.adding import Intake, Tally
from mining.intake.fetching import fetch
from mining.intake.reading import Unit
from mining.intake.removal import drop_unused_parses
from mining.options import Options
from mining.publish import discard, publish
from mining.runs.lifecycle import running
from mining.runs.progress import Progress, Watcher
from mining.runs.workers import Workers
from mining.text.corpus import build_corpus
from mining.text.language_model import model_path
from phrasebook.embeddings import model_files
from phrasebook.errors import UserError
from phrasebook.models import Collection, Run


def execute(
    run: Run, given: Iterable[Unit] = (), tally: Tally | None = None, watcher: Watcher | None = None
) -> None:
    """Add the waiting and the given files to the run's collection, and mine it.

    Besides the fields of `Options`, the run's options may hold `fetch` (a `fetching.Query`) and
    `public` (make the collection public once it is published).
    """
    # With more BLAS threads, sums round differently, and so would the book.
    with running(run), threadpool_limits(1), _rare_garbage_collection():
        try:
            _mine(run, given, tally or Tally(), Progress(run, watcher))
        finally:
            with suppress(Error):  # The next run tidies up if this one cannot.
                _tidy(run.collection)


@contextmanager
def _rare_garbage_collection() -> Iterator[None]:
    """A run makes millions of objects and hardly a cycle; looking for one takes seconds."""
    usual = gc.get_threshold()
    gc.set_threshold(500_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _mine(run: Run, given: Iterable[Unit], tally: Tally, progress: Progress) -> None:
    collection = run.collection
    progress.begin("Preparing")
    _tidy(collection)
    model_path()  # A download that fails does so before the long work.
    model_files()
    if query := run.options.get("fetch"):
        fetch(collection, query, progress, tally)
    files.unpack_uploads(collection, progress)
    # The workers end before the book is compiled, which needs their memory.
    with _open_workers(progress) as workers:
        Intake(collection, progress, tally).add(given, workers)
        members = parses.members_of(collection)
        if not members:
            raise UserError("There are no papers to mine. Add files that hold English prose.")
        parses.parse_missing(collection, members, workers, progress)

    progress.begin("Building trees")
    corpus = build_corpus(parses.load_papers(members, progress))
    names = [field.name for field in fields(Options)]
    options = Options(**{name: run.options[name] for name in names if name in run.options})
    book = compile_book(corpus, options, progress.begin)

    progress.begin("Publishing")
    with progress.step(0):
        parses.store_repeats(collection, members)
    publish(run, corpus, book)
    run.refresh_from_db(fields=["options"])  # The admin may have taken it back meanwhile.
    if run.options.get("public"):
        Collection.objects.filter(pk=collection.pk).update(is_public=True)


def _open_workers(progress: Progress) -> Workers:
    if not settings.REDIS_URL:
        return Workers(progress.check)
    from mining.runs.cluster import Cluster

    return Cluster(progress.check)


def _tidy(collection: Collection) -> None:
    """Delete what unfinished runs wrote, and the copies that fuller ones have replaced."""
    for run in collection.runs.exclude(state=Run.State.DONE):
        discard(run)
    replaced = collection.papers.exclude(signature__replaced_by=None)
    replaced.exclude(is_published=True, signature__replaced_by__is_published=False).delete()
    drop_unused_parses()
