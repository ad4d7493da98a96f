"""Which of the book's wordings a draft uses, and which of them too often."""

import math
from collections import Counter

from phrasebook.catalogue import Catalogue, Listing, Variant
from phrasebook.drafts.expressions import Finder, Match
from phrasebook.drafts.results import Use
from phrasebook.memory import kept_with_argument

FEWEST_TOO_MANY = 3
WORDS_IN_A_PAPER = 5000
MOST_ALTERNATIVES = 5

Used = Match[tuple[Listing, Variant]]


@kept_with_argument
def wording_finder(catalogue: Catalogue) -> Finder[tuple[Listing, Variant]]:
    return Finder((v.text, (each, v)) for each in catalogue.listings for v in each.variants)


def find_used(catalogue: Catalogue, tokens: list[str], taken: set[int]) -> list[Used]:
    """No two share a token, and none has a token of `taken`."""
    kept, taken = [], set(taken)
    for match in wording_finder(catalogue).find(tokens):
        places = [at for start, end in match.spans for at in range(start, end)]
        if taken.isdisjoint(places):
            taken.update(places)
            kept.append(match)
    return kept


def count_uses(catalogue: Catalogue, used: list[Used], words: int) -> list[Use]:
    times = Counter(match.value[1].slug for match in used)
    values = {match.value[1].slug: match.value for match in used}
    uses = []
    for slug, count in times.most_common():
        listing, variant = values[slug]
        # What a paper that uses the wording at all would have in as many words.
        usual = max(1, variant.sentences / max(1, variant.papers)) * words / WORDS_IN_A_PAPER
        if count >= max(FEWEST_TOO_MANY, 1 + usual + 3 * math.sqrt(usual)):
            uses.append(
                Use(listing, variant, count, True, _alternatives(catalogue, listing, times))
            )
        else:
            uses.append(Use(listing, variant, count))
    return uses


def _alternatives(catalogue: Catalogue, listing: Listing, times: Counter[str]) -> list[Variant]:
    """Some of its own family, then other entries of its function, but none used often already."""

    def is_fresh(variant: Variant) -> bool:
        return times[variant.slug] < FEWEST_TOO_MANY

    family = [each for each in listing.variants if is_fresh(each)]
    peers = catalogue.by_function.get(listing.functions[0], [])[:30] if listing.functions else []
    # An entry that ends as this one does is likelier to fit the same sentence.
    peers = sorted(peers, key=lambda peer: _shape(peer.text) != _shape(listing.text))
    others = [v for peer in peers if peer is not listing for v in peer.variants[:1] if is_fresh(v)]
    return (family[:3] + others + family[3:])[:MOST_ALTERNATIVES]


def _shape(text: str) -> tuple[bool, ...]:
    return text.startswith("…"), *(text.endswith(end) for end in (", …", " that …", " to …"))
