"""The published entries of some collections, merged and held in memory."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from threading import Lock
from typing import TYPE_CHECKING, Any

from django.db.models import TextField
from django.db.models.functions import Cast

from phrasebook.listings import Listing, Variant, merge, order_variants, rank
from phrasebook.models import Collection, Entry, Run, Status, Wording

if TYPE_CHECKING:
    from phrasebook.curation import Rule

__all__ = ["Catalogue", "Listing", "Runs", "Variant", "catalogue_of", "forget_all"]

_MOST_CATALOGUES = 16  # one for each set of collections that visitors read
_MOST_IN_A_QUERY = 500


@dataclass(eq=False)
class Runs:
    """One object for every revision of the same runs: it keeps what curation cannot change."""

    ids: tuple[int, ...]


@dataclass(eq=False)
class Catalogue:
    """Hashable by identity, so that what is built from one can be cached with it."""

    collection_ids: list[int]
    run_ids: list[int]
    papers: int
    listings: list[Listing]  # the best first
    by_slug: dict[str, Listing]  # by the slug of any of its wordings, or of one since reworded
    runs: Runs
    rules: list["Rule"] = field(default_factory=list)  # the curators' "avoid this, write that"

    @cached_property
    def by_function(self) -> dict[str, list[Listing]]:
        """Under each function, the entries whose main function it is come first."""
        found = defaultdict(list)
        for listing in self.listings:
            for function in listing.functions:
                found[function].append(listing)
        return {
            function: sorted(listings, key=lambda listing: listing.functions[0] != function)
            for function, listings in found.items()
        }


@dataclass(frozen=True)
class _Book:
    """One revision of one collection."""

    run_id: int | None
    revision: int
    papers: int
    by_row: dict[tuple[Any, ...], Listing]  # by all that was read of its entry; the best first


_Versions = list[tuple[int | None, int]]  # each collection's run and revision
_books: dict[int, _Book] = {}
_catalogues: dict[tuple[int, ...], tuple[_Versions, Catalogue]] = {}
_loading = Lock()


def catalogue_of(collections: Sequence[Collection]) -> Catalogue:
    key = tuple(each.pk for each in collections)
    versions = _versions(collections)
    held = _catalogues.get(key)
    if held and held[0] == versions:
        return held[1]
    with _loading:
        held = _catalogues.get(key)
        if not held or held[0] != versions:
            held = versions, _load(collections, held[1] if held else None)
            _catalogues.pop(key, None)
            _catalogues[key] = held
            if len(_catalogues) > _MOST_CATALOGUES:
                del _catalogues[next(iter(_catalogues))]
            for pk in _books.keys() - {pk for pks in _catalogues for pk in pks}:
                del _books[pk]
        return held[1]


def forget_all() -> None:
    """Drop all that is held in memory, for when the database is replaced and its ids return."""
    with _loading:
        _books.clear()
        _catalogues.clear()


def _versions(collections: Sequence[Collection]) -> _Versions:
    return [(each.current_run_id, each.revision) for each in collections]


def _load(collections: Sequence[Collection], before: Catalogue | None) -> Catalogue:
    from phrasebook.curation import aliases_for, rules_for  # Curation reads the catalogue too.

    ids = [each.pk for each in collections]
    books = [_book_of(each) for each in collections]
    run_ids = [book.run_id for book in books if book.run_id]
    papers = sum(book.papers for book in books)
    aliases = aliases_for(ids)
    listings = merge([list(book.by_row.values()) for book in books], aliases)
    by_slug = {variant.slug: listing for listing in listings for variant in listing.variants}
    for old, new in aliases.items():
        if new in by_slug:
            by_slug.setdefault(old, by_slug[new])
    # Removing a paper changes a run's words as well.
    if before and (before.run_ids, before.papers) == (run_ids, papers):
        runs = before.runs
    else:
        runs = Runs(tuple(run_ids))
    return Catalogue(ids, run_ids, papers, listings, by_slug, runs, rules_for(ids))


def _book_of(collection: Collection) -> _Book:
    run_id, revision = collection.current_run_id, collection.revision
    book = _books.get(collection.pk)
    while not book or (book.run_id, book.revision) != (run_id, revision):
        papers = Run.objects.filter(pk=run_id or 0).values_list("papers", flat=True).first() or 0
        known = book.by_row if book and (book.run_id, book.papers) == (run_id, papers) else {}
        book = _books[collection.pk] = _Book(run_id, revision, papers, _read(run_id, known))
        # A run that was replaced meanwhile may have been half deleted under us.
        now = Collection.objects.filter(pk=collection.pk).values_list("current_run", "revision")
        if (latest := now.first()) and latest[0] != run_id:
            run_id, revision = latest
    return book


def _read(
    run_id: int | None, known: dict[tuple[Any, ...], Listing]
) -> dict[tuple[Any, ...], Listing]:
    """An entry keeps its id only while it keeps its wordings, so a known row needs no more."""
    entries = Entry.objects.filter(run=run_id, status=Status.PUBLISHED)
    rows = list(
        entries.values_list(
            "pk",
            "slug",
            "text",
            Cast("functions", TextField()),
            "note",
            "priority",
            "papers",
            "sentences",
        )
    )
    new = {row[0]: _listing(*row) for row in rows if row not in known}
    wordings = Wording.objects.filter(
        entry__in=list(new) if len(new) <= _MOST_IN_A_QUERY else entries
    )
    for (
        entry_id,
        slug,
        text,
        papers,
        sentences,
        sections,
        family,
        functions,
    ) in wordings.values_list(
        "entry",
        "slug",
        "text",
        "papers",
        "sentences",
        "sections",
        "family",
        Cast("functions", TextField()),
    ):
        if listing := new.get(entry_id):
            if slug == listing.slug:
                listing.is_reworded = not family or text != listing.text
                listing.is_relabelled = json.loads(functions) != listing.functions
                text = listing.text
            listing.variants.append(Variant(slug, text, papers, sentences))
            listing.sections.update(sections)
    for listing in new.values():
        order_variants(listing)
    found = [(row, known.get(row) or new[row[0]]) for row in rows]
    # An entry has no wordings if a curator replaced it meanwhile; the next revision has it.
    return dict(
        sorted((pair for pair in found if pair[1].variants), key=lambda pair: rank(pair[1]))
    )


def _listing(
    pk: int,
    slug: str,
    text: str,
    functions: str,
    note: str,
    priority: float,
    papers: int,
    sentences: int,
) -> Listing:
    return Listing(
        slug, text, json.loads(functions), note, priority, papers, sentences, [pk], [], Counter()
    )
