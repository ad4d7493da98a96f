"""Entries as they stand in a list: one wording, with its best example."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from phrasebook.catalogue import Catalogue, Listing, Variant
from phrasebook.frames import fill
from phrasebook.functions import FUNCTIONS, Function
from phrasebook.quotations import Quotation, best_quotations, evidence_for
from phrasebook.search import Hit


@dataclass(slots=True)
class Row:
    listing: Listing
    variant: Variant
    example: Quotation | None
    to_copy: str

    @property
    def functions(self) -> list[Function]:
        return [FUNCTIONS[slug] for slug in self.listing.functions]

    @property
    def other_variants(self) -> list[Variant]:
        return [variant for variant in self.listing.variants if variant is not self.variant]


def heads_of(listings: Iterable[Listing]) -> list[Hit]:
    """Each entry under its best wording."""
    return [Hit(listing, listing.variants[0]) for listing in listings if listing.variants]


def family_of(listing: Listing) -> list[Hit]:
    return [Hit(listing, variant) for variant in listing.variants]


def hit_for(catalogue: Catalogue, slug: str) -> Hit | None:
    """The entry that shows this wording, if there is one."""
    listing = catalogue.by_slug.get(slug)
    if listing is None or not listing.variants:
        return None
    matching = (variant for variant in listing.variants if variant.slug == slug)
    return Hit(listing, next(matching, listing.variants[0]))


def rows_of(catalogue: Catalogue, hits: Sequence[Hit]) -> list[Row]:
    evidence = evidence_for(catalogue, [hit.variant.slug for hit in hits])
    examples = best_quotations(catalogue, [(evidence[hit.variant.slug], 1) for hit in hits])
    return [
        Row(
            hit.listing,
            hit.variant,
            next(iter(quotations), None),
            fill(hit.variant.text, [], capital=evidence[hit.variant.slug].opens_sentences),
        )
        for hit, quotations in zip(hits, examples, strict=True)
    ]
