"""Which of the book's wordings a draft uses, and which of them too often."""

import math
from collections import Counter

from phrasebook.catalogue import Catalogue, Listing, Variant
from phrasebook.drafts.expressions import Finder, Match
from phrasebook.drafts.grammar import ARTICLES, BE
from phrasebook.drafts.results import Use
from phrasebook.memory import kept_with_argument
from phrasebook.wordings import GAP, words_of

FEWEST_TOO_MANY = 3
WORDS_IN_A_PAPER = 5000
MOST_ALTERNATIVES = 5
MOST_FROM_ITS_FAMILY = 3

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
    worn = [values[slug][1] for slug, count in times.items() if count >= FEWEST_TOO_MANY]
    uses = []
    for slug, count in times.most_common():
        listing, variant = values[slug]
        # What a paper that uses the wording at all would have in as many words.
        usual = max(1, variant.sentences / max(1, variant.papers)) * words / WORDS_IN_A_PAPER
        if count >= max(FEWEST_TOO_MANY, 1 + usual + 3 * math.sqrt(usual)):
            uses.append(Use(listing, variant, count, True, _alternatives(catalogue, listing, worn)))
        else:
            uses.append(Use(listing, variant, count))
    return uses


def _alternatives(catalogue: Catalogue, listing: Listing, worn: list[Variant]) -> list[Variant]:
    """Some of its own family, then other entries of its function. Each really sounds different."""
    peers = catalogue.by_function.get(listing.functions[0], [])[:30] if listing.functions else []
    # An entry that ends as this one does is likelier to fit the same sentence.
    peers = sorted(peers, key=lambda peer: _shape(peer.text) != _shape(listing.text))
    heard = {_sound(variant.text) for variant in worn}
    found: list[Variant] = []
    others = [variant for peer in peers if peer is not listing for variant in peer.variants[:1]]
    for variants, most in ((listing.variants, MOST_FROM_ITS_FAMILY), (others, MOST_ALTERNATIVES)):
        for variant in variants:
            if len(found) < most and _sound(variant.text) not in heard:
                heard.add(_sound(variant.text))
                found.append(variant)
    return found


def _sound(text: str) -> tuple[str, ...]:
    """The same for wordings that differ only in articles and endings."""
    return tuple(word[:4] for word in words_of(text) if word not in (GAP, *ARTICLES, *BE))


def _shape(text: str) -> tuple[bool, ...]:
    return text.startswith("…"), *(text.endswith(end) for end in (", …", " that …", " to …"))
