"""The published entries of some collections, merged and held in memory."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from phrasebook.models import Collection, Entry, Run, Status, Wording

if TYPE_CHECKING:
    from phrasebook.curation import Rule


@dataclass(slots=True)
class Variant:
    """A wording, with its counts over all the collections."""

    slug: str
    text: str
    papers: int = 0
    sentences: int = 0


@dataclass(slots=True, eq=False)
class Listing:
    """An entry, merged with those of the other collections that hold its best wording."""

    slug: str
    text: str
    functions: list[str]
    note: str
    priority: float
    papers: int = 0
    sentences: int = 0
    entry_ids: list[int] = field(default_factory=list)
    variants: list[Variant] = field(default_factory=list)  # the best wording first
    sections: Counter[str] = field(default_factory=Counter)


@dataclass(eq=False)
class Runs:
    """One object for every revision of the same runs: the key of what curation cannot change."""

    ids: tuple[int, ...]


@dataclass(eq=False)
class Catalogue:
    """Hashable by identity, so that what is built from one can be cached with it."""

    collection_ids: list[int]
    run_ids: list[int]
    papers: int
    listings: list[Listing]  # the best first
    by_slug: dict[str, Listing]  # by the slug of any of its wordings
    runs: Runs

    @cached_property
    def rules(self) -> list["Rule"]:
        """The curators' "avoid this, write that" rules."""
        from phrasebook.curation import rules_for

        return rules_for(self.collection_ids)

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


def forget_all() -> None:
    """Drop all that is held in memory, for when the database is replaced and its ids return."""
    _load.cache_clear()
    _runs.cache_clear()


@lru_cache(maxsize=8)
def _runs(run_ids: tuple[int, ...]) -> Runs:
    return Runs(run_ids)


def catalogue_of(collections: Sequence[Collection]) -> Catalogue:
    return _load(tuple((each.pk, each.current_run_id, each.revision) for each in collections))


@lru_cache(maxsize=8)
def _load(versions: tuple[tuple[int, int, int], ...]) -> Catalogue:
    run_ids = [run_id for _, run_id, _ in versions]
    entries = Entry.objects.filter(run__in=run_ids, status=Status.PUBLISHED)
    families = defaultdict(list)
    wordings = Wording.objects.filter(entry__in=entries).order_by("-papers", "slug")
    for entry_id, *wording in wordings.values_list(
        "entry", "slug", "text", "papers", "sentences", "sections"
    ):
        families[entry_id].append(wording)

    listings: list[Listing] = []
    by_slug: dict[str, Listing] = {}
    variants: dict[str, Variant] = {}
    for entry in entries.order_by("-priority", "slug"):
        if entry.slug not in by_slug:
            listings.append(
                Listing(entry.slug, entry.text, entry.functions, entry.note, entry.priority)
            )
            by_slug[entry.slug] = listings[-1]
        listing = by_slug[entry.slug]
        listing.entry_ids.append(entry.pk)
        listing.papers += entry.papers
        listing.sentences += entry.sentences
        for slug, text, papers, sentences, sections in families[entry.pk]:
            if slug not in variants:
                variants[slug] = Variant(slug, text)
                by_slug.setdefault(slug, listing).variants.append(variants[slug])
            variants[slug].papers += papers
            variants[slug].sentences += sentences
            listing.sections.update(sections)
    for listing in listings:
        listing.variants.sort(key=lambda variant: (variant.slug != listing.slug, -variant.papers))
    papers = sum(Run.objects.filter(pk__in=run_ids).values_list("papers", flat=True))
    return Catalogue(
        [pk for pk, _, _ in versions], run_ids, papers, listings, by_slug, _runs(tuple(run_ids))
    )
