"""Other ways to say the same thing."""

import numpy as np

from phrasebook.catalogue import Catalogue
from phrasebook.search import Hit
from phrasebook.search.index import index_of

_WEIGHT_OF_USE = 0.5  # against closeness in meaning, so that the plain and common come first


def related_to(catalogue: Catalogue, hit: Hit, limit: int) -> list[Hit]:
    """Other entries with the same main function, each under its wording that comes closest."""
    if not hit.listing.functions:
        return []
    index = index_of(catalogue)
    vectors = index.table.vectors
    rows = np.flatnonzero(index.in_function(hit.listing.functions[0]))
    closeness = vectors[rows] @ vectors[index.table.rows[hit.variant.text]]
    scores = closeness + _WEIGHT_OF_USE * index.prior[rows]
    found = {hit.listing: hit}
    for other in index.hits(rows[np.argsort(-scores, kind="stable")]):
        found.setdefault(other.listing, other)
        if len(found) > limit:
            break
    return list(found.values())[1:]
