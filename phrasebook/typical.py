"""The expressions that set one collection apart from the others."""

from dataclasses import dataclass

import numpy as np

from phrasebook.catalogue import Catalogue, Variant

_LEAST_PAPERS = 3
_LEAST_Z = 1.96


@dataclass(frozen=True)
class Contrast:
    variant: Variant
    elsewhere: int  # papers of the other collections; 0 where their books do not hold it


def typical_of(own: Catalogue, everything: Catalogue, limit: int) -> list[Contrast]:
    """Wordings in a clearly larger share of these papers than of the rest, the clearest first."""
    others = everything.papers - own.papers
    contrasts = []
    for listing in own.listings:
        if others > 0 and listing.variants and listing.variants[0].papers >= _LEAST_PAPERS:
            variant = listing.variants[0]
            family = everything.by_slug[variant.slug].variants
            papers = next(each.papers for each in family if each.slug == variant.slug)
            contrasts.append(Contrast(variant, papers - variant.papers))
    if not contrasts:
        return []
    here, there = np.array([(each.variant.papers, each.elsewhere) for each in contrasts]).T
    # Cohen's h weighs 20% against 0% above 80% against 60%, as a reader would.
    effect = 2 * (np.arcsin(np.sqrt(here / own.papers)) - np.arcsin(np.sqrt(there / others)))
    z = effect / np.sqrt(1 / own.papers + 1 / others)
    return [contrasts[at] for at in np.argsort(-z, kind="stable")[:limit] if z[at] >= _LEAST_Z]
