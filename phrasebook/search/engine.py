"""From a query to ranked entries."""

from phrasebook.catalogue import Catalogue
from phrasebook.search.results import Hit, Results
from phrasebook.vocabulary import vocabulary_of
from phrasebook.wordings import words_of


def search(
    catalogue: Catalogue, query: str, function: str = "", section: str = "", limit: int = 20
) -> Results:
    words = set(words_of(query))
    hits = []
    for listing in catalogue.by_function.get(function, []) if function else catalogue.listings:
        if section and not listing.sections[section]:
            continue
        for variant in listing.variants:
            if words <= {*words_of(variant.text), *listing.functions}:
                hits.append(Hit(listing, variant))
                break
    return Results(hits[:limit])


def warm(catalogue: Catalogue) -> None:
    """Build all that a search needs, so that the first visitor does not wait for it."""
    vocabulary_of(catalogue)
