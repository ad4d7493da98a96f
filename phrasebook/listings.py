"""Entries as readers see them, and how those of several collections become one."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple


@dataclass(slots=True)
class Variant:
    """A wording, with its counts over all the collections."""

    slug: str
    text: str
    papers: int = 0
    sentences: int = 0


@dataclass(slots=True, eq=False)
class Listing:
    """An entry, merged with its like in other collections. Catalogues share it: never change it."""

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
    # What a curator chose outranks what was mined in another collection.
    is_reworded: bool = False
    is_relabelled: bool = False


class _Group(NamedTuple):
    books: set[int]
    listings: list[Listing]


def merge(books: Sequence[list[Listing]], aliases: Mapping[str, str]) -> list[Listing]:
    """One list, the best first, in which each wording stands once, with all its counts.

    Each book is one collection's listings, the best first. `aliases` leads from a wording to what
    a curator reworded it as.
    """
    if len(books) == 1:
        return books[0]
    holders = Counter(
        variant.slug for book in books for listing in book for variant in listing.variants
    )
    shared = {slug for slug, count in holders.items() if count > 1}
    shared.update(aliases, aliases.values())
    merged, overlapping = [], []
    for number, book in enumerate(books):
        for listing in book:
            if shared.isdisjoint([variant.slug for variant in listing.variants]):
                merged.append(listing)
            else:
                overlapping.append((number, listing))
    overlapping.sort(key=lambda pair: rank(pair[1]))
    return sorted(merged + _join(_group(overlapping, aliases)), key=rank)


def rank(listing: Listing) -> tuple[float, str]:
    return -listing.priority, listing.slug


def _group(listings: list[tuple[int, Listing]], aliases: Mapping[str, str]) -> list[list[Listing]]:
    """Entries go together when they have one best wording, or one holds the other's.

    In the second case they must be of different collections: what a collection keeps apart stays
    apart, and no paper counts twice.
    """
    alike = defaultdict(list)
    for number, listing in listings:
        alike[aliases.get(listing.slug, listing.slug)].append((number, listing))
    groups: list[_Group] = []
    by_best: dict[str, _Group] = {}
    by_any: dict[str, _Group] = {}
    for best, members in alike.items():
        books = {number for number, _ in members}
        slugs = [variant.slug for _, listing in members for variant in listing.variants]
        near = [by_any.get(best), *map(by_best.get, slugs)]
        group = next((each for each in near if each and each.books.isdisjoint(books)), None)
        if group is None:
            groups.append(group := _Group(set(), []))
        group.books.update(books)
        group.listings.extend(listing for _, listing in members)
        by_best[best] = group
        for slug in slugs:
            by_any.setdefault(slug, group)
    return [group.listings for group in groups]


def _join(groups: list[list[Listing]]) -> list[Listing]:
    joined = [_combined(group) for group in groups]
    # A wording that two groups hold stays with the one that it heads, else with the better one.
    homes = {part.slug: home for home, group in zip(joined, groups, strict=True) for part in group}
    variants: dict[str, Variant] = {}
    for listing, group in zip(joined, groups, strict=True):
        for variant in (variant for part in group for variant in part.variants):
            home = homes.setdefault(variant.slug, listing)
            if variant.slug not in variants:
                text = home.text if variant.slug == home.slug else variant.text
                variants[variant.slug] = Variant(variant.slug, text)
                home.variants.append(variants[variant.slug])
            variants[variant.slug].papers += variant.papers
            variants[variant.slug].sentences += variant.sentences
    for listing in joined:
        order_variants(listing)
        for variant in listing.variants:
            listing.papers = max(listing.papers, variant.papers)
            listing.sentences = max(listing.sentences, variant.sentences)
    return joined


def _combined(group: list[Listing]) -> Listing:
    """Without its wordings."""
    return replace(
        max(group, key=lambda part: part.is_reworded),
        functions=max(group, key=lambda part: part.is_relabelled).functions,
        note="\n".join(dict.fromkeys(part.note for part in group if part.note)),
        priority=group[0].priority,
        papers=sum(part.papers for part in group),
        sentences=sum(part.sentences for part in group),
        entry_ids=[pk for part in group for pk in part.entry_ids],
        variants=[],
        sections=sum((part.sections for part in group), Counter()),
    )


def order_variants(listing: Listing) -> None:
    listing.variants.sort(key=lambda each: (each.slug != listing.slug, -each.papers, each.slug))
