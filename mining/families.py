"""Group the wordings that a writer would weigh against each other."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mining.features import Table
from mining.judging import Choice
from mining.signatures import ARTICLES, Signer, Terms, with_synonyms
from phrasebook.wordings import GAP, MOST_WORDINGS, slug_of

_CUT_OFF_SHARE = 0.7  # of a wording's sentences go on to a longer good wording
# Words that add nothing at a wording's edge.
_PADDING = ARTICLES | frozenset([GAP, *("and but it our that their these they this which").split()])


@dataclass
class Family:
    members: list[Choice]  # the best first
    is_published: bool = True

    @property
    def functions(self) -> Table:
        weights = [math.log1p(member.papers) for member in self.members]
        return np.average([member.functions for member in self.members], 0, weights)


def standing(choice: Choice) -> float:
    """Higher for the wording that should head a family."""
    return math.log1p(choice.papers + 30 * choice.currency) + 8 * math.log(choice.usefulness)


def one_for_each_slug(choices: list[Choice]) -> list[Choice]:
    """The first of those that differ only in hyphens or apostrophes."""
    found: dict[str, Choice] = {}
    for choice in choices:
        found.setdefault(slug_of(choice.text), choice)
    found.pop("", None)
    return list(found.values())


def without_fragments(choices: list[Choice]) -> list[Choice]:
    """Drop what is only a cut-off or a padded form of a better wording."""
    by_terms = {choice.terms: choice for choice in choices}
    dropped = set()
    for longer in choices:
        for part, left, right in _parts(longer.terms):
            if not (shorter := by_terms.get(part)):
                continue
            if _PADDING.issuperset(left + right) and left + right not in (
                ("the",),
                ("a",),
                ("an",),
            ):
                if longer.usefulness < shorter.usefulness - 0.05:
                    dropped.add(longer)
                    continue
            goes_on = longer.sentences >= _CUT_OFF_SHARE * shorter.sentences
            if goes_on and longer.usefulness > shorter.usefulness and not shorter.currency:
                dropped.add(shorter)
    return [choice for choice in choices if choice not in dropped]


def _parts(terms: Terms) -> Iterator[tuple[Terms, Terms, Terms]]:
    for start in range(min(3, len(terms))):
        for end in range(max(start + 1, len(terms) - 3), len(terms) + 1):
            if end - start < len(terms):
                yield terms[start:end], terms[:start], terms[end:]


def group(choices: list[Choice], signer: Signer) -> list[Family]:
    """Inflections always join; synonyms join only if they serve the same function."""
    inflections: dict[Terms, Family] = {}
    family_of_kin: dict[str, Family] = {}
    for choice in sorted(choices, key=standing, reverse=True):
        signature = signer.inflected(choice.terms, choice.text.startswith(GAP))
        signature += (",",) * choice.text.endswith(f", {GAP}")
        family = family_of_kin.get(choice.kin) or inflections.setdefault(signature, Family([]))
        family.members.append(choice)
        if choice.kin:
            family_of_kin[choice.kin] = family

    synonyms: dict[Terms, list[Family]] = defaultdict(list)
    for signature, family in inflections.items():
        others = synonyms[with_synonyms(signature)]
        for other in others:
            if np.minimum(family.functions, other.functions).sum() >= 0.5:
                other.members += family.members
                break
        else:
            others.append(family)
    return [_trimmed(family) for families in synonyms.values() for family in families]


def _trimmed(family: Family) -> Family:
    best, *others = family.members
    others.sort(key=lambda choice: 4 * math.log(choice.usefulness) + math.log(choice.papers))
    return Family([best, *others[::-1][: MOST_WORDINGS - 1]])
